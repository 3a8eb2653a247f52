package sheet

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/text"
)

// maxHeading bounds a heading, which every description below it may repeat.
const maxHeading = 100

// looseName matches the headings that name items only where no other does.
var looseName = format.Pattern(`(?i)^(task|skill|concept|challenge)s?$`)

// A column is a heading and a tally of the cells below it.
type column struct {
	index   int
	heading string
	role    role
	example string

	filled, distinct, size int
	numbers, links, marks  int  // marks are values such as Easy or Done
	serial                 bool // counts 1, 2, 3
	runs                   int  // stretches of one value
	last                   string
}

func (c *column) mostly(n int) bool { return c.filled > 0 && n*5 >= c.filled*4 }

// wordy reports whether the cells could be names.
func (c *column) wordy() bool { return c.filled > 0 && !c.mostly(c.numbers+c.links+c.marks) }

// groupsRows reports whether the rows are sorted into a few groups by this column.
func (c *column) groupsRows() bool {
	return c.wordy() && c.size < 40*c.filled && c.distinct > 2 && c.runs*2 <= c.distinct*3 && c.runs*3 <= c.filled
}

func (c *column) label() string {
	if c.heading != "" {
		return fmt.Sprintf("%d %q", c.index+1, text.Cut(c.heading, 40))
	}
	return fmt.Sprintf("%d (%q, …)", c.index+1, text.Cut(c.example, 30))
}

func isMark(s string) bool {
	return len(s) < 12 && slices.Contains([]string{
		"easy", "medium", "med", "hard", "yes", "no", "y", "n", "x", "true", "false", "done", "todo", "solved", "n/a",
	}, strings.ToLower(s))
}

// tally describes each column from a sample of the rows.
func tally(header []string, rows []Row) []*column {
	width := len(header)
	for _, r := range rows {
		width = max(width, len(r.Cells))
	}
	cols := make([]*column, width)
	for i := range cols {
		cols[i] = &column{index: i, serial: true}
		if i < len(header) {
			cols[i].heading = strings.TrimRight(text.Tidy(text.Cut(header[i], maxHeading)), ": ")
			cols[i].role = RoleOf(header[i])
		}
	}
	type value struct {
		column int
		text   string
	}
	seen := map[value]bool{}
	for _, r := range rows[:min(len(rows), 2000)] {
		for i := range r.Cells {
			c, s := cols[i], r.Cell(i)
			if s == "" && r.Links[i] == "" {
				continue
			}
			if c.filled++; c.filled == 1 {
				c.example = s
			}
			if c.size += len(s); s != c.last {
				c.runs, c.last = c.runs+1, s
			}
			if !seen[value{i, s}] {
				seen[value{i, s}] = true
				c.distinct++
			}
			first, _ := strconv.Atoi(strings.TrimSuffix(c.example, "."))
			c.serial = c.serial && strings.TrimSuffix(s, ".") == strconv.Itoa(first+c.filled-1)
			switch {
			case format.AsWebURL(s) != "", r.Links[i] != "" && format.FillerLink().MatchString(beforeAside(s)):
				c.links++
			case format.IsFigure(s):
				c.numbers++
			case isMark(s):
				c.marks++
			}
		}
	}
	return cols
}

// A layout says which column plays which part. Any but name may be nil.
type layout struct {
	all                                  []*column
	name, study, topic, description, url *column
}

// free returns the columns that play no part yet and pass the test.
func (l *layout) free(test func(*column) bool) []*column {
	var found []*column
	for _, c := range l.all {
		if !l.uses(c) && c.filled > 0 && test(c) {
			found = append(found, c)
		}
	}
	return found
}

func (l *layout) uses(c *column) bool {
	return c == l.name || c == l.study || c == l.topic || c == l.description || c == l.url
}

// fill gives an open part to the first free column that passes the test.
func (l *layout) fill(part **column, test func(*column) bool) {
	if found := l.free(test); *part == nil && len(found) > 0 {
		*part = found[0]
	}
}

