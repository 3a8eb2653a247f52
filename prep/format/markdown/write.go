package markdown

import (
	"bytes"
	"io"
	"iter"
	"strings"

	"github.com/coach/coach/prep/format"
)

const (
	// exportMark opens a document in which # is a study, ## a topic and a bullet
	// an item, whatever they are called.
	exportMark = "<!-- coach outline -->"

	// A description in a fence of this language is the fence's content.
	verbatimLanguage = "text"
)

func IsExported(src string) bool { return strings.HasPrefix(strings.TrimSpace(src), exportMark) }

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
			out.WriteString("\n## " + escapeMarkdown(r.Topic) + "\n\n")
		} else if last.Description != "" {
			out.WriteString("\n")
		}
		last = r

		name := escapeMarkdown(r.Name)
		if r.URL != "" {
			name = "[" + name + "](<" + lineEnds.Replace(escapeAny(string(r.URL), `\<>`)) + ">)"
		}
		out.WriteString("- " + name + "\n")
		if r.Description == "" {
			return
		}
		out.WriteString("\n")
		for line := range strings.SplitSeq(fenceIfUnsafe(string(r.Description)), "\n") {
			if line != "" {
				// To a viewer, a carriage return starts a line too.
				out.WriteString("  " + strings.ReplaceAll(line, "\r", "\r  "))
			}
			out.WriteString("\n")
		}
	})
}

// fenceIfUnsafe leaves a description as Markdown unless a viewer would run or
// fetch something from it, or reading it back would change it.
func fenceIfUnsafe(s string) string {
	if !strings.ContainsAny(s, "<\r") && !strings.Contains(s, "![") && !strings.Contains(s, "](") && !strings.Contains(s, "]:") &&
		!strings.HasPrefix(s, "```") {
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
