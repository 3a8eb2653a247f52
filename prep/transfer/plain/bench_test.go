package plain_test

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/coach/coach/prep/format/formattest"
	"github.com/coach/coach/prep/preptest"
	"github.com/coach/coach/prep/transfer"
)

// benchmarkImport times the whole import of a path into an empty store, and then of the same again.
func benchmarkImport(b *testing.B, path string, items, attempts int) {
	b.Run("first", func(b *testing.B) {
		for b.Loop() {
			b.StopTimer()
			filled := bench{preptest.New(b), b}
			b.StartTimer()
			if r := filled.run(transfer.ImportInput{Path: path}); r.Added != items || r.AttemptsAdded != attempts {
				b.Fatal(r.Summary)
			}
		}
	})
	b.Run("again", func(b *testing.B) {
		filled := bench{preptest.New(b), b}
		filled.run(transfer.ImportInput{Path: path})
		for b.Loop() {
			if r := filled.run(transfer.ImportInput{Path: path}); r.Unchanged != items {
				b.Fatal(r.Summary)
			}
		}
	})
}

// BenchmarkVault has 2,000 notes of about 2 KB. Every other one ends in five cards.
func BenchmarkVault(b *testing.B) {
	prose := strings.Repeat("A [[linked]] note with **some** prose, as people write it between their cards.\n\n- a point\n- another\n\n", 18)
	notes := map[string]string{}
	for i := range 2000 {
		note := fmt.Sprintf("---\ncreated: 2027-01-04\n---\n# Note %d\n\n%s", i, prose)
		for card := range 5 * (i % 2) {
			note += fmt.Sprintf("#flashcards\n\nWhat is thing %d of note %d?::It is the answer, in a sentence.\n\n", card, i)
		}
		notes[fmt.Sprintf("Area %d/Note %d.md", i%40, i)] = note
	}
	benchmarkImport(b, formattest.Folder(b, "Vault", notes), 5000, 0)
}

// BenchmarkAnkiPackage has 20,000 notes in 40 decks, and 300,000 reviews.
func BenchmarkAnkiPackage(b *testing.B) {
	path := filepath.Join(b.TempDir(), "collection")
	db, err := sql.Open("sqlite", path)
	if err != nil {
		b.Fatal(err)
	}
	defer db.Close()
	_, err = db.ExecContext(b.Context(), `BEGIN;
		CREATE TABLE col (crt, ver, conf, decks, models);
		CREATE TABLE notes (id INTEGER PRIMARY KEY, guid, mid, tags, flds);
		CREATE TABLE cards (id INTEGER PRIMARY KEY, nid, did, ord, type, queue, due, ivl, factor, odue, odid);
		CREATE TABLE revlog (id INTEGER PRIMARY KEY, cid, ease, type, factor);
		WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 299999)
		INSERT INTO revlog SELECT 1735704000000 + i * 200000, i % 20000, iif(i % 11, 3, 1), 1, 2500 FROM n;
		INSERT INTO notes SELECT DISTINCT cid, 'g' || cid, 7, '',
			'What is <b>thing ' || cid || '</b>?' || char(31) || '<div>It is the answer, in a sentence or two of the usual length.</div>' FROM revlog;
		INSERT INTO cards SELECT id, id, id % 40, 0, 2, 2, 730 + id % 60, 30, 2500, 0, 0 FROM notes;
		INSERT INTO col SELECT 1735704000, 11, '{"schedVer": 2}', json_group_object(id, json_object('name', 'D::Deck ' || id)), '{}' FROM notes WHERE id < 40;
		COMMIT`)
	if err != nil {
		b.Fatal(err)
	}
	collection, err := os.ReadFile(path)
	if err != nil {
		b.Fatal(err)
	}
	folder := formattest.Folder(b, "Decks", map[string]string{"d.apkg": formattest.Zipped(b, map[string]string{"collection.anki2": string(collection)})})
	benchmarkImport(b, filepath.Join(folder, "d.apkg"), 20_000, 300_000)
}
