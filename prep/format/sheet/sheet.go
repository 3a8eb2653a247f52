// Package sheet reads tables (CSV, TSV and workbooks) and writes CSV. Start at
// addSheet, which finds the header and then gives each column its part.
package sheet

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/text"
)

// A Row is one line of a sheet.
type Row struct {
	Line  int
	Cells []string
	Links map[int]string // addresses behind the cells' text, by column
}

func (r Row) Cell(i int) string {
	if i >= len(r.Cells) {
		return ""
	}
	return strings.TrimSpace(r.Cells[i])
}

// in returns the cell in a column, which may be nil.
func (r Row) in(c *column) string {
	if c == nil {
		return ""
	}
	return r.Cell(c.index)
}

func (r Row) Filled() int {
	n := 0
	for i := range r.Cells {
		if r.Cell(i) != "" {
			n++
		}
	}
	return n
}

func (r Row) String() string {
	return format.JoinFilled(" ", r.Cells...)
}

// A sheet is a table from any source: CSV, a workbook or a Markdown document.
type sheet struct {
	rows      []Row // none is blank
	header    []string
	separator byte // of the text it was split from, if any

	oneOfMany  bool // the user's column choices may be meant for another sheet
	inDocument bool // no flag could settle this table alone, so the first guess stands
	underTopic bool // a heading already says where its items go

	leftOut []format.Remark
}

// addSheet adds a sheet's items. Those that name no topic go under the given one.
func addSheet(b *format.Builder, s *sheet, topic string) error {
	want := b.Options.Columns
	switch {
	case want == format.Columns{} && s.mayHaveTopicColumns():
		return s.errTopicColumns()
	case want.Topic == everyColumn && s.oneOfMany && !s.mayHaveTopicColumns():
		want.Topic = ""
	case want.Topic == everyColumn && want.Header == "" && len(s.rows) > 0:
		want.Header = strconv.Itoa(s.rows[s.firstWideRow()].Line)
	}
	if err := s.findHeader(want); err != nil {
		return err
	}
	err := s.each(want, func(e format.Entry) {
		e.Topic = cmp.Or(e.Topic, topic)
		b.Add(e)
	})
	b.Omit(s.leftOut)
	return err
}

func (s *sheet) leaveOut(r Row, reason string) {
	s.leftOut = append(s.leftOut, format.NewRemark(r.Line, r.String(), reason))
}

// each yields the entries below the header.
func (s *sheet) each(want format.Columns, yield func(format.Entry)) error {
	switch {
	case s.hasHeader(attemptsHeader), s.hasHeader(interviewsHeader):
		return fault.New(fault.Invalid, "This table of attempts or interviews is for spreadsheets and does not import.").
			Then("To move history, export as JSON and import that.")
	case s.hasHeader(SubtopicsHeader) && s.header[0] != "":
		s.eachExported(yield)
		return nil
	case want.Topic == everyColumn:
		s.eachByColumn(yield)
		return nil
	}
	s.mendCommas()
	l, err := s.chooseLayout(want)
	if l == nil {
		return err
	}
	sections, fillDown := s.hasSections(l), s.namesTopicsOnce(l)
	header := Row{Cells: s.header}.String()
	var study, topic string
	for i, r := range s.rows {
		name := r.in(l.name)
		switch {
		case s.header != nil && strings.EqualFold(name, Row{Cells: s.header}.in(l.name)) && strings.EqualFold(r.String(), header):
			continue
		case i >= len(s.rows)-2 && s.isFooter(r):
			s.leaveOut(r, "a total below the table")
			continue
		case isLone(r) && (sections || name == "" && r.in(l.topic) != ""):
			topic = r.String()
			continue
		case name == "":
			s.leaveOut(r, "has no name")
			continue
		}
		e := l.entry(r)
		if fillDown || sections {
			e.Topic = cmp.Or(e.Topic, topic)
			topic = e.Topic
		}
		e.Study = cmp.Or(e.Study, study)
		study = e.Study
		yield(e)
	}
	return nil
}

// eachExported reads coach's own table, whose other columns are not the user's text.
func (s *sheet) eachExported(yield func(format.Entry)) {
	for _, r := range s.rows {
		yield(format.Entry{Study: r.Cell(1), Topic: r.Cell(2), Item: format.Item{Content: item.Content{Name: r.Cell(3), Details: item.Details{Description: text.Optional(r.Cell(4)), URL: text.Optional(r.Cell(5))}}, Line: r.Line}})
	}
}

