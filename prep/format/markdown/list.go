package markdown

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/v2/ast"

	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/text"
)

var (
	// Lines and tags that belong to the page rather than to an answer.
	pageFurniture = format.Pattern(`(?im)^[ \t*_]*\[[^\]\n]*\btop\b[^\]\n]*\]\(#[^)\n]*\)[ \t*_]*$|</?details[^>\n]*>|<summary>.*?</summary>`)
	edgeFurniture = format.Pattern(`(?i)\A(\s*(<br ?/?>|</?b>|</?p>))+|(\s*(<br ?/?>|</?b>|</?p>|\n[-*_]{3,}))+\s*\z`)
)

// list adds a list's entries to the current section.
func (d *document) list(n *ast.List, end, depth int) {
	if !d.exact && d.isContents(n) {
		s := d.current
		s.leftOut = append(s.leftOut, format.NewRemark(d.line(n.Pos()), d.slice(n.Pos(), d.nextLine(n.Pos())), "a table of contents"))
		return
	}
	for item := range n.Children() {
		first, stop := item.FirstChild(), d.end(item, end)
		p, isText := first.(*ast.Paragraph)
		switch {
		case first == nil:
		case !isText && depth < maxNesting: // such as "- ### Arrays"
			d.blocks(first, stop, depth+1)
		case !isText || len(p.Source()) == 0:
			d.leaveOut(item, "nested too deeply")
		case d.exact:
			d.current.parts = append(d.current.parts, d.exportedEntry(p, stop))
		case !d.answersLast(p, stop):
			if renderInline(d.src, p).isNavigation() {
				d.leaveOut(item, "a table of contents")
			} else {
				d.current.parts = append(d.current.parts, d.entry(p, stop, depth == 0))
			}
		}
	}
}

// isContents reports whether most of a list's entries link within the document.
func (d *document) isContents(list *ast.List) bool {
	inward := 0
	for item := range list.Children() {
		if first := item.FirstChild(); first != nil && first.Kind() == ast.KindParagraph && renderInline(d.src, first).isNavigation() {
			inward++
		}
	}
	return inward*2 > list.ChildCount()
}

// answersLast gives "- A: …" to the "- Q: …" before it.
func (d *document) answersLast(p *ast.Paragraph, end int) bool {
	parts := d.current.parts
	if len(parts) == 0 || !parts[len(parts)-1].checked || parts[len(parts)-1].Description != "" {
		return false
	}
	first := p.Source()[0]
	if at := answerLabel().FindIndex(d.src[first.Start:first.Stop]); at == nil {
		return false
	}
	parts[len(parts)-1].Description = text.Optional(dropAnswerLabel(d.slice(first.Start, end)))
	return true
}

// entry makes an item of a list entry: its first sentence or line is the name,
// and all below that the description.
func (d *document) entry(p *ast.Paragraph, end int, withBelow bool) part {
	lines := p.Source()
	used := 1
	for used < len(lines) && wraps(d.slice(lines[used-1].Start, lines[used-1].Stop), d.slice(lines[used].Start, lines[used].Stop)) {
		used++
	}
	written := d.slice(lines[0].Start, lines[used-1].Stop)
	box := checkBox().FindString(written)
	question, card := cutQuestionLabel(written[len(box):])

	var back string
	if d.hasFlashcards {
		if m := oneLineCard().FindStringSubmatch(question); m != nil {
			question, back, card = m[1], m[2], true
		}
	}

	var in inline
	if card || used < len(lines) {
		in = d.fragment(question)
	} else {
		in = renderInline(d.src, p) // in place, where links by reference resolve
		if box != "" {
			in = in.without(checkBox().FindString(in.text))
		}
	}
	e := part{Item: in.item(box == "" && !card), checked: box != "" || card}
	e.Line = d.line(lines[0].Start)

	body := tidyBody(d.slice(d.nextLine(lines[used-1].Start), end))
	if body != "" && (card || isQuestion(e.Name)) {
		body = dropAnswerLabel(body)
	}
	e.Description = text.Optional(format.Paragraphs(back, string(e.Description), body))

	if sub, ok := p.NextSibling().(*ast.List); ok && withBelow && !card && e.URL == "" && used == len(lines) && sub.NextSibling() == nil {
		for item := range sub.Children() {
			p, ok := item.FirstChild().(*ast.Paragraph)
			if !ok || len(p.Source()) == 0 {
				e.below = nil
				break
			}
			e.below = append(e.below, d.entry(p, d.end(item, end), false))
		}
	}
	return e
}

