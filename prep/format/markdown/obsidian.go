package markdown

import (
	"cmp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/v2/ast"

	"github.com/coach/coach/prep/format"
)

// What Obsidian and its Tasks and Spaced Repetition plug-ins add to Markdown.
var (
	wikiLink = format.Pattern(`\[\[(\pL[^\[\]|]*|\d[^\[\]|,]*\pL[^\[\]|]*)(?:\|([^\[\]]+))?\]\]`) // not [[1, 2]]
	marked   = format.Pattern(`~~(\S.*?)~~|(?:^|\B)==(\pL[^=]*\S)==\B| \^[a-z0-9]{6}$`)
	taskDate = format.Pattern(`(?s) [📅✅⏳🛫➕❌]\x{FE0F}? ?\d{4}-\d\d-\d\d.*`)

	questionCallout = format.Pattern(`(?i)^ *\[!(question|faq)\][+-]? +(\S.*)`)
	flashcardsTag   = format.Pattern(`(?m)(^|\s)#flashcards\b|^(tags:.*|\s*- +"?#?)\bflashcards\b`)
	oneLineCard     = format.Pattern(`^(.*?\?|.*? |.*?[^:]) *:::? *(\S.*)`)
)

// plain takes links to notes, highlights and strike-throughs off a piece of the
// text. Where there is code, [[nodiscard]] is meant as written.
func (in inline) plain(s string) string {
	if in.hasCode || !strings.ContainsAny(s, "[~=^") {
		return s
	}
	s = wikiLink().ReplaceAllStringFunc(s, func(link string) string {
		m := wikiLink().FindStringSubmatch(link)
		return cmp.Or(m[2], m[1])
	})
	return marked().ReplaceAllString(s, "$1$2")
}

// cutTaskDates keeps a name the same when ticking the task off stamps a date on it.
func cutTaskDates(s string) (name, dates string) {
	if !strings.Contains(s, "-") {
		return s, ""
	}
	dates = taskDate().FindString(s)
	return s[:len(s)-len(dates)], strings.TrimSpace(dates)
}

// callout makes a card of "> [!question] Why?" and the quotation below it.
func (d *document) callout(src string, line int) bool {
	first, answer, _ := strings.Cut(src, "\n")
	m := questionCallout().FindStringSubmatch(first)
	if m != nil {
		d.addCard(m[2], answer, line)
	}
	return m != nil
}

// flashcards reads a paragraph of "front::back" lines, or one whose two sides a line of "?" parts.
func (d *document) flashcards(n *ast.Paragraph) bool {
	lines := d.linesOf(n)
	if i := slices.IndexFunc(lines, func(l string) bool { return l == "?" || l == "??" }); i > 0 {
		d.addCard(strings.Join(lines[:i], " "), strings.Join(lines[i+1:], "\n"), d.line(n.Pos()))
		return true
	}
	if !slices.ContainsFunc(lines, oneLineCard().MatchString) {
		return false
	}
	for i, l := range n.Source() {
		if m := oneLineCard().FindStringSubmatch(lines[i]); m != nil {
			d.addCard(m[1], m[2], d.line(l.Start))
		} else {
			d.skip(l.Start, lines[i], "prose")
		}
	}
	return true
}
