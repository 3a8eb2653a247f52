package snapshot

import (
	"github.com/coach/coach/prep/transfer/origin"
	"github.com/coach/coach/store"
)

// A List is one list of an export. The writer, the reader, the pages of the
// tool and the restoring of a backup all go by [Lists].
type List struct {
	Name string
	// Each calls f with the rows in a part of the store, and with their positions, which rise.
	Each func(tx *store.Tx, p store.Part, f func(position int64, row any) error) error

	newRow func() any
	add    func(s *Snapshot, row any) error
}

// Lists returns the lists in the order in which they are written.
func Lists() []List {
	return []List{
		studyList, topicList, subtopicList, attemptList, stateList, interviewList, gapList, originList,
		goalList, adjustmentList, editList, earlierList, aliasList,
	}
}

var (
	studyList      = newList("studies", (*store.Tx).EachWholeStudy, studyOf, func(s *Snapshot) *[]*Study { return &s.studies })
	topicList      = newList("topics", (*store.Tx).EachWholeTopic, topicOf, func(s *Snapshot) *[]*Topic { return &s.topics })
	subtopicList   = newList("subtopics", (*store.Tx).EachWholeSubtopic, subtopicOf, func(s *Snapshot) *[]*Subtopic { return &s.subtopics })
	stateList      = newList("subtopic_state", eachState, same, func(s *Snapshot) *[]*State { return &s.states })
	interviewList  = newList("interviews", (*store.Tx).EachWholeInterview, interviewOf, func(s *Snapshot) *[]*Interview { return &s.interviews })
	gapList        = newList("gaps", (*store.Tx).EachWholeGap, gapOf, func(s *Snapshot) *[]*Gap { return &s.gaps })
	originList     = newList("sources", eachOrigin, same, func(s *Snapshot) *[]*origin.Row { return &s.origins })
	goalList       = newList("goals", (*store.Tx).EachWholeGoal, goalOf, func(s *Snapshot) *[]*Goal { return &s.goals })
	adjustmentList = newList("adjustments", (*store.Tx).EachWholeAdjustment, adjustmentOf, func(s *Snapshot) *[]*Adjustment { return &s.adjustments })
	editList       = newList("edits", (*store.Tx).EachEdit, editOf, func(s *Snapshot) *[]*Edit { return &s.edits })
	earlierList    = newList("earlier_texts", (*store.Tx).EachEarlierText, earlierTextOf, func(s *Snapshot) *[]*EarlierText { return &s.earlier })
	aliasList      = newList("aliases", (*store.Tx).EachAlias, aliasOf, func(s *Snapshot) *[]*Alias { return &s.aliases })
)

// attemptList is the one list whose rows do not stay in memory: see attempts.go.
var attemptList = List{
	Name: "attempts",
	Each: func(tx *store.Tx, p store.Part, f func(int64, any) error) error {
		return tx.EachWholeAttempt(p, func(position int64, a store.WholeAttempt) error { return f(position, attemptOf(a)) })
	},
	newRow: func() any { return new(Attempt) },
	add:    func(s *Snapshot, row any) error { return s.addAttempt(row.(*Attempt)) },
}

// newList ties together a query, the conversion of its rows, and their place in a snapshot.
func newList[Stored, Row any](
	name string,
	query func(*store.Tx, store.Part, func(int64, Stored) error) error,
	convert func(Stored) *Row,
	rows func(*Snapshot) *[]*Row,
) List {
	return List{
		Name: name,
		Each: func(tx *store.Tx, p store.Part, f func(int64, any) error) error {
			return query(tx, p, func(position int64, row Stored) error { return f(position, convert(row)) })
		},
		newRow: func() any { return new(Row) },
		add: func(s *Snapshot, row any) error {
			*rows(s) = append(*rows(s), row.(*Row))
			return nil
		},
	}
}

//go:fix inline
func same[Row any](row Row) *Row { return new(row) }

func eachState(tx *store.Tx, p store.Part, f func(int64, State) error) error {
	return tx.EachWholeState(p, func(id int64, s store.State) error {
		return f(id, State{SubtopicID: id, Schedule: scheduleOf(s.Schedule)})
	})
}

func eachOrigin(tx *store.Tx, p store.Part, f func(int64, origin.Row) error) error {
	return tx.EachOrigin(p.StudyID, p.After, func(position int64, o store.Origin) error { return f(position, origin.RowOf(o)) })
}
