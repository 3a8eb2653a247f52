// Package htmltext turns the HTML of a flash card into text that reads well in
// a terminal: paragraphs, lists, table rows and code keep their shape, and
// links keep their address. Start at Convert.
package htmltext

import (
	"bytes"
	"cmp"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Convert returns src as text, and the sources of the images and other media
// that text cannot hold.
func Convert(src string) (text string, media []string) {
	if !strings.ContainsAny(src, "<&\n\t\r\u00a0") && !strings.Contains(src, "  ") {
		return strings.TrimSpace(src), nil
	}
	// The tokenizer, unlike the tree parser, takes any depth of nesting in linear time.
	var w writer
	z := html.NewTokenizer(strings.NewReader(src))
	for {
		kind := z.Next()
		raw := string(z.Raw())
		switch t := z.Token(); {
		case kind == html.ErrorToken:
			w.text(raw) // such as the end of "a<b"
			return w.String(), w.media
		case kind == html.TextToken:
			w.text(t.Data)
		case kind == html.CommentToken, kind == html.DoctypeToken:
		case isTypedText(t, raw):
			z.NextIsNotRawText()
			w.text(html.UnescapeString(raw))
		case kind == html.EndTagToken:
			w.close(t)
		default:
			w.open(t)
		}
	}
}

// isTypedText reports whether a tag is rather something like List<T> or vector<int>.
func isTypedText(t html.Token, raw string) bool {
	if t.Type == html.EndTagToken || strings.ContainsAny(t.Data, "-:") || strings.Contains(raw, `="`) {
		return false
	}
	const elements = " a abbr article aside audio b big blockquote body br caption center cite code col colgroup dd del details div dl dt em" +
		" figcaption figure font footer h1 h2 h3 h4 h5 h6 head header hr html i img ins kbd li main mark meta nav ol p pre q rb rp rt ruby" +
		" s samp script section small span strike strong style sub summary sup table tbody td tfoot th thead tr tt u ul var video wbr "
	return !strings.Contains(elements, " "+t.Data+" ")
}

type writer struct {
	out    []byte
	media  []string
	breaks int  // line ends owed before the next text
	space  bool // a space is owed
	marked bool // the line holds only a list marker

	hidden   int   // depth inside script and style
	pre      []pre // open elements that keep white space
	lists    []int // the next number of each open list; 0 for bullets
	cell     int   // cells so far in this table row
	inCell   bool
	href     string
	linkFrom int
	raised   []int // where each open sup or sub began
}

type pre struct {
	tag    atom.Atom
	nested int
}

func (w *writer) String() string {
	var lines []string
	blank := true
	for line := range strings.Lines(strings.ReplaceAll(string(w.out), "\u00a0", " ")) {
		line = strings.TrimRight(line, " \t\r\n")
		if line != "" || !blank {
			lines = append(lines, line)
		}
		blank = line == ""
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

func (w *writer) text(s string) {
	if w.hidden > 0 || s == "" {
		return
	}
	if len(w.pre) > 0 {
		w.write(s)
		return
	}
	for s != "" {
		end := strings.IndexAny(s, " \t\r\n\f")
		switch {
		case end == 0:
			w.space, end = true, 1
		case end < 0:
			end = len(s)
			fallthrough
		default:
			w.write(s[:end])
		}
		s = s[end:]
	}
}

// write pays the white space that is owed, then adds s.
func (w *writer) write(s string) {
	for _, ending := range []string{"\n", "\n\n"}[:w.breaks] {
		if !bytes.HasSuffix(w.out, []byte(ending)) {
			w.out = append(w.out, '\n')
		}
	}
	if n := len(w.out); w.space && n > 0 && w.out[n-1] != '\n' && w.out[n-1] != ' ' {
		w.out = append(w.out, ' ')
	}
	w.out = append(w.out, s...)
	w.breaks, w.space, w.marked = 0, false, false
}

// edge notes the start or end of an element that takes its own lines.
func (w *writer) edge(tag atom.Atom) {
	n := 0
	switch tag {
	case atom.P, atom.Pre, atom.Blockquote, atom.Table, atom.Hr, atom.Dl, atom.Ul, atom.Ol,
		atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		n = 2
	case atom.Div, atom.Li, atom.Tr, atom.Dt, atom.Dd, atom.Section, atom.Article, atom.Center,
		atom.Details, atom.Summary, atom.Figure, atom.Figcaption, atom.Caption:
		n = 1
	}
	switch {
	case n == 0 || w.marked:
	case w.inCell:
		w.space = true
	case len(w.lists) > 0:
		w.breaks = max(w.breaks, 1)
	default:
		w.breaks = max(w.breaks, n)
	}
}

func attr(t html.Token, key string) string {
	for _, a := range t.Attr {
		if a.Key == key {
			return a.Val
		}
	}
	return ""
}

func (w *writer) open(t html.Token) {
	if t.DataAtom == atom.Tr {
		w.cell, w.inCell = 0, false
	}
	w.edge(t.DataAtom)
	switch t.DataAtom {
	case atom.Br:
		w.write("\n")
		return
	case atom.Img, atom.Audio, atom.Video, atom.Source:
		if src := cmp.Or(attr(t, "src"), attr(t, "alt")); src != "" {
			w.media = append(w.media, src)
		}
		return
	case atom.Script, atom.Style:
		w.hidden++
	case atom.Ul:
		w.lists = append(w.lists, 0)
	case atom.Ol:
		start, _ := strconv.Atoi(attr(t, "start"))
		w.lists = append(w.lists, max(start, 1))
	case atom.Li:
		w.bullet()
	case atom.Td, atom.Th:
		w.cell++
		if w.cell > 1 {
			w.space = true
			w.write("| ")
		}
		w.inCell = true
	case atom.A:
		w.href, w.linkFrom = attr(t, "href"), len(w.out)
	case atom.Sup, atom.Sub:
		w.raised = append(w.raised, len(w.out))
	case atom.Rt:
		w.write("(")
	}

	style := strings.ReplaceAll(attr(t, "style"), " ", "")
	if n := len(w.pre); n > 0 && w.pre[n-1].tag == t.DataAtom {
		w.pre[n-1].nested++
	} else if t.DataAtom == atom.Pre || strings.Contains(style, "white-space:pre") {
		w.pre = append(w.pre, pre{tag: t.DataAtom})
	}
}

func (w *writer) bullet() {
	marker, depth := "- ", max(len(w.lists)-1, 0)
	if len(w.lists) > 0 && w.lists[depth] > 0 {
		marker = strconv.Itoa(w.lists[depth]) + ". "
		w.lists[depth]++
	}
	w.breaks = max(w.breaks, 1)
	w.write(strings.Repeat("  ", min(depth, 8)) + marker)
	w.marked = true
}

func (w *writer) close(t html.Token) {
	switch t.DataAtom {
	case atom.Script, atom.Style:
		w.hidden = max(w.hidden-1, 0)
	case atom.Ul, atom.Ol:
		w.lists = w.lists[:max(len(w.lists)-1, 0)]
	case atom.Td, atom.Th, atom.Tr, atom.Table:
		w.inCell = false
	case atom.A:
		label := bytes.TrimSpace(w.out[min(w.linkFrom, len(w.out)):])
		if strings.HasPrefix(w.href, "http") && len(label) > 0 && string(label) != w.href {
			w.out = append(w.out, " ("+w.href+")"...)
		}
		w.href = ""
	case atom.Sup:
		w.lower("^")
	case atom.Sub:
		w.lower("_")
	case atom.Rt:
		w.write(")")
	}
	if n := len(w.pre); n > 0 && w.pre[n-1].tag == t.DataAtom {
		if w.pre[n-1].nested--; w.pre[n-1].nested < 0 {
			w.pre = w.pre[:n-1]
		}
	}
	w.edge(t.DataAtom)
}

// lower brings a superscript or subscript onto the line, so that 2<sup>n</sup> is not 2n.
func (w *writer) lower(sign string) {
	if len(w.raised) == 0 {
		return
	}
	from := w.raised[len(w.raised)-1]
	w.raised = w.raised[:len(w.raised)-1]
	if n := len(w.out) - from; n == 0 || n > 40 {
		return
	}
	s := string(w.out[from:])
	if strings.ContainsAny(strings.TrimPrefix(s, "-"), " +-*/") {
		s = "(" + s + ")"
	}
	w.out = append(w.out[:from], sign+s...)
}
