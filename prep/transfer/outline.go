package transfer

import (
	"slices"

	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/store"
)

// addOutline takes what package format read: a tree with no ids, and for Anki a history.
func (b *bundle) addOutline(o *format.Outline) error {
	b.serial = true
	b.report.Format, b.report.Omissions, b.report.Notes = o.Format, o.LeftOut, o.Changed
	next := func(kind store.Kind, name string, parent *fileNode) *fileNode {
		it := &fileNode{kind: kind, Identity: store.Identity{ID: int64(len(b.levels[kind].items) + 1), Name: name}}
		if parent != nil {
			it.parentID = parent.ID
		}
		return it
	}

	type review struct {
		format.Review
		subtopicID int64
	}
	var reviews []review
	for _, s := range o.Studies {
		study := next(store.KindStudy, s.Name, nil)
		if err := b.addItem(study); err != nil {
			return err
		}
		for order, t := range s.Topics {
			topic := next(store.KindTopic, t.Name, study)
			topic.order = order
			if err := b.addItem(topic); err != nil {
				return err
			}
			for _, card := range t.Items {
				it := next(store.KindSubtopic, card.Name, topic)
				if err := b.addCard(it, card); err != nil {
					return err
				}
				for _, r := range card.History {
					reviews = append(reviews, review{r, it.ID})
				}
			}
		}
	}

	slices.SortStableFunc(reviews, func(a, b review) int { return a.At.Compare(b.At) }) // the log is in the order of time
	for i, r := range reviews {
		row := store.AttemptRow{ID: int64(i + 1), SubtopicID: r.subtopicID, At: store.Instant(r.At.Unix()), Score: r.Score}
		if err := b.addAttempt(&row, 0); err != nil {
			return err
		}
	}
	return nil
}

func (b *bundle) addCard(it *fileNode, card format.Item) error {
	it.line, it.url = card.Line, string(card.URL)
	if card.GUID != "" {
		it.guid = ankiKey + card.GUID
	}
	if card.Paused {
		it.DeletedAt = new(store.Instant) // dated when it is merged
	}
	if s := card.Schedule; s != nil {
		r := b.record(it.ID, card.Line)
		r.hasState, r.due = true, store.Unix(s.Due.Unix())
		r.state.Ease, r.state.Interval, r.state.Streak = s.Ease, s.Interval, s.Streak
	}
	return b.addSubtopic(it, string(card.Description))
}
