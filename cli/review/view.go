package review

import (
	"fmt"
	"strings"

	"github.com/coach/coach/cli/screen"
	"github.com/coach/coach/cli/ui"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/text"
)

// scores words and colours the scores from 1 to 5.
var scores = [...]struct {
	word  string
	style ui.Style
}{{"blackout", ui.Red}, {"familiar", ui.Red}, {"with effort", ui.Yellow}, {"mostly", ui.Green}, {"fluent", ui.Green}}

func (s *sitting) view(page screen.Page) screen.Frame {
	if len(s.cards) == 0 {
		return s.viewEnd(page)
	}
	c, done := s.cards[0], len(s.moves)-s.round
	total := done + len(s.cards)
	header := []string{
		page.Title(c.StudyName+" › "+c.TopicName, fmt.Sprintf("%d of %d", done+1, total)),
		page.Progress(done, total), "",
	}

	body := page.Text(ui.Bold, c.Name)
	body = append(body, page.Link(string(c.URL))...)
	body = append(body, page.Text(ui.Dim, c.standing())...)
	if s.outlooks != nil {
		if s.seek { // a long prompt must not hide the start of the answer
			s.pager.Show(len(body)+1, len(body)+4)
		}
		s.seek = false
		body = append(body, c.answer(page)...)
	}
	return page.Compose(header, body, &s.pager, s.footer(page, c))
}

// standing says why the card is here.
func (c card) standing() string {
	var why string
	switch {
	case c.again:
		why = "Again, as practice"
	case c.Reason == prep.ReasonNew:
		why = "New"
	case c.Reason == prep.ReasonAhead:
		why = "Early, for your interview"
	default:
		why = "Due " + text.InDays(-c.OverdueDays)
	}
	if c.LastScore != nil {
		why += fmt.Sprintf(" · last score %d", *c.LastScore)
	}
	return why
}

func (c card) answer(page screen.Page) []string {
	lines := []string{""}
	if c.Description == "" {
		lines = append(lines, page.Text(ui.Dim, "No answer is stored. Score how well you could explain it.")...)
	} else {
		lines = append(lines, page.Text(ui.Plain, string(c.Description))...)
	}
	if c.LastNotes != "" {
		lines = append(lines, "", page.Paint(ui.Dim, "Last notes"))
		lines = append(lines, page.Text(ui.Plain, string(c.LastNotes))...)
	}
	return lines
}

func (s *sitting) footer(page screen.Page, c card) screen.Frame {
	footer := screen.Frame{Lines: []string{""}}
	if s.note != nil {
		footer.Add(page.Paint(ui.Dim, ui.Truncate("Note, saved with your score", page.Width)))
		footer.Join(s.note.View(page.Paint(ui.Cyan, "› "), page.Width, page.Height/3))
		footer.Add(page.Keys("Enter keep", "Esc cancel")...)
		footer.Add(s.remark(page)...)
		return footer
	}
	if c.note != "" {
		footer.Add(page.Paint(ui.Cyan, ui.Truncate("Note: "+text.Line(c.note), page.Width)))
	}
	keys := []string{"n note", "s skip", "u undo", "q quit"}
	if s.outlooks == nil {
		keys = append([]string{"Space reveal"}, keys...)
	} else {
		footer.Add(scale(page, s.outlooks)...)
		footer.Add("")
	}
	footer.Add(page.Keys(keys...)...)
	footer.Add(s.remark(page)...)
	return footer
}

// remark is what the last key did, or why it could not.
func (s *sitting) remark(page screen.Page) []string {
	switch {
	case s.trouble != nil:
		return page.Text(ui.Red, s.trouble.Error())
	case s.status != "":
		return []string{page.Paint(ui.Dim, ui.Truncate(text.Line(s.status), page.Width))}
	}
	return nil
}

// scale draws the five scores, each above the time to the review that it earns.
func scale(page screen.Page, outlooks []prep.Outlook) []string {
	const gap = 2
	var top, bottom strings.Builder
	cell := page.Width / len(scores)
	wordy := page.Width >= 58
	for i, outlook := range outlooks {
		word, days := "", fmt.Sprintf("%dd", outlook.Days)
		if wordy {
			word, days = " "+scores[i].word, text.Count(outlook.Days, "day")
			cell = max(1+len(word), len(days)) + gap + min(2, (page.Width-58)/len(scores))
		}
		top.WriteString(page.Paint(ui.Bold, page.Paint(scores[i].style, text.Number(outlook.Score))) + ui.Pad(word, cell-1))
		bottom.WriteString(ui.Pad(days, cell))
	}
	return []string{strings.TrimRight(top.String(), " "), page.Paint(ui.Dim, strings.TrimRight(bottom.String(), " "))}
}

// viewEnd is shown between rounds and after the last, so that the last score can be undone too.
func (s *sitting) viewEnd(page screen.Page) screen.Frame {
	title, keys := "All done", []string{"Enter close", "u undo"}
	if s.waiting > 0 {
		title = "Round done"
		keys = []string{"Enter go on (" + text.Number(s.waiting) + " more due)", "u undo", "q quit"}
	}
	footer := screen.Frame{Lines: []string{""}}
	footer.Add(page.Keys(keys...)...)
	footer.Add(s.remark(page)...)
	header := []string{page.Title(title, ""), page.Progress(1, 1), ""}
	return page.Compose(header, s.summary().Lines(page.Streams, page.Width), &s.pager, footer)
}
