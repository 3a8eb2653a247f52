package cli

import (
	"fmt"
	"strings"
	"time"

	"github.com/coach/coach/cadence"
	"github.com/coach/coach/cli/ui"
	"github.com/coach/coach/prep/interview"
	"github.com/coach/coach/prep/interview/relay"
	"github.com/coach/coach/prep/text"
)

func (a *app) drawInterviews(list interview.Listing) error {
	defer a.noteListing(list)
	return drawList(a, list.List, "Start one with `coach cadence start ROLE`.", func(h interview.Heading) []string {
		id, started := a.idAndDate(h)
		return []string{id, h.RoleTitle, h.Seniority, h.Status, optionalCell(h.Overall), interview.Dollars(h.CostUSD), started}
	}, ui.Column{Title: "ID", Style: ui.Dim}, ui.Column{Title: "ROLE", Style: ui.Bold}, ui.Column{Title: "LEVEL"}, ui.Column{Title: "STATUS"},
		ui.Column{Title: "SCORE", Right: true}, ui.Column{Title: "COST", Right: true}, ui.Column{Title: "STARTED", Style: ui.Dim})
}

// idAndDate are short on a terminal, and exact in a pipe.
func (a *app) idAndDate(h interview.Heading) (id, date string) {
	if a.OutTerminal {
		return shortID(h.SessionID), h.CreatedAt.Local().Format("2006-01-02 15:04")
	}
	return h.SessionID, h.CreatedAt.Format(time.RFC3339)
}

// shortID is enough of an interview's id to refer to it by.
func shortID(id string) string {
	short, _, _ := strings.Cut(id, "-")
	return short
}

// drawStarted gives a pipe the id alone, for the commands that follow.
func (a *app) drawStarted(started relay.Started) error {
	fmt.Fprintln(a.Out, started.SessionID)
	a.Note(started.Summary)
	if len(started.FocusAreas) > 0 {
		a.Note("Focus: " + strings.Join(started.FocusAreas, "; "))
	}
	return nil
}

// A typewriter shows a question on a terminal while it is being written. It
// holds back the word in progress, so that lines break between words.
type typewriter struct {
	*app
	typed  strings.Builder
	word   string
	column int
}

// onToken returns what [relay.Service.Ask] should call; nil if no one is watching.
func (t *typewriter) onToken() func(string) {
	if !t.OutTerminal || t.json {
		return nil
	}
	return func(token string) {
		t.typed.WriteString(token)
		for _, r := range text.Safe(token) {
			switch r {
			case '\n':
				t.flush()
				t.newLine()
			case ' ', '\t':
				t.flush()
			default:
				t.word += string(r)
			}
		}
	}
}

func (t *typewriter) flush() {
	if t.word == "" {
		return
	}
	if t.column > 0 && t.column+1+ui.Cells(t.word) > t.Width() {
		t.newLine()
	} else if t.column > 0 {
		t.word = " " + t.word
	}
	fmt.Fprint(t.Out, t.Paint(ui.Bold, t.word))
	t.column, t.word = t.column+ui.Cells(t.word), ""
}

func (t *typewriter) newLine() {
	fmt.Fprintln(t.Out)
	t.column = 0
}

// end completes the last line.
func (t *typewriter) end() {
	t.flush()
	if t.column > 0 {
		t.newLine()
	}
}

// drawQuestion prints the question, unless the preview has said exactly that.
func (t *typewriter) drawQuestion(q relay.Question) error {
	if preview := text.Tidy(t.typed.String()); preview != text.Tidy(q.Question) {
		if preview != "" {
			t.Note("The question as cadence stored it:")
		}
		t.passage(0, ui.Bold, q.Question)
	}
	t.Note(q.Summary)
	return nil
}

// passage is a paragraph on a terminal, and in a pipe the text with its own line breaks.
func (a *app) passage(indent int, style ui.Style, s string) {
	if a.OutTerminal || s == "" {
		a.paragraph(indent, style, s)
		return
	}
	for line := range strings.SplitSeq(text.Safe(s), "\n") {
		fmt.Fprintf(a.Out, "%*s%s\n", indent, "", line)
	}
}

