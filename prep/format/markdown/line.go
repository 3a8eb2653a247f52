package markdown

import (
	"strconv"
	"strings"

	"github.com/coach/coach/prep/format"
)

// A lineKind is what a line is, by its own look.
type lineKind uint8

const (
	proseLine lineKind = iota
	headingLine
	entryLine // it has a bullet, a number or a check box
	ruleLine
	fenceLine // it opens a block of code
	codeLine  // the rest of that block
	detailsLine
	detailsEnd
	contentsLine  // an entry or a table's row that only links within the document
	furnitureLine // a comment, a back link, a page number: part of no item
)

// A line is a line of the file with something on it. Each tag of a <details>
// block is a line of its own, even where the file has several on one.
type line struct {
	kind   lineKind
	number int
	raw    string
	text   string // less indent, quotation marks, marker and hashes; for <details>, the summary
	indent int
	gap    bool // a blank line comes before it

	marker string // an entry's bullet or number, which a heading can have too
	box    string // its check box
	level  int    // of a heading
	closer int    // of a <details>: the index of its end, or 0 if it has none

	labelled bool // it opens with "Q:"
	answers  bool // it says that the answer begins
	folds    bool // it is a summary that only says "open me"
	solves   bool // it opens with "Solution", which may be a mere part of an answer
}

// longestTitle is the size in bytes past which a line is only text, and is not searched for marks.
const longestTitle = 4000

// head returns as much of a line as can be a marker or a label. A regular expression pays for all that it is given.
func head(s string) string { return s[:min(len(s), 64)] }

var (
	entryMarker = format.Pattern(`^(?:([-*+–]|\d{1,4}\\?[.)])(?:\s+|$)|([•◦‣]|\d{1,4}[、．）])\s*|(\d{1,4}\.)[^\d\s.])`)
	checkBox    = format.Pattern(`^(\[[ xX]?\](\s+|$)|\[[-/>!?]\]\s+|[☐☑☒✅⬜✔✓❌🔲□]\x{FE0F}?\s*)`)
	htmlHeading = format.Pattern(`(?i)^(?:<(?:div|p|a|center)\b[^>]*>\s*)*<h([1-6])[^>]*>(.*?)</h[1-6]>(?:\s*</\w+>)*$`)
	inwardLink  = format.Pattern(`\[(?:[^\[\]]|\[[^\[\]]*\])*\]\((?:(?i:[./]*readme\.md))?#(?:[^()]|\([^()]*\))*\)|<a href="#[^"]*">.*?</a>`)
	arrowLink   = format.Pattern(`\[[^\pL\pN(]*\]\(#[^)]*\)`) // such as [↑](#contents)
	layoutTags  = format.Pattern(`(?i)</?(a|b|p|br|hr|div|span|strong|center|blockquote|summary|aside)\b[^>]*>`)
	definition  = format.Pattern(`^\[([^\]]+)\]:\s*<?([^\s>]+)>?(\s+["'(].*)?$`)
	pageNumber  = format.Pattern(`(?i)^(- \d{1,4} -|(page|seite|p[aá]gina|strona|стр\.|страница) \d{1,4}( ?(/|\pL{1,3}) ?\d{1,4})?|第 ?\d+ ?页.{0,12})$`)
	tagsOnly    = format.Pattern(`^(#\pL[\pL\pN_/-]* *)+$`)
	property    = format.Pattern(`^[a-z][a-z.-]*:: \S`)
)

// A scanner sorts the lines of a text.
type scanner struct {
	*document
	rest   string // the text after the current line
	number int
	gap    bool
}

// scan fills in the document's lines.
func (d *document) scan(src string) {
	// Spaces that were pasted from a web page would stop "## " being a heading.
	s := scanner{document: d, rest: strings.ReplaceAll(src, "\u00a0", " "), gap: true}
	d.lines = make([]line, 0, strings.Count(src, "\n")+1)
	for s.rest != "" {
		raw := s.next()
		if strings.TrimSpace(raw) == "" {
			s.gap = true
			continue
		}
		l := s.split(raw)
		switch {
		case isFence(l.text):
			s.code(l)
		case strings.HasPrefix(l.text, "<!--") && !strings.Contains(l.text, "-->"):
			s.comment(l)
		default:
			s.details(raw)
		}
	}
	pairDetails(d.lines)
}

