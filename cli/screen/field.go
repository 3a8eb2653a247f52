package screen

import (
	"math"
	"strings"

	"charm.land/bubbles/v2/key"
	"charm.land/bubbles/v2/textarea"
	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"

	"github.com/coach/coach/cli/ui"
	"github.com/coach/coach/prep/text"
)

// A paste may take a field past what can be saved, so that it can be shortened
// there, but not past these: the text area would slow down, and then drop lines.
const (
	mostCharacters = 32_000
	mostLines      = 2000
)

// A Field is text being edited: a text area that grows to a third of the
// window, takes only safe text, and can put back what was cut, as a shell can.
type Field struct {
	area    textarea.Model
	cut     string // what Ctrl-Y puts back
	refused bool   // the last paste, for its size
}

// NewField returns a field that holds s, with gutter before each of its rows.
func NewField(gutter, s string) *Field {
	area := textarea.New()
	area.Prompt = gutter
	area.ShowLineNumbers = false
	area.DynamicHeight = true
	area.MaxContentHeight = math.MaxInt32 // or Enter would do nothing once the rows in view are full
	area.SetVirtualCursor(false)
	area.SetStyles(textarea.Styles{Focused: textarea.StyleState{Selection: lipgloss.NewStyle().Reverse(true)}})
	area.KeyMap.Paste.SetEnabled(false) // text from the clipboard would get past plain
	area.Focus()

	f := &Field{area: area}
	f.Set(s)
	return f
}

// Text returns the field's content.
func (f *Field) Text() string { return f.area.Value() }

// Set replaces the content and puts the cursor at its end.
func (f *Field) Set(s string) {
	f.area.Reset()
	f.insert(s)
}

// Update applies a key, a paste or a new [Page], and ignores any other message.
func (f *Field) Update(msg tea.Msg) {
	switch msg := msg.(type) {
	case Page:
		f.resize(msg.Width, max(1, msg.Height/3))
	case tea.PasteMsg:
		whole := f.Text() + plain(msg.Content)
		f.refused = text.Len(whole) > mostCharacters || strings.Count(whole, "\n") > mostLines
		if !f.refused {
			f.insert(msg.Content)
		}
	case tea.KeyPressMsg:
		f.refused = false
		f.press(msg)
	}
}

func (f *Field) resize(width, mostRows int) {
	// The text area lets a wide character overrun a row by one cell, and then
	// hides it. Measuring with a wider gutter keeps that cell free.
	gutter := f.area.Prompt
	f.area.Prompt += " "
	f.area.MaxHeight = mostRows
	f.area.SetWidth(width)
	f.area.Prompt = gutter
	f.insert("") // which brings the cursor back into view
}

func (f *Field) press(msg tea.KeyPressMsg) {
	keys := f.area.KeyMap
	switch {
	case msg.String() == "ctrl+y":
		f.insert(f.cut)
	case msg.String() == "tab":
		f.insert("\t")
	case key.Matches(msg, keys.DeleteWordBackward, keys.DeleteWordForward, keys.DeleteBeforeCursor, keys.DeleteAfterCursor):
		before := f.Text()
		f.area, _ = f.area.Update(msg)
		if size := len(before) - len(f.Text()); size > 0 {
			f.cut = before[f.cursor():][:size]
		}
	default:
		msg.Text = plain(msg.Text)
		f.area, _ = f.area.Update(msg)
	}
}

func (f *Field) insert(s string) { f.area, _ = f.area.Update(tea.PasteMsg{Content: plain(s)}) }

// plain turns the carriage returns that terminals paste into line breaks, and
// makes the rest safe to show.
func plain(s string) string {
	return text.Safe(strings.ReplaceAll(strings.ReplaceAll(s, "\r\n", "\n"), "\r", "\n"))
}

// cursor returns the cursor's place in the text, in bytes.
func (f *Field) cursor() int {
	lines := strings.SplitAfter(f.Text(), "\n")
	row := f.area.Line()
	return len(strings.Join(lines[:row], "")) + len(string([]rune(lines[row])[:f.area.Column()]))
}

// Label is the line above a field. It counts characters once the limit is near.
func (f *Field) Label(page Page, label string, limit int) string {
	switch n := text.Len(f.Text()); {
	case f.refused:
		return page.Line(ui.Red, "That is too much to paste; the limit is "+text.Count(limit, "character")+".")
	case n > limit:
		return page.Line(ui.Red, label+": "+text.Count(n-limit, "character")+" too long")
	case n > limit*3/4:
		return page.Line(ui.Yellow, label+": "+text.Count(limit-n, "character")+" left")
	}
	return page.Line(ui.Dim, label)
}
