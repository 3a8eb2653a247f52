package anki_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/format/formattest"
)

func TestAnkiText(t *testing.T) {
	for name, c := range map[string]struct{ src, want string }{
		"columns and HTML": {
			"#separator:tab\n#html:true\n#guid column:1\n#notetype column:2\n#deck column:3\n#tags column:6\n" +
				"\"#g1\"\tBasic\tCS::Go::Maps\tZero&nbsp;<b>value</b>?\t\"<div>nil</div>\n<div>\"\"empty\"\"</div>\"\tgo basics\n",
			`CS > Go / Maps > Zero value? "nil\n\"empty\"\n\nTags: go basics"`,
		},
		"padded by a spreadsheet": {"#Separator:Comma,,\n#HTML:false,,\n#Deck column:3,,\na <b>,c,D\n", `D > General > a <b> "c"`},
		"saved with semicolons":   {"#separator:tab;;\n#deck:D;;\na;b;\nc;d;\n", "D > General > a \"b\"\nD > General > c \"d\""},
		"separator as itself":     {"#separator:|\na, b|c\n", `a > General > a, b "c"`},
		"named fields": {
			"#separator:Semicolon\n#columns:Front;Back;Cost;Source\nSort;merge;n log n;https://a.example/1\n",
			`a > General > Sort <https://a.example/1> "merge\n\nCost: n log n"`,
		},
		"clozes": {
			"#html:true\n{{c1::TCP::protocol}} is {{c2::ordered and {{c3::reliable}}}}, map{{}}\tSee RFC 9293\n",
			`a > General > [protocol] is [...], map{{}} "TCP is ordered and reliable, map{{}}\n\nSee RFC 9293"`,
		},
		"fronts of several lines": {
			"#html:true\n<h2>Caching</h2><p>Keeps copies.</p>\t\nOutput?<pre>if x:<br>  y()</pre>\t1\n",
			"a > General > Caching \"Keeps copies.\"\na > General > Output? ?\"if x:\\n  y()\" \"1\"",
		},
		"no header": {"#include<br>\ta directive\n", `a > General > #include "a directive"`},
		"two notes with one text": {
			"#guid column:1\ng1\tQ\tA\ng2\tQ\tA\ng2\tQ\tA\n",
			"a > General > Q \"A\"\na > General > Q (2) \"A\"",
		},
	} {
		t.Run(name, func(t *testing.T) { formattest.Expect(t, formattest.Read(t, "a.txt", c.src, format.Options{}), c.want) })
	}
}

func TestAnkiMediaIsReported(t *testing.T) {
	o := formattest.Read(t, "a.txt", "#html:true\nHeap[sound:h.mp3]\ta tree<img src=h.png>\n<img src=q.png>\tanswer\n", format.Options{})
	formattest.Expect(t, o, `a > General > Heap "a tree"`)
	if got := formattest.Remarks(o.LeftOut); got != "2: an image or a sound\n2: an image or a sound\n3: a note whose front is only an image or a sound" {
		t.Error(got)
	}
}

func TestAWrongSeparatorIsNamedAsTheCause(t *testing.T) {
	formattest.Refused(t, "a.txt", "#separator:Comma\nHeap\ta tree, partly ordered\nTrie\tby prefix, always\n", format.Options{}, "#separator says comma", "#separator:tab")
	formattest.Refused(t, "a.txt", "#separator:tab\n#guid column:1\ng1;Heap;a tree\ng2;Trie;by prefix\n", format.Options{}, "#separator says tab", "#separator:semicolon")
	formattest.Refused(t, "a.txt", "#separator:tabs\nHeap\ta tree\n", format.Options{}, "#separator", `"tabs"`)
	formattest.Expect(t, formattest.Read(t, "a.txt", "#separator:tab\n{{c1::TCP}} is ordered, and slow\n", format.Options{}),
		`a > General > [...] is ordered, and slow "TCP is ordered, and slow"`)
}

func TestAHeaderLineCannotBeRepeatedWithoutEnd(t *testing.T) {
	var notes strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&notes, "Q%d\tA\n", i)
	}
	for _, key := range []string{"#tags:", "#deck:"} {
		formattest.Refused(t, "a.txt", key+strings.Repeat("word ", 12_000)+"\n"+notes.String(), format.Options{}, "repeats some text")
	}
}
