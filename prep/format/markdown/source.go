package markdown

import (
	"strings"

	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/format/htmltext"
)

var (
	edgeTags  = format.Pattern(`(?i)\A(\s*(<br ?/?>|</?b>|</?p>))+|(\s*(<br ?/?>|</?b>|</?p>))+\s*\z`)
	htmlBlock = format.Pattern(`(?i)^<(ul|ol|li|p|div|pre|table)\b`)
)

// saying returns a plain line with other text, at the same indent and in the same quotation.
func (l line) saying(s string) line {
	if s == "" {
		return line{kind: furnitureLine}
	}
	margin := l.raw[:len(l.raw)-len(strings.TrimLeft(l.raw, " \t>"))]
	return line{raw: margin + s, text: s, gap: l.gap}
}

// source returns lines as they were written, less the page's furniture. An answer
// stays Markdown, which reads well and cannot lose anything in translation.
func (d *document) source(lines []line) string {
	isFrame := func(l line) bool { return !l.isContent() || l.kind == ruleLine || l.kind == detailsEnd }
	for len(lines) > 0 && isFrame(lines[0]) {
		lines = lines[1:]
	}
	for len(lines) > 0 && isFrame(lines[len(lines)-1]) {
		lines = lines[:len(lines)-1]
	}
	var out strings.Builder
	quoted, fenced := true, false
	for _, l := range lines {
		if l.kind == furnitureLine && strings.TrimSpace(l.raw) == ">" {
			out.WriteString("\n")
		}
		if l.kind == detailsLine {
			l.raw = l.text
		}
		if l.kind == furnitureLine || l.kind == detailsEnd {
			continue
		}
		if l.gap {
			out.WriteString("\n")
		}
		out.WriteString(l.raw + "\n")
		quoted = quoted && (l.text == "" || strings.HasPrefix(strings.TrimSpace(l.raw), ">"))
		fenced = fenced || l.kind == fenceLine
	}
	s := dedent(out.String())
	if quoted {
		s = dedent(unquote(s))
	}
	s = strings.TrimSpace(s)
	if d.verbatim || !strings.HasPrefix(s, "<") && !strings.HasSuffix(s, ">") {
		return s
	}
	if !fenced && htmlBlock().MatchString(s) {
		s, _ = htmltext.Convert(s)
		return s
	}
	return strings.TrimSpace(edgeTags().ReplaceAllString(s, ""))
}

func unquote(s string) string {
	var out strings.Builder
	for raw := range strings.Lines(s) {
		out.WriteString(strings.TrimPrefix(raw, ">"))
	}
	return out.String()
}

// dedent takes the first line's indent off every line.
func dedent(s string) string {
	var out strings.Builder
	margin := -1
	for raw := range strings.Lines(s) {
		if text := strings.TrimSpace(raw); text != "" {
			if margin < 0 {
				margin = indentOf(raw)
			}
			out.WriteString(strings.Repeat(" ", max(indentOf(raw)-margin, 0)) + text)
		}
		out.WriteByte('\n')
	}
	return out.String()
}
