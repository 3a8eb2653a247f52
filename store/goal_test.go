package store

import (
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestFormat1DatesBecomeGoals(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "coach.db")
	used, err := os.ReadFile("testdata/used-1.db")
	if err := errors.Join(err, os.WriteFile(path, used, 0o600)); err != nil {
		t.Fatal(err)
	}
	old, err := sql.Open("sqlite", path)
	if err != nil {
		t.Fatal(err)
	}
	// Two deleted studies have dates too, and one of them has a live study's name.
	_, err = old.Exec(`UPDATE studies SET interview_day = 20900 WHERE name = 'Dropped';
		INSERT INTO studies (owner_id, name, name_key, interview_day, created_at, deleted_at) VALUES (1, 'Backend', 'backend', 20901, 1, 2)`)
	if err := errors.Join(err, old.Close()); err != nil {
		t.Fatal(err)
	}

	err = open(t, path).Read(t.Context(), "local", func(tx *Tx) error {
		goals, err := tx.Goals()
		var got []string
		for _, g := range goals {
			got = append(got, fmt.Sprint(g.Name, " ", g.Day, " ", g.Rounds[0].StudyID))
		}
		if want := "Algorithms 2026-12-30 1, Backend 2027-01-25 2"; strings.Join(got, ", ") != want {
			t.Errorf("the goals are %q, want %s", got, want)
		}
		limits, limitsErr := tx.DailyReviews()
		if len(limits) != 1 || limits[2] != 12 {
			t.Errorf("the limits are %v; the 20 that nobody set must not be one", limits)
		}
		kept, keptErr := tx.count(`SELECT count(*) FROM goals g JOIN studies y USING (uid, owner_id, name)`)
		if kept != 5 {
			t.Errorf("%d of 5 dates are kept, the guest's and the deleted studies' among them", kept)
		}
		return errors.Join(err, limitsErr, keptErr)
	})
	if err != nil {
		t.Fatal(err)
	}
}
