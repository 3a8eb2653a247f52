package sheet_test

import (
	"testing"

	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/format/formattest"
)

func FuzzCSV(f *testing.F) {
	formattest.FuzzReader(f, format.CSV, nil, "Title\n#,Problem,Topics,Link\n1,\"a\"\"\nb\",\"c, d\",www.a.example\nTotal,1\n", "sep=;\nA;;\nb;c;'=d\n")
}

func FuzzWorkbook(f *testing.F) {
	formattest.FuzzReader(f, format.XLSX, func(t *testing.T, sheet string) string { return formattest.Workbook(t, richStrings, sheet) }, formattest.TextRow("Name", "Notes")+richRows)
}
