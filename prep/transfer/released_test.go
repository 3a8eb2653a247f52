package transfer_test

import (
	"database/sql"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/preptest"
	"github.com/coach/coach/prep/transfer"
	"github.com/coach/coach/prep/transfer/snapshot"
	"github.com/coach/coach/sm2"
)

// Files as a release wrote them. Every later release must read them, so a new
// format adds a pair and never replaces one.
const (
	releasedDatabase = "testdata/format-1.db"
	releasedExport   = "testdata/format-1.json"
)

// inFormat2 returns what format 2 has in place of a field of a row of format 1, or false if it has nothing.
func inFormat2(list, field string, value any) (any, bool) {
	switch {
	case list == "sources" && (strings.HasSuffix(field, "_digest") || field == "deleted"):
		return nil, false // the tests of importing again show that these still work
	case field == "daily_reviews" && value == 20.0:
		return 0.0, true
	case field == "state_before":
		packed := value.([]any)
		day := func(n any) any { return sm2.Day(n.(float64)).String() }
		named := map[string]any{
			"ease_factor": packed[0], "interval_days": packed[1], "consecutive_correct": packed[2], "mastery_level": packed[3],
			"next_review_date": day(packed[4]), "queued_as_new": packed[8], "last_reviewed_at": nil,
		}
		if packed[5] != 0.0 {
			named["last_score"], named["last_study_day"], named["stability"], named["difficulty"] = packed[5], day(packed[6]), packed[10], packed[11]
			named["last_reviewed_at"] = time.Unix(int64(packed[9].(float64)), 0).UTC().Format(time.RFC3339)
		}
		if packed[7] != 0.0 {
			named["last_failed_day"] = day(packed[7])
		}
		return named, true
	}
	return value, true
}

func TestReleasedFilesStillOpen(t *testing.T) {
	t.Parallel()
	imported, restored := preptest.New(t), preptest.New(t)
	must(transfer.Import(t.Context(), imported.Service, transfer.ImportInput{Path: releasedExport}))
	must(transfer.Import(t.Context(), restored.Service, transfer.ImportInput{Path: releasedDatabase}))
	path := filepath.Join(t.TempDir(), "coach.db")
	check(t, os.WriteFile(path, must(os.ReadFile(releasedDatabase)), 0o600))
	opened := &preptest.Store{Service: must(prep.Open(t.Context(), path, imported.Now)), Path: path}
	defer opened.Close()

	released := lists(t, must(os.ReadFile(releasedExport)))
	for _, s := range []*preptest.Store{imported, restored, opened} {
		wantSound(t, s)
		got := lists(t, []byte(everything(t, s.Service)))
		for name, rows := range released {
			if len(got[name]) != len(rows) {
				t.Fatalf("%d %s, not %d", len(got[name]), name, len(rows))
			}
			for i, row := range rows {
				for field, value := range row { // a later format may have more
					if want, kept := inFormat2(name, field, value); kept && !reflect.DeepEqual(got[name][i][field], want) {
						t.Errorf("%s[%d].%s is %v, not %v", name, i, field, got[name][i][field], want)
					}
				}
			}
		}
	}
	// A change of schema that has no migration would leave the two apart.
	wantSame(t, schema(t, opened), schema(t, imported))
}

// The three ways in must give the same data, so that machines that took different ones can then be merged.
func TestAWellUsedStoreOfFormat1(t *testing.T) {
	t.Parallel()
	const database, exported = "../../store/testdata/used-1.db", "../../store/testdata/used-1.json"
	original := must(os.ReadFile(database))
	backup, path := filepath.Join(t.TempDir(), "coach.backup"), filepath.Join(t.TempDir(), "coach.db")
	check(t, os.WriteFile(backup, original, 0o600))
	check(t, os.WriteFile(path, original, 0o600))

	imported, restored := preptest.New(t), preptest.New(t)
	opened := &preptest.Store{Service: must(prep.Open(t.Context(), path, imported.Now)), Path: path}
	defer opened.Close()
	must(transfer.Import(t.Context(), imported.Service, transfer.ImportInput{Path: exported}))
	must(transfer.Import(t.Context(), restored.Service, transfer.ImportInput{Path: backup}))
	wantEqual(t, imported, restored)
	wantSound(t, opened)
	// Only the database knows which values came from another machine: its export never said.
	ranks := regexp.MustCompile(`(?m)^edits \{"edited_at":"19[^"]*","field":"\w+","list":"(studies|topics|subtopics|goals)".*\n`)
	wantSame(t, ranks.ReplaceAllString(portable(t, opened), ""), portable(t, imported))

	before := everything(t, opened.Service)
	for _, old := range []string{exported, backup} {
		wantNote(t, must(transfer.Import(t.Context(), opened.Service, transfer.ImportInput{Path: old})), "")
	}
	wantSame(t, everything(t, opened.Service), before)
	if string(must(os.ReadFile(backup))) != string(original) {
		t.Error("the backup was changed")
	}
}

func TestFormat1RemembersWhatItHadMatchedByName(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "coach.db")
	check(t, os.WriteFile(path, must(os.ReadFile(releasedDatabase)), 0o600))
	db := must(sql.Open("sqlite", path))
	must(db.ExecContext(t.Context(), `INSERT INTO sources VALUES (NULL, 1, 'study', 1, 'coach:fedcba9876543210', 0, 0, 0, 0, 0, 0)`))
	check(t, db.Close())
	opened := &preptest.Store{Service: must(prep.Open(t.Context(), path, time.Now)), Path: path}
	defer opened.Close()
	imported := preptest.New(t)
	load(t, imported, "1.json", `{"format_version":1,"studies":[{"id":1,"uid":"01","name":"S"}],"sources":[{"kind":"study","id":1,"key":"coach:fedcba9876543210"}]}`)

	for _, s := range []*preptest.Store{opened, imported} {
		report := load(t, s, "other.json", `{"format_version":1,"studies":[{"id":7,"uid":"fedcba9876543210","name":"Renamed since"}]}`)
		if study := report.Studies[0]; study.ID != 1 || study.Created {
			t.Errorf("got %+v", study)
		}
	}
}

func TestFormat2ImportsWhole(t *testing.T) {
	t.Parallel()
	s, written := preptest.New(t), must(os.ReadFile("testdata/format-2.json"))
	wantNote(t, load(t, s, "x.json", string(written)), "")
	_, want, _ := strings.Cut(string(written), `"settings"`)
	wantSame(t, everything(t, s.Service), `{"format_version":2,"settings"`+want)
}

func TestTheExportHasTheStoresFormat(t *testing.T) {
	t.Parallel()
	if formats := len(must(os.ReadDir("../../store/migrations"))); formats != snapshot.Version {
		t.Errorf("the store is in format %d, so raise snapshot.Version from %d: an earlier release would drop what is new", formats, snapshot.Version)
	}
}
