package markdown

import (
	"html"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/util"

	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/text"
)

var (
	styleTag = format.Pattern(`^</?(a|b|i|u|s|em|strong|code|kbd|span|font|small|mark|del|sub|sup|br|img|input|center)(\s[^>]*)?/?>$`)
	hrefAttr = format.Pattern(`\bhref\s*=\s*["']([^"']+)`)
	dunder   = format.Pattern(`^__[a-z_]+__`)
)

// maxMarks bounds the work on one line, which grows with the square of its
// marks. A line with more is taken as it is written.
const maxMarks = 200

// An inline is a run of Markdown as plain text, with its links set aside.
type inline struct {
	text  string
	links []link
	lead  int // the length of the bold text or link that it opens with

	hasCode bool
}

type link struct {
	from, to int // in the text
	address  string
}

// A renderer makes plain text of the Markdown within a line.
type renderer struct {
	verbatim bool           // the text is not Markdown
	context  parser.Context // holds the definitions of links
	room     int            // bytes of addresses that links may still expand into
}

// paragraphParser knows no block but the paragraph, so a title that starts with "#" or "1." stays text.
var paragraphParser = sync.OnceValue(func() parser.Parser {
	return parser.New(
		parser.WithDefaultParsers(false),
		parser.WithBlockParsers(util.Prioritized(parser.NewParagraphParser(), 1)),
		parser.WithInlineParsers(
			util.Prioritized(parser.NewCodeSpanParser(), 1),
			util.Prioritized(parser.NewLinkParser(), 2),
			util.Prioritized(parser.NewAutoLinkParser(), 3),
			util.Prioritized(parser.NewRawHTMLParser(), 4),
			util.Prioritized(parser.NewEmphasisParser(), 5),
		),
	)
})

func newRenderer(fileSize int) *renderer {
	return &renderer{context: parser.NewContext(), room: 8*fileSize + 4<<20}
}

// define adds the address of links such as [text][label], unless no item could hold it.
func (r *renderer) define(label, address string) bool {
	if r.verbatim || text.Len(address) > item.MaxURL {
		return false
	}
	r.context.AddLinkDefinition(parser.NewLinkDefinition([]byte(label), []byte(address), nil))
	return true
}

// err says whether the file's links have expanded out of all proportion.
func (r *renderer) err() error {
	if r.room < 0 {
		return format.ErrPastLimit("eight times its own size in the addresses of its links")
	}
	return nil
}

func (r *renderer) render(s string) inline {
	if r.verbatim || countMarks(s) > maxMarks || r.room < 0 || !strings.ContainsAny(s, "\\&*_`[<") {
		return inline{text: s, hasCode: r.verbatim}
	}
	w := inlineRenderer{src: []byte(s)}
	paragraph := paragraphParser().Parse(w.src, parser.WithContext(r.context)).FirstChild()
	if paragraph == nil {
		return inline{}
	}
	lead := 0
	for n := range paragraph.Children() {
		blank := format.IsFigure(w.out.String())
		w.node(n)
		if blank && (n.Kind() == ast.KindStrong || n.Kind() == ast.KindLink) {
			lead = w.out.Len()
		}
	}
	for _, l := range w.links {
		r.room -= len(l.address)
	}
	return inline{text: w.out.String(), links: w.links, lead: lead, hasCode: w.hasCode}
}

// plain returns the text of s alone, on one line.
func (r *renderer) plain(s string) string {
	in := r.render(s)
	return text.Tidy(in.plain(in.text))
}

// countMarks counts the characters that could open a span.
func countMarks(s string) (marks int) {
	for i := 0; i < len(s); i++ {
		switch s[i] {
		case '\\':
			i++
		case '*', '_', '`', '[', '<':
			marks++
		}
	}
	return marks
}

type inlineRenderer struct {
	src     []byte
	out     strings.Builder
	links   []link
	inHTML  bool // the last link is an <a> that is still open
	hasCode bool
}

func (r *inlineRenderer) children(parent ast.Node) {
	for n := range parent.Children() {
		r.node(n)
	}
}

func (r *inlineRenderer) node(node ast.Node) {
	from := r.out.Len()
	switch n := node.(type) {
	case *ast.Text:
		r.out.WriteString(n.Value.Value(r.src))
		if n.SoftLineBreak() || n.HardLineBreak() {
			r.out.WriteByte(' ')
		}
	case *ast.CodeSpan:
		r.hasCode = true
		r.out.WriteString(n.Value.Value(r.src))
	case *ast.Link:
		r.children(n)
		r.links = append(r.links, link{from, r.out.Len(), n.Destination.Value(r.src)})
	case *ast.AutoLink:
		r.out.WriteString(n.Label.Value(r.src))
	case *ast.Image: // a badge or an icon
	case *ast.RawHTML:
		r.tag(n.Value.Str(r.src))
	case *ast.Emphasis, *ast.Strong:
		mark := r.literalMark(n)
		r.out.WriteString(mark)
		r.children(n)
		r.out.WriteString(mark)
	default:
		r.children(n)
	}
}

// literalMark returns the delimiter of emphasis that was not meant as such: 2*n*m, __init__.
func (r *inlineRenderer) literalMark(n ast.Node) string {
	at := n.Pos()
	if at < 0 || at >= len(r.src) {
		return ""
	}
	before, _ := utf8.DecodeLastRune(r.src[:at])
	switch {
	case n.Kind() == ast.KindEmphasis && before < utf8.RuneSelf && (unicode.IsLetter(before) || unicode.IsDigit(before) || before == ')'):
		return string(r.src[at : at+1])
	case n.Kind() == ast.KindStrong && dunder().Match(r.src[at:min(at+40, len(r.src))]):
		return "__"
	}
	return ""
}

// tag drops HTML that only styles, and keeps the rest, such as the <T> of List<T>.
func (r *inlineRenderer) tag(tag string) {
	m := styleTag().FindStringSubmatch(tag)
	switch {
	case strings.HasPrefix(tag, "<!--"):
	case m == nil:
		r.out.WriteString(tag)
	case m[1] == "br":
		r.out.WriteByte('\n')
	case tag == "<sup>":
		r.out.WriteByte('^')
	case tag == "</a>" && r.inHTML:
		r.links[len(r.links)-1].to, r.inHTML = r.out.Len(), false
	case m[1] == "a":
		if href := hrefAttr().FindStringSubmatch(tag); href != nil {
			r.links, r.inHTML = append(r.links, link{r.out.Len(), r.out.Len(), html.UnescapeString(href[1])}), true
		}
	}
}
