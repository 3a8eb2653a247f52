package markdown

import (
	"slices"
	"strings"
	"unicode"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/format/sheet"
	"github.com/coach/coach/prep/text"
)

// usualSeparators are what Quizlet, or a typed glossary, puts between a term and its definition.
var usualSeparators = []string{"\t", " - ", " – ", " — ", " :: ", " = ", " | ", "::", ": ", "：", ";", ","}

// symbols is any other separator: a few signs with a space on each side, or doubled signs.
var symbols = format.Pattern(` [\pS\pP]{1,3} |;;|\|\||=>|->|→|\|`)

// cutSides splits a card at its first separator. The comma of a sentence is
// none, nor are the colons of std::vector.
func cutSides(card, sep string) (term, definition string, ok bool) {
	term, definition, _ = strings.Cut(card, sep)
	if sep == "," && strings.HasPrefix(definition, " ") || sep == "::" && !strings.Contains(definition, " ") {
		return card, "", false
	}
	term, definition = strings.TrimSpace(term), strings.TrimSpace(definition)
	if term == "" || definition == "" {
		return card, "", false
	}
	return term, definition, true
}

// sideSeparator returns what nearly every card has after a term of its own, or "".
// "Day 1 - Arrays" and a run of "Graphs - …" have labels there, not terms.
func sideSeparator(cards []string) string {
	candidates := slices.Clone(usualSeparators)
	for _, card := range cards[:min(len(cards), 3)] {
		candidates = append(candidates, symbols().FindAllString(card[:min(len(card), longestTitle)], 2)...)
	}
	for _, sep := range candidates {
		terms := map[string]bool{}
		for _, card := range cards {
			if term, _, ok := cutSides(card, sep); ok && !unicode.IsDigit(rune(term[len(term)-1])) {
				terms[term] = true
			}
		}
		if len(terms) >= 3 && len(terms)*5 >= len(cards)*4 {
			return sep
		}
	}
	return ""
}

// separatorOf is [sideSeparator] for the document's own lines. In Markdown a bare comma is none.
func (d *document) separatorOf(cards []string) string {
	sep := sideSeparator(cards)
	if sep == "," && !d.verbatim {
		return ""
	}
	return sep
}

// listGlossary makes an entry of each plain line, if that is wanted or nearly all lines have one separator.
func (d *document) listGlossary(wanted unit) {
	var cards []string
	for _, l := range d.lines {
		if l.labelled && wanted.form != everyLine {
			return
		}
		if (l.kind == proseLine || l.kind == entryLine) && len(cards) < 1000 {
			cards = append(cards, l.text)
		}
	}
	sep := d.separatorOf(cards)
	if wanted.form != everyLine && (wanted != unit{} || sep == "" || slices.ContainsFunc(d.lines, isTableRule)) {
		return
	}
	d.flat, d.glossary = true, true
	for i, l := range d.lines {
		_, _, isCard := cutSides(l.text, sep)
		if l.kind == proseLine && (isCard && l.indent == 0 || wanted.form == everyLine) {
			d.lines[i].kind = entryLine
		}
	}
}

// splitSides makes the part of a name after the separator the start of the description.
func (d *document) splitSides(it *format.Item, sep string) {
	term, definition, ok := cutSides(it.Name, sep)
	if !ok && it.Description == "" {
		d.b.Changed(it.Line, it.Name, "has no definition, so the whole line is a name")
	}
	it.Name, it.Description = term, text.Optional(format.Paragraphs(definition, string(it.Description)))
	it.Hints.Flashcard = true
}

// RefuseRunOnCards refuses cards that share a line. Quizlet quotes nothing, so
// the mark between two cards cannot be told from one inside a definition.
func RefuseRunOnCards(src string) error {
	src = strings.TrimSpace(src[:min(len(src), format.HeadSize)])
	for _, between := range []string{";", "|"} {
		cards := slices.DeleteFunc(strings.Split(src, between), func(card string) bool { return strings.TrimSpace(card) == "" })
		if len(cards) < 3*(1+strings.Count(src, "\n")) || sheet.StartsWithHeader(src) {
			continue
		}
		// Where there are tabs they part the sides, and "i = 0; j = 1" is code on a card.
		if sep := sideSeparator(cards); sep == "\t" || sep != "" && !HasTabs(src) {
			return fault.New(fault.Invalid, "The file has several cards on one line, with %q between them, as after %q.", between, text.Cut(cards[0], 40)).
				Then("Put each card on a line of its own. In Quizlet, export with Tab between term and definition, and New line between rows.")
		}
	}
	return nil
}
