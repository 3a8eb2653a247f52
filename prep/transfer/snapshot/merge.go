package snapshot

import (
	"slices"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/transfer/history"
	"github.com/coach/coach/store"
)

// Result says what a merge did.
type Result struct {
	Changed bool                     // it wrote something
	Rows    map[store.Table][]Merged // what became of the file's studies, topics, subtopics and goals

	AttemptsAdded, InterviewsAdded, InterviewsErased int

	Notes []format.Remark // conflicts, and what had to be changed
}

// Merged is one of the file's rows, as it is here now.
type Merged struct {
	ID, ParentID int64
	Name         string
	Line         int  // in the file
	Added        bool // it was not here before
	Updated      bool // it was, and a value or its history has changed
	Deleted      bool
	Hidden       bool // a subtopic that is live in the file, but not here
	URL          string
}

// Progress is told, often, how far the work has got. total is 0 where it is not known.
type Progress func(step string, done, total int)

// A merge puts a snapshot into the store, inside one transaction.
type merge struct {
	tx       *prep.Tx
	progress Progress
	ids      history.IDs
	result   Result

	ours, theirs         *Snapshot
	ourPasts, theirPasts map[Ref]past

	theirIDs   map[Ref]int64 // the id that each of their rows has here
	uidsHere   map[Ref]UID
	duplicates []Ref // our rows that have turned out to be one with another, parents first
	replacers  map[Ref]int64
	grades     map[int64]map[int64]int // [history.History.Grades], by subtopic
}

// Merge brings the snapshot into the owner's data, and uses it up.
//
// Rows are matched by uid (mergenamed.go), and each field takes its later edit
// (field.go). Histories are joined by package history. None of it depends on
// which side is which, so any number of databases agree once each has heard from the others.
func (s *Snapshot) Merge(tx *prep.Tx, progress Progress) (Result, error) {
	writtenBefore, err := tx.Store.RowsWritten()
	if err != nil {
		return Result{}, err
	}
	progress("Comparing", 0, len(s.subtopics))
	ours := &Snapshot{}
	err = ours.load(tx.Store, studyList, topicList, subtopicList, goalList, interviewList, gapList, editList, earlierList, aliasList)
	if err != nil {
		return Result{}, err
	}
	m := &merge{
		tx:         tx,
		progress:   progress,
		ids:        history.KeepIDs,
		result:     Result{Rows: map[store.Table][]Merged{}, Notes: s.Notes},
		ours:       ours,
		theirs:     s,
		ourPasts:   ours.pasts(),
		theirPasts: s.pasts(),
		theirIDs:   map[Ref]int64{},
		uidsHere:   map[Ref]UID{},
		replacers:  map[Ref]int64{},
		grades:     map[int64]map[int64]int{},
	}
	if s.Version > 0 && !s.isCopy {
		m.ids = history.RestoreIDs
	}
	if err := m.run(); err != nil {
		return Result{}, err
	}
	written, err := tx.Store.RowsWritten()
	m.result.Changed = written > writtenBefore
	return m.result, err
}

func (m *merge) run() error {
	ours, theirs := m.ours, m.theirs
	hiddenInFile := theirs.hiddenSubtopics()
	// Each step needs the ids that those before it have settled.
	for _, step := range []func() error{
		m.mergeSettings,
		func() error { return mergeNamed(m, store.Studies, studyFields(), ours.studies, theirs.studies) },
		func() error { return mergeNamed(m, store.Topics, topicFields(), ours.topics, theirs.topics) },
		func() error {
			return mergeNamed(m, store.Subtopics, subtopicFields(), ours.subtopics, theirs.subtopics)
		},
		m.mergeGoals,
		m.mergeInterviews,
		m.mergeHistories,
		m.mergeGaps,
		m.mergeOrigins,
		m.deleteDuplicates,
	} {
		if err := step(); err != nil {
			return err
		}
	}
	m.markHidden(hiddenInFile)
	return nil
}

// here maps the file's ids to ours.
func (m *merge) here(table store.Table, id int64) int64 { return m.theirIDs[refTo(table, id)] }

// surviving maps our ids to themselves, but those of duplicates to the rows that replace them.
func (m *merge) surviving(table store.Table, id int64) int64 {
	if replacer, ok := m.replacers[refTo(table, id)]; ok {
		return replacer
	}
	return id
}

// uidOf maps our ids to uids.
func (m *merge) uidOf(table store.Table, id int64) int64 { return int64(m.uidsHere[refTo(table, id)]) }

func (m *merge) replace(table store.Table, duplicateID, replacerID int64) {
	duplicate := refTo(table, duplicateID)
	m.duplicates, m.replacers[duplicate] = append(m.duplicates, duplicate), replacerID
}

func (m *merge) note(line int, about, reason string) {
	m.result.Notes = append(m.result.Notes, Remark(line, about, reason))
}

var tableOf = map[store.Kind]store.Table{
	store.KindStudy:    store.Studies,
	store.KindTopic:    store.Topics,
	store.KindSubtopic: store.Subtopics,
}

// mergeOrigins brings over what items were imported from, and moves that of duplicates to the rows that replace them.
func (m *merge) mergeOrigins() error {
	add := func(s *Snapshot, to mapping) error {
		for _, row := range s.origins {
			origin, ok := row.Origin(func(kind store.Kind, id int64) int64 { return to(tableOf[kind], id) })
			if !ok {
				continue
			}
			if err := m.tx.Store.AddOrigin(origin); err != nil {
				return err
			}
		}
		return nil
	}
	if len(m.duplicates) > 0 {
		if err := m.ours.load(m.tx.Store, originList); err != nil {
			return err
		}
		if err := m.tx.Store.DeleteOrigins(); err != nil {
			return err
		}
		if err := add(m.ours, m.surviving); err != nil {
			return err
		}
	}
	return add(m.theirs, m.here)
}

func (m *merge) deleteDuplicates() error {
	for _, duplicate := range slices.Backward(m.duplicates) {
		if err := m.tx.Store.DeleteDuplicate(store.Table(duplicate.List), duplicate.ID); err != nil {
			return err
		}
	}
	return nil
}

// hiddenSubtopics says for each subtopic whether it, its topic or its study is deleted.
func (s *Snapshot) hiddenSubtopics() []bool {
	studies, topics := map[int64]bool{}, map[int64]bool{}
	for _, study := range s.studies {
		studies[study.ID] = study.DeletedAt != nil
	}
	for _, topic := range s.topics {
		topics[topic.ID] = topic.DeletedAt != nil || studies[topic.StudyID]
	}
	hidden := make([]bool, len(s.subtopics))
	for i, sub := range s.subtopics {
		hidden[i] = sub.DeletedAt != nil || topics[sub.TopicID]
	}
	return hidden
}

func (m *merge) markHidden(inFile []bool) {
	studies, topics := map[int64]bool{}, map[int64]bool{}
	for _, study := range m.result.Rows[store.Studies] {
		studies[study.ID] = study.Deleted
	}
	for _, topic := range m.result.Rows[store.Topics] {
		topics[topic.ID] = topic.Deleted || studies[topic.ParentID]
	}
	for i, sub := range m.theirs.subtopics {
		row := &m.result.Rows[store.Subtopics][i]
		row.Hidden = (row.Deleted || topics[row.ParentID]) && !inFile[i]
		row.URL = string(sub.URL)
	}
}
