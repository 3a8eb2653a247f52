package sheet

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/width"

	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/format/htmltext"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/text"
)

const leetCodeProblems = "https://leetcode.com/problems/"

// entry makes an item of a row. Columns with no part are kept in the description.
func (l *layout) entry(r Row) format.Entry {
	e := format.Entry{Study: r.in(l.study), Topic: r.in(l.topic),
		Line:  r.Line,
		Type:  typeIn(r.in(l.itemType)),
		Hints: item.Hints{Difficulty: r.in(l.difficulty), Flashcard: l.flashcards}}
	if l.minutes != nil {
		e.Hints.Minutes = minutesIn(r.in(l.minutes), l.minutes.heading)
	}
	name, link := l.readable(r.in(l.name)), l.link(r)
	if link == "" || format.IsWebURL(name) {
		var inName string
		name, inName = format.CutURL(name)
		link = cmp.Or(inName, link)
	}
	e.Name, e.Question = format.SplitFront(name)
	e.URL = text.Optional(link)

	// A "Topics" column lists several; the first is the item's home.
	listed := false
	if l.topic != nil && l.topicsListed {
		e.Topic, _, listed = strings.Cut(e.Topic, ",")
	}
	var others []string
	for i := range r.Cells {
		c, value, behind := l.all[i], r.Cell(i), r.Links[i]
		field, isField := l.fields[c]
		switch {
		case value == "" && behind == "":
			continue
		case isField:
			_ = field.Set(&e.Content, format.Paragraphs(field.Get(e.Content), format.WithLink(l.readable(value), behind, ""))) // only a number can be refused
			continue
		case c == l.description:
			e.Describe(format.WithLink(l.readable(value), behind, ""))
			continue
		case slices.Contains(l.question, c):
			e.Question = format.Paragraphs(e.Question, c.asOption(l.readable(value)))
			continue
		case c == l.name, c == l.study, c == l.itemType && e.Type != "", c == l.topic && !listed:
			value = format.WithLink("", behind, link)
		case c == l.url && l.slugs && link != "", c.isCounter():
			continue
		case link != "" && (format.AsWebURL(value) == link || behind == link && format.FillerLink().MatchString(value)):
			continue
		default:
			value = format.WithLink(value, behind, link)
		}
		if value != "" {
			others = append(others, format.JoinFilled(": ", c.heading, value))
		}
	}
	e.Describe(strings.Join(others, "\n"))
	return e
}

// link returns the item's own address, or "".
func (l *layout) link(r Row) string {
	var link string
	if l.url != nil {
		link = format.AsWebURL(cmp.Or(r.Links[l.url.index], r.in(l.url)))
	}
	if link == "" && l.slugs && slug().MatchString(r.in(l.url)) {
		return leetCodeProblems + strings.TrimPrefix(strings.Trim(r.in(l.url), "/"), "problems/") + "/"
	}
	if own := format.AsWebURL(r.Links[l.name.index]); own != "" && (link == "" || l.url.role != roleURL) {
		return own
	}
	for i := 0; link == "" && i < len(r.Cells); i++ {
		if format.IsWebURL(r.Links[i]) && format.FillerLink().MatchString(beforeAside(r.Cell(i))) {
			link = r.Links[i]
		}
	}
	return link
}

// isCounter reports whether the column only numbers the rows.
func (c *column) isCounter() bool {
	return c.serial && (c.role == roleCounter || c.heading == "id" && c.filled > 1 && len(c.example) == 1 || c.heading == "" && c.filled > 1)
}

// asOption puts a column's heading before its cell, where each option has a column.
func (c *column) asOption(cell string) string {
	if len(c.heading) > 1 && !oneOption().MatchString(c.heading) {
		return cell
	}
	return c.heading + ": " + cell
}

// markup matches HTML that formats a text, and not a tag that a question is about, as in "What does <br> do?".
var markup = format.Pattern(`(?i)<(a|b|i|u|em|strong|span|font|div|p|code|pre|sub|sup|li)( [^<>]*)?>[^<>]+</(a|b|i|u|em|strong|span|font|div|p|code|pre|sub|sup|li)>|\w&nbsp;|&nbsp;\w|[\pL\pN.?:]<br ?/?>`)

func hasMarkup(cell string) bool {
	return strings.ContainsAny(cell, "<&") && markup().MatchString(cell)
}

// isMostlyHTML reports whether a third of the rows have markup, as cards from another program do.
func (s *sheet) isMostlyHTML(l *layout) bool {
	sample, marked := s.rows[:min(len(s.rows), 200)], 0
	for _, r := range sample {
		if hasMarkup(r.in(l.name)) || hasMarkup(r.in(l.description)) {
			marked++
		}
	}
	return !s.inDocument && marked*3 >= len(sample)
}

// readable turns a cell that is written in HTML into text. Code between backticks stays as it is.
func (l *layout) readable(cell string) string {
	if !l.html || strings.Contains(cell, "`") || !hasMarkup(cell) {
		return cell
	}
	shown, media := htmltext.Convert(cell)
	return format.JoinFilled("\n", append([]string{shown}, media...)...)
}

// vagueType matches the cells of a type column that leave the type open.
var vagueType = format.Pattern(`(?i)^(|technical|general|hr|situational|other)$`)

// typeIn reads a cell of a type column. It returns "" for any other word.
func typeIn(cell string) item.Type {
	switch strings.ToLower(cell) {
	case "":
		return ""
	case "coding", "algorithm", "algorithms", "dsa":
		return item.Problem
	case "theory", "theoretical", "conceptual":
		return item.Concept
	case "behavioral", "behavioural":
		return item.Story
	case "system design", "system-design", "system_design":
		return item.Design
	}
	known, err := item.ParseType(cell)
	if err != nil {
		return ""
	}
	return known
}

var (
	headingUnit = format.Pattern(`(?i)\b(hour|hr|second|sec|minute|min)s?\b`)
	stopwatch   = format.Pattern(`^(\d+):(\d\d)(?::(\d\d))?$`)
)

// minutesIn reads a length of time. It returns 0 for anything else, and for a bare
// number under a heading such as "Time", which could be in any unit.
func minutesIn(cell, heading string) float64 {
	cell = width.Narrow.String(cell)
	unit := headingUnit().FindString(heading)
	measured := unit != "" || strings.Contains(strings.ToLower(heading), "duration")
	if m := stopwatch().FindStringSubmatch(cell); m != nil && measured {
		cell = m[1] + "h" + m[2] + "m" + cmp.Or(m[3], "0") + "s"
		if hours, _ := strconv.Atoi(m[1]); m[3] == "" && (hours > 3 || strings.HasPrefix(strings.ToLower(unit), "min")) {
			cell = m[1] + "m" + m[2] + "s" // 45:00 is not 45 hours
		}
	}
	if d, err := time.ParseDuration(strings.ReplaceAll(cell, " ", "")); err == nil {
		return d.Minutes()
	}
	switch {
	case !format.IsFigure(cell):
		return item.ParseMinutes(cell)
	case measured:
		return item.ParseMinutes(cell + " " + unit)
	}
	return 0
}
