package markdown

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/text"
)

// A syntax is one program's way to write a card on one line.
type syntax struct {
	arrows []func() *regexp.Regexp // what may stand between the sides, the surest first
	cloze  func() *regexp.Regexp
}

var (
	obsidian = &syntax{
		arrows: []func() *regexp.Regexp{format.Pattern(`(?: |\?)(:::?)`), format.Pattern(`(:::?)`)},
		cloze:  format.Pattern(`==([^=\s](?:[^=]*[^=\s])?)==`),
	}
	remNote = &syntax{
		arrows: []func() *regexp.Regexp{spacedArrow, format.Pattern(`(>>|;;|::|→|←|↔|↓)`)},
		cloze:  format.Pattern(`\{\{(?:c\d+::)?([^{}]+)\}\}`),
	}
	logseq = &syntax{cloze: format.Pattern(`\{\{cloze ([^{}]+)\}\}`)}
)

var (
	flashcardsTag   = format.Pattern(`(^|\s)#flashcards\b|^(tags:.*|\s*- +"?#?)\bflashcards\b`)
	questionCallout = format.Pattern(`(?i)^\[!(?:question|faq)\][+-]? +(\S.*)`)
	codeSpan        = format.Pattern("`[^`]*`")
	spacedArrow     = format.Pattern(`[ ?](>>>?|<<|<>|:::?|;;)(?: |$)`)
	cardTag         = format.Pattern(`(?:^| )#card\b`)
	bracketCloze    = format.Pattern(`\[([^\[\]]+)\](\()?`)
)

const hiddenWords = "[...]"

// A flashcard is a card whose syntax says where its sides are.
type flashcard struct {
	front    string
	question []line // the rest of the front
	arrow    string // between the sides, if they share a line
	back     string // on the same line
	answer   []line // below it
}

// findFlashcards returns the cards by their first lines, and settles whether the document is a deck.
func (d *document) findFlashcards(wanted unit) map[int]*node {
	switch {
	case wanted != unit{} && wanted.form != flashcards:
		d.syntax = nil
	case d.syntax == nil && wanted.form == flashcards:
		d.syntax = cmp.Or(d.guessSyntax(), remNote)
	case d.syntax == nil:
		d.syntax = d.guessSyntax()
	}
	cards := map[int]*node{}
	free := 0 // the first line that no card has taken
	for i := 0; i < len(d.lines); i++ {
		if n := d.flashcardAt(i, free); n != nil {
			n.unit, n.rank, n.title, n.asks = unit{form: flashcards}, rankEntry, n.card.front, true
			for n.end < len(d.lines) && d.lines[n.end].kind == furnitureLine {
				n.end++ // its schedule
			}
			cards[n.at], free, i = n, n.end, n.end-1
		}
	}
	if len(cards) == 0 {
		d.syntax = nil
	}
	nameDescriptors(d.lines, cards)
	return cards
}

// isObsidianDeck reports whether a text has a schedule, or the tag in its lines or its front matter.
func isObsidianDeck(src string) bool {
	for raw := range strings.Lines(src) {
		if strings.Contains(raw, "<!--SR:") || strings.Contains(raw, "flashcards") && flashcardsTag().MatchString(raw) {
			return true
		}
	}
	return false
}

// guessSyntax returns the syntax that a file with no tag uses too often for chance, or nil.
func (d *document) guessSyntax() *syntax {
	var sideMarks, tags, arrows, others int
	for i, l := range d.lines {
		switch {
		case l.kind != proseLine && l.kind != entryLine:
		case isSideMark(l):
			sideMarks++
		case l.kind == entryLine && hasCardTag(l.text):
			tags++
		case hasSpacedArrow(l.text):
			arrows++
		case d.after(i).indent <= l.indent:
			others++
		}
	}
	switch {
	case sideMarks >= 2 || sideMarks == 1 && others < 10:
		return obsidian
	case tags > 0:
		return logseq
	case arrows >= 2 && arrows >= others:
		return remNote
	}
	return nil
}

