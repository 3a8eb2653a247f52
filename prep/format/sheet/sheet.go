// Package sheet reads tables (CSV, TSV, workbooks, JSON lists and the tables of a
// document) by one set of rules, and writes CSV.
//
// Each reader makes rows and calls addSheet: start there. That finds the header
// (header.go), gives each column its part (layout.go), and makes an item of each row (entry.go).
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

// A sheet is a table from any source.
type sheet struct {
	rows      []Row // none is blank
	header    []string
	separator byte // of the text it was split from, if any

	oneOfMany  bool // the person's column choices may be meant for another sheet
	inDocument bool // no choice could settle this table alone, so the first guess stands
	underTopic bool // something else already says where its items go
	records    bool // it is a JSON list, which has no titles, sections or totals
	leetCode   bool // the file's name or keys say that its problems are LeetCode's

	lists map[int]bool // the columns whose cells were lists in JSON

	choice           string // what was taken for an item, for [format.Builder.Chose]
	leftOut, changed []format.Remark
}

// addSheet adds a sheet's items. Those that name no topic go under the given one.
func addSheet(b *format.Builder, s *sheet, topic string) error {
	want := b.Options.Columns
	if b.Options.InFolder {
		s.oneOfMany = true
	}
	if !s.records {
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
	}
	if b.Options.InFolder && want == (format.Columns{}) && !s.listsStudyMaterial() {
		return nil
	}
	s.leetCode = s.leetCode || leetCodeName().MatchString(b.Options.FallbackStudy)
	err := s.each(want, func(e format.Entry) bool {
		e.Topic = cmp.Or(e.Topic, topic)
		b.Add(e)
		return b.Err() == nil
	})
	b.Omit(s.leftOut)
	b.Note(s.changed)
	if s.choice != "" {
		b.Chose(s.choice)
	}
	return cmp.Or(err, b.Err())
}

// studyHeading matches the headings that no ordinary table of data has.
var studyHeading = format.Pattern(`(?i)question|problem|front|term|subtopic|prompt|frage|pregunta|pergunta|вопрос|задача|问题|题目|問題|質問`)

// listsStudyMaterial tells a sheet of questions from the data that a folder may also hold.
func (s *sheet) listsStudyMaterial() bool {
	roles := map[Role]bool{}
	for _, heading := range s.header {
		if RoleOf(heading) == RoleName && studyHeading().MatchString(heading) {
			return true
		}
		roles[RoleOf(heading)] = true
	}
	if roles[RoleName] && (roles[roleDifficulty] || !s.records && (roles[roleTopic] || roles[RoleDescription] || roles[roleURL])) {
		return true
	}
	return len(s.rows) > 0 && slices.ContainsFunc(s.rows[0].Cells, isProblemLink)
}

func isProblemLink(cell string) bool {
	return item.Classify(item.Content{URL: text.Optional(cell)}, item.Hints{}).Type == item.Problem
}

func (s *sheet) leaveOut(r Row, reason string) {
	s.leftOut = append(s.leftOut, format.NewRemark(r.Line, r.String(), reason))
}

// each yields the entries below the header, for as long as yield returns true.
func (s *sheet) each(want format.Columns, yield func(format.Entry) bool) error {
	switch {
	case s.startsWith(attemptsHeader), s.startsWith(interviewsHeader):
		return fault.New(fault.Invalid, "This table of attempts or interviews is for spreadsheets and does not import.").
			Then("To move history, export as JSON and import that.")
	case s.isOurs():
		return s.eachExported(yield)
	case want.Topic == everyColumn:
		s.eachByColumn(yield)
		return nil
	}
	s.mendCommas()
	l, err := s.chooseLayout(want)
	if l == nil {
		return err
	}
	s.describe(l)
	s.eachRow(l, yield)
	return nil
}

func (s *sheet) eachRow(l *layout, yield func(format.Entry) bool) {
	sections := s.hasSections(l)
	fillDown := sections || !s.records && s.namesTopicsOnce(l)
	header, nameHeading := Row{Cells: s.header}.String(), Row{Cells: s.header}.in(l.name)
	var study, topic string
	for i, r := range s.rows {
		name := r.in(l.name)
		switch {
		case s.header != nil && strings.EqualFold(name, nameHeading) && strings.EqualFold(r.String(), header):
			continue
		case i >= len(s.rows)-2 && !s.records && s.isFooter(r):
			s.leaveOut(r, "a total below the table")
			continue
		case isLone(r) && !s.records && (sections && l.headsSection(r) || name == "" && r.in(l.topic) != ""):
			topic = r.String()
			continue
		case name == "":
			s.leaveOut(r, "has no name")
			continue
		}
		e := l.entry(r)
		e.Topic = cmp.Or(e.Topic, r.group)
		if fillDown {
			topic = cmp.Or(e.Topic, topic)
			e.Topic = topic
		}
		study = cmp.Or(e.Study, study)
		e.Study = study
		if !yield(e) {
			return
		}
	}
}

// hasSections reports whether one-cell rows head groups of full rows.
func (s *sheet) hasSections(l *layout) bool {
	if l.topic != nil || s.records {
		return false
	}
	lone := 0
	for i, r := range s.rows {
		if !isLone(r) || format.IsFigure(r.String()) || i+1 == len(s.rows) || isLone(s.rows[i+1]) {
			continue
		}
		lone++
		if r.in(l.name) == "" && (i == 0 || l.interrupts(r)) {
			return true
		}
	}
	// In the names' own column they could be items with nothing filled in.
	linked := l.url != nil || slices.ContainsFunc(s.rows, func(r Row) bool { return len(r.Links) > 0 })
	l.sectionsInNames = lone >= 2 && isLone(s.rows[0]) && lone*2 < len(s.rows) && (linked || s.usualWidth() >= 3 && lone*3 <= len(s.rows))
	return l.sectionsInNames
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
