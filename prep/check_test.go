package prep_test

import (
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/preptest"
)

func TestCheckCreatesNoDatabase(t *testing.T) {
	folder := t.TempDir()
	empty := filepath.Join(folder, "empty.db")
	if err := os.WriteFile(empty, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	beforeDayStart := func() time.Time { return time.Date(2027, 1, 5, 3, 0, 0, 0, time.Local) }
	for _, path := range []string{filepath.Join(folder, "new", "coach.db"), empty} {
		checked, err := prep.Check(t.Context(), path, beforeDayStart)
		if err != nil || checked.Exists || checked.Settings.Today.String() != "2027-01-04" {
			t.Errorf("%s: %+v, %v", path, checked, err)
		}
	}
	files, _ := os.ReadDir(folder)
	if content, _ := os.ReadFile(empty); len(files) != 1 || len(content) > 0 {
		t.Errorf("Check left %v, and %d bytes in the empty file", files, len(content))
	}
}

func TestCheckFindsDamageThatOpenMisses(t *testing.T) {
	for _, c := range []struct{ spoil, want string }{
		{"SELECT 1", ""},
		{"UPDATE due_counts SET n = n + 1", "counts of due items"},
		{"DELETE FROM due_counts", "counts of due items"},
		{"UPDATE studies SET due_count = due_count + 1", "totals of due items"},
		{"DELETE FROM subtopic_state", "no schedule"},
		{"DELETE FROM studies", "rows that are gone"},
		{`PRAGMA writable_schema = 1; DELETE FROM sqlite_schema WHERE type = 'index' AND tbl_name = 'attempts'`, "corrupt"},
	} {
		s := preptest.New(t)
		_, _, ids := s.Add("Backend", "Databases", "MVCC", "WAL")
		s.Log(ids[0], 4)
		raw, err := sql.Open("sqlite", s.Path)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := raw.Exec(c.spoil); errors.Join(err, raw.Close()) != nil {
			t.Fatal(err)
		}
		checked, err := prep.Check(t.Context(), s.Path, s.Now)
		if c.want == "" && (err != nil || checked.Studies != 1) || c.want != "" && (err == nil || !strings.Contains(err.Error(), c.want)) {
			t.Errorf("after %s: %+v, %v; want %q", c.spoil, checked, err, c.want)
		}
	}
}
