package screen

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/coach/coach/cli/ui"
	"github.com/coach/coach/prep/text"
)

// ErrLeft is the [context.Canceled] of a person who left by a key, which is no failure.
var ErrLeft = fmt.Errorf("left the screen: %w", context.Canceled)

// A Prompt is one question that fills the window.
type Prompt struct {
	Title    string
	Question string
	Detail   string
}

// An Option is one answer on offer.
type Option struct{ Label, Detail string }

func (p Prompt) layout(page Page) (header, body []string) {
	header = []string{page.Title(p.Title, ""), page.Progress(0, 1), ""}
	body = page.Text(ui.Bold, p.Question)
	if p.Detail != "" {
		body = append(body, page.Text(ui.Plain, p.Detail)...)
	}
	return header, append(body, "")
}

// Choose returns the index of the option picked, starting from selected.
// Giving up is [ErrLeft].
func (s *Screen) Choose(ctx context.Context, prompt Prompt, options []Option, selected int) (int, error) {
	var pager Pager
	view := func(page Page) Frame {
		header, body := prompt.layout(page)
		pager.Show(len(body)+selected, len(body)+selected+1)
		widest := 0
		for _, option := range options {
			widest = max(widest, ui.Cells(text.Line(option.Label)))
		}
		for i, option := range options {
			mark, style := "  ", ui.Plain
			if i == selected {
				mark, style = "› ", ui.Cyan
			}
			label := ui.Truncate(mark+ui.Pad(strconv.Itoa(i+1), 3)+ui.Pad(text.Line(option.Label), widest), page.Width)
			line := page.Paint(style, label)
			if room := page.Width - ui.Cells(label); room > 8 {
				line += page.Paint(ui.Dim, ui.Truncate("  "+text.Line(option.Detail), room))
			}
			body = append(body, line)
		}
		footer := Frame{Lines: []string{""}}
		footer.Add(page.Keys("↑↓ move", "Enter choose", "Esc cancel")...)
		return page.Compose(header, body, &pager, footer)
	}
	for {
		key, err := s.Next(ctx, view)
		if err != nil {
			return 0, err
		}
		switch key.Name {
		case "up", "k", "pgup":
			selected = max(selected-1, 0)
		case "down", "j", "pgdown", "tab":
			selected = min(selected+1, len(options)-1)
		case "enter":
			return selected, nil
		case "esc", "q", "ctrl+c":
			return 0, ErrLeft
		default:
			if n, err := strconv.Atoi(key.Name); err == nil && n >= 1 && n <= len(options) {
				return n - 1, nil
			}
		}
	}
}

// Confirm asks a question whose default answer is no. Ctrl-C is [ErrLeft].
func (s *Screen) Confirm(ctx context.Context, prompt Prompt) (bool, error) {
	var pager Pager
	view := func(page Page) Frame {
		header, body := prompt.layout(page)
		return page.Compose(header, body, &pager, Frame{Lines: page.Keys("y yes", "n not yet")})
	}
	for {
		key, err := s.Next(ctx, view)
		switch {
		case err != nil:
			return false, err
		case key.Name == "ctrl+c":
			return false, ErrLeft
		case slices.Contains([]string{"y", "Y", "n", "N", "enter", "esc"}, key.Name):
			return strings.EqualFold(key.Name, "y"), nil
		}
		pager.Press(key)
	}
}

// Ask returns a line that check accepts. Giving up is [ErrLeft].
func (s *Screen) Ask(ctx context.Context, prompt Prompt, check func(string) error) (string, error) {
	var field Field
	var pager Pager
	var refusal error
	view := func(page Page) Frame {
		header, body := prompt.layout(page)
		footer := field.View(page.Paint(ui.Cyan, "› "), page.Width, page.Height/3)
		footer.Add("")
		if refusal != nil {
			footer.Add(page.Text(ui.Red, refusal.Error())...)
		}
		footer.Add(page.Keys("Enter continue", "Esc cancel")...)
		return page.Compose(header, body, &pager, footer)
	}
	for {
		key, err := s.Next(ctx, view)
		if err != nil {
			return "", err
		}
		switch key.Name {
		case "enter":
			line := text.Tidy(field.Text())
			if refusal = check(line); refusal == nil {
				return line, nil
			}
		case "esc", "ctrl+c":
			return "", ErrLeft
		default:
			field.Press(key)
		}
	}
}
