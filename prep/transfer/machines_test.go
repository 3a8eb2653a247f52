package transfer_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/preptest"
	"github.com/coach/coach/prep/transfer"
	"github.com/coach/coach/store"
)

// send imports one machine's export on another.
func send(t testing.TB, from, to *preptest.Store) transfer.Report {
	t.Helper()
	return load(t, to, "from.json", everything(t, from.Service))
}

// cross has both machines export, and then both import.
func cross(t *testing.T, a, b *preptest.Store) (onA, onB transfer.Report) {
	t.Helper()
	fromA, fromB := everything(t, a.Service), everything(t, b.Service)
	return load(t, a, "b.json", fromB), load(t, b, "a.json", fromA)
}

func edit(t testing.TB, s *preptest.Store, id int64, e item.Edit) {
	t.Helper()
	_, err := s.UpdateSubtopic(t.Context(), prep.UpdateSubtopicInput{SubtopicID: id, Edit: e})
	check(t, err)
}

func describe(t testing.TB, s *preptest.Store, id int64, description string) {
	t.Helper()
	edit(t, s, id, item.Edit{Description: &description})
}

// earlier lists the texts that an item's history shows, the latest first.
func earlier(t *testing.T, s *preptest.Store, id int64) string {
	t.Helper()
	var texts []string
	for _, e := range must(prep.Read(t.Context(), s.Service, func(tx *prep.Tx) ([]store.EarlierText, error) { return tx.Store.EarlierTexts(id) })) {
		texts = append(texts, e.Field+"="+e.Text)
	}
	return strings.Join(texts, ", ")
}

func wantNote(t *testing.T, r transfer.Report, words string) {
	t.Helper()
	if notes := fmt.Sprint(r.Notes); words == "" && len(r.Notes) > 0 || !strings.Contains(notes, words) {
		t.Errorf("the notes are %s; want %q", notes, words)
	}
}

// wantEqual holds that machines have the same data, whatever ids they gave it.
func wantEqual(t testing.TB, machines ...*preptest.Store) {
	t.Helper()
	for _, s := range machines {
		wantSound(t, s)
		wantSame(t, portable(t, s), portable(t, machines[0]))
	}
}

// portable returns an export with uids in place of ids, as sorted lines.
func portable(t testing.TB, s *preptest.Store) string {
	t.Helper()
	exported := []byte(everything(t, s.Service))
	all := lists(t, exported)
	uids := map[string]any{}
	for name, rows := range all {
		for _, row := range rows {
			if _, isAbout := row["list"]; !isAbout && name != "sources" {
				uids[fmt.Sprint(name, row["id"])] = fmt.Sprint(row["uid"], row["session_id"])
			}
		}
	}

	var header struct{ Settings json.RawMessage }
	check(t, json.Unmarshal(exported, &header))
	lines := []string{string(header.Settings)}
	for name, rows := range all {
		for _, row := range rows {
			if list, isAbout := row["list"]; isAbout {
				row["of"] = uids[fmt.Sprint(list, row["id"])]
			}
			if name == "edits" {
				row["field"] = memberWithUIDs(row["field"].(string), uids)
			}
			if name == "sources" {
				row["of"] = uids[fmt.Sprint(map[any]string{"study": "studies", "topic": "topics", "subtopic": "subtopics"}[row["kind"]], row["id"])]
				delete(row, "parent_id")
			}
			// What an entry would undo to is worked out on each machine, and counts for nothing once it is undone.
			delete(row, "state_before")
			if row["undone"] == true {
				delete(row, "predicted_recall")
				delete(row, "practice")
			}
			delete(row, "id")
			lines = append(lines, name+" "+string(must(json.Marshal(withUIDs("", row, uids)))))
		}
	}
	slices.Sort(lines)
	return strings.Join(lines, "\n")
}

// memberWithUIDs rewrites the name of a stamp on a round or a story.
func memberWithUIDs(name string, uids map[string]any) string {
	parts := strings.Split(name, "/")
	list := map[string]string{"rounds": "studies", "story_ids": "subtopics"}[parts[0]]
	for i := 1; i < len(parts) && list != ""; i++ {
		parts[i], list = fmt.Sprint(uids[list+parts[i]]), "topics"
	}
	slices.Sort(parts)
	return strings.Join(parts, "/")
}

var listOfKey = map[string]string{
	"study_id": "studies", "topic_id": "topics", "topic_ids": "topics", "goal_id": "goals", "interview_id": "interviews",
	"subtopic_id": "subtopics", "story_ids": "subtopics", "chosen_subtopic_ids": "subtopics",
}

func withUIDs(key string, value any, uids map[string]any) any {
	switch v := value.(type) {
	case map[string]any:
		for key := range v {
			v[key] = withUIDs(key, v[key], uids)
		}
	case []any:
		for i := range v {
			v[i] = withUIDs(key, v[i], uids)
		}
		if key == "story_ids" { // a set
			slices.SortFunc(v, func(a, b any) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
		}
	case float64:
		if list, isID := listOfKey[key]; isID {
			return uids[fmt.Sprint(list, v)]
		}
	}
	return value
}
