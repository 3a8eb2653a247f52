package sheet

import (
	"slices"

	"github.com/coach/coach/prep/format"
)

// looseName matches the headings that name items only where no other does.
var looseName = format.Pattern(`(?i)^(task|skill|concept|challenge)s?$`)

// nameCandidates returns the best columns for the names: one, unless the sheet is ambiguous.
func (l *layout) nameCandidates(headed bool) []*column {
	if names := l.free(func(c *column) bool { return c.role == RoleName && c.wordy() }); len(names) > 0 {
		// The Task of a STAR story is not a rival to its Question.
		if plain := slices.DeleteFunc(slices.Clone(names), func(c *column) bool { return looseName().MatchString(c.heading) }); len(plain) > 0 {
			names = plain
		}
		// Nor is the name of the file that it is kept in.
		if worded := slices.DeleteFunc(slices.Clone(names), func(c *column) bool { return c.mostly(c.slugs) && c.size > 12*c.filled }); len(worded) > 0 {
			names = worded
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
