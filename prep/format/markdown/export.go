package markdown

import (
	"slices"
	"strings"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/text"
)

const (
	// exportMark opens a document in which # is a study, ## a topic and a bullet
	// an item, whatever they are called.
	exportMark = "<!-- coach outline -->"

	// A text in a fence of this language is the fence's content.
	verbatimLanguage = "text"
)

var originComment = format.Pattern(`^\s*<!-- (coach-[0-9a-f-]+) -->\s*$`)

// A labelledField is written under its item's name. The labels are HTML because
// a text with a "<" is always fenced, so no text can pass for one.
type labelledField struct {
	item.Field
	label string
}

var labelledFields = []labelledField{
	{fieldNamed("type"), "<b>Type:</b>"},
	{fieldNamed("minutes"), "<b>Minutes:</b>"},
	{fieldNamed("question"), "<b>Question:</b>"},
	{fieldNamed("description"), "<b>Answer:</b>"},
	{fieldNamed("my_answer"), "<b>My answer:</b>"},
}

func fieldNamed(name string) item.Field {
	return item.Fields[slices.IndexFunc(item.Fields, func(f item.Field) bool { return f.Name == name })]
}

// IsExported reports whether src is in the form that [Write] gives.
func IsExported(src string) bool { return strings.HasPrefix(strings.TrimSpace(src), exportMark) }

// readExport undoes [Write], and takes the same form written by hand.
func readExport(b *format.Builder, src string) error {
	b.Chose("each bullet of coach's own outline as an item")
	r := newRenderer(len(src))
	lines := strings.Split(src, "\n")
	var study, topic string
	for i := 0; i < len(lines) && b.Err() == nil; i++ {
		written := strings.Trim(lines[i], " \t")
		level, title := cutHeading(written)
		marker := entryMarker().FindStringSubmatch(written)
		switch {
		case level == 1:
			study, topic = r.render(title).text, ""
		case level > 1:
			topic = r.render(title).text
		case marker != nil && marker[1] != "" && !isRule(written):
			entry := format.Entry{Study: study, Topic: topic, Item: exportedName(r, written[len(marker[0]):])}
			entry.Line = i + 1
			below := indentedLines(lines[i+1:])
			i += len(below)
			entry.Exported, below = cutOrigin(below)
			if err := readFields(&entry.Content, below); err != nil {
				return fault.New(fault.Invalid, "In the item on line %d: %s", entry.Line, fault.From(err).Message).Then("%s", fault.From(err).Next)
			}
			b.Add(entry)
		case written != "" && written != exportMark:
			b.LeaveOut(i+1, written, "prose")
		}
	}
	return b.Err()
}

func exportedName(r *renderer, written string) format.Item {
	if strings.HasPrefix(written, "[") { // it may have been ticked off by hand since
		written = written[len(checkBox().FindString(written)):]
	}
	var it format.Item
	in := r.render(written)
	it.Name = in.text
	if len(in.links) > 0 {
		it.URL = text.Optional(in.links[0].address)
	}
	return it
}

// indentedLines returns the lines up to the next one at the margin, less their indent.
func indentedLines(lines []string) (below []string) {
	for _, l := range lines {
		if indentOf(l) < 2 && strings.TrimSpace(l) != "" {
			break
		}
		rest, spaced := strings.CutPrefix(l, "  ")
		if !spaced {
			rest = strings.TrimPrefix(l, "\t")
		}
		below = append(below, strings.ReplaceAll(rest, "\r  ", "\r"))
	}
	return below
}

// cutOrigin takes the comment that says which item a bullet came from off the lines below it.
func cutOrigin(below []string) (from *format.Exported, rest []string) {
	if len(below) == 0 {
		return nil, below
	}
	m := originComment().FindStringSubmatch(below[0])
	if m == nil {
		return nil, below
	}
	return &format.Exported{Origin: m[1], Missing: []string{"paused"}}, below[1:]
}

// readFields undoes writeFields.
func readFields(c *item.Content, lines []string) error {
	field, seen := fieldNamed("description"), map[string]bool{}
	for {
		value, rest := cutText(lines)
		if value != "" {
			if err := field.Set(c, format.Paragraphs(field.Get(*c), value)); err != nil {
				return err
			}
		}
		if len(rest) == 0 {
			return nil
		}
		next := labelledFields[labelOf(rest[0])]
		if seen[next.label] {
			return fault.New(fault.Invalid, "The label %s comes twice.", next.label).Then("Keep one of them.")
		}
		seen[next.label] = true
		field, lines = next.Field, rest
		lines[0] = strings.TrimPrefix(lines[0], next.label)
	}
}

// cutText returns the text up to the next label, and the lines from that label on.
func cutText(lines []string) (value string, rest []string) {
	for len(lines) > 0 && strings.TrimSpace(lines[0]) == "" {
		lines = lines[1:]
	}
	fenced := 0 // the index of the closing fence
	if len(lines) > 0 && strings.HasPrefix(lines[0], "```") && strings.TrimLeft(lines[0], "`") == verbatimLanguage {
		fenced = max(slices.Index(lines, strings.TrimSuffix(lines[0], verbatimLanguage)), 0)
	}
	end := fenced
	for end < len(lines) && labelOf(lines[end]) < 0 {
		end++
	}
	if fenced > 0 && strings.TrimSpace(strings.Join(lines[fenced+1:end], "")) == "" {
		return strings.Join(lines[1:fenced], "\n"), lines[end:]
	}
	return strings.TrimSpace(strings.Join(lines[:end], "\n")), lines[end:]
}

// labelOf returns the index of the field whose label opens the line, or -1.
func labelOf(line string) int {
	return slices.IndexFunc(labelledFields, func(f labelledField) bool { return strings.HasPrefix(line, f.label) })
}
