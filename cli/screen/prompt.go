package screen

import (
	"strconv"

	tea "charm.land/bubbletea/v2"

	"github.com/coach/coach/cli/ui"
	"github.com/coach/coach/prep/text"
)

// A Prompt is one question that fills the window.
type Prompt struct {
	Title    string
	Question string
	Detail   string
}

// Lines draws the prompt as a window's header and body.
func (p Prompt) Lines(page Page) (header, body []string) {
	body = page.Text(ui.Bold, p.Question)
	if p.Detail != "" {
		body = append(body, page.Text(ui.Plain, p.Detail)...)
	}
	return page.Header(p.Title, "", 0, 1), append(body, "")
}

// An Option is one answer on offer.
type Option struct{ Label, Detail string }

// Choose returns a model that offers options, starting from selected, and hands
// over to the model that next gives for the one picked. Giving up is [ErrLeft].
func Choose(prompt Prompt, options []Option, selected int, next func(picked int) tea.Model) tea.Model {
	return &choice{prompt: prompt, options: options, selected: selected, next: next}
}

type choice struct {
	prompt   Prompt
	options  []Option
	selected int
	next     func(picked int) tea.Model

	page   Page
	window Window
}

func (c *choice) Init() tea.Cmd { return nil }

func (c *choice) View() tea.View { return c.window.View() }

func (c *choice) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case Page:
		c.page = msg
	case tea.KeyPressMsg:
		switch msg.String() {
		case "up", "k", "pgup":
			c.selected = max(c.selected-1, 0)
		case "down", "j", "pgdown", "tab":
			c.selected = min(c.selected+1, len(c.options)-1)
		case "enter":
			return c.next(c.selected), nil
		case "esc", "q", "ctrl+c":
			return Close(ErrLeft)
		}
		if n, err := strconv.Atoi(msg.String()); err == nil && n >= 1 && n <= len(c.options) {
			return c.next(n - 1), nil
		}
	}
	c.layout()
	return c, nil
}

func (c *choice) layout() {
	page := c.page
	header, body := c.prompt.Lines(page)
	selectedLine := len(body) + c.selected
	widest := 0
	for _, option := range c.options {
		widest = max(widest, ui.Cells(text.Line(option.Label)))
	}
	for i, option := range c.options {
		mark, style := "  ", ui.Plain
		if i == c.selected {
			mark, style = "› ", ui.Cyan
		}
		label := ui.Truncate(mark+ui.Pad(strconv.Itoa(i+1), 3)+ui.Pad(text.Line(option.Label), widest), page.Width)
		line := page.Paint(style, label)
		if room := page.Width - ui.Cells(label); room > 8 {
			line += page.Paint(ui.Dim, ui.Truncate("  "+text.Line(option.Detail), room))
		}
		body = append(body, line)
	}

	var footer Footer
	footer.Add("")
	footer.Add(page.Keys("↑↓ move", "Enter choose", "Esc cancel")...)
	c.window.Layout(page, header, body, footer)
	c.window.ScrollTo(selectedLine, selectedLine+1)
}

// Ask returns a model that takes a line, and hands over to the model that next
// gives for it. If next refuses the line, it can be corrected. Giving up is [ErrLeft].
func Ask(prompt Prompt, next func(line string) (tea.Model, error)) tea.Model {
	return &question{prompt: prompt, next: next, field: NewField("› ", "")}
}

type question struct {
	prompt  Prompt
	next    func(line string) (tea.Model, error)
	field   *Field
	refusal error

	page   Page
	window Window
}

func (q *question) Init() tea.Cmd { return nil }

func (q *question) View() tea.View { return q.window.View() }

func (q *question) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if page, ok := msg.(Page); ok {
		q.page = page
	}
	switch KeyName(msg) {
	case "esc", "ctrl+c":
		return Close(ErrLeft)
	case "enter":
		next, err := q.next(text.Tidy(q.field.Text()))
		if err == nil {
			return next, nil
		}
		q.refusal = err
	default:
		q.field.Update(msg)
	}

	var footer Footer
	footer.AddField(q.field)
	footer.Add("")
	footer.Add(q.page.Error(q.refusal)...)
	footer.Add(q.page.Keys("Enter continue", "Esc cancel")...)
	header, body := q.prompt.Lines(q.page)
	q.window.Layout(q.page, header, body, footer)
	return q, nil
}