func (s *scanner) next() string {
	raw, rest, _ := strings.Cut(s.rest, "\n")
	s.rest = rest
	s.number++
	return raw
}

func (s *scanner) add(l line) {
	l.gap = s.gap
	switch l.kind {
	case detailsLine:
		l.answers, l.folds = answerSummary().MatchString(l.text), foldSummary().MatchString(l.text)
	case proseLine, headingLine, entryLine:
		_, l.labelled = cutQuestionLabel(l.text)
		if opening := head(l.text); strings.ContainsAny(opening, ":：.") || strings.Count(opening, " ") <= 2 {
			l.answers, l.solves = l.box == "" && answerLabel().MatchString(opening), solutionLabel().MatchString(opening)
		}
	}
	s.lines = append(s.lines, l)
	s.gap = s.gap && l.kind == furnitureLine
}

// split takes the indent, the marker and the check box off a line.
func (s *scanner) split(raw string) line {
	l := line{number: s.number, raw: raw, indent: indentOf(raw)}
	l.text = strings.TrimSpace(strings.TrimLeft(raw, " \t>"))
	if isRule(l.text) {
		l.kind = ruleLine
		return l
	}
	if l.text == "" || isASCIILetter(l.text[0]) || isPageNumber(l.text) {
		return l
	}
	if m := entryMarker().FindStringSubmatch(head(l.text)); m != nil {
		l.kind, l.marker = entryLine, m[1]+m[2]+m[3]
		l.text = strings.TrimSpace(l.text[len(l.marker):])
	}
	if l.text == "" || isASCIILetter(l.text[0]) {
		return l
	}
	if box := checkBox().FindString(head(l.text)); box != "" {
		l.kind, l.box, l.text = entryLine, box, l.text[len(box):]
	}
	return l
}

// text adds a line that is neither code nor a tag of <details>.
func (s *scanner) text(raw string) {
	if strings.TrimSpace(raw) == "" {
		return
	}
	l := s.split(raw)
	level, title := cutHeading(l.text)
	switch {
	case l.kind == ruleLine && s.underlines(l):
		above := &s.lines[len(s.lines)-1]
		above.kind, above.level = headingLine, 1+strings.IndexByte("=-", l.text[0])
		l.kind = furnitureLine
	case level > 0 && (l.indent < 4 || l.marker != "") && (level > 1 || !s.verbatim):
		l.kind, l.level, l.text = headingLine, level, arrowLink().ReplaceAllString(title, "")
	case isNavigation(l.text) && (l.kind == entryLine || strings.Contains(l.text, "|")):
		l.kind = contentsLine
	case s.isFurniture(l):
		l.kind = furnitureLine
	case l.kind == proseLine && l.text[0] == '[':
		if m := definition().FindStringSubmatch(l.text); m != nil && s.define(m[1], m[2]) {
			l.kind = furnitureLine
		}
	}
	s.add(l)
}

// underlines reports whether a rule makes a heading of the one line above it.
func (s *scanner) underlines(rule line) bool {
	if s.gap || strings.Trim(rule.text, "=") != "" && strings.Trim(rule.text, "-") != "" {
		return false
	}
	above := s.lines[len(s.lines)-1]
	return above.kind == proseLine && above.gap && above.indent < 4 && !above.answers
}

func (s *scanner) isFurniture(l line) bool {
	switch {
	case l.text == "", isNavigation(l.text):
		return true
	case l.kind != proseLine:
		return false
	case strings.HasPrefix(l.text, "<!--"):
		return strings.HasSuffix(l.text, "-->")
	case len(l.text) > longestTitle:
		return false
	case l.text[0] == '<':
		return strings.TrimSpace(layoutTags().ReplaceAllString(l.text, "")) == ""
	case l.indent > 0 && !s.gap && strings.Contains(l.text, ":: "): // Logseq's, under an entry
		return property().MatchString(l.text)
	}
	return l.text[0] == '#' && tagsOnly().MatchString(l.text) || isPageNumber(l.text)
}

