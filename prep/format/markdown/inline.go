package markdown

import (
	"html"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/v2/ast"

	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/text"
)

var (
	styleTag = format.Pattern(`^</?(a|b|i|u|s|em|strong|code|kbd|span|font|small|mark|del|sub|sup|br|img|input|center)(\s[^>]*)?/?>$`)
	hrefAttr = format.Pattern(`\bhref\s*=\s*["']([^"']+)`)
	dunder   = format.Pattern(`^__[a-z_]+__`)
)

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

func renderInline(src []byte, parent ast.Node) inline {
	r := inlineRenderer{src: src}
	lead := 0
	for n := range parent.Children() {
		blank := len(strings.TrimSpace(r.out.String())) == 0
		r.node(n, 0)
		if blank && (n.Kind() == ast.KindStrong || n.Kind() == ast.KindLink) {
			lead = r.out.Len()
		}
	}
	return inline{text: r.out.String(), links: r.links, lead: lead, hasCode: r.hasCode}
}

type inlineRenderer struct {
	src     []byte
	out     strings.Builder
	links   []link
	inHTML  bool // the last link is an <a> that is still open
	hasCode bool
}

func (r *inlineRenderer) children(parent ast.Node, depth int) {
	if depth > maxNesting {
		return
	}
	for n := range parent.Children() {
		r.node(n, depth+1)
	}
}

func (r *inlineRenderer) node(node ast.Node, depth int) {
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
		if isArrowLink(r.src, n) {
			return
		}
		r.children(n, depth)
		r.links = append(r.links, link{from, r.out.Len(), n.Destination.Value(r.src)})
	case *ast.AutoLink:
		r.out.WriteString(n.Label.Value(r.src))
	case *ast.Image: // a badge or an icon
	case *ast.RawHTML:
		r.tag(n.Value.Str(r.src))
	case *ast.Emphasis, *ast.Strong:
		mark := r.literalMark(n)
		r.out.WriteString(mark)
		r.children(n, depth)
		r.out.WriteString(mark)
	default:
		r.children(n, depth)
	}
}

// isArrowLink reports whether n is a symbol that jumps within the page, such as [↑](#contents).
func isArrowLink(src []byte, n *ast.Link) bool {
	if !strings.HasPrefix(n.Destination.Value(src), "#") || n.Parent().Kind() != ast.KindHeading {
		return false
	}
	for child := range n.Children() {
		if t, ok := child.(*ast.Text); !ok || strings.ContainsFunc(t.Value.Value(src), isWordRune) {
			return false
		}
	}
	return true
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

func (in inline) label(l link) string { return strings.TrimSpace(in.text[l.from:l.to]) }

// isNavigation reports whether the text is little more than links within the document.
func (in inline) isNavigation() bool {
	linked := 0
	for _, l := range in.links {
		if !strings.HasPrefix(l.address, "#") {
			return false
		}
		linked += l.to - l.from
	}
	return linked > 0 && linked*2 >= len(strings.TrimSpace(in.text))
}

// item makes the text a name and its first web link the address. Other links go
// to the description. With split, so does what follows "**Term**:" or "[Title](…) -".
func (in inline) item(split bool) format.Item {
	var it format.Item
	name := in.text
	// "Two Sum - [Link](…) [Solution](…)" is named Two Sum.
	for _, l := range slices.Backward(in.links) {
		if l.to <= len(name) && format.FillerLink().MatchString(in.label(l)) && strings.Trim(name[l.to:], " )]|,.") == "" && format.TrimSeparators(name[:l.from]) != "" {
			name = format.TrimSeparators(name[:l.from])
		}
	}
	if split && in.lead > 0 && in.lead < len(name) {
		lead, rest := strings.TrimSpace(name[:in.lead]), strings.TrimSpace(name[in.lead:])
		after := strings.TrimLeft(rest, ":-–—")
		if (strings.HasSuffix(lead, ":") || after != rest && strings.HasPrefix(after, " ") || strings.HasSuffix(lead, "?")) && !format.IsFigure(lead) {
			name, it.Description = strings.TrimSuffix(lead, ":"), text.Optional(strings.TrimSpace(after))
		}
	}
	var others []string
	for _, l := range in.links {
		switch {
		case it.URL == "" && format.IsWebURL(l.address):
			it.URL = text.Optional(l.address)
		case l.address != "" && l.address != string(it.URL) && l.address[0] != '#':
			label := in.label(l)
			if label == strings.TrimSpace(name) {
				label = ""
			}
			others = append(others, format.WithLink(label, l.address, ""))
		}
	}
	if it.URL == "" {
		var address string
		name, address = format.CutURL(name)
		it.URL = text.Optional(address)
	}
	name, dates := cutTaskDates(in.plain(name))
	it.Name, it.Description = text.Tidy(name), text.Optional(format.Paragraphs(string(it.Description), dates, strings.Join(others, "\n")))
	return it
}
