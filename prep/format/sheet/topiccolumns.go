package sheet

import (
	"cmp"
	"slices"
	"strings"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/text"
)

// everyColumn is the topic column of a sheet whose headings are its topics.
const everyColumn = "all"

// firstWideRow returns the index of the row below any titles.
func (s *sheet) firstWideRow() int {
	return max(0, slices.IndexFunc(s.rows, func(r Row) bool { return r.Filled() > 1 }))
}

// mayHaveTopicColumns reports whether the sheet looks like lists side by side,
// each under a heading that says nothing of a column's part.
func (s *sheet) mayHaveTopicColumns() bool {
	at := s.firstWideRow()
	if at > 4 || len(s.rows) < at+3 || slices.ContainsFunc(s.rows[:at+1], HasNameHeading) || knownHeadings(s.rows[at].Cells) >= 2 {
		return false
	}
	if s.separator == ',' && s.usualWidth() == 1 && strings.HasPrefix(s.rows[at].Cells[len(s.rows[at].Cells)-1], " ") {
		return false // one list, some of whose lines have commas
	}
	body := s.rows[at+1:]
	lists, ragged := 0, false
	for _, c := range tally(s.rows[at].Cells, body) {
		if c.filled == 0 {
			continue
		}
		if !couldBeHeading(c.heading) || !c.wordy() || !c.mostly(c.distinct) {
			return false
		}
		lists++
		ragged = ragged || !slices.ContainsFunc(body[c.filled:], func(r Row) bool { return r.in(c) != "" }) && c.filled < len(body)
	}
	return lists > 2 || lists == 2 && ragged // two full columns are fronts and backs
}

func (s *sheet) errTopicColumns() error {
	top := s.rows[s.firstWideRow()]
	return fault.New(fault.Invalid, "Each column could be a topic with its items below, or each row an item: %s.", labels(tally(top.Cells, nil))).
		Suggest(format.ChooseDirection)
}

// eachByColumn yields every cell as an item of the topic that heads its column.
func (s *sheet) eachByColumn(yield func(format.Entry)) {
	for _, c := range tally(s.header, s.rows) {
		for _, r := range s.rows {
			link := r.Links[c.index]
			if name, address := format.CutURL(cmp.Or(r.in(c), link)); name != "" {
				yield(format.Entry{Topic: c.heading, Item: format.Item{Line: r.Line, Content: item.Content{Name: name, Details: item.Details{URL: text.Optional(cmp.Or(format.AsWebURL(link), address))}}}})
			}
		}
	}
}
