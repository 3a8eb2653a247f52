package sheet_test

import (
	"archive/zip"
	"io/fs"
	"maps"
	"strings"
	"testing"

	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/format/formattest"
)

func FuzzCSV(f *testing.F) {
	formattest.FuzzReader(f, format.CSV, nil, "Title\n#,Problem,Topics,Link\n1,\"a\"\"\nb\",\"c, d\",www.a.example\nTotal,1\n", "id,study,topic,name,mastery_level,type,minutes,origin\n1,S,T,A,0,fact,2,coach-1-2\n", "question,a,b,c,Duration,Type\nhttps://a.example/b-c,<b>d</b>,e,f,0:45,story\n", "sep=;\nA;;\nb;c;'=d\n")
}

func FuzzWorkbook(f *testing.F) {
	formattest.FuzzReader(f, format.XLSX, func(t *testing.T, sheet string) string { return formattest.Workbook(t, richStrings, sheet) }, formattest.TextRow("Name", "Notes")+richRows)
}

func FuzzJSON(f *testing.F) {
	formattest.FuzzReader(f, format.JSON, nil,
		`[{"title":"a","topics":[{"name":"b"}],"slug":"c-d","premium":true,"stat":{"id":1},"options":[{"text":"e","correct":true}]},["f","g"],"h"]`,
		`{"data":{"Easy":{"a":{"answer":"b"}},"c":[{"topic":"d","cards":[{"q":"e","duration":"0:45"}]}],"f":{"g":"h","i":"j"}}}`)
}

// FuzzWorkbookPart changes the parts around the sheet, which FuzzWorkbook leaves sound.
func FuzzWorkbookPart(f *testing.F) {
	whole := formattest.Workbook(f, richStrings, richRows)
	archive, err := zip.NewReader(strings.NewReader(whole), int64(len(whole)))
	if err != nil {
		f.Fatal(err)
	}
	parts := map[string]string{}
	for _, file := range archive.File {
		content, err := fs.ReadFile(archive, file.Name)
		if err != nil {
			f.Fatal(err)
		}
		parts[file.Name] = string(content)
		f.Add(file.Name, string(content))
	}
	f.Fuzz(func(t *testing.T, name, content string) {
		if parts[name] == "" {
			return
		}
		changed := maps.Clone(parts)
		changed[name] = content
		formattest.CheckAnyInput(t, format.XLSX, formattest.Zipped(t, changed))
	})
}
