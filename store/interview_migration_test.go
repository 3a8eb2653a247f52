package store

import (
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestFormat1InterviewsKeepTheirCopiesAndGrades(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "coach.db")
	used, err := os.ReadFile("testdata/used-1.db")
	if err == nil {
		err = os.WriteFile(path, used, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	old, err := sql.Open("sqlite", path)
	if err != nil {
		t.Fatal(err)
	}
	// The first interview is also held, with less of it, under another address of its server.
	var grades int
	err = old.QueryRow(`INSERT INTO interviews SELECT NULL, owner_id, 'https://alias.example', email, session_id, study_id, created_at,
			completed_at, status, cost_usd, in_doubt, role_title, seniority, focus_areas, chosen, '[]', '[]', 'null', unsent, '[]'
		FROM interviews ORDER BY id LIMIT 1
		RETURNING (SELECT count(*) FROM attempts WHERE question LIKE 'In the % interview (%).')`).Scan(&grades)
	if err := errors.Join(err, old.Close()); err != nil || grades == 0 {
		t.Fatalf("%d grades, %v", grades, err)
	}

	err = open(t, path).Read(t.Context(), "local", func(tx *Tx) error {
		var copies, linked, named int
		err := tx.get([]any{&copies, &linked, &named}, `SELECT (SELECT count(*) FROM interviews WHERE source = 'cadence'), count(*),
				sum(instr(a.question, i.uid) > 0 AND i.turns <> '[]')
			FROM attempts a JOIN interviews i ON i.id = a.interview_id`)
		if copies != 5 || linked != grades || named != grades {
			t.Errorf("%d interviews; of %d grades, %d point to one, and %d to the one that they name", copies, grades, linked, named)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
