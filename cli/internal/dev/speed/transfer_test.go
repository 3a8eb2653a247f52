package speed_test

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/coach/coach/cli/internal/dev/synthetic"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/preptest"
	"github.com/coach/coach/prep/transfer"
	"github.com/coach/coach/sm2"
)

func BenchmarkImportSheet(b *testing.B) {
	var sheet strings.Builder
	sheet.WriteString("Category,Problem,Difficulty,Link,Notes\n")
	for i := range 10_000 {
		fmt.Fprintf(&sheet, "Pattern %d,Problem %d,Medium,https://example.com/problems/%d,Sort first and then move two pointers\n", i/100, i, i)
	}
	for b.Loop() {
		b.StopTimer()
		s := preptest.New(b)
		b.StartTimer()
		r, err := transfer.Import(b.Context(), s.Service, transfer.ImportInput{Path: "sheet.csv", Reader: strings.NewReader(sheet.String())})
		if err != nil || r.Added != 10_000 {
			b.Fatal(r.Summary, err)
		}
	}
}

// BenchmarkLarge works on 100,000 subtopics with a million attempts.
func BenchmarkLarge(b *testing.B) {
	dir := b.TempDir()
	db, export := filepath.Join(dir, "large.db"), filepath.Join(dir, "large.json")
	must(b, synthetic.Generate(synthetic.Typical(100_000), sm2.DayOf(time.Now().Date())).Fill(b.Context(), db))
	large, err := prep.Open(b.Context(), db, time.Now)
	must(b, err)
	defer large.Close()
	_, err = transfer.ExportFile(b.Context(), large, export, transfer.ExportInput{})
	must(b, err)

	for _, in := range []transfer.ExportInput{{Format: format.JSON}, {Format: format.CSV, Table: transfer.Attempts}, {Format: format.Markdown}} {
		b.Run("export/"+string(in.Format), func(b *testing.B) {
			for b.Loop() {
				must(b, transfer.Export(b.Context(), large, io.Discard, in))
			}
		})
	}
	b.Run("import/empty", func(b *testing.B) {
		for b.Loop() {
			r, err := transfer.Import(b.Context(), preptest.New(b).Service, transfer.ImportInput{Path: export})
			if err != nil || r.AttemptsAdded != 1_000_000 {
				b.Fatal(r.Summary, err)
			}
		}
	})
	b.Run("import/again", func(b *testing.B) {
		for b.Loop() {
			r, err := transfer.Import(b.Context(), large, transfer.ImportInput{Path: export})
			if err != nil || r.Unchanged != 100_000 {
				b.Fatal(r.Summary, err)
			}
		}
	})
}
