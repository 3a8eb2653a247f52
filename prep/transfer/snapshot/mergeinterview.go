package snapshot

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

// An interviewEntry is an interview as the merge leaves it here.
type interviewEntry struct {
	version[Record]
	id              int64
	erased, changed bool
}

// mergeInterviews matches interviews by their session id. An erasure on either side is final.
func (m *merge) mergeInterviews() error {
	var entries []*interviewEntry
	bySession := map[string]*interviewEntry{}
	for _, iv := range m.ours.interviews {
		e := &interviewEntry{id: iv.ID, erased: iv.Erased}
		e.row, e.past = &iv.Record, m.ourPasts[refTo(store.Interviews, iv.ID)]
		if len(m.duplicates) > 0 {
			e.row.remap(m.surviving)
			e.changed = !e.erased
		}
		entries, bySession[iv.SessionID] = append(entries, e), e
	}

	ids, err := m.ids.For(m.tx.Store, store.Interviews)
	if err != nil {
		return err
	}
	for _, iv := range m.theirs.interviews {
		iv.remap(m.here)
		e := bySession[iv.SessionID]
		if e == nil {
			e = &interviewEntry{id: ids.Next(iv.ID), changed: true}
			e.row = new(iv.Record)
			if err := m.tx.Store.ReserveInterview(e.id, iv.SessionID, iv.Source); err != nil {
				return err
			}
			entries, bySession[iv.SessionID] = append(entries, e), e
			if !iv.Erased {
				m.result.InterviewsAdded++
			}
		} else if iv.Erased && !e.erased {
			m.result.InterviewsErased++
		}
		m.theirIDs[refTo(store.Interviews, iv.ID)] = e.id
		m.joinInterview(e, iv)
	}

	for _, e := range entries {
		if err := m.saveInterview(e); err != nil {
			return err
		}
	}
	return nil
}

func (m *merge) joinInterview(e *interviewEntry, iv *Interview) {
	if e.erased {
		return
	}
	if iv.Erased {
		e.erased, e.changed = true, true
		return
	}
	ours := *e.row
	theirs := version[Record]{row: &iv.Record, past: m.theirPasts[refTo(store.Interviews, iv.ID)]}
	unsentTie := e.stamps["unsent"] == theirs.stamps["unsent"]
	j := joiner[Record]{fields: recordFields(), portable: func(r *Record) *Record {
		portable := *r
		portable.remap(m.uidOf)
		return &portable
	}}
	stampsBefore := maps.Clone(e.stamps)
	j.join(&e.version, theirs, m.theirs.isDated(), 0)

	// The later edit has won each field. What follows keeps what the other side alone has added.
	merged := e.row
	merged.Filed = union(func(g store.FiledGap) string { return g.Gap }, merged.Filed, ours.Filed, iv.Filed)
	if merged.Source == store.SourceCadence {
		merged.takeFurthest(ours, iv.Record, unsentTie)
	} else {
		merged.Turns = joinTurns(merged.Turns, ours.Turns, iv.Turns)
		merged.joinScorecards(ours.Scorecard, iv.Scorecard)
		m.joinDetails(merged.stored(), ours.stored(), iv.stored(), iv.line)
		if m.theirs.isDated() {
			m.noteGrades(e.id, merged.stored(), ours.stored(), iv.stored())
		}
	}
	if !reflect.DeepEqual(*merged, ours) || !maps.Equal(e.stamps, stampsBefore) {
		e.changed = true
	}
}

// takeFurthest settles two copies of a cadence interview: the one that has seen more of it is right.
func (r *Record) takeFurthest(ours, theirs Record, unsentTie bool) {
	progress := func(r Record) int {
		if r.Scorecard != nil {
			return 2*len(r.Turns) + 1
		}
		return 2 * len(r.Turns)
	}
	if progress(ours) != progress(theirs) {
		furthest := ours
		if progress(theirs) > progress(ours) {
			furthest = theirs
		}
		r.Turns, r.Scorecard, r.Status, r.CompletedAt = furthest.Turns, furthest.Scorecard, furthest.Status, furthest.CompletedAt
		r.CostUSD, r.InDoubt = furthest.CostUSD, furthest.InDoubt
	}
	if unsentTie {
		sameAnswer := func(u store.Unsent) store.Unsent { return store.Unsent{Content: u.Content, Question: u.Question} }
		r.Unsent = union(sameAnswer, r.Unsent, ours.Unsent, theirs.Unsent)
	}
	// One copy may have delivered what the other still holds.
	said := map[int]string{}
	for _, turn := range r.Turns {
		said[turn.Index] = turn.Content
	}
	r.Unsent = slices.DeleteFunc(slices.Clone(r.Unsent), func(u store.Unsent) bool { return said[u.After+1] == u.Content })
}