func isPageNumber(text string) bool {
	return len(text) < 40 && strings.ContainsAny(text, "0123456789") && pageNumber().MatchString(text)
}

// code adds a fenced block. A fence that is never closed is one stray line, so
// that it cannot hide the rest of the file.
func (s *scanner) code(opening line) {
	opening.kind = fenceLine
	s.add(opening)
	for range fencedLines(opening.text, s.rest) {
		raw := s.next()
		s.add(line{kind: codeLine, number: s.number, raw: raw, text: strings.TrimSpace(raw)})
	}
}

// fencedLines counts the lines of src up to and with the one that closes a fence.
// It gives 0 if another fence opens first.
func fencedLines(opening, src string) int {
	const longest = 8 // keeps fences of ever shorter length from each searching the whole file
	fence := opening[:min(len(opening)-len(strings.TrimLeft(opening, opening[:1])), longest)]
	count := 0
	for raw := range strings.Lines(src) {
		count++
		text := strings.Trim(raw, " \t\n>")
		switch {
		case !strings.HasPrefix(text, fence):
		case strings.Trim(text, fence[:1]) == "", strings.Contains(text, "</"):
			return count
		case isFence(text):
			return 0
		}
	}
	return 0
}

// comment skips a comment of several lines. One that never ends hides only its first.
func (s *scanner) comment(opening line) {
	opening.kind = furnitureLine
	s.add(opening)
	inside, _, _ := strings.Cut(s.rest, "<!--")
	inside, _, closed := strings.Cut(inside, "-->")
	if !closed {
		return
	}
	for range strings.Count(inside, "\n") + 1 {
		s.next()
	}
}

func isFence(text string) bool {
	return strings.HasPrefix(text, "~~~") || strings.HasPrefix(text, "```") && !strings.Contains(strings.TrimLeft(text, "`"), "`")
}

func isRule(text string) bool {
	if text == "" || !strings.ContainsAny(text[:1], "-*_=") || strings.Trim(text, text[:1]+" ") != "" {
		return false
	}
	return strings.Count(text, text[:1]) >= 3 || text[0] == '='
}

// cutHeading returns the level and the title of a heading, or 0.
func cutHeading(text string) (level int, title string) {
	if strings.HasPrefix(text, "<") {
		if m := htmlHeading().FindStringSubmatch(text); m != nil {
			return int(m[1][0] - '0'), m[2]
		}
	}
	title = strings.TrimLeft(text, "#")
	level = len(text) - len(title)
	if level > 6 || level == 1 && !strings.HasPrefix(title, " ") { // #include, or a tag
		return 0, ""
	}
	if open := strings.TrimRight(title, "#"); strings.HasSuffix(open, " ") {
		title = open
	}
	return level, strings.TrimSpace(title)
}

// isNavigation reports whether the text is little more than links within the document.
func isNavigation(text string) bool {
	hasAnchor := strings.Contains(text, "#") && (strings.Contains(text, "](") || strings.Contains(text, "href="))
	if !hasAnchor || len(text) > longestTitle {
		return false
	}
	rest := inwardLink().ReplaceAllString(text, "")
	return len(rest) < len(text) && countLetters(layoutTags().ReplaceAllString(rest, "")) <= 3
}

// indentOf counts a tab as reaching the next fourth column.
func indentOf(raw string) (columns int) {
	for _, c := range raw {
		switch c {
		case ' ':
			columns++
		case '\t':
			columns += 4 - columns%4
		default:
			return columns
		}
	}
	return columns
}

// ordinal returns the number of a numbered entry, or 0.
func (l line) ordinal() int {
	if l.marker == "" || l.marker[0] < '0' || l.marker[0] > '9' {
		return 0
	}
	n, _ := strconv.Atoi(strings.TrimRight(l.marker, `\.)、．）`))
	return n
}

// isContent reports whether the line could be part of an item.
func (l line) isContent() bool { return l.kind != furnitureLine && l.kind != contentsLine }
