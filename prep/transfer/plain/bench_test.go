package plain_test

import (
	"fmt"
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

func BenchmarkAnkiPackage(b *testing.B) { benchmarkImport(b, ankiPackage(b, 20_000), 20_000, 300_000) }
