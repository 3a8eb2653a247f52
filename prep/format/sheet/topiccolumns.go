package sheet

import (
	"cmp"
	"slices"
	"strings"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/format"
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
	if at > 4 || len(s.rows) < at+3 || slices.ContainsFunc(s.rows[:at], HasNameHeading) {
		return false
	}
	top := s.rows[at].Cells
	if s.separator == ',' && s.usualWidth() == 1 && strings.HasPrefix(top[len(top)-1], " ") {
		return false // one list, some of whose lines have commas
	}
	lists := listsUnder(top, s.rows[at+1:])
	// Two full columns are fronts and backs, unless their headings name subjects.
	return len(lists) > 2 || len(lists) == 2 && (isRagged(lists) || areSubjects(lists))
}

// listsUnder returns the columns if each could be a topic's list, and else nil.
func listsUnder(header []string, rows []Row) []*column {
	if HasNameHeading(Row{Cells: header}) || knownHeadings(header) >= 2 {
		return nil
	}
	lists := slices.DeleteFunc(tally(header, rows), func(c *column) bool { return c.filled == 0 })
	if slices.ContainsFunc(lists, func(c *column) bool { return !couldBeHeading(c.heading) || !c.wordy() || !c.mostly(c.distinct) }) {
		return nil
	}
	return lists
}

// isRagged reports whether a list with no gaps ends before another does.
func isRagged(lists []*column) bool {
	longest := slices.MaxFunc(lists, func(a, b *column) int { return a.reach - b.reach })
	return slices.ContainsFunc(lists, func(c *column) bool { return c.filled == c.reach && c.reach < longest.reach })
}

// subject matches the usual names of a topic.
var subject = format.Pattern(`(?i)^((week|day|round|part|unit|chapter) ?\d+|(array|string|graph|tree|trie|heap|stack|queue|interval|database|network|algorithm|(linked )?list|` +
	`data structure|operating system|hash ?(map|table)|two pointer|bit)s?|dp|dynamic programming|hashing|sorting|searching|recursion|backtracking|greedy|math|matrix|` +
	`binary search|sliding window|sql|os|dbms|oop|dsa|networking|concurrency|security|coding|(system )?design|behaviou?ral|(front|back)[ -]?end|` +
	`go|java|python|javascript|typescript|react|css|html|rust|c\+\+|easy|medium|hard)$`)

// areSubjects reports whether the columns are lists of short names under headings that are no part of them:
// known subjects, or single words over phrases. On a card the back is longer than the front.
func areSubjects(lists []*column) bool {
	known, phrases := 0, 0
	for _, c := range lists {
		if c.words > 7*c.filled || c.size*lists[0].filled > 3*lists[0].size*c.filled {
			return false
		}
		if subject().MatchString(c.heading) {
			known++
		}
		if !strings.Contains(c.heading, " ") && c.words >= 2*c.filled {
			phrases++
		}
	}
	return known == len(lists) || known > 0 && phrases == len(lists)
}

func (s *sheet) errTopicColumns() error {
	top := s.rows[s.firstWideRow()]
	return fault.New(fault.Invalid, "Each column could be a topic with its items below, or each row an item: %s.", labels(tally(top.Cells, nil))).
		Suggest(format.ChooseDirection)
}

// eachByColumn yields every cell as an item of the topic that heads its column.
func (s *sheet) eachByColumn(yield func(format.Entry) bool) {
	s.choice = "each column as a topic and each cell as an item"
	columns := tally(s.header, s.rows)
	below := make([][]int, len(columns)) // the rows that have a cell there
	for at, r := range s.rows {
		for i := range r.Cells {
			if r.Cell(i) != "" || r.Links[i] != "" {
				below[i] = append(below[i], at)
			}
		}
	}
	for i, c := range columns {
		for _, at := range below[i] {
			r := s.rows[at]
			name, address := format.CutURL(cmp.Or(r.Cell(i), r.Links[i]))
			e := format.Entry{Topic: c.heading}
			e.Line, e.Name, e.Hints.Difficulty = r.Line, name, c.heading
			e.URL = text.Optional(cmp.Or(format.AsWebURL(r.Links[i]), address))
			if !yield(e) {
				return
			}
		}
	}
}
