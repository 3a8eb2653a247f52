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

// scoreStyles colour the scores from 1 to 5.
var scoreStyles = [...]ui.Style{ui.Red, ui.Red, ui.Yellow, ui.Green, ui.Green}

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
	page, card, done, total := m.page, m.state.Card, m.state.Done, m.state.Total
	header := page.Header(card.StudyName+" › "+card.TopicName, fmt.Sprintf("%d of %d", done+1, total), done, total)

	body := page.Text(ui.Bold, card.Name)
	body = append(body, page.Link(string(card.URL))...)
	body = append(body, page.Text(ui.Dim, card.Standing())...)
	answerLine := len(body) + 1
	if m.revealed {
		body = append(body, answer(page, card)...)
	}
	m.window.Layout(page, header, body, m.footer())
	if m.seek { // a long question must not hide the start of the answer
		m.window.ScrollTo(answerLine, answerLine+3)
		m.seek = false
	}
}

func answer(page screen.Page, card *review.Card) []string {
	lines := []string{""}
	if card.Description == "" {
		lines = append(lines, page.Text(ui.Dim, "No answer is stored. Score how well you could explain it.")...)
	} else {
		lines = append(lines, page.Text(ui.Plain, string(card.Description))...)
	}
	if card.LastNotes != "" {
		lines = append(lines, "", page.Line(ui.Dim, "Last notes"))
		lines = append(lines, page.Text(ui.Plain, string(card.LastNotes))...)
	}
	return lines
}

func (m *model) footer() (footer screen.Footer) {
	page := m.page
	footer.Add("")
	if m.field != nil {
		footer.Add(m.field.Label(page, "Note, saved with your score", prep.MaxNotes))
		footer.AddField(m.field)
		footer.Add(page.Keys("Enter keep", "Esc cancel")...)
		footer.Add(m.remark()...)
		return footer
	}
	if note := m.draft().note; note != "" {
		footer.Add(page.Line(ui.Cyan, "Note: "+note))
	}
	keys := []string{"n note", "s skip", "u undo", "q quit"}
	if m.revealed {
		footer.Add(scale(page, m.state.Card.Outlooks)...)
		footer.Add("")
	} else {
		keys = append([]string{"Space reveal"}, keys...)
	}
	footer.Add(page.Keys(keys...)...)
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
		top.WriteString(page.Paint(ui.Bold, page.Paint(scoreStyles[i], text.Number(outlook.Score))) + ui.Pad(word, cell-1))
		bottom.WriteString(ui.Pad(days, cell))
	}
	return []string{strings.TrimRight(top.String(), " "), page.Paint(ui.Dim, strings.TrimRight(bottom.String(), " "))}
}

// layoutEnd is shown between rounds and after the last, so that the last score can be undone too.
func (m *model) layoutEnd() {
	page := m.page
	title, keys := "All done", []string{"Enter close", "u undo"}
	if waiting := m.state.Waiting; waiting > 0 {
		title = "Round done"
		keys = []string{"Enter go on (" + text.Number(waiting) + " more due)", "u undo", "q quit"}
	}
	var footer screen.Footer
	footer.Add("")
	footer.Add(page.Keys(keys...)...)
	footer.Add(m.remark()...)
	m.window.Layout(page, page.Header(title, "", 1, 1), drawSummary(page.Streams, page.Width, m.state.Summary), footer)
}
