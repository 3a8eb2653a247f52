package htmltext_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/coach/coach/prep/format/htmltext"
)

var cases = map[string]string{
	"a&nbsp;&amp; <b>b</b>\n  c":                                 "a & b c",
	"<div>a</div><div><br></div><div>b<br></div><div>c</div>":    "a\n\nb\nc",
	"<h2>T</h2><p>a</p><p>b</p>":                                 "T\n\na\n\nb",
	"<ol start=3><li><p>a</p><ul><li>b</ul><li>c</ol>d":          "3. a\n  - b\n4. c\n\nd",
	"<table><tr><th>a<th>b<tr><td><p>1</p><td>2</table>":         "a | b\n1 | 2",
	"x<pre>if a:\n    <span>b</span></pre>":                      "x\n\nif a:\n    b",
	"if a:<br>&nbsp; &nbsp; b":                                   "if a:\n    b",
	`<div style="white-space: pre"><div>a</div>  b</div>c   d`:   "a\n  b\nc d",
	"O(2<sup>n</sup>), x<sub>i+1</sub>":                          "O(2^n), x_(i+1)",
	`<a href="https://a.example">docs</a> <a href="#x">here</a>`: "docs (https://a.example) here",
	"<style>p{}</style><script>x()</script><!-- c -->a":          "a",
	"vector<int>, List<T>, Map<K, V> and a < b":                  "vector<int>, List<T>, Map<K, V> and a < b",
	"while i<n": "while i<n",
}

func TestConvert(t *testing.T) {
	for src, want := range cases {
		if got, _ := htmltext.Convert(src); got != want {
			t.Errorf("Convert(%q) = %q, want %q", src, got, want)
		}
	}
}

func TestMediaIsReturned(t *testing.T) {
	got, media := htmltext.Convert(`a <a href="https://a.example/full"><img src="b.png"></a><audio src=c.mp3></audio>`)
	if got != "a" || !slices.Equal(media, []string{"b.png", "c.mp3"}) {
		t.Errorf("got %q and %q", got, media)
	}
}

func FuzzConvert(f *testing.F) {
	for src := range cases {
		f.Add(src)
	}
	f.Fuzz(func(t *testing.T, src string) {
		if got, _ := htmltext.Convert(src); got != strings.TrimSpace(got) || len(got) > 10*len(src) {
			t.Errorf("Convert(%q) = %q", src, got)
		}
	})
}