// chooseLayout gives out the parts: first as the user says, then by heading, then by content.
func (s *sheet) chooseLayout(want format.Columns) (*layout, error) {
	l := &layout{all: tally(s.header, s.rows)}
	for _, p := range []struct {
		title, value string
		part         **column
	}{
		{"name", want.Name, &l.name},
		{"topic", want.Topic, &l.topic},
		{"description", want.Description, &l.description},
		{"url", want.URL, &l.url},
	} {
		if *p.part = l.find(p.value); *p.part == nil && p.value != "" && !s.oneOfMany {
			return nil, fault.New(fault.Invalid, "The sheet has no column %q. Its columns are %s.", p.value, labels(l.all)).
				Suggest(format.ChooseColumn, p.title)
		}
	}
	if l.name == nil {
		names := l.nameCandidates(s.header != nil)
		if len(names) > 1 && !s.inDocument {
			return nil, fault.New(fault.Invalid, "More than one column could hold the names: %s.", labels(names)).
				Suggest(format.ChooseNames, names[0].index+1)
		}
		if len(names) == 0 {
			return nil, nil
		}
		l.name = names[0]
	}

	if !s.underTopic {
		l.fill(&l.study, func(c *column) bool { return c.role == roleStudy && c.wordy() })
		l.fill(&l.topic, func(c *column) bool { return c.role == roleTopic && !c.mostly(c.links) })
		l.fill(&l.topic, func(c *column) bool { return c.role == RoleUnknown && c.groupsRows() })
	}
	l.fill(&l.url, func(c *column) bool { return c.role == roleURL && RoleOf(firstWord(c.heading)) != RoleDescription })
	l.fill(&l.url, func(c *column) bool { return c.mostly(c.links) })
	l.fill(&l.description, func(c *column) bool { return c.role == RoleDescription && !c.mostly(c.links) })
	if s.header == nil {
		l.fill(&l.topic, func(c *column) bool {
			return c.wordy() && c.size < 40*c.filled && (c.index < l.name.index || c.distinct > 2 && c.distinct*2 <= c.filled && c.filled == l.name.filled)
		})
		l.fill(&l.description, (*column).wordy)
	}
	return l, nil
}

// beforeAside cuts "Link (Premium)" down to "Link".
func beforeAside(s string) string {
	s, _, _ = strings.Cut(s, " (")
	return s
}

func firstWord(s string) string {
	word, _, _ := strings.Cut(s, " ")
	return word
}

// find returns the column with the given heading or number, or nil.
func (l *layout) find(ref string) *column {
	if ref == "" {
		return nil
	}
	key := text.Key(strings.TrimRight(ref, ": "))
	for _, c := range l.all {
		if text.Key(c.heading) == key {
			return c
		}
	}
	if n, err := strconv.Atoi(ref); err == nil && n >= 1 && n <= len(l.all) {
		return l.all[n-1]
	}
	return nil
}

// nameCandidates returns the best columns for the names: one, unless the sheet is ambiguous.
func (l *layout) nameCandidates(headed bool) []*column {
	if names := l.free(func(c *column) bool { return c.role == RoleName && c.wordy() }); len(names) > 0 {
		// The Task of a STAR story is not a rival to its Question.
		if plain := slices.DeleteFunc(slices.Clone(names), func(c *column) bool { return looseName().MatchString(c.heading) }); len(plain) > 0 {
			names = plain
		}
		// Beside a short title, a column of long statements is the description.
		shortest := slices.MinFunc(names, func(a, b *column) int { return a.size/a.filled - b.size/b.filled })
		return slices.DeleteFunc(varied(names), func(c *column) bool {
			return c.size/c.filled > max(60, 3*shortest.size/shortest.filled) && shortest.distinct >= c.distinct
		})
	}
	unknown := varied(l.free(func(c *column) bool { return c.role == RoleUnknown && c.wordy() }))
	if !headed && len(unknown) > 0 {
		return unknown[:1] // front before back
	}
	// "Category, Topic, Notes" names its items in the finest topic column.
	topics := varied(l.free(func(c *column) bool { return c.role == roleTopic && c.wordy() }))
	if len(topics) > 0 && !slices.ContainsFunc(l.all, func(c *column) bool { return c.role == RoleName }) {
		finest := topics[len(topics)-1]
		if len(unknown) == 0 || finest.distinct > 3 && finest.distinct >= unknown[0].distinct && finest.index < unknown[0].index {
			return []*column{finest}
		}
	}
	if len(unknown) > 0 {
		return unknown
	}
	for _, test := range []func(*column) bool{
		func(c *column) bool { return c.role == RoleName }, // such as status codes
		(*column).wordy,
		func(c *column) bool { return c.mostly(c.links) },
		func(*column) bool { return true },
	} {
		if found := l.free(test); len(found) > 0 {
			return found[:1]
		}
	}
	return nil
}

// varied drops the columns that repeat themselves, or are blank, far more than the most varied.
func varied(cols []*column) []*column {
	most := 0
	for _, c := range cols {
		most = max(most, c.distinct)
	}
	return slices.DeleteFunc(cols, func(c *column) bool { return c.distinct*4 <= most*3 })
}

func labels(cols []*column) string {
	var names []string
	for _, c := range cols[:min(len(cols), 20)] {
		names = append(names, c.label())
	}
	return strings.Join(names, ", ")
}
