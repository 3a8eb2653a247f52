package transfer_test

import (
	"bytes"
	"database/sql"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/preptest"
	"github.com/coach/coach/prep/transfer"
	"github.com/coach/coach/prep/transfer/snapshot"
	"github.com/coach/coach/store"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// must unwraps a use case's result.
func must[T any](result T, err error) T {
	if err != nil {
		panic(err)
	}
	return result
}

func file(name, content string) transfer.ImportInput {
	return transfer.ImportInput{Path: name, Reader: strings.NewReader(content)}
}

func load(t testing.TB, s *preptest.Store, name, content string) transfer.Report {
	t.Helper()
	report, err := transfer.Import(t.Context(), s.Service, file(name, content))
	check(t, err)
	return report
}

func export(t testing.TB, s *prep.Service, in transfer.ExportInput) string {
	t.Helper()
	var out bytes.Buffer
	check(t, transfer.Export(t.Context(), s, &out, in))
	return out.String()
}

// everything returns the JSON export without its time.
func everything(t testing.TB, s *prep.Service) string {
	t.Helper()
	_, rest, _ := strings.Cut(export(t, s, transfer.ExportInput{}), `"settings"`)
	return `{"format_version":2,"settings"` + rest
}

type document struct {
	Studies    []snapshot.Study
	Topics     []snapshot.Topic
	Subtopics  []snapshot.Subtopic
	Goals      []snapshot.Goal
	Attempts   []snapshot.Attempt
	States     []snapshot.State `json:"subtopic_state"`
	Interviews []snapshot.Interview
	Gaps       []snapshot.Gap
}

func rows(t testing.TB, s *prep.Service) (d document) {
	t.Helper()
	check(t, json.Unmarshal([]byte(everything(t, s)), &d))
	return d
}

// wantCards compares the live subtopics with lines of "id study/topic/name=description".
func wantCards(t *testing.T, s *preptest.Store, want ...string) {
	t.Helper()
	var got []string
	check(t, s.DB().Read(t.Context(), s.Owner(), func(tx *store.Tx) error {
		return tx.EachCard(0, func(c *store.Card) error {
			got = append(got, fmt.Sprintf("%d %s/%s/%s=%s", c.ID, c.Study, c.Topic, c.Name, c.Description))
			return nil
		})
	}))
	wantSame(t, strings.Join(got, "\n"), strings.Join(want, "\n"))
}

func wantCounts(t *testing.T, r transfer.Report, added, updated, unchanged, leftOut int) {
	t.Helper()
	if r.Added != added || r.Updated != updated || r.Unchanged != unchanged || r.LeftOut != leftOut {
		t.Fatalf("%s Want %d, %d, %d and %d.", r.Summary, added, updated, unchanged, leftOut)
	}
}

func wantSame(t testing.TB, got, want string) {
	t.Helper()
	gotLines, wantLines := strings.Split(got+"\n(end)", "\n"), strings.Split(want+"\n(end)", "\n")
	for i := range min(len(gotLines), len(wantLines)) {
		if gotLines[i] != wantLines[i] {
			t.Fatalf("line %d:\n got %.500s\nwant %.500s", i+1, gotLines[i], wantLines[i])
		}
	}
}

func wantFault(t *testing.T, err error, code fault.Code, words string) {
	t.Helper()
	if !fault.Is(err, code) || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v; want a fault that is %s and says %q", err, code, words)
	}
}

// wantSound checks what an import maintains by itself, where other writes lean on the schema.
func wantSound(t testing.TB, s *preptest.Store) {
	t.Helper()
	db, err := sql.Open("sqlite", s.Path+"?_busy_timeout=10000")
	check(t, err)
	defer db.Close()
	const counted = `SELECT a.owner_id, study_id, day, count(*) FROM attempts a JOIN subtopic_state USING (subtopic_id) WHERE NOT void GROUP BY 1, 2, 3`
	for fault, query := range map[string]string{
		"broken foreign keys":     `SELECT * FROM pragma_foreign_key_check`,
		"damage":                  `SELECT * FROM pragma_integrity_check WHERE integrity_check <> 'ok'`,
		"subtopics with no state": `SELECT id FROM subtopics EXCEPT SELECT subtopic_id FROM subtopic_state`,
		"misplaced states":        `SELECT * FROM placement EXCEPT SELECT subtopic_id, topic_id, study_id, live, type, minutes, paused FROM subtopic_state`,
		"uncounted activity":      counted + ` EXCEPT SELECT * FROM activity`,
		"stray activity":          `SELECT * FROM activity WHERE n <> 0 EXCEPT ` + counted,
		"wrong totals": `SELECT 1 FROM subtopic_state st WHERE (attempts, score_sum, fails) <>
			(SELECT count(*), total(score), total(score < 3 AND NOT practice) FROM attempts WHERE subtopic_id = st.subtopic_id AND NOT void)`,
		"wrong times of the last attempt": `SELECT 1 FROM subtopic_state st WHERE last_at <>
			(SELECT coalesce(max(at), 0) FROM attempts a WHERE subtopic_id = st.subtopic_id AND NOT void
				AND NOT EXISTS (SELECT 1 FROM adjustments WHERE subtopic_id = a.subtopic_id AND action = 'reset' AND NOT void AND at >= a.at))`,
		"wrong sizes of topics": `SELECT 1 FROM topics t WHERE subtopic_count <> (SELECT count(*) FROM subtopic_state WHERE topic_id = t.id AND live)`,
		"wrong sizes of studies": `SELECT 1 FROM studies y WHERE subtopic_count <> (SELECT count(*) FROM subtopic_state WHERE study_id = y.id AND live)
			OR topic_count <> (SELECT count(*) FROM topics WHERE study_id = y.id AND deleted_at IS NULL)`,
		"wrong due counts": `SELECT owner_id, study_id, is_new, due_day, n FROM due_counts EXCEPT
			SELECT owner_id, study_id, is_new, due_day, count(*) FROM subtopic_state WHERE live AND NOT paused GROUP BY 1, 2, 3, 4`,
		"wrong due totals": `SELECT 1 FROM studies y JOIN owners o ON o.id = y.owner_id WHERE due_count <>
			(SELECT count(*) FROM subtopic_state WHERE study_id = y.id AND live AND NOT paused AND NOT is_new AND due_day <= counted_day)`,
		"names that were not given back": `SELECT 1 FROM subtopics WHERE name_key GLOB ' *'`,
		"wrong review counts":            `SELECT 1 FROM owners o WHERE predictions <> (SELECT count(predicted) FROM attempts WHERE owner_id = o.id AND NOT void)`,
	} {
		var n int
		check(t, db.QueryRowContext(t.Context(), `SELECT count(*) FROM (`+query+`)`).Scan(&n))
		if n > 0 {
			t.Fatalf("%d %s", n, fault)
		}
	}
}

// schema returns the definitions without their comments and spacing.
func schema(t testing.TB, s *preptest.Store) (statements string) {
	t.Helper()
	db, err := sql.Open("sqlite", s.Path+"?_busy_timeout=10000")
	check(t, err)
	defer db.Close()
	check(t, db.QueryRowContext(t.Context(), `SELECT group_concat(sql, char(10) ORDER BY name) FROM sqlite_schema`).Scan(&statements))
	return regexp.MustCompile(`[ \t]+|--.*`).ReplaceAllString(statements, "")
}
