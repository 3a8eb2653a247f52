package plain

import (
	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/transfer/history"
	"github.com/coach/coach/sm2"
	"github.com/coach/coach/store"
)

// mergeHistories gives each added item its state, and brings in the reviews and schedules that another program kept.
func (m *importer) mergeHistories() error {
	merger := history.NewMerger(m.tx)
	defer merger.Close()
	for i, e := range m.items {
		m.Progress("Scheduling", i, len(m.items))
		var changed bool
		var err error
		switch {
		case e.outcome == Added:
			err = merger.Add(e.node.ID, m.historyOf(e.item, merger))
		case e.outcome != LeftOut && (len(e.item.History) > 0 || e.item.Schedule != nil):
			changed, err = merger.Merge(e.node.ID, m.historyOf(e.item, merger))
		}
		if err != nil {
			return err
		}
		if changed {
			e.outcome = Updated
		}
	}
	m.Progress("Saving", 0, 0)
	err := merger.Finish()
	m.result.AttemptsAdded = merger.Added
	return err
}

func (m *importer) historyOf(it *format.Item, merger *history.Merger) history.History {
	h := history.History{Foreign: true, Attempts: make([]store.WholeAttempt, len(it.History))}
	for i, review := range it.History {
		at := store.Unix(review.At.Unix())
		h.Attempts[i].Attempt = store.Attempt{At: at, Day: merger.Day(at), Score: review.Score}
	}
	if s := it.Schedule; s != nil {
		h.Schedule = &store.Schedule{
			Ease:     s.Ease,
			Interval: s.Interval,
			Streak:   s.Streak,
			Due:      min(m.tx.Calendar.Day(s.Due), sm2.LastDay)}
	}
	return h
}
