package sheet

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/text"
)

// A layout says which column plays which part. Any but name may be nil.
type layout struct {
	all                                  []*column
	name, study, topic, description, url *column
	question                             []*column // the rest of it: a statement, code, options

	fields map[*column]item.Field // those headed by the name of a further field, such as "My answer"

	// These set an item's type and minutes.
	difficulty, minutes, itemType *column

	flashcards      bool // each row is a question with its answer
	topicsListed    bool // the topic column lists several for each item
	html            bool // cells may be written in HTML
	slugs           bool // the url column has only the ends of LeetCode's addresses
	sectionsInNames bool // a row with nothing but a name heads a section
}

func (l *layout) uses(c *column) bool {
	if _, isField := l.fields[c]; isField {
		return true
	}
	return c == l.name || c == l.study || c == l.topic || c == l.description || c == l.url || c == l.itemType || slices.Contains(l.question, c)
}

// chooseLayout gives out the parts: first as the person says, then by heading, then by content.
// It returns nil for a sheet with nothing in it.
func (s *sheet) chooseLayout(want format.Columns) (*layout, error) {
	l := &layout{all: s.tallyBody()}
	for _, p := range []struct {
		title, value string
		part         **column
	}{
		{"name", want.Name, &l.name},
		{"topic", want.Topic, &l.topic},
		{"description", want.Description, &l.description},
		{"url", want.URL, &l.url},
	} {
		*p.part = l.find(p.value)
		if *p.part == nil && p.value != "" && !s.oneOfMany {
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
	l.chooseFields()
	s.chooseTyping(l)
	s.choosePlaces(l)
	s.chooseLink(l)
	s.chooseTexts(l)
	if l.topic != nil {
		l.topicsListed = s.lists[l.topic.index] || strings.HasSuffix(strings.ToLower(l.topic.heading), "s")
	}
	return l, nil
}

// tallyBody is tally without the rows that head sections from within a column of
// numbers, whose few words would otherwise make it look like a column of names.
func (s *sheet) tallyBody() []*column {
	if s.records || !slices.ContainsFunc(s.rows, isLone) {
		return tally(s.header, s.rows)
	}
	full := &layout{all: tally(s.header, slices.DeleteFunc(slices.Clone(s.rows), isLone))}
	if !slices.ContainsFunc(full.all, (*column).wordy) {
		return tally(s.header, s.rows)
	}
	return tally(s.header, slices.DeleteFunc(slices.Clone(s.rows), full.interrupts))
}

// interrupts reports whether a row is a few words alone in a column of numbers, links or marks.
func (l *layout) interrupts(r Row) bool {
	if !isLone(r) || format.IsFigure(r.String()) || format.IsWebURL(r.String()) {
		return false
	}
	at := slices.IndexFunc(r.Cells, func(cell string) bool { return strings.TrimSpace(cell) != "" })
	return at < len(l.all) && l.all[at].filled > 0 && !l.all[at].wordy()
}

// headsSection reports whether a row of one cell names the topic of the rows below, in a sheet that has such rows.
func (l *layout) headsSection(r Row) bool {
	return !format.IsFigure(r.String()) && (l.sectionsInNames || r.in(l.name) == "")
}

// chooseFields finds the columns that are named as an item's further texts are.
func (l *layout) chooseFields() {
	l.fields = map[*column]item.Field{}
	for _, field := range laterFields() {
		named := l.free(func(c *column) bool { return strings.EqualFold(strings.ReplaceAll(c.heading, " ", "_"), field.Name) })
		if field.IsFreeText() && len(named) > 0 {
			l.fields[named[0]] = field
		}
	}
}

func (s *sheet) chooseTyping(l *layout) {
	l.fill(&l.difficulty, func(c *column) bool { return c.role == roleDifficulty && c.levels > 0 })
	l.fill(&l.difficulty, func(c *column) bool { return c.role == RoleUnknown && c.mostly(c.levels) })
	l.fill(&l.minutes, func(c *column) bool {
		return c.role == roleMinutes && slices.ContainsFunc(s.rows[:min(len(s.rows), tallied)], func(r Row) bool { return minutesIn(r.in(c), c.heading) > 0 })
	})
	l.fill(&l.itemType, func(c *column) bool {
		return c.role == roleType && !slices.ContainsFunc(s.rows, func(r Row) bool { return typeIn(r.in(c)) == "" && !vagueType().MatchString(r.in(c)) })
	})
}

func (s *sheet) choosePlaces(l *layout) {
	if s.underTopic {
		return
	}
	l.fill(&l.study, func(c *column) bool { return c.role == roleStudy && c.wordy() })
	l.fill(&l.topic, func(c *column) bool { return c.role == roleTopic && c.wordy() }) // a chapter's name before its number
	l.fill(&l.topic, func(c *column) bool { return c.role == roleTopic && !c.mostly(c.links) })
	l.fill(&l.topic, func(c *column) bool { return (c.role == RoleUnknown || c.role == roleType) && c.groupsRows() })
	if s.header == nil {
		l.fill(&l.topic, func(c *column) bool {
			repeats := c.distinct > 2 && c.distinct*2 <= c.filled && c.filled == l.name.filled
			return c.wordy() && c.size < 40*c.filled && (c.index < l.name.index || repeats)
		})
	}
}

func (s *sheet) chooseLink(l *layout) {
	leetCode := s.leetCode || slices.ContainsFunc(s.header, leetCodeName().MatchString)
	isLinkHeading := func(c *column) bool { return c.role == roleURL && RoleOf(firstWord(c.heading)) != RoleDescription }
	isSlugs := func(c *column) bool { return leetCode && isLinkHeading(c) && c.mostly(c.slugs) }

	// A column that most rows fill comes before one that few do.
	l.fill(&l.url, func(c *column) bool { return isLinkHeading(c) && c.addresses*2 > l.name.filled })
	l.fill(&l.url, isSlugs)
	l.fill(&l.url, func(c *column) bool { return isLinkHeading(c) && c.addresses > 0 })
	l.fill(&l.url, func(c *column) bool { return c.mostly(c.links) })
	l.slugs = l.url != nil && isSlugs(l.url)
}

func (s *sheet) chooseTexts(l *layout) {
	l.fill(&l.description, func(c *column) bool {
		return c.role == RoleDescription && answerHeading().MatchString(c.heading) && !c.mostly(c.links)
	})
	l.fill(&l.description, func(c *column) bool { return c.role == RoleDescription && !c.mostly(c.links) })
	if s.header == nil {
		l.fill(&l.description, (*column).wordy)
	}
	l.question = l.free(func(c *column) bool {
		statement := c.role == RoleName && c.size > 60*c.filled && !looseName().MatchString(c.heading)
		return c.role == roleOptions || statement
	})
	l.flashcards = l.description != nil && (s.header == nil && l.url == nil || answerHeading().MatchString(l.description.heading) ||
		frontHeading().MatchString(l.name.heading))
	l.html = s.separator == '\t' || s.isMostlyHTML(l)
}

var (
	// answerHeading matches the headings over the back of a card, as against notes on a thing to learn.
	answerHeading = format.Pattern(`(?i)answer|^back|definition|meaning|^a$|antwort|rückseite|respuesta|réponse|resposta|ответ|答案|背面`)
	frontHeading  = format.Pattern(`(?i)^(front|term|word)$`)
	leetCodeName  = format.Pattern(`(?i)[ln]eet ?code|title.{0,2}slug|blind ?75|grind ?75`)
)

// describe says how the sheet is being read.
func (s *sheet) describe(l *layout) {
	var parts []string
	for _, p := range []struct {
		title  string
		column *column
	}{{"names", l.name}, {"topics", l.topic}, {"descriptions", l.description}, {"links", l.url}} {
		switch {
		case p.column == nil:
		case p.column.heading == "":
			parts = append(parts, fmt.Sprintf("%s from column %d", p.title, p.column.index+1))
		default:
			parts = append(parts, fmt.Sprintf("%s from %q", p.title, text.Cut(p.column.heading, 40)))
		}
	}
	unit := "row"
	if s.records {
		unit = "entry"
	}
	s.choice = fmt.Sprintf("each %s as an item (%s)", unit, strings.Join(parts, ", "))
	if l.slugs {
		s.changed = append(s.changed, format.NewRemark(0, l.url.example, "the links are not whole, and were taken for the ends of "+leetCodeProblems))
	}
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

// fill gives an open part to the first free column that passes the test.
func (l *layout) fill(part **column, test func(*column) bool) {
	if found := l.free(test); *part == nil && len(found) > 0 {
		*part = found[0]
	}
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

func firstWord(s string) string {
	word, _, _ := strings.Cut(s, " ")
	return word
}
