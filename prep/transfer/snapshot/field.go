package snapshot

import (
	"cmp"
	"encoding/json/v2"
	"reflect"
	"slices"
	"strings"

	"github.com/coach/coach/prep/text"
)

// A field is a part of a row that is merged by itself. It is named as in [store.TrackedTables].
type field[R any] struct {
	name   string
	isText bool // a person wrote it, so one that loses is kept as an earlier text

	equal func(a, b *R) bool // quick, and may miss some that are
	text  func(*R) string    // the value, or "" if it is not set
	copy  func(to, from *R)

	joinMembers func(ours *version[R], theirs version[R]) joined // for a set: gives both the same members
}

func textField[R any](name string, at func(*R) *string) field[R] {
	f := valueField(name, at)
	f.isText = true
	f.text = func(row *R) string { return *at(row) }
	return f
}

func valueField[R, V any](name string, at func(*R) *V) field[R] {
	return field[R]{
		name:  name,
		equal: func(a, b *R) bool { return reflect.DeepEqual(at(a), at(b)) },
		text: func(row *R) string {
			value := reflect.ValueOf(*at(row))
			if value.IsZero() || value.Kind() == reflect.Slice && value.Len() == 0 {
				return ""
			}
			encoded, _ := json.Marshal(at(row), encoding) // it has just been read, from JSON or from the store
			return string(encoded)
		},
		copy: func(to, from *R) { *at(to) = *at(from) },
	}
}

func namedFields[R any, P namedRow[R]]() []field[R] {
	return []field[R]{
		textField("name", func(row *R) *string { return &P(row).named().Name }),
		valueField("deleted_at", func(row *R) **Instant { return &P(row).named().DeletedAt }),
	}
}

// A version is one side's copy of a row.
type version[R any] struct {
	row *R
	past
}

// A joiner joins versions of one list's rows, field by field. The later edit wins.
// Every machine makes the same choice, so the order in which files arrive does not matter.
type joiner[R any] struct {
	fields []field[R]
	// portable returns a copy of a row that refers to others by uid, and so reads the same on every machine.
	portable func(*R) *R
}

// joined says what a join did to our version.
type joined struct {
	edited    bool // a value has changed
	changed   bool // that, or its past has
	conflicts []conflict
}

// join brings their version into ours. If theirs is not dated, it only fills in what ours has never had.
// made is when the row was made.
func (j joiner[R]) join(ours *version[R], theirs version[R], dated bool, made Instant) (result joined) {
	news, changed := ours.remember(slices.DeleteFunc(theirs.earlier, func(e EarlierText) bool { return !j.keepsText(e.Field) })...)
	result.changed = changed
	for _, f := range j.fields {
		if f.joinMembers != nil && dated {
			members := f.joinMembers(ours, theirs)
			result.edited, result.changed = result.edited || members.edited, result.changed || members.changed
		}
		same := f.equal(ours.row, theirs.row) || f.text(ours.row) == f.text(theirs.row)
		lostThere := slices.ContainsFunc(news, func(e EarlierText) bool { return e.Conflict && e.Field == f.name })
		if same && lostThere && ours.stamps[f.name] > 0 { // the other side met the conflict first, and our edit won
			result.conflicts = append(result.conflicts, conflict{field: f.name, untimed: isUntimed(f.name, ours.past, theirs.past)})
		}
		if !same {
			theirsWin := j.theirsWin(f, *ours, theirs, dated)
			if f.isText {
				j.keepLoser(f, ours, theirs, theirsWin, made, &result)
			}
			if f.isGuess(*ours, theirs, dated) {
				result.conflicts = append(result.conflicts, conflict{field: f.name, theirsWon: theirsWin, untimed: true, wasEmpty: f.text(ours.row) == ""})
			}
			if theirsWin {
				f.copy(ours.row, theirs.row)
				result.edited, result.changed = true, true
			}
		}
		if stamp := theirs.stamps[f.name]; dated && stamp > ours.stamps[f.name] {
			ours.raise(f.name, stamp)
			result.changed = true
		}
	}
	return result
}

func (j joiner[R]) keepsText(name string) bool {
	return slices.ContainsFunc(j.fields, func(f field[R]) bool { return f.name == name && f.isText })
}

func (j joiner[R]) theirsWin(f field[R], ours, theirs version[R], dated bool) bool {
	ourStamp, theirStamp := ours.stamps[f.name], theirs.stamps[f.name]
	if !dated {
		return ourStamp <= 0 && f.text(ours.row) == "" && f.name != "deleted_at"
	}
	if ourStamp != theirStamp {
		return theirStamp > ourStamp
	}
	return compareLengths(f.text(j.portable(theirs.row)), f.text(j.portable(ours.row))) > 0
}

// compareLengths orders two values of which neither is later. The longer has more to lose.
func compareLengths(a, b string) int {
	return cmp.Or(cmp.Compare(len(a), len(b)), strings.Compare(a, b))
}

// keepLoser keeps the text that is losing, unless an edit has knowingly replaced it.
func (j joiner[R]) keepLoser(f field[R], ours *version[R], theirs version[R], theirsWin bool, made Instant, result *joined) {
	winner, loser := *ours, theirs
	if theirsWin {
		winner, loser = theirs, *ours
	}
	lost, stamp := f.text(loser.row), max(loser.stamps[f.name], 0)
	// Two rows that were made under one name may spell it differently, which is no conflict.
	isLost := func(other string) bool {
		return other == lost || f.name == "name" && stamp == 0 && text.Key(other) == text.Key(lost)
	}
	if lost == "" || isLost(f.text(winner.row)) {
		return
	}
	i := slices.IndexFunc(ours.earlier, func(e EarlierText) bool { return e.Field == f.name && e.Stamp >= stamp && isLost(e.Text) })
	known := i >= 0
	if !known {
		ours.remember(EarlierText{
			Field: f.name, Stamp: stamp,
			ReplacedAt: max(made, Instant(winner.stamps[f.name]/1000)),
			Conflict:   true,
			Text:       lost,
		})
		result.changed = true
	}
	// If another machine met the conflict first, it is still news here when our text gives way.
	if !known || ours.earlier[i].Conflict && theirsWin {
		result.conflicts = append(result.conflicts, conflict{field: f.name, theirsWon: theirsWin, untimed: isUntimed(f.name, ours.past, theirs.past)})
	}
}
