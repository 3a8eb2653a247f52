package review

import (
	"fmt"
	"strings"

	"github.com/coach/coach/cli/screen"
	"github.com/coach/coach/cli/ui"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/review"
	"github.com/coach/coach/prep/text"
)

func (m *model) layout() {
	switch {
	case !m.begun:
		m.window.Layout(m.page, nil, nil, screen.Footer{})
	case m.state.Card == nil:
		m.layoutEnd()
	default:
		m.layoutCard()
	}
}

func (m *model) layoutCard() {
	card, work := m.state.Card, m.draft()
	showing := face{page: m.page, card: card, typed: work.answer, revealed: m.revealed}
	if m.writing == anAnswer {
		showing.typed = "" // it is in the field
	}
	if m.drawn.of != showing {
		m.drawn = showing.draw()
	}
	header := m.page.Header(card.StudyName+" › "+card.TopicName, m.progress(), m.state.Done, m.state.Total)
	m.window.Layout(m.page, header, m.drawn.lines, m.footer())
	if m.seek { // a long question must not hide the answer
		m.window.ScrollTo(m.drawn.answerLine, len(m.drawn.lines))
		m.seek = false
	}
}

// progress is the card's place in the round, and the time left if there is room to say it.
func (m *model) progress() string {
	place := fmt.Sprintf("%d of %d", m.state.Done+1, m.state.Total)
	if m.page.Width < 44 {
		return place
	}
	return place + " · " + m.state.TimeLeft()
}

func (m *model) footer() (footer screen.Footer) {
	page, card, work := m.page, m.state.Card, m.draft()
	footer.Add("")
	if card.Clocked() {
		footer.Add(page.Clock(work.watch.Read(m.service.Now()), card.Minutes))
	}
	switch m.writing {
	case anAnswer:
		footer.Add(m.field.Label(page, "Your answer, saved with your score", prep.MaxAnswer))
		footer.AddField(m.field)
		footer.Add(page.Keys("Ctrl-D reveal", "Ctrl-O editor", "Esc back")...)
	case aNote:
		footer.Add(m.field.Label(page, "Note, saved with your score", prep.MaxNotes))
		footer.AddField(m.field)
		footer.Add(page.Keys("Enter keep", "Esc cancel")...)
	default:
		if work.note != "" {
			footer.Add(page.Line(ui.Cyan, "Note: "+work.note))
		}
		if m.revealed {
			footer.Add(scale(page, card.Outlooks)...)
			footer.Add("")
		}
		footer.Add(page.Keys(m.hints()...)...)
	}
	footer.Add(m.remark()...)
	return footer
}

// remark is what the last key did, or why it could not.
func (m *model) remark() []string {
	if m.trouble == nil && m.status != "" {
		return []string{m.page.Line(ui.Dim, m.status)}
	}
	return m.page.Error(m.trouble)
}

// scale draws the five scores, each above the time to the review that it earns.
func scale(page screen.Page, outlooks []prep.Outlook) []string {
	const gap = 2
	var top, bottom strings.Builder
	cell := page.Width / len(outlooks)
	wordy := page.Width >= 58
	for i, outlook := range outlooks {
		word, days := "", fmt.Sprintf("%dd", outlook.Days)
		if wordy {
			word, days = " "+review.ScoreWords[i], text.Count(outlook.Days, "day")
			cell = max(1+len(word), len(days)) + gap + min(2, (page.Width-58)/len(outlooks))
		}
		top.WriteString(page.Paint(ui.Bold, page.Paint(ui.ScoreStyle(i+1), text.Number(outlook.Score))) + ui.Pad(word, cell-1))
		bottom.WriteString(ui.Pad(days, cell))
	}
	return []string{strings.TrimRight(top.String(), " "), page.Paint(ui.Dim, strings.TrimRight(bottom.String(), " "))}
}

// layoutEnd is shown between rounds and after the last, so that the last score can be undone too.
func (m *model) layoutEnd() {
	page := m.page
	title, keys := "All done", []string{"Enter close", "u undo"}
	switch waiting := text.Number(m.state.Waiting); {
	case m.state.Waiting == 0:
	case m.state.Extra:
		keys = []string{"q quit", "u undo", "Enter go on (" + waiting + " more, beyond the plan)"}
	default:
		title = "Round done"
		keys = []string{"Enter go on (" + waiting + " more)", "u undo", "q quit"}
	}
	var footer screen.Footer
	footer.Add("")
	footer.Add(page.Keys(keys...)...)
	footer.Add(m.remark()...)
	m.window.Layout(page, page.Header(title, "", 1, 1), drawSummary(page.Streams, page.Width, m.state), footer)
}
