// Package snapshot is all of an owner's data at one moment: the JSON export,
// and its merge into another database.
//
// A [Snapshot] comes from [Read], for a file, or from [Load], for a database.
// [Write] goes the other way. rows.go and its neighbours are the format, and
// list.go ties each list of it to the store. The merge starts at [Snapshot.Merge].
package snapshot

import (
	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/prep/transfer/origin"
	"github.com/coach/coach/store"
)

// Version is the format that this release writes, and the newest that it reads. It rises
// with the store's, so that an earlier release refuses an export instead of dropping its new fields.
const Version = 2

// Snapshot is an export in memory. Its rows refer to each other by its own ids.
type Snapshot struct {
	// Version is 0 for another product's export. Before 2, files do not say when anything was edited.
	Version int
	Notes   []format.Remark // what had to be changed on the way in

	settings    Settings
	studies     []*Study
	topics      []*Topic
	subtopics   []*Subtopic
	goals       []*Goal
	interviews  []*Interview
	attempts    []*Attempt
	adjustments []*Adjustment
	states      []*State
	gaps        []*Gap
	origins     []*origin.Row
	edits       []*Edit
	earlier     []*EarlierText
	aliases     []*Alias

	isCopy  bool           // it has been renamed, so as to be imported beside its original
	settled map[int64]bool // the subtopics whose history the database is known to have
}

// isDated reports whether the snapshot says when its fields were edited. One that does not never replaces a value.
func (s *Snapshot) isDated() bool { return s.Version >= 2 && !s.isCopy }

// Load reads and checks the owner's rows in a backup, which was in the given format before it was migrated.
func Load(tx *store.Tx, version int) (*Snapshot, error) {
	s := &Snapshot{Version: version, settings: settingsOf(tx.Owner)}
	if err := s.load(tx, Lists()...); err != nil {
		return nil, err
	}
	return s, s.check()
}

func (s *Snapshot) load(tx *store.Tx, lists ...List) error {
	for _, list := range lists {
		err := list.Each(tx, store.Part{}, func(_ int64, row any) error {
			list.add(s, row)
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// excerpt is how many characters of a file's text a message quotes.
const excerpt = 60

// Remark returns a line of a report, which quotes only the start of what it is about.
func Remark(line int, about, reason string) format.Remark {
	return format.Remark{Line: line, Text: text.Cut(about, excerpt), Reason: reason}
}

func (s *Snapshot) note(line int, about, reason string) {
	s.Notes = append(s.Notes, Remark(line, about, reason))
}
