package files_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/format/files"
	"github.com/coach/coach/prep/format/formattest"
)

func manyRows(n int) (rows []format.SubtopicRow) {
	for i := range n {
		rows = append(rows, format.SubtopicRow{
			ID: int64(i), GUID: fmt.Sprint("g", i), Study: "Algorithms", Topic: fmt.Sprint("Pattern ", i/100),
			Content: formattest.Content(fmt.Sprint("Problem number ", i), "Sort first, then move two pointers inward; O(n log n) in all.", fmt.Sprint("https://a.example/problems/", i)),
		})
	}
	return rows
}

func BenchmarkRead10000(b *testing.B) {
	rows := manyRows(10_000)
	var sheet, cells, list strings.Builder
	sheet.WriteString("Problem,Topic,Difficulty,Link\n")
	cells.WriteString(formattest.TextRow("Problem", "Topic", "Difficulty", "Link"))
	for _, r := range rows {
		fmt.Fprintf(&sheet, "%s,%s,Easy,%s\n", r.Name, r.Topic, r.URL)
		cells.WriteString(formattest.TextRow(r.Name, r.Topic, "Easy", string(r.URL)))
		fmt.Fprintf(&list, "- [ ] [%s](%s)\n  - %s\n", r.Name, r.URL, r.Description)
	}
	sources := map[string]string{"sheet.csv": sheet.String(), "sheet.xlsx": formattest.Workbook(b, "", cells.String()), "list.md": list.String()}
	for path, write := range writers {
		sources[path] = formattest.Written(b, write, rows...)
	}
	for path, src := range sources {
		b.Run(path, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if o, err := files.Read(b.Context(), strings.NewReader(src), path, format.Options{}); err != nil || o.Len() != len(rows) {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkWrite100000(b *testing.B) {
	rows := manyRows(100_000)
	for path, write := range writers {
		b.Run(path, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if err := write(io.Discard, formattest.Rows(rows...)); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
