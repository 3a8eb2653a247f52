package practice

import (
	"cmp"
	"fmt"

	"github.com/coach/coach/cadence"
	"github.com/coach/coach/cli/screen"
	"github.com/coach/coach/cli/ui"
	"github.com/coach/coach/prep/interview"
	"github.com/coach/coach/prep/text"
)

func (r *room) view(page screen.Page) screen.Frame {
	var spent string
	if b := r.budget; b != nil {
		spent = interview.Dollars(b.SpentUSD) + " of " + interview.Dollars(b.CeilingUSD)
	}
	answered := r.asked()
	if r.answering() {
		answered--
	}
	header := []string{page.Title(cmp.Or(r.role, title), spent), page.Progress(answered, cadence.Questions), ""}

	turns := r.turns
	if r.asking {
		turns = append(turns[:len(turns):len(turns)], interview.TranscriptTurn{Turn: interview.Turn{Speaker: cadence.Interviewer, Content: r.arriving}})
	}
	var body []string
	number, latest := 0, 0
	for _, turn := range turns {
		if len(body) > 0 {
			body = append(body, "")
		}
		latest = len(body)
		if turn.Speaker == cadence.Interviewer {
			number++
		}
		body = append(body, drawTurn(page, turn, number)...)
	}
	if !r.browsing {
		r.pager.Show(latest, len(body))
	}
	return page.Compose(header, body, &r.pager, r.footer(page))
}

func drawTurn(page screen.Page, turn interview.TranscriptTurn, number int) []string {
	label, labelStyle, style := fmt.Sprintf("Question %d of %d", number, cadence.Questions), ui.Cyan, ui.Bold
	switch {
	case turn.Delivery != "":
		label, labelStyle, style = "You ("+turn.Delivery+")", ui.Yellow, ui.Plain
	case turn.Speaker != cadence.Interviewer:
		label, labelStyle, style = "You", ui.Dim, ui.Plain
	case number > cadence.Questions:
		label = "Interviewer"
	}
	return append(page.Text(labelStyle, label), page.Text(style, turn.Content)...)
}

func (r *room) footer(page screen.Page) (footer screen.Frame) {
	footer.Add("")
	if r.answering() || r.asking {
		footer.Add(r.draftLabel(page))
		footer.Join(r.draft.View(page.Paint(ui.Cyan, "│ "), page.Width, page.Height/3))
		footer.Add("")
	}
	if r.trouble != nil {
		footer.Add(page.Text(ui.Red, r.trouble.Error())...)
	}
	switch {
	case r.doing != "":
		footer.Add(page.Text(ui.Dim, r.doing)...)
	case r.answering():
		footer.Add(page.Keys("Ctrl-D send", "Ctrl-O editor", "Ctrl-X finish", "Ctrl-C leave")...)
	case r.over():
		footer.Add(page.Keys("Enter finish and be scored", "Ctrl-C leave")...)
	default:
		footer.Add(page.Keys("Enter try again", "Ctrl-X finish", "Ctrl-C leave")...)
	}
	return footer
}

// draftLabel counts characters once the limit is near.
func (r *room) draftLabel(page screen.Page) string {
	label, style := "Your answer", ui.Dim
	switch n := text.Len(r.draft.Text()); {
	case n > cadence.MaxAnswer:
		label, style = label+": "+text.Count(n-cadence.MaxAnswer, "character")+" too long", ui.Red
	case n > cadence.MaxAnswer*3/4:
		label, style = label+": "+text.Count(cadence.MaxAnswer-n, "character")+" left", ui.Yellow
	}
	return page.Paint(style, ui.Truncate(label, page.Width))
}
