package anki_test

import (
	"testing"

	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/format/formattest"
)

func FuzzAnkiText(f *testing.F) {
	formattest.FuzzReader(f, format.Anki, nil,
		"#separator:tab\n#html:true\n#guid column:1\n#deck column:2\n#columns:a\tb\tc\ng\tA::B\t{{c1::a::b}}<sup>2</sup>\t<ol><li><a href=http://a>b</a><pre> c</pre>[sound:d]\n",
		"#tags:coach::type::fact coach::paused\na<div class=\"coach-question\" style=\"white-space: pre-wrap; text-align: left\">b</div>\tc\n")
}

func FuzzPackage(f *testing.F) {
	formattest.FuzzReader(f, format.APKG, func(t *testing.T, db string) string {
		return formattest.Zipped(t, map[string]string{"collection.anki21": db})
	},
		collection(f, schema11), collection(f, schema18))
}