// nameDescriptors puts the concept before the name of each ";;" card under it, which means nothing alone.
func nameDescriptors(lines []line, cards map[int]*node) {
	var concept *node
	for _, at := range slices.Sorted(maps.Keys(cards)) {
		n := cards[at]
		if concept != nil && n.card.arrow == ";;" && lines[at].indent > lines[concept.at].indent {
			n.card.front = text.Cut(concept.card.front, item.MaxName) + ": " + n.card.front
		} else {
			concept = n
		}
	}
}

func hasSpacedArrow(s string) bool {
	hasArrow := slices.ContainsFunc([]string{">>", "<<", "<>", "::", ";;"}, func(arrow string) bool { return strings.Contains(s, arrow) })
	return hasArrow && (strings.Contains(s, "?::") || spacedArrow().MatchString(hideCode(s)))
}

func isSideMark(l line) bool { return l.kind == proseLine && (l.text == "?" || l.text == "??") }

func hasCardTag(s string) bool {
	return strings.Contains(s, "[[card]]") || strings.Contains(s, "#card") && cardTag().MatchString(s)
}

// flashcardAt returns the card that line i marks, or nil. Its front may begin as early as line free.
func (d *document) flashcardAt(i, free int) *node {
	l := d.lines[i]
	if l.kind != proseLine && l.kind != entryLine {
		return nil
	}
	if m := questionCallout().FindStringSubmatch(l.text); m != nil {
		end := d.endOf(i, func(next line) bool { return !next.gap && strings.HasPrefix(strings.TrimSpace(next.raw), ">") })
		return &node{at: i, end: end, card: &flashcard{front: m[1], answer: d.lines[i+1 : end]}}
	}
	if strings.HasPrefix(l.text, "C:") && l.kind == proseLine && !optionB().MatchString(d.before(i).text) {
		return d.hashcardsCloze(i)
	}
	switch {
	case d.syntax == nil:
		return nil
	case isSideMark(l) && i > free:
		return d.twoSided(i, free)
	case d.beforeSideMark(i):
		return nil
	}
	return d.oneLine(i)
}

// endOf returns the first line after i that fails the test. Code goes with its opening fence.
func (d *document) endOf(i int, belongs func(line) bool) int {
	for i++; i < len(d.lines); i++ {
		if d.lines[i].kind != codeLine && !belongs(d.lines[i]) {
			break
		}
	}
	return i
}

// beforeSideMark reports whether line i is in the front of a card of several lines.
func (d *document) beforeSideMark(i int) bool {
	const longestFront = 30
	for _, l := range d.lines[i+1 : min(i+longestFront, len(d.lines))] {
		if l.gap || l.kind == furnitureLine || isSideMark(l) {
			return isSideMark(l)
		}
	}
	return false
}

// twoSided reads the card whose sides the "?" on line i parts. The back ends at a
// blank line, unless the card's schedule comes later.
func (d *document) twoSided(i, free int) *node {
	at := i - 1
	for at > free && !d.lines[at].gap && d.lines[at].kind != headingLine && d.lines[at-1].isContent() {
		at--
	}
	if at < i-1 && (d.lines[at].kind == headingLine || d.plain(d.lines[at].text) == "") && d.lines[at+1].kind == proseLine {
		at++ // a topic, or the tag, right above the front
	}
	if !d.lines[at].isContent() || d.lines[at].kind == codeLine {
		return nil
	}
	isSchedule := func(l line) bool { return strings.HasPrefix(l.text, "<!--SR:") }
	first := d.after(i).number
	end := d.endOf(i, func(l line) bool {
		return (!l.gap || l.number == first) && !isSchedule(l) && !isSideMark(l)
	})
	far := d.endOf(i, func(l line) bool {
		opensCard := l.gap && d.cardOnLine(l) != nil
		return !isSchedule(l) && !isSideMark(l) && l.kind != headingLine && !opensCard
	})
	if far < len(d.lines) && isSchedule(d.lines[far]) {
		end = far
	} else if end < len(d.lines) && isSideMark(d.lines[end]) && end > i+1 {
		end-- // the next card's front
	}
	card := &flashcard{front: d.lines[at].text, question: d.lines[at+1 : i], answer: d.lines[i+1 : end]}
	if d.lines[at].kind == fenceLine {
		card.front, card.question = d.after(at).text, d.lines[at:i]
	}
	return &node{at: at, end: end, card: card}
}

