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

// sideSeparators are what Quizlet, or a typed glossary, puts between a term and its definition.
func sideSeparators() []string {
	return []string{"\t", " - ", " – ", " — ", " :: ", " = ", " | ", "::", ": ", ","}
}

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
	for _, sep := range sideSeparators() {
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

// glossarySeparator returns the separator of a list of "term - definition" lines, or "".
func glossarySeparator(lines []textLine) string {
	var cards []string
	for _, l := range lines[:min(len(lines), 200)] {
		card, _ := format.CutURL(l.text)
		cards = append(cards, card)
	}
	return sideSeparator(cards)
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