// joinScorecards adds to the scorecard that won the remarks that only another copy has.
func (r *Record) joinScorecards(others ...*store.Scorecard) {
	if r.Scorecard == nil {
		return
	}
	card := *r.Scorecard
	for _, other := range others {
		if other == nil {
			continue
		}
		card.Dimensions = union(func(d store.Dimension) string { return prep.RemarkKey(d.Name) }, card.Dimensions, other.Dimensions)
		card.Strengths = union(prep.RemarkKey, card.Strengths, other.Strengths)
		card.Gaps = union(prep.RemarkKey, card.Gaps, other.Gaps)
		card.Habits = union(prep.RemarkKey, card.Habits, other.Habits)
	}
	r.Scorecard = &card
}

// An exchange is a question of a mock or real interview, with the turns that answer it.
type exchange struct {
	question string
	repeat   int // how often it was asked before
	turns    []store.Turn
}

// joinTurns returns the turns that won, followed by the exchanges that only
// another copy has. An exchange that only another copy has an answer to is taken from there.
func joinTurns(won []store.Turn, others ...[]store.Turn) []store.Turn {
	type key struct {
		question string
		repeat   int
	}
	all, places := exchanges(won), map[key]int{}
	for i, e := range all {
		places[key{e.question, e.repeat}] = i
	}
	for _, turns := range others {
		for _, e := range exchanges(turns) {
			i, known := places[key{e.question, e.repeat}]
			if !known {
				next := 0
				if len(all) > 0 {
					next = all[len(all)-1].nextIndex()
				}
				places[key{e.question, e.repeat}] = len(all)
				all = append(all, e.numberedFrom(next))
			} else if len(e.turns) > len(all[i].turns) {
				all[i] = e.numberedFrom(all[i].turns[0].Index)
			}
		}
	}
	turns := slices.Clone(won[:0])
	for _, e := range all {
		turns = append(turns, e.turns...)
	}
	return turns
}

// nextIndex leaves room for an answer that is yet to be given.
func (e exchange) nextIndex() int { return e.turns[0].Index + max(len(e.turns), 2) }

func (e exchange) numberedFrom(first int) exchange {
	e.turns = slices.Clone(e.turns)
	for i := range e.turns {
		e.turns[i].Index = first + i
	}
	return e
}

func exchanges(turns []store.Turn) (list []exchange) {
	asked := map[string]int{}
	for _, turn := range turns {
		if turn.Speaker == store.SpeakerInterviewer || len(list) == 0 {
			question := text.Key(turn.Content)
			list = append(list, exchange{question: question, repeat: asked[question]})
			asked[question]++
		}
		last := &list[len(list)-1]
		last.turns = append(last.turns, turn)
	}
	return list
}

// union returns the first list, followed by each element of the others whose key is new.
func union[T any, K comparable](key func(T) K, lists ...[]T) []T {
	all := slices.Clone(lists[0])
	seen := map[K]bool{}
	for _, v := range all {
		seen[key(v)] = true
	}
	for _, v := range slices.Concat(lists[1:]...) {
		if !seen[key(v)] {
			all, seen[key(v)] = append(all, v), true
		}
	}
	return all
}

func (m *merge) saveInterview(e *interviewEntry) (err error) {
	switch {
	case !e.changed:
		return nil
	case e.erased:
		e.past = past{}
		err = m.tx.Store.EraseInterview(e.row.SessionID, e.row.Source)
	default:
		err = m.tx.Store.SaveInterview(*e.row.stored())
	}
	if err != nil {
		return err
	}
	return e.save(m.tx.Store, store.Interviews, e.id)
}

// mergeGaps keeps the higher count of each gap.
func (m *merge) mergeGaps() error {
	here := map[int64]Gap{}
	for _, gap := range m.ours.gaps {
		here[gap.SubtopicID] = *gap
	}
	join := func(gaps []*Gap, to mapping) error {
		for _, gap := range gaps {
			id := to(store.Subtopics, gap.SubtopicID)
			ours := here[id]
			merged := Gap{SubtopicID: id, Key: min(cmp.Or(ours.Key, gap.Key), gap.Key), Times: max(ours.Times, gap.Times)}
			if id == 0 || merged == ours {
				continue
			}
			here[id] = merged
			if err := m.tx.Store.SaveGap(store.Gap(merged)); err != nil {
				return err
			}
		}
		return nil
	}
	if err := join(m.ours.gaps, m.surviving); err != nil {
		return err
	}
	return join(m.theirs.gaps, m.here)
}