func (a *app) drawTranscript(t interview.Transcript) error {
	a.Say(t.Summary)
	if len(t.FocusAreas) > 0 {
		a.Say("Focus: " + strings.Join(t.FocusAreas, "; "))
	}
	var asked interview.Turn // its verdict follows its answer
	for _, turn := range t.Turns {
		speaker := a.Paint(ui.Green, "You")
		switch {
		case turn.Speaker == cadence.Interviewer:
			a.drawVerdict(asked)
			asked = turn.Turn
			speaker = a.Paint(ui.Cyan, "Interviewer")
		case turn.Delivery != "":
			speaker = a.Paint(ui.Yellow, "You ("+turn.Delivery+")")
		}
		fmt.Fprintf(a.Out, "\n%s\n", speaker)
		a.passage(2, ui.Plain, turn.Content)
	}
	a.drawVerdict(asked)
	if t.Scorecard != nil {
		fmt.Fprintln(a.Out)
		a.drawScorecard(t.Scorecard)
	}
	for _, c := range t.Conflicts {
		title := "Replaced in a merge: the " + c.Field
		if c.Of != "" {
			title += fmt.Sprintf(" for %q", text.Cut(c.Of, 60))
		}
		fmt.Fprintf(a.Out, "\n%s\n", a.Paint(ui.Yellow, text.Line(title)))
		a.passage(2, ui.Dim, c.Was)
	}
	return nil
}

// drawVerdict shows how the answer to a question was judged, if it was.
func (a *app) drawVerdict(question interview.Turn) {
	draw := func(title, body string) {
		fmt.Fprintf(a.Out, "\n%s\n", a.Paint(ui.Yellow, title))
		a.passage(2, ui.Dim, body)
	}
	switch {
	case question.Score != 0:
		draw(fmt.Sprintf("Scored %d/5", question.Score), question.Notes)
	case question.Notes != "":
		draw("Notes", question.Notes)
	}
	if question.KeyPoints != "" {
		draw("Key points", question.KeyPoints)
	}
}

func (a *app) drawScorecard(card *interview.Scorecard) {
	title := "Scorecard"
	if card.Overall != nil {
		title += fmt.Sprintf(": %d/100", *card.Overall)
	}
	fmt.Fprintln(a.Out, a.Paint(ui.Bold, title))
	a.passage(2, ui.Plain, card.Summary)
	if card.Summary != "" && len(card.Dimensions) > 0 {
		fmt.Fprintln(a.Out)
	}
	width := 0
	for _, d := range card.Dimensions {
		width = max(width, ui.Cells(text.Line(d.Name)))
	}
	for _, d := range card.Dimensions {
		score := min(max(d.Score, 0), 5)
		colour := []ui.Style{ui.Red, ui.Red, ui.Red, ui.Yellow, ui.Green, ui.Green}[score]
		bar := a.Paint(colour, strings.Repeat("●", score)) + a.Paint(ui.Dim, strings.Repeat("○", 5-score))
		fmt.Fprintf(a.Out, "  %s  %s %d/5\n", ui.Pad(text.Line(d.Name), width), bar, d.Score)
		a.passage(4, ui.Dim, d.Note)
	}
	a.drawPoints("Strengths", ui.Green, card.Strengths)
	a.drawPoints("To work on", ui.Yellow, card.Gaps)
	a.drawPoints("Habits", ui.Yellow, card.Habits)
}

func (a *app) drawPoints(title string, style ui.Style, points []string) {
	if len(points) > 0 {
		fmt.Fprintf(a.Out, "\n%s\n", a.Paint(style, title))
	}
	for _, point := range points {
		lines := []string{text.Line(point)}
		if a.OutTerminal {
			lines = ui.Wrap(lines[0], a.Width()-4)
		}
		fmt.Fprintln(a.Out, "  - "+strings.Join(lines, "\n    "))
	}
}

func (a *app) drawFinished(f relay.Finished) error {
	a.drawScorecard(f.Scorecard)
	fmt.Fprintln(a.Out)
	a.Say(f.Summary)
	return nil
}

func (a *app) drawDebriefed(d interview.Debriefed) error {
	a.Say(d.Summary)
	for _, gap := range d.Gaps {
		if gap.Outcome != interview.Unchanged {
			a.passage(2, ui.Plain, fmt.Sprintf("%s (id %d, raised %s)", gap.Name, gap.SubtopicID, text.Count(gap.Count, "time")))
		}
	}
	for _, grade := range d.Grades {
		if grade.Summary != "" {
			a.passage(2, ui.Plain, grade.Summary)
		}
	}
	return nil
}
