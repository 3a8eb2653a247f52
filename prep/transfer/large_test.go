package transfer_test

import (
	"database/sql"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/preptest"
	"github.com/coach/coach/prep/transfer"
	"github.com/coach/coach/store"
)

const largeItems = 100

// largeExport has enough attempts to be written in bulk, and enough text to need a temporary file.
// Its ids fall, and its subtopics take turns.
func largeExport() string {
	var items, attempts []string
	for id := 1; id <= largeItems; id++ {
		items = append(items, fmt.Sprintf(`{"id":%d,"topic_id":1,"name":"Item %[1]d"}`, id))
	}
	for id := store.ManyAttempts; id > 0; id-- {
		attempts = append(attempts, fmt.Sprintf(`{"id":%d,"subtopic_id":%d,"timestamp":"2026-01-%02dT12:00:00Z","score":%d,"model_notes":"note %[1]d %[5]s"}`,
			id, 1+id%largeItems, 1+id/400, 1+id%5, strings.Repeat("x", 1300)))
	}
	return fmt.Sprintf(`{"studies":[{"id":1,"name":"Go"}],"topics":[{"id":1,"study_id":1,"name":"Maps"}],"subtopics":[%s],"attempts":[%s]}`,
		strings.Join(items, ","), strings.Join(attempts, ","))
}

func TestALargeExportArrivesWholeOrNotAtAll(t *testing.T) {
	s, content := preptest.New(t), largeExport()
	if runtime.GOOS != "windows" {
		empty, dir := everything(t, s.Service), t.TempDir()
		t.Setenv("TMPDIR", filepath.Join(dir, "missing"))
		_, err := transfer.Import(t.Context(), s.Service, file("large.json", content))
		wantFault(t, err, fault.Unavailable, "temporary folder")
		wantSame(t, everything(t, s.Service), empty)
		t.Setenv("TMPDIR", dir)
	}

	// The subtopics are here and indexed already, so only their attempts can ask for them to be indexed again.
	items, _, _ := strings.Cut(content, `,"attempts"`)
	load(t, s, "items.json", items+"}")
	db := must(sql.Open("sqlite", s.Path))
	defer db.Close()
	must(db.Exec(`DELETE FROM search_backlog`))

	if r := load(t, s, "large.json", content); r.AttemptsAdded != store.ManyAttempts {
		t.Fatal(r.Summary)
	}
	wantSound(t, s)
	var waiting int
	check(t, db.QueryRow(`SELECT count(*) FROM search_backlog`).Scan(&waiting))
	if waiting != largeItems {
		t.Errorf("%d subtopics wait to be indexed, want %d", waiting, largeItems)
	}
	_, err := prep.Read(t.Context(), s.Service, func(tx *prep.Tx) (none struct{}, err error) {
		return none, tx.Store.EachWholeAttempt(store.Part{}, func(id int64, a store.WholeAttempt) error {
			if a.SubtopicID != 1+id%largeItems || a.Score != int(1+id%5) || !strings.HasPrefix(a.Notes, fmt.Sprintf("note %d x", id)) {
				return fmt.Errorf("attempt %d is another's: %+v", id, a)
			}
			return nil
		})
	})
	check(t, err)
	if r := load(t, s, "large.json", content); r.AttemptsAdded != 0 || r.Updated != 0 {
		t.Error("again:", r.Summary)
	}
}
