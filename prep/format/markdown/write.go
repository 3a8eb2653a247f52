package markdown

import (
	"bytes"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/item"
)

// Write writes a heading for each study and topic, and a bullet for
// each subtopic. Read takes it back unchanged.
func Write(w io.Writer, rows iter.Seq2[format.SubtopicRow, error]) error {
	lineEnds := strings.NewReplacer("\n", "&#10;", "\r", "&#13;")
	var last format.SubtopicRow
	return format.WriteRows(w, exportMark+"\n", "", rows, func(out *bytes.Buffer, r format.SubtopicRow) {
		if r.Study != last.Study {
			out.WriteString("\n# " + escapeMarkdown(r.Study) + "\n")
		}
		if r.Study != last.Study || r.Topic != last.Topic {
			out.WriteString("\n## " + escapeMarkdown(r.Topic) + "\n")
		}
		last = r

		name := escapeMarkdown(r.Name)
		if r.URL != "" {
			name = "[" + name + "](<" + lineEnds.Replace(escapeAny(string(r.URL), "\\<>*_`[")) + ">)"
		}
		out.WriteString("\n- " + name + "\n")
		if r.Origin != "" {
			out.WriteString("  <!-- " + r.Origin + " -->\n")
		}
		writeFields(out, r.Content)
	})
}

// writeFields writes what an item has beside its name and link. A description alone needs no label.
func writeFields(out *bytes.Buffer, c item.Content) {
	untyped := c
	untyped.Type = ""
	if c.Type == item.Concept && item.Classify(untyped, item.Hints{}).Type == item.Concept {
		c = untyped // it goes without saying
	}
	var filled []labelledField
	for _, field := range labelledFields {
		if field.Get(c) != "" {
			filled = append(filled, field)
		}
	}
	for i, field := range filled {
		value := fenceIfUnsafe(field.Get(c), i == len(filled)-1)
		switch {
		case len(filled) == 1 && field.Name == "description":
		case strings.Contains(value, "\n"):
			value = field.label + "\n\n" + value
		default:
			value = field.label + " " + value
		}
		out.WriteString("\n")
		for line := range strings.SplitSeq(value, "\n") {
			if line != "" {
				// To a viewer, a carriage return starts a line too.
				out.WriteString("  " + strings.ReplaceAll(line, "\r", "\r  "))
			}
			out.WriteString("\n")
		}
	}
}

// fenceIfUnsafe leaves a text as Markdown unless a viewer would run or fetch
// something from it, or reading it back would change it. Only an item's last
// text may have fences of its own, since an open one would turn the next inside out.
func fenceIfUnsafe(s string, last bool) string {
	unsafe := []string{"<", "\r", "![", "](", "]:"}
	if !last {
		unsafe = append(unsafe, "```", "~~~")
	}
	if !strings.HasPrefix(s, "```") && !slices.ContainsFunc(unsafe, func(mark string) bool { return strings.Contains(s, mark) }) {
		return s
	}
	fence := "```"
	for strings.Contains(s, fence) {
		fence += fence
	}
	return fence + verbatimLanguage + "\n" + s + "\n" + fence
}

// escapeMarkdown makes one line of text mean nothing but itself.
func escapeMarkdown(s string) string {
	s = escapeAny(s, "\\`*_[]<#~|")
	// What would open a list, a quotation or a rule at the start of a line.
	digits := len(s) - len(strings.TrimLeft(s, "0123456789"))
	if digits < len(s) && (digits == 0 && strings.IndexByte("-+>=", s[0]) >= 0 || digits > 0 && strings.IndexByte(".)", s[digits]) >= 0) {
		return s[:digits] + `\` + s[digits:]
	}
	return s
}

// escapeAny puts a backslash before the given characters, and before an & that could open an entity.
func escapeAny(s, special string) string {
	var out strings.Builder
	for i := range len(s) {
		if strings.IndexByte(special, s[i]) >= 0 || s[i] == '&' && strings.Contains(s[i:], ";") {
			out.WriteByte('\\')
		}
		out.WriteByte(s[i])
	}
	return out.String()
}
