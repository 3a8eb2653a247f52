package plain_test

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/coach/coach/prep/format/formattest"
	"github.com/coach/coach/prep/transfer"
)

// ankiPackage writes a package of 40 decks, with 15 reviews for each note, and returns its path.
func ankiPackage(t testing.TB, notes int) string {
	path := filepath.Join(t.TempDir(), "collection")
	db, err := sql.Open("sqlite", path)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	_, err = db.ExecContext(t.Context(), fmt.Sprintf(`BEGIN;
		CREATE TABLE col (crt, ver, conf, decks, models);
		CREATE TABLE notes (id INTEGER PRIMARY KEY, guid, mid, tags, flds);
		CREATE TABLE cards (id INTEGER PRIMARY KEY, nid, did, ord, type, queue, due, ivl, factor, odue, odid);
		CREATE TABLE revlog (id INTEGER PRIMARY KEY, cid, ease, type, factor);
		WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 15 * %[1]d - 1)
		INSERT INTO revlog SELECT 1735704000000 + i * 200000, i %% %[1]d, iif(i %% 11, 3, 1), 1, 2500 FROM n;
		INSERT INTO notes SELECT DISTINCT cid, 'g' || cid, 7, '',
			'What is <b>thing ' || cid || '</b>?' || char(31) || '<div>It is the answer, in a sentence or two of the usual length.</div>' FROM revlog;
		INSERT INTO cards SELECT id, id, id %% 40, 0, 2, 2, 730 + id %% 60, 30, 2500, 0, 0 FROM notes;
		INSERT INTO col SELECT 1735704000, 11, '{"schedVer": 2}', json_group_object(id, json_object('name', 'D::Deck ' || id)), '{}' FROM notes WHERE id < 40;
		COMMIT`, notes))
	if err != nil {
		t.Fatal(err)
	}
	collection, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	folder := formattest.Folder(t, "Decks", map[string]string{"d.apkg": formattest.Zipped(t, map[string]string{"collection.anki2": string(collection)})})
	return filepath.Join(folder, "d.apkg")
}

// So many attempts go in without an index and a trigger, which must leave no trace.
func TestALargePackageLeavesTheStoreSound(t *testing.T) {
	b := newBench(t)
	db, err := sql.Open("sqlite", b.Path)
	b.must(db, err)
	defer db.Close()
	ask := func(query string) (answer string) {
		t.Helper()
		b.must(nil, db.QueryRowContext(t.Context(), query).Scan(&answer))
		return answer
	}
	const schema = `SELECT group_concat(sql ORDER BY name) FROM sqlite_schema`
	before, path := ask(schema), ankiPackage(t, 701)

	steps := map[string]bool{}
	b.run(transfer.ImportInput{Path: path, DryRun: true, Progress: func(p transfer.Progress) { steps[p.Step] = steps[p.Step] || p.Done > 0 }})
	if !steps["Reading"] || !steps["Adding"] || !steps["Scheduling"] || ask(schema) != before {
		t.Errorf("after a dry run with the steps %v, the schema may differ", steps)
	}
	if r := b.run(transfer.ImportInput{Path: path}); r.AttemptsAdded != 701*15 || ask(schema) != before {
		t.Errorf("%s The schema may differ.", r.Summary)
	}
	b.Log(1, 4)
	const miscounted = `SELECT count(*) FROM (SELECT day, count(*) FROM attempts GROUP BY day EXCEPT SELECT day, n FROM activity)`
	if ask(miscounted) != "0" || ask(`PRAGMA integrity_check`) != "ok" {
		t.Error("the activity or the index is wrong")
	}
}
