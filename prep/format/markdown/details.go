package markdown

import (
	"regexp"
	"strings"

	"github.com/coach/coach/prep/format"
)

// maxTags bounds the tags of <details> blocks, which the limit on lines does not.
const maxTags = 200_000

var (
	detailsTag   = format.Pattern("`[^`]*`|" + `</?details\b[^>]*>`) // or code, in which a tag is text
	summaryEnd   = format.Pattern("`[^`]*`|</summary>|</?details\\b|<summary\\b")
	summaryStart = format.Pattern(`^\s*(<\w{1,6}>\s*)?<summary\b[^>]*>`)
	summaryFrame = format.Pattern(`(?i)^(\s*(<(b|strong|p|h\d|br)\b[^>]*>|#+ ))+|(\s*</?(b|strong|p|h\d|br) ?/?>)+\s*$`)
)

// details adds a line in pieces, so that each tag of a <details> block stands alone.
func (s *scanner) details(raw string) {
	for s.tags <= maxTags {
		from, to := findTag(raw, detailsTag)
		if to == 0 {
			break
		}
		tag := line{kind: detailsEnd, number: s.number, indent: indentOf(raw)}
		opens := raw[from+1] != '/'
		s.text(raw[:from])
		raw = raw[to:]
		if opens {
			tag.kind = detailsLine
			tag.text, raw = s.summary(raw)
		}
		s.add(tag)
		s.tags++
	}
	s.text(raw)
}

// findTag returns where the first tag outside code is, or zeros.
func findTag(raw string, tags func() *regexp.Regexp) (from, to int) {
	if !strings.Contains(raw, "<") {
		return 0, 0
	}
	for {
		at := tags().FindStringIndex(raw[to:])
		if at == nil {
			return 0, 0
		}
		from, to = to+at[0], to+at[1]
		if raw[from] == '<' {
			return from, to
		}
	}
}

// summary reads the summary that follows a <details>, given the rest of that
// tag's line. It returns what is left of the line on which the summary ends.
func (s *scanner) summary(raw string) (summary, left string) {
	ahead, next := *s, raw
	for strings.TrimSpace(next) == "" && ahead.rest != "" {
		next = ahead.next()
	}
	start := summaryStart().FindString(next)
	if start == "" {
		return "", raw
	}
	*s = ahead
	return s.restOfSummary(next[len(start):])
}

// restOfSummary reads up to </summary>. Where that is missing, the summary ends at the next tag or with its line.
func (s *scanner) restOfSummary(opening string) (summary, left string) {
	ahead, raw := *s, opening
	var written strings.Builder
	for {
		inside := raw
		from, to := findTag(raw, summaryEnd)
		if to > 0 {
			inside = raw[:from]
		}
		written.WriteString(inside + "\n")
		if raw[from:to] == "</summary>" {
			*s = ahead
			return unframe(written.String()), raw[to:]
		}
		if to > 0 || ahead.rest == "" {
			first, _, _ := strings.Cut(written.String(), "\n")
			return unframe(first), opening[len(first):]
		}
		raw = ahead.next()
	}
}

// unframe takes the tags and hashes that style a whole summary off it.
func unframe(summary string) string {
	return strings.TrimSpace(summaryFrame().ReplaceAllString(summary, ""))
}

// pairDetails tells each <details> where it ends. Questions do not hold
// questions, so one that meets another has lost its closing tag.
func pairDetails(lines []line) {
	var open []*line
	for i := range lines {
		l := &lines[i]
		switch {
		case l.kind == detailsLine:
			if len(open) > 0 && asks(l.text) && asks(open[len(open)-1].text) {
				open = open[:len(open)-1]
			}
			open = append(open, l)
		case l.kind == detailsEnd && len(open) > 0:
			open[len(open)-1].closer = i
			open = open[:len(open)-1]
		}
	}
}
