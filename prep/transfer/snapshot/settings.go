package snapshot

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/store"
)

// Settings is the owner's settings. The first two are nil if a file does not say.
type Settings struct {
	Timezone       *string  `json:"timezone,omitzero"`
	DayStart       *int     `json:"day_start,omitzero"`
	WeekdayMinutes *int     `json:"weekday_minutes,omitzero"`
	WeekendMinutes *int     `json:"weekend_minutes,omitzero"`
	DaysOff        []string `json:"days_off,omitempty"`
}

func settingsOf(o store.Owner) Settings {
	return Settings{
		Timezone:       new(cmp.Or(o.Timezone, prep.SystemZone)),
		DayStart:       &o.DayStart,
		WeekdayMinutes: o.WeekdayMinutes,
		WeekendMinutes: o.WeekendMinutes,
		DaysOff:        strings.Fields(o.DaysOff),
	}
}

func settingsFields() []field[Settings] {
	return []field[Settings]{
		valueField("timezone", func(s *Settings) **string { return &s.Timezone }),
		valueField("day_start", func(s *Settings) **int { return &s.DayStart }),
		valueField("weekday_minutes", func(s *Settings) **int { return &s.WeekdayMinutes }),
		valueField("weekend_minutes", func(s *Settings) **int { return &s.WeekendMinutes }),
		setField(store.DaysOffField, func(s *Settings) *[]string { return &s.DaysOff }, func(day string) string { return store.Member(store.DaysOffField, day) }),
	}
}

// mergeSettings takes the settings that were chosen later. One whose time of choosing the
// file does not give is taken only by an account that is not in use, since it moves every due date.
func (m *merge) mergeSettings() error {
	before := settingsOf(m.tx.Store.Owner)
	ours := version[Settings]{row: new(before), past: m.ourPasts[settingsRef]}
	theirs := version[Settings]{row: &m.theirs.settings, past: m.theirPasts[settingsRef]}
	theirs.row.Timezone = cmp.Or(theirs.row.Timezone, before.Timezone)
	theirs.row.DayStart = cmp.Or(theirs.row.DayStart, before.DayStart)
	unused := len(m.ours.studies) == 0 && ours.isEmpty()

	j := joiner[Settings]{portable: (*Settings).inOrder}
	for _, f := range settingsFields() {
		differs := f.text(ours.row) != f.text(theirs.row)
		switch chosen := theirs.stamps[f.name] > 0; {
		case chosen && m.theirs.isDated():
			j.fields = append(j.fields, f)
		case unused && differs:
			theirs.raise(f.name, 1)
			j.fields = append(j.fields, f)
		case differs && !m.theirs.isDated() && (f.name == "timezone" || f.name == "day_start"):
			m.note(0, "", "the file has another "+strings.NewReplacer("timezone", "time zone", "_", " ").Replace(f.name)+"; yours was kept")
		}
	}
	joined := j.join(&ours, theirs, true, 0)
	if !joined.changed {
		return nil
	}
	if !unused && !reflect.DeepEqual(before, *ours.row) {
		m.note(0, "", "the settings were changed later on the other side, and now hold here too")
	}
	if err := ours.row.inOrder().apply(m.tx); err != nil {
		return err
	}
	return ours.save(m.tx.Store, store.Owners, m.tx.Store.Owner.ID)
}

// inOrder returns the settings with the days off as they are stored: weekdays from Sunday on, then dates.
func (s *Settings) inOrder() *Settings {
	rank := func(word string) (weekday time.Weekday) {
		for weekday <= time.Saturday && !strings.EqualFold(word, weekday.String()) {
			weekday++
		}
		return weekday
	}
	ordered := *s
	ordered.DaysOff = slices.SortedFunc(slices.Values(s.DaysOff), func(a, b string) int { return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a, b)) })
	return &ordered
}

// apply checks and stores the settings.
func (s *Settings) apply(tx *prep.Tx) error {
	owner := &tx.Store.Owner
	owner.WeekdayMinutes, owner.WeekendMinutes, owner.DaysOff = s.WeekdayMinutes, s.WeekendMinutes, strings.Join(s.DaysOff, " ")
	return tx.ApplySettings(prep.SettingsInput{Timezone: s.Timezone, DayStart: s.DayStart})
}
