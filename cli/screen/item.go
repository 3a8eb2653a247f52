package screen

import (
	"github.com/coach/coach/cli/markup"
	"github.com/coach/coach/cli/ui"
	"github.com/coach/coach/prep"
)

// Section draws Markdown after a blank line and a label, if there is one. No text gives no lines.
func (p Page) Section(label, markdown string) []string {
	if markdown == "" {
		return nil
	}
	return append(p.label(label), markup.Lines(p.Streams, markdown, p.Width)...)
}

// Quote is [Page.Section] for what the person typed, which is shown exactly.
func (p Page) Quote(label, typed string) []string {
	if typed == "" {
		return nil
	}
	inner, bar := p, p.Paint(ui.Dim, "│ ")
	inner.Width -= 2
	return append(p.label(label), markup.Indent(inner.Text(ui.Plain, typed), bar, bar)...)
}

func (p Page) label(label string) []string {
	if label == "" {
		return []string{""}
	}
	return append([]string{""}, p.Text(ui.Dim, label)...)
}

// OwnWords draws the person's best answer to an item, and the stories that they tell for it.
func (p Page) OwnWords(item prep.DueItem) []string {
	lines := p.Section("Your own answer", item.MyAnswer)
	for _, story := range item.Stories {
		label := "Your story: " + story.Name
		if story.MyAnswer == "" {
			lines = append(lines, p.label(label+" (not written yet)")...)
		}
		lines = append(lines, p.Section(label, story.MyAnswer)...)
	}
	return lines
}
