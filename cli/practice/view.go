package practice

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/coach/coach/cadence"
	"github.com/coach/coach/cli/screen"
	"github.com/coach/coach/cli/ui"
	"github.com/coach/coach/prep/interview"
)

func (r *room) layout() {
	if r.consequences != "" {
		header, body := screen.Prompt{Title: r.role, Question: "Finish and be scored?", Detail: r.consequences}.Lines(r.page)
		var footer screen.Footer
		footer.Add(r.page.Keys("y yes", "n not yet")...)
		r.window.Layout(r.page, header, body, footer)
		return
	}

	turns := r.turns
	if r.tokens != nil {
		turns = append(slices.Clone(turns), said(cadence.Interviewer, r.arriving))
	}
	var body []string
	if r.scripted {
		body = r.page.Text(ui.Yellow, interview.ScriptedNote)
	}
	number, latest := 0, 0
	for _, turn := range turns {
		if len(body) > 0 {
			body = append(body, "")
		}
		if number > 0 { // the first question keeps the note above it in view
			latest = len(body)
		}
		if turn.Speaker == cadence.Interviewer {
			number++
		}
		body = append(body, drawTurn(r.page, turn, number)...)
	}
	r.window.Layout(r.page, r.header(), body, r.footer())
	if !r.browsing {
		r.window.ScrollTo(latest, len(body))
	}
}

func (r *room) header() []string {
	var spent string
	if b := r.budget; b != nil {
		spent = interview.Dollars(b.SpentUSD) + " of " + interview.Dollars(b.CeilingUSD)
	}
	if r.scripted {
		spent = "scripted"
	}
	answered := r.questions()
	if r.answering() {
		answered--
	}
	return r.page.Header(cmp.Or(r.role, title), spent, answered, cadence.Questions)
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

func (r *room) footer() (footer screen.Footer) {
	page := r.page
	footer.Add("")
	if r.answering() || r.tokens != nil {
		footer.Add(r.draft.Label(page, "Your answer", cadence.MaxAnswer))
		footer.AddField(r.draft)
		footer.Add("")
	}
	footer.Add(page.Error(r.trouble)...)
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
