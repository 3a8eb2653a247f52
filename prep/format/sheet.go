package format

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/coach/coach/prep/fault"
)

// A row is one line of a sheet.
type row struct {
	line  int
	cells []string
	links map[int]string // addresses behind the cells' text, by column
}

func (r row) cell(i int) string {
	if i >= len(r.cells) {
		return ""
	}
	return strings.TrimSpace(r.cells[i])
}

// in returns the cell in a column, which may be nil.
func (r row) in(c *column) string {
	if c == nil {
		return ""
	}
	return r.cell(c.index)
}

func (r row) filled() int {
	n := 0
	for i := range r.cells {
		if r.cell(i) != "" {
			n++
		}
	}
	return n
}

func (r row) String() string {
	return joinFilled(" ", r.cells...)
}

// A sheet is a table from any source: CSV, a workbook or a Markdown document.
type sheet struct {
	rows      []row // none is blank
	header    []string
	separator byte // of the text it was split from, if any

	oneOfMany  bool // the user's column choices may be meant for another sheet
	inDocument bool // no flag could settle this table alone, so the first guess stands
	underTopic bool // a heading already says where its items go

	leftOut []Remark
}

// addSheet adds a sheet's items. Those that name no topic go under the given one.
func (b *builder) addSheet(s *sheet, topic string) error {
	want := b.opt.Columns
	switch {
	case want == Columns{} && s.mayHaveTopicColumns():
		return s.errTopicColumns()
	case want.Topic == everyColumn && s.oneOfMany && !s.mayHaveTopicColumns():
		want.Topic = ""
	case want.Topic == everyColumn && want.Header == "" && len(s.rows) > 0:
		want.Header = strconv.Itoa(s.rows[s.firstWideRow()].line)
	}
	if err := s.findHeader(want); err != nil {
		return err
	}
	err := s.each(want, func(e entry) {
		e.topic = cmp.Or(e.topic, topic)
		b.add(e)
	})
	b.out.LeftOut = append(b.out.LeftOut, s.leftOut...)
	return err
}

func (s *sheet) leaveOut(r row, reason string) {
	s.leftOut = append(s.leftOut, remark(r.line, r.String(), reason))
}

// each yields the entries below the header.
func (s *sheet) each(want Columns, yield func(entry)) error {
	switch {
	case s.hasHeader(attemptsHeader), s.hasHeader(interviewsHeader):
		return fault.New(fault.Invalid, "This table of attempts or interviews is for spreadsheets and does not import.").
			Then("To move history, export as JSON and import that.")
	case s.hasHeader(subtopicsHeader) && s.header[0] != "":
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
	header := row{cells: s.header}.String()
	var study, topic string
	for i, r := range s.rows {
		name := r.in(l.name)
		switch {
		case s.header != nil && strings.EqualFold(name, row{cells: s.header}.in(l.name)) && strings.EqualFold(r.String(), header):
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
			e.topic = cmp.Or(e.topic, topic)
			topic = e.topic
		}
		e.study = cmp.Or(e.study, study)
		study = e.study
		yield(e)
	}
	return nil
}

// eachExported reads coach's own table, whose other columns are not the user's text.
func (s *sheet) eachExported(yield func(entry)) {
	for _, r := range s.rows {
		yield(entry{r.cell(1), r.cell(2), Item{Name: r.cell(3), Description: r.cell(4), URL: r.cell(5), Line: r.line}})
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
		if len(r.cells) > width && strings.HasPrefix(r.cells[width], " ") && r.cell(width) != "" && asWebURL(r.cell(width))+asWebURL(r.cell(width-1)) == "" {
			r.cells[width-1] = strings.Join(r.cells[width-1:], ",")
			s.rows[i].cells = r.cells[:width]
		}
	}
}

// hasSections reports whether one-cell rows head groups of full rows.
func (s *sheet) hasSections(l *layout) bool {
	lone := 0
	for i, r := range s.rows {
		if isLone(r) && !isFigure(r.String()) && i+1 < len(s.rows) && !isLone(s.rows[i+1]) {
			lone++
		}
	}
	if lone == 0 || l.topic != nil || !isLone(s.rows[0]) {
		return false
	}
	// In the names' own column they could be items with nothing filled in.
	linked := l.url != nil || slices.ContainsFunc(s.rows, func(r row) bool { return len(r.links) > 0 })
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

func (s *sheet) isFooter(r row) bool {
	words := slices.DeleteFunc(slices.Clone(r.cells), isFigure)
	return len(words) == 1 && len(s.rows) > 2 && s.usualWidth() > 1 &&
		slices.Contains([]string{"total", "totals", "grand total"}, strings.ToLower(strings.Trim(words[0], " :")))
}

// entry makes an item of a row. Columns with no part are kept in the description.
func (l *layout) entry(r row) entry {
	e := entry{study: r.in(l.study), topic: r.in(l.topic), Item: Item{Line: r.line, Name: r.in(l.name)}}
	if l.url != nil {
		e.URL = asWebURL(cmp.Or(r.links[l.url.index], r.in(l.url)))
	}
	if own := asWebURL(r.links[l.name.index]); own != "" && (e.URL == "" || l.url.role != roleURL) {
		e.URL = own
	}
	for i := 0; e.URL == "" && i < len(r.cells); i++ {
		if isWebURL(r.links[i]) && fillerLink().MatchString(beforeAside(r.cell(i))) {
			e.URL = r.links[i]
		}
	}
	if e.URL == "" {
		e.Name, e.URL = cutURL(e.Name)
	}
	// A "Topics" column lists several; the first is the item's home.
	listed := false
	if l.topic != nil && strings.HasSuffix(strings.ToLower(l.topic.heading), "s") {
		e.topic, _, listed = strings.Cut(e.topic, ",")
	}

	var extras []string
	for i := range r.cells {
		c, value, link := l.all[i], r.cell(i), r.links[i]
		switch {
		case c == l.description:
			e.Description = withLink(value, link, "")
			continue
		case c == l.name, c == l.study, c == l.topic && !listed:
			value = withLink("", link, e.URL)
		case e.URL != "" && (asWebURL(value) == e.URL || link == e.URL && fillerLink().MatchString(value)):
			continue
		case c.serial && (c.role == roleCounter || c.heading == "" && c.filled > 1):
			continue
		default:
			value = withLink(value, link, e.URL)
		}
		if value != "" {
			extras = append(extras, joinFilled(": ", c.heading, value))
		}
	}
	e.Description = paragraphs(e.Description, strings.Join(extras, "\n"))
	return e
}

// withLink spells out the address behind a cell's text, unless it is the item's own.
func withLink(value, link, own string) string {
	switch {
	case link == "" || link == own || link == value:
		return value
	case value == "":
		return link
	}
	return value + " (" + link + ")"
}
