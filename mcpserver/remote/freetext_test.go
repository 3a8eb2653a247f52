package remote_test

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/coach/coach/mcpserver/mcptest"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/item"
)

// freeTexts has a call for each place where a guest can put words of their own, which stand for $text.
func freeTexts() []probe {
	const turn = `"turns": [{"question": "Why?"}]`
	calls := []probe{
		{"create_study", `{"name": $text}`},
		{"update_study", `{"study_id": 1, "name": $text}`},
		{"create_topic", `{"study_id": 1, "name": $text}`},
		{"log_attempt", `{"subtopic_id": 1, "score": 3, "model_notes": $text}`},
		{"log_attempt", `{"subtopic_id": 1, "score": 3, "question_asked": $text}`},
		{"log_attempt", `{"subtopic_id": 1, "score": 3, "answer": $text}`},
		{"set_goal", `{"name": $text, "rounds": [{"study_id": 1}]}`},
		{"set_goal", `{"name": "Acme", "rounds": [{"study_id": 1}], "role": $text}`},
		{"set_goal", `{"name": "Acme", "job_description": $text}`},
		{"set_goal", `{"name": "Acme", "job_description": $text}`}, // the one before is kept too
		{"record_interview", `{"source": "real", "turns": [{"question": $text}]}`},
		{"record_interview", `{"source": "mock", "turns": [{"question": "Why?", "answer": $text}]}`},
		{"record_interview", `{"source": "mock", "turns": [{"question": "Why?", "subtopic_id": 1, "score": 2, "notes": $text}]}`},
		{"record_interview", `{"source": "mock", ` + turn + `, "role_title": $text}`},
		{"record_interview", `{"source": "mock", ` + turn + `, "strengths": [$text]}`},
		{"record_interview", `{"source": "mock", ` + turn + `, "habits": [$text]}`},
		{"record_interview", `{"source": "mock", ` + turn + `, "dimensions": [{"name": "Depth", "score": 3, "note": $text}]}`},
		{"record_interview", `{"source": "mock", ` + turn + `, "study_id": 1, "gaps": [{"name": $text, "description": $text}]}`},
	}
	for _, field := range item.Fields {
		if field.IsFreeText() && field.Name != "url" {
			edit := probe{"update_subtopic", fmt.Sprintf(`{"subtopic_id": 1, %q: $text}`, field.Name)}
			calls = append(calls, edit, edit) // the second makes the first an earlier text
		}
	}
	return calls
}

func (f *fixture) adasUsage() int {
	bytes, err := prep.Read(f.t.Context(), f.For("ada"), func(tx *prep.Tx) (int64, error) { return tx.Store.Usage() })
	must(f.t, err)
	return int(bytes)
}

// holds reports whether any file of the server's has these bytes.
func (f *fixture) holds(text string) bool {
	databases, err := filepath.Glob(f.Path + "*")
	must(f.t, err)
	for _, path := range append(databases, filepath.Join(f.logs, "server"), filepath.Join(f.logs, "audit")) {
		content, err := os.ReadFile(path)
		if !errors.Is(err, fs.ErrNotExist) { // an idle database has no WAL
			must(f.t, err)
		}
		if bytes.Contains(content, []byte(text)) {
			return true
		}
	}
	return false
}

func TestAllFreeTextCountsTowardsTheLimitAndIsErased(t *testing.T) {
	f := start(t, nil)
	ada, bob := f.connect(f.user("ada"), mcptest.New, nil), f.connect(f.user("bob"), mcptest.New, nil)
	seed(ada, "Backend")
	seed(bob, "Staysput")

	// Each text goes in twice, short and then long, so that what a row costs anyway can be told from it.
	for i, call := range freeTexts() {
		var cost [2]int
		for size, words := range []int{1, 15} {
			text := fmt.Sprintf("%q", strings.Repeat("zqxjk ", words)+fmt.Sprintf("%03d", 2*i+size))
			before := f.adasUsage()
			mcptest.Call[struct{}](ada, call.tool, strings.ReplaceAll(call.arguments, "$text", text))
			cost[size] = f.adasUsage() - before
		}
		const longer = 14 * len("zqxjk ")
		if cost[1] < longer || cost[1] == cost[0] {
			t.Errorf("%s %s: the long text added %d bytes, and the short one %d", call.tool, call.arguments, cost[1], cost[0])
		}
	}

	// So much has changed that a search puts it all in the index.
	for _, c := range []*mcptest.Client{ada, bob} {
		var subtopics []string
		for i := range 2 {
			subtopics = append(subtopics, fmt.Sprintf(`{"name": "%d", "description": %q}`, i, strings.Repeat("filler ", 9000)))
		}
		mcptest.Call[struct{}](c, "add_study_plan", `{"name": "Big", "topics": [{"name": "Notes", "subtopics": [`+strings.Join(subtopics, ",")+`]}]}`)
		mcptest.Call[struct{}](c, "search_study", `{"query": "zqxjk"}`)
	}
	backlog, err := prep.Read(t.Context(), f.For("ada"), func(tx *prep.Tx) ([]int64, error) { return tx.Store.SearchBacklog(1) })
	if len(backlog) > 0 || err != nil || !f.holds("qxjk") {
		t.Fatalf("the text is not stored and indexed (%v)", err)
	}

	mcptest.Call[struct{}](ada, "delete_my_data", phrase)
	if f.holds("qxjk") || !f.holds("Staysput") || f.adasUsage() != 0 {
		t.Errorf("after the wipe the files hold the user's text: %v, the other user's: %v; %d bytes count", f.holds("qxjk"), f.holds("Staysput"), f.adasUsage())
	}
	contains(t, mcptest.Text(bob.Try("search_study", `{"query": "filler"}`)), "2 matches")
}
