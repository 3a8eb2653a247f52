package review

import (
	"github.com/coach/coach/cli/screen"
	"github.com/coach/coach/cli/ui"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/review"
)

// A face is everything that the text of a card is drawn from.
type face struct {
	page     screen.Page
	card     *review.Card
	typed    string // the person's answer
	revealed bool
}

// A drawing is a face's lines. It is kept from one key to the next, since Markdown takes time.
type drawing struct {
	of         face
	lines      []string
	answerLine int // where what the reveal shows begins
}

func (f face) draw() drawing {
	page, card := f.page, f.card
	lines := page.Text(ui.Bold, card.Name)
	lines = append(lines, page.Link(string(card.URL))...)
	lines = append(lines, page.Text(ui.Dim, f.standing())...)
	lines = append(lines, page.Section("", card.Question)...)
	answerLine := len(lines) + 1
	lines = append(lines, page.Quote("You typed", f.typed)...)
	if f.revealed {
		lines = append(lines, f.answer()...)
	}
	return drawing{f, lines, answerLine}
}

func (f face) standing() string {
	if f.card.Type == item.Concept {
		return f.card.Standing()
	}
	return f.card.Standing() + " · " + string(f.card.Type)
}

func (f face) answer() []string {
	page, card := f.page, f.card
	lines := page.Section("", string(card.Description))
	lines = append(lines, page.OwnWords(card.DueItem)...)
	if lines == nil {
		lines = append([]string{""}, page.Text(ui.Dim, "No answer is stored. Score how well you could explain it.")...)
	}
	return append(lines, page.Section("Last notes", string(card.LastNotes))...)
}