// without drops a prefix of the text.
func (in inline) without(prefix string) inline {
	shift := func(at int) int { return max(at-len(prefix), 0) }
	in.text, in.lead = in.text[len(prefix):], shift(in.lead)
	for i, l := range in.links {
		in.links[i] = link{shift(l.from), shift(l.to), l.address}
	}
	return in
}

// wraps reports whether next carries on the sentence in line.
func wraps(line, next string) bool {
	if strings.Count(line, "[") > strings.Count(line, "]") {
		return true
	}
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(line, " *\n"))
	first, _ := utf8.DecodeRuneInString(strings.TrimSpace(next))
	return !strings.HasSuffix(line, "  \n") && !strings.ContainsRune(".?!:)\\", last) &&
		!answerLabel().MatchString(next) && !format.ListMarker().MatchString(next) && (unicode.IsLower(first) || len(line) > 65)
}

// exportedEntry undoes WriteMarkdown.
func (d *document) exportedEntry(p *ast.Paragraph, end int) part {
	lines := p.Source()
	in := renderInline(d.src, p)
	if box := checkBox().Find(d.src[lines[0].Start:lines[0].Stop]); len(box) > 0 && box[0] == '[' {
		in = in.without(checkBox().FindString(in.text)) // ticked off by hand since
	}
	e := part{Item: format.Item{Content: item.Content{Name: in.text}, Line: d.line(lines[0].Start)}, checked: true}
	if len(in.links) > 0 {
		e.URL = text.Optional(in.links[0].address)
	}
	var body strings.Builder
	for line := range strings.Lines(d.slice(d.nextLine(lines[len(lines)-1].Start), end)) {
		body.WriteString(strings.ReplaceAll(strings.TrimPrefix(line, "  "), "\r  ", "\r"))
	}
	e.Description = text.Optional(strings.TrimSpace(body.String()))

	opening, rest, _ := strings.Cut(string(e.Description), "\n")
	if fence, ok := strings.CutSuffix(opening, "`"+verbatimLanguage); ok {
		if content, closed := strings.CutSuffix(rest, "\n"+fence+"`"); closed && len(fence) >= 2 && strings.Trim(fence, "`") == "" {
			e.Description = text.Optional(content)
		}
	}
	return e
}

// tidyBody turns the source below a name into a description. It stays Markdown,
// which reads well and cannot lose anything in translation.
func tidyBody(s string) string {
	if strings.ContainsAny(s, "<#") {
		s = pageFurniture().ReplaceAllString(s, "")
	}
	if s = strings.TrimSpace(dedent(s)); strings.HasPrefix(s, "<") || strings.HasSuffix(s, ">") || strings.Contains(s, "\n---") {
		s = strings.TrimSpace(edgeFurniture().ReplaceAllString(s, ""))
	}
	return s
}

// dedent takes the first line's indent off every line, counting a tab as four columns.
func dedent(s string) string {
	var out strings.Builder
	margin := -1
	for line := range strings.Lines(s) {
		rest, indent := strings.TrimLeft(line, " \t"), 0
		if strings.TrimSpace(rest) == "" {
			out.WriteByte('\n')
			continue
		}
		for _, c := range line[:len(line)-len(rest)] {
			if indent++; c == '\t' {
				indent = (indent + 3) / 4 * 4
			}
		}
		if margin < 0 {
			margin = indent
		}
		out.WriteString(strings.Repeat(" ", max(indent-margin, 0)))
		out.WriteString(strings.TrimRight(rest, " \t\r\n") + "\n")
	}
	return out.String()
}
