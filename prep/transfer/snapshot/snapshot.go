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
	"github.com/coach/coach/prep/transfer/spool"
	"github.com/coach/coach/store"
)

// Version is the format that this release writes, and the newest that it reads. It rises
// with the store's, so that an earlier release refuses an export instead of dropping its new fields.
const Version = 2

// Snapshot is an export that has been read, and must be closed. Its rows refer to each other by its own ids.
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
	attempts    map[int64][]spool.Place // by subtopic, in the order of their ids
	adjustments []*Adjustment
	states      []*State
	gaps        []*Gap
	origins     []*origin.Row
	edits       []*Edit
	earlier     []*EarlierText
	aliases     []*Alias

	spool        spool.Spool      // holds the attempts
	unchecked    []spooledAttempt // those that have yet to be put in attempts
	fingerprints fingerprints     // of the attempts alone
	interviewIDs map[grade]int64  // before format 2, the interview that each grade came from

	isCopy    bool           // it has been renamed, so as to be imported beside its original
	settled   map[int64]bool // the subtopics whose history the database is known to have
	isPartial bool           // it lacks the attempts of those
}

func newSnapshot() *Snapshot {
	return &Snapshot{attempts: map[int64][]spool.Place{}, fingerprints: fingerprints{}}
}

// Close frees the temporary file of a large snapshot.
func (s *Snapshot) Close() { s.spool.Close() }

// checked ends the reading of a snapshot, which may have failed. It closes one that is of no use.
func (s *Snapshot) checked(err error) (*Snapshot, error) {
	if err == nil {
		err = s.check()
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// isDated reports whether the snapshot says when its fields were edited. One that does not never replaces a value.
func (s *Snapshot) isDated() bool { return s.Version >= 2 && !s.isCopy }

// Load reads and checks the owner's rows in a backup, which was in the given format before it was migrated.
func Load(tx *store.Tx, version int) (*Snapshot, error) {
	s := newSnapshot()
	s.Version, s.settings = version, settingsOf(tx.Owner)
	return s.checked(s.load(tx, Lists()...))
}

func (s *Snapshot) load(tx *store.Tx, lists ...List) error {
	for _, list := range lists {
		err := list.Each(tx, store.Part{}, func(_ int64, row any) error { return list.add(s, row) })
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