// mendCommas rejoins the last cell of typed rows such as
// "What is ACID?,Atomic, consistent, isolated, durable", and lines of a
// one-column list that have commas.
func (s *sheet) mendCommas() {
	width := len(s.header)
	if s.header == nil && s.usualWidth() == 1 {
		width = 1
	}
	if s.separator != ',' || width == 0 {
		return
	}
	for i, r := range s.rows {
		if len(r.Cells) > width && strings.HasPrefix(r.Cells[width], " ") && r.Cell(width) != "" && format.AsWebURL(r.Cell(width))+format.AsWebURL(r.Cell(width-1)) == "" {
			r.Cells[width-1] = strings.Join(r.Cells[width-1:], ",")
			s.rows[i].Cells = r.Cells[:width]
		}
	}
}

// hasSections reports whether one-cell rows head groups of full rows.
func (s *sheet) hasSections(l *layout) bool {
	lone := 0
	for i, r := range s.rows {
		if isLone(r) && !format.IsFigure(r.String()) && i+1 < len(s.rows) && !isLone(s.rows[i+1]) {
			lone++
		}
	}
	if lone == 0 || l.topic != nil || !isLone(s.rows[0]) {
		return false
	}
	// In the names' own column they could be items with nothing filled in.
	linked := l.url != nil || slices.ContainsFunc(s.rows, func(r Row) bool { return len(r.Links) > 0 })
	return s.rows[0].in(l.name) == "" || lone >= 2 && lone*2 < len(s.rows) && (linked || s.usualWidth() >= 3 && lone*3 <= len(s.rows))
}

// namesTopicsOnce reports whether a topic is written only where it starts, as merged cells leave it.
func (s *sheet) namesTopicsOnce(l *layout) bool {
	last := ""
	for _, r := range s.rows {
		topic := r.in(l.topic)
		if topic != "" && topic == last {
			return false
		}
		last = topic
	}
	return true
}

func (s *sheet) isFooter(r Row) bool {
	words := slices.DeleteFunc(slices.Clone(r.Cells), format.IsFigure)
	return len(words) == 1 && len(s.rows) > 2 && s.usualWidth() > 1 &&
		slices.Contains([]string{"total", "totals", "grand total"}, strings.ToLower(strings.Trim(words[0], " :")))
}

// entry makes an item of a row. Columns with no part are kept in the description.
func (l *layout) entry(r Row) format.Entry {
	e := format.Entry{Study: r.in(l.study), Topic: r.in(l.topic), Item: format.Item{Line: r.Line, Content: item.Content{Name: r.in(l.name)}}}
	if l.url != nil {
		e.URL = text.Optional(format.AsWebURL(cmp.Or(r.Links[l.url.index], r.in(l.url))))
	}
	if own := format.AsWebURL(r.Links[l.name.index]); own != "" && (e.URL == "" || l.url.role != roleURL) {
		e.URL = text.Optional(own)
	}
	for i := 0; e.URL == "" && i < len(r.Cells); i++ {
		if format.IsWebURL(r.Links[i]) && format.FillerLink().MatchString(beforeAside(r.Cell(i))) {
			e.URL = text.Optional(r.Links[i])
		}
	}
	if e.URL == "" {
		name, address := format.CutURL(e.Name)
		e.Name, e.URL = name, text.Optional(address)
	}
	// A "Topics" column lists several; the first is the item's home.
	listed := false
	if l.topic != nil && strings.HasSuffix(strings.ToLower(l.topic.heading), "s") {
		e.Topic, _, listed = strings.Cut(e.Topic, ",")
	}

	var extras []string
	for i := range r.Cells {
		c, value, link := l.all[i], r.Cell(i), r.Links[i]
		switch {
		case c == l.description:
			e.Description = text.Optional(format.WithLink(value, link, ""))
			continue
		case c == l.name, c == l.study, c == l.topic && !listed:
			value = format.WithLink("", link, string(e.URL))
		case e.URL != "" && (format.AsWebURL(value) == string(e.URL) || link == string(e.URL) && format.FillerLink().MatchString(value)):
			continue
		case c.serial && (c.role == roleCounter || c.heading == "" && c.filled > 1):
			continue
		default:
			value = format.WithLink(value, link, string(e.URL))
		}
		if value != "" {
			extras = append(extras, format.JoinFilled(": ", c.heading, value))
		}
	}
	e.Description = text.Optional(format.Paragraphs(string(e.Description), strings.Join(extras, "\n")))
	return e
}
