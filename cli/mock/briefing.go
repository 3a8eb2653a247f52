package mock

import (
	"cmp"

	tea "charm.land/bubbletea/v2"

	"github.com/coach/coach/cli/screen"
	"github.com/coach/coach/cli/ui"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/interview"
	"github.com/coach/coach/prep/text"
)

// A briefing says what is coming, so that the clock starts when the person is ready.
type briefing struct {
	plan   interview.Mock
	next   tea.Model
	window screen.Window
}

func (b *briefing) Init() tea.Cmd { return nil }

func (b *briefing) View() tea.View { return b.window.View() }

func (b *briefing) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if page, ok := msg.(screen.Page); ok {
		b.layout(page)
	}
	switch key := screen.KeyName(msg); key {
	case "enter":
		return b.next, nil
	case "esc", "q", "ctrl+c":
		return screen.Close(screen.ErrLeft)
	default:
		b.window.Scroll(key)
	}
	return b, nil
}

func (b *briefing) layout(page screen.Page) {
	header, body := screen.Prompt{
		Title:    cmp.Or(b.plan.RoleTitle, title),
		Question: text.Count(len(b.plan.Questions), "question") + " in " + prep.Duration(b.plan.Minutes),
		Detail:   "Type each answer as you would say it. You get no help until the end, when you score yourself against the key points.",
	}.Lines(page)
	if len(b.plan.Habits) > 0 {
		body = append(body, page.Text(ui.Dim, "Habits to watch, from earlier interviews")...)
		for _, habit := range b.plan.Habits {
			body = append(body, page.Text(ui.Plain, "• "+habit.Name)...)
		}
		body = append(body, "")
	}
	var footer screen.Footer
	footer.Add(page.Keys("Enter start the clock", "Esc cancel")...)
	b.window.Layout(page, header, body, footer)
}
