package transfer

import (
	"cmp"
	"slices"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/sm2"
	"github.com/coach/coach/store"
)

// history is what a merge has decided about the staged attempts, by their seq.
// It decides a subtopic at a time, and then inserts in the order of the ids.
type history struct {
	known     []bool         // it is here already
	replayed  []bool         // its prediction is the one below, not the file's
	predicted []float64      // 0 for none
	saved     map[int]string // replaces the file's state_before
	revised   bool           // an attempt that was here has changed
}

// An event is an attempt in the union of two histories.
type event struct {
	store.Mark
	id           int64 // here; 0 if it is only in the file
	ours, theirs bool  // that side has it, and has not undone it
}

func (m *merge) mergeHistory() error {
	n := m.stage.Attempts
	m.history = history{make([]bool, n), make([]bool, n), make([]float64, n), map[int]string{}, false}
	subtopics := m.levels[store.KindSubtopic]
	if slices.ContainsFunc(subtopics.items, m.needsReplay) {
		done := 0
		err := m.stage.EachHistory(func(id int64, marks []store.Mark) error {
			done += len(marks)
			m.progress(Progress{"Merging history", done, n})
			if it := subtopics.byID[id]; m.needsReplay(it) {
				return m.mergeAttempts(it, marks)
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	for _, it := range subtopics.items {
		if it.outcome == Added {
			if err := m.tx.Store.ImportState(it.id, m.firstState(it)); err != nil {
				return err
			}
		}
	}
	if err := m.insertAttempts(); err != nil || m.report.AttemptsAdded == 0 && !m.history.revised {
		return err
	}
	var err error
	if m.tx.Store.Owner.Reviews, err = m.tx.Store.CountPredictions(); err != nil {
		return err
	}
	return m.tx.Recalibrate()
}

// needsReplay is false for what is not merged, and for a new subtopic that comes whole from our own export.
func (m *merge) needsReplay(it *fileNode) bool {
	r := m.records[it.ID]
	if r == nil || !it.merged() {
		return false
	}
	whole := r.ours && r.state.Attempted() == (r.state.Attempts > 0) && r.state.LastAt == r.latest // a script may have changed the attempts
	return it.outcome != Added || !whole
}

func (it *fileNode) merged() bool { return it.id != 0 && it.outcome != LeftOut }

// firstState returns the state that an added subtopic starts with.
func (m *merge) firstState(it *fileNode) store.State {
	r := m.records[it.ID]
	switch {
	case r == nil:
	case r.merged || r.hasState && !m.needsReplay(it):
		return r.state
	case r.hasState:
		return store.State{Schedule: m.scheduledBy(r, store.Schedule{New: r.state.New})}
	}
	return store.State{Schedule: store.NewSchedule(m.tx.Today)}
}

// mergeAttempts joins a subtopic's two histories and replays the result, which
// gives the recall model its state. The side with the later attempt supplies the schedule.
func (m *merge) mergeAttempts(it *fileNode, marks []store.Mark) error {
	var ours []store.AttemptRow
	if it.outcome != Added {
		var err error
		if ours, err = m.tx.Store.HeldAttempts(it.id); err != nil {
			return err
		}
	}
	events := m.union(ours, marks)
	if !slices.ContainsFunc(events, func(e event) bool { return e.id == 0 || e.ours && e.Void }) {
		return nil
	}
	state, err := m.replay(events)
	if err != nil {
		return err
	}

	// A side's schedule holds if the last attempt that it counts is the last that counts.
	latest := func(counts func(event) bool) int {
		i := len(events) - 1
		for i >= 0 && !counts(events[i]) {
			i--
		}
		return i
	}
	last, r := latest(func(e event) bool { return !e.Void }), m.records[it.ID]
	switch {
	case it.outcome != Added && latest(func(e event) bool { return e.ours }) == last:
		here, err := m.tx.Store.HeldState(it.id)
		if err != nil {
			return err
		}
		state.Schedule = withSchedule(state.Schedule, here.Schedule)
	case r.hasState && latest(func(e event) bool { return e.theirs }) == last:
		state.Schedule = m.scheduledBy(r, state.Schedule)
	}
	if it.outcome == Added {
		r.state, r.merged = state, true
		return nil
	}
	it.outcome = Updated
	return m.tx.Store.SaveState(it.id, state)
}

// union lists the attempts of both sides once each, oldest first. Two are the
// same if their instant, score and text are; an undo on either side holds.
func (m *merge) union(ours []store.AttemptRow, theirs []store.Mark) []event {
	type sameness struct {
		at     store.Instant
		score  int
		digest store.Hex
	}
	slices.SortFunc(ours, func(a, b store.AttemptRow) int { return cmp.Compare(a.ID, b.ID) })
	events := make([]event, 0, len(ours)+len(theirs))
	unpaired := make(map[sameness][]int, len(ours)) // five equal scores in one second are five attempts
	for i := range ours {
		a := &ours[i]
		mark := store.Mark{At: a.At, Day: a.Day, Score: a.Score, Digest: digestAttempt(a), Practice: a.Practice, Void: a.Void}
		same := sameness{mark.At, mark.Score, mark.Digest}
		events, unpaired[same] = append(events, event{Mark: mark, id: a.ID, ours: !a.Void}), append(unpaired[same], i)
	}
	for _, mark := range theirs {
		same := sameness{mark.At, mark.Score, mark.Digest}
		if twins := unpaired[same]; len(twins) > 0 {
			e := &events[twins[0]]
			e.theirs, e.Void = !mark.Void, e.Void || mark.Void
			unpaired[same], m.history.known[mark.Seq] = twins[1:], true
		} else {
			events = append(events, event{Mark: mark, theirs: !mark.Void})
		}
	}
	slices.SortStableFunc(events, func(a, b event) int { return cmp.Compare(a.At, b.At) })
	return events
}

// replay returns the state that the events lead to. An attempt records the
// state before it, for undo; where its side saw another past, that is rewritten.
func (m *merge) replay(events []event) (store.State, error) {
	state := store.State{Schedule: store.NewSchedule(m.tx.Today)}
	var oursDiffer, theirsDiffer bool
	for _, e := range events {
		if e.Void {
			if e.ours {
				m.history.revised = true
				if err := m.tx.Store.Void(e.id); err != nil {
					return state, err
				}
			}
			oursDiffer, theirsDiffer = oursDiffer || e.ours, theirsDiffer || e.theirs
			continue
		}

		day := m.studyDay(e.Day, e.At)
		if !state.Attempted() {
			state.Schedule = store.NewSchedule(day)
		}
		before := state.Schedule
		var predicted *float64
		state.Schedule, _, predicted = prep.Step(before, e.Score, day, store.Unix(e.At))
		state.Tally(store.Attempt{Score: e.Score, Practice: e.Practice}, +1)

		switch {
		case e.ours && oursDiffer:
			m.history.revised = true
			if err := m.tx.Store.ReviseAttempt(e.id, predicted, before.Pack()); err != nil {
				return state, err
			}
		case !e.ours && (theirsDiffer || e.Day == 0):
			m.history.replayed[e.Seq], m.history.predicted[e.Seq] = true, *cmp.Or(predicted, new(0.0))
			if e.Undoable {
				m.history.saved[e.Seq] = before.Pack()
			}
		}
		oursDiffer, theirsDiffer = oursDiffer || !e.ours, theirsDiffer || !e.theirs
	}
	return state, nil
}

// studyDay dates another product's attempt by the owner's calendar. A day after
// today, from a fast clock, would bar every attempt until then.
func (m *merge) studyDay(day sm2.Day, at store.Instant) sm2.Day {
	if day != 0 {
		return day
	}
	return min(m.tx.Calendar.Day(at.Time()), m.tx.Today)
}

// scheduledBy returns a replayed state with the file's schedule.
func (m *merge) scheduledBy(r *record, replayed store.Schedule) store.Schedule {
	theirs := r.state.Schedule
	if r.due != 0 {
		theirs.Due, theirs.Mastery = min(m.tx.Calendar.Day(r.due.Time()), sm2.LastDay), replayed.Mastery
	}
	return withSchedule(replayed, theirs)
}

// withSchedule returns what a replay knows of the attempts, with what one side made of them.
func withSchedule(replayed, side store.Schedule) store.Schedule {
	replayed.Ease, replayed.Interval, replayed.Streak, replayed.Mastery, replayed.Due = side.Ease, side.Interval, side.Streak, side.Mastery, side.Due
	replayed.New = replayed.New && side.New
	return replayed
}

func (m *merge) insertAttempts() error {
	last, err := m.tx.Store.LastAttemptID()
	if err != nil {
		return err
	}
	unknown := 0
	for _, known := range m.history.known {
		if !known {
			unknown++
		}
	}
	if unknown == 0 {
		return nil
	}
	return m.tx.Store.ImportAttempts(unknown, func(add func(*store.AttemptRow) error) error {
		return pipeline(func(emit func(store.AttemptRow) error) error { return m.eachNewAttempt(last, emit) }, add)
	})
}

// eachNewAttempt emits the staged attempts that are not here yet, as they are to be stored.
func (m *merge) eachNewAttempt(last store.LastID, emit func(store.AttemptRow) error) error {
	ids, done := m.numbering(last), 0
	return m.stage.EachAttempt(func(seq int, a *store.AttemptRow) error {
		done++
		m.progress(Progress{"Adding attempts", done, m.stage.Attempts})
		it := m.levels[store.KindSubtopic].byID[a.SubtopicID]
		if m.history.known[seq] || !it.merged() {
			return nil
		}
		a.ID, a.SubtopicID, a.Day = ids.next(a.ID), it.id, m.studyDay(a.Day, a.At)
		if m.history.replayed[seq] {
			if a.Predicted = &m.history.predicted[seq]; *a.Predicted == 0 {
				a.Predicted = nil
			}
		}
		if saved, ok := m.history.saved[seq]; ok {
			a.Saved = []byte(saved)
		}
		m.report.AttemptsAdded++
		return emit(*a)
	})
}
