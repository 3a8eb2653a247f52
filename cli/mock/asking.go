package mock

import (
	"fmt"
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/coach/coach/cli/screen"
	"github.com/coach/coach/cli/ui"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/review"
	"github.com/coach/coach/prep/text"
)

// saveEvery is the most typing that a crash or a power cut can lose.
const saveEvery = 5 * time.Second

// asking is the model that puts the questions, against the clock.
type asking struct {
	desk
	allowed time.Duration // for the whole interview
	at      int           // the question that is up

	field   *screen.Field
	spent   time.Duration    // on the questions before it
	watch   screen.Stopwatch // of this one
	savedAt time.Time
	repeat  string   // a key that must be pressed again to take effect
	warning string   // which says why
	body    []string // the question, as drawn for the page
}

func newAsking(p *paper, minutes float64) *asking {
	return &asking{paper: p, allowed: time.Duration(minutes * float64(time.Minute)), field: screen.NewField("│ ", "")}
}

func (a *asking) Init() tea.Cmd {
	a.watch.Touch(a.now())
	a.savedAt = a.now()
	return screen.NextTick()
}

func (a *asking) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var cmd tea.Cmd
	switch msg := msg.(type) {
	case screen.Page:
		a.page, a.body = msg, nil
		a.field.Update(msg)
	case tea.KeyPressMsg, tea.PasteMsg:
		if screen.KeyName(msg) == "ctrl+c" {
			return screen.Close(screen.ErrLeft)
		}
		cmd = a.press(msg)
	case screen.Edited:
		a.trouble = msg.Err
		if msg.Err == nil {
			a.field.Set(msg.Text)
			a.noteAnswer()
		}
	case screen.Tick:
		cmd = screen.NextTick()
		if !a.busy && a.now().Sub(a.savedAt) >= saveEvery && text.Len(a.field.Text()) <= prep.MaxAnswer {
			cmd = tea.Batch(cmd, a.save())
		}
	case savedMsg:
		a.saved(msg)
	}

	if a.at == len(a.paper.questions) {
		if a.at == 0 {
			return screen.Close(screen.ErrLeft)
		}
		return newScoring(a.paper), nil
	}
	a.layout()
	return a, cmd
}

func (a *asking) now() time.Time { return a.paper.service.Now() }

func (a *asking) left() time.Duration { return a.allowed - a.spent - a.watch.Read(a.now()) }

// share is a question's part of the interview, in minutes.
func (a *asking) share(item prep.DueItem) float64 {
	var all float64
	for _, q := range a.paper.questions {
		all += q.item.Minutes
	}
	return a.allowed.Minutes() * item.Minutes / all
}

func (a *asking) press(msg tea.Msg) tea.Cmd {
	a.watch.Touch(a.now())
	key := screen.KeyName(msg)
	repeated := key != "" && key == a.repeat
	a.repeat, a.warning = "", ""
	switch {
	case key == "ctrl+d" && strings.TrimSpace(a.field.Text()) == "" && !repeated: // a key that bounced must not pass over a question
		a.repeat, a.warning = key, "Nothing is typed. Ctrl-D again goes on all the same."
	case key == "ctrl+d":
		a.paper.questions[a.at].asked = true
		return a.goOn(a.left() <= 0)
	case key == "ctrl+x" && !repeated:
		a.repeat, a.warning = key, "Ctrl-X again ends the questions, and you score what you have answered."
	case key == "ctrl+x":
		return a.goOn(true)
	case key == "ctrl+o":
		return screen.Edit("answer.md", a.field.Text())
	case key == "pgup", key == "pgdown":
		a.window.Scroll(key)
	default:
		a.field.Update(msg)
		a.noteAnswer()
	}
	return nil
}

// noteAnswer puts what has been typed on the paper, for the next save.
func (a *asking) noteAnswer() {
	q := a.paper.questions[a.at]
	q.exchange.Answer = strings.TrimSpace(a.field.Text())
	switch {
	case q.exchange.Answer != "":
		q.asked = true
	case q.asked: // the record would take a blank to mean that the answer saved before stands
		q.exchange.Answer = "(no answer)"
	}
}

// goOn leaves the question that is up. If it is to be the last, those not asked are dropped.
func (a *asking) goOn(last bool) tea.Cmd {
	_, a.trouble = text.Check("answer", a.field.Text(), prep.MaxAnswer)
	if a.trouble != nil {
		return nil
	}
	q := a.paper.questions[a.at]
	q.exchange.Minutes = review.TimeTaken(q.item, a.watch.Elapsed, a.watch.Silence)
	a.spent += a.watch.Elapsed
	a.at++
	if last {
		a.paper.questions = slices.DeleteFunc(a.paper.questions, func(q *question) bool { return !q.asked })
		a.at = len(a.paper.questions)
	}

	a.watch = screen.Stopwatch{}
	a.watch.Touch(a.now())
	a.field.Set("")
	a.body = nil
	a.window.ScrollToTop()
	return a.save()
}

func (a *asking) save() tea.Cmd {
	a.savedAt = a.now()
	return a.desk.save()
}

func (a *asking) layout() {
	page, item, total := a.page, a.paper.questions[a.at].item, len(a.paper.questions)
	if a.body == nil {
		a.body = slices.Concat(page.Text(ui.Bold, item.Name), page.Link(string(item.URL)), page.Section("", item.Question))
	}
	status := screen.Digits(a.left()) + " left"
	if a.left() <= 0 {
		status = "Time is up"
	}
	header := page.Header(fmt.Sprintf("Question %d of %d", a.at+1, total), status, a.at, total)

	var footer screen.Footer
	footer.Add("", page.Clock(a.watch.Read(a.now()), a.share(item)))
	footer.Add(a.field.Label(page, "Your answer", prep.MaxAnswer))
	footer.AddField(a.field)
	footer.Add("")
	footer.Add(page.Error(a.trouble)...)
	next := "Ctrl-D next"
	if a.at == total-1 || a.left() <= 0 {
		next = "Ctrl-D finish and score"
	}
	switch {
	case a.warning != "":
		footer.Add(page.Text(ui.Yellow, a.warning)...)
	case a.left() <= 0:
		footer.Add(page.Text(ui.Yellow, "Time is up, so this answer is the last.")...)
	}
	footer.Add(page.Keys(next, "Ctrl-O editor", "Ctrl-X end early", "Ctrl-C leave")...)
	a.window.Layout(page, header, a.body, footer)
}