// oneLine reads a card whose front is one line, with whatever is indented below it.
func (d *document) oneLine(i int) *node {
	l := d.lines[i]
	card := d.cardOnLine(l)
	if card == nil {
		return nil
	}
	end := d.endOf(i, func(next line) bool {
		return next.indent > l.indent && (card.back == "" || d.cardOnLine(next) == nil)
	})
	card.answer = d.lines[i+1 : end]
	return &node{at: i, end: end, card: card}
}

// cardOnLine reads "front::back", a cloze, or a front with Logseq's tag. It returns nil for any other line.
func (d *document) cardOnLine(l line) *flashcard {
	if l.kind != proseLine && l.kind != entryLine {
		return nil
	}
	if !strings.ContainsAny(l.text, ":;<>={→←↔↓") && !hasCardTag(l.text) {
		return nil
	}
	written := scheduleComment().ReplaceAllString(l.text, "")
	visible := hideCode(written)
	hasCloze := d.syntax.cloze().MatchString(visible)
	for _, arrow := range d.syntax.arrows {
		at := arrow().FindStringSubmatchIndex(visible)
		if at == nil || at[2] == 0 || hasCloze && strings.Contains(written, "{{") {
			continue
		}
		card := &flashcard{front: strings.TrimSpace(written[:at[2]]), arrow: written[at[2]:at[3]], back: strings.TrimSpace(written[at[3]:])}
		if card.arrow == "<<" || card.arrow == "←" {
			card.front, card.back = card.back, card.front
		}
		return card
	}
	switch {
	case hasCloze:
		cloze := d.syntax.cloze()
		return &flashcard{front: cloze.ReplaceAllString(written, hiddenWords), back: d.plain(cloze.ReplaceAllString(written, "$1"))}
	case hasCardTag(written):
		return &flashcard{front: written}
	}
	return nil
}

// hideCode blanks the code in a line, and keeps its length.
func hideCode(s string) string {
	if !strings.Contains(s, "`") {
		return s
	}
	return codeSpan().ReplaceAllStringFunc(s, func(code string) string { return strings.Repeat("x", len(code)) })
}

// hashcardsCloze reads "C: A sentence with [hidden] words."
func (d *document) hashcardsCloze(i int) *node {
	end := d.endOf(i, func(l line) bool {
		return !l.gap && !l.labelled && l.kind != ruleLine && l.kind != headingLine && !strings.HasPrefix(l.text, "C:")
	})
	written := strings.TrimSpace(strings.TrimPrefix(d.source(d.lines[i:end]), "C:"))
	fill := func(with string) string {
		return bracketCloze().ReplaceAllStringFunc(written, func(cloze string) string {
			if strings.HasSuffix(cloze, "(") { // a link
				return cloze
			}
			return bracketCloze().ReplaceAllString(cloze, with)
		})
	}
	if len(written) > longestTitle || fill("$1") == written {
		return nil
	}
	return &node{at: i, end: end, card: &flashcard{front: text.Tidy(fill(hiddenWords)), back: fill("$1")}}
}

func (d *document) flashcardItem(n *node) format.Item {
	front, _ := cutQuestionLabel(n.card.front)
	it := d.render(front).item(false)
	it.Line = d.lines[n.at].number
	it.Question = d.source(n.card.question)
	answer := scheduleComment().ReplaceAllString(d.source(n.card.answer), "")
	it.Description = text.Optional(format.Paragraphs(n.card.back, answer, string(it.Description)))
	it.Hints.Flashcard = true
	it.Schedule = scheduleOf(d.lines[n.at:n.end])
	return it
}
