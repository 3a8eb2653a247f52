package prep

import (
	"cmp"
	"slices"

	"github.com/coach/coach/store"
)

// An item is solid if it is on a streak and is likely to last: recall today is
// no test, since it is 1 after any attempt.
const (
	solidRecall = 0.85
	solidDays   = 7
)

const (
	weakItems = 5 // in each of the two lists
	manyFails = 3
)

// Standing sorts subtopics by how well they are known.
type Standing struct {
	Unseen int `json:"unseen"`
	Weak   int `json:"weak"`
	Solid  int `json:"solid"`
}

// Total is the number of subtopics.
func (s Standing) Total() int { return s.Unseen + s.Weak + s.Solid }

// TopicStanding is one topic's [Standing].
type TopicStanding struct {
	TopicID   int64  `json:"topic_id"`
	TopicName string `json:"topic_name"`
	StudyID   int64  `json:"study_id"`
	StudyName string `json:"study_name"`
	Standing
}

// Weakness says why an item needs work.
type Weakness string

// The weaknesses.
const (
	WeaknessGap    Weakness = "gap"    // an interview exposed it
	WeaknessFailed Weakness = "failed" // on the day of its latest attempt
	WeaknessFading Weakness = "fading" // it passed, but will not last
)

func weaknessOf(s store.Subtopic) Weakness {
	switch {
	case s.Streak > 0:
		return WeaknessFading
	case s.Attempted() && s.FailedOn == s.LastDay:
		return WeaknessFailed
	}
	return WeaknessGap
}

// WeakItem is a subtopic that needs work.
type WeakItem struct {
	SubtopicID    int64    `json:"subtopic_id"`
	SubtopicName  string   `json:"subtopic_name"`
	TopicName     string   `json:"topic_name"`
	Weakness      Weakness `json:"weakness"`
	Recall        *float64 `json:"recall"` // null for an interview's gap that was never attempted
	RecallInAWeek *float64 `json:"recall_in_a_week"`
	Mastery       int      `json:"mastery_level"`
	Fails         int      `json:"fail_count"`
	LastScore     int      `json:"last_score,omitempty"`
	LastNotes     string   `json:"last_notes,omitempty"`
}

func (tx *Tx) solidity() store.Solidity {
	return store.Solidity{Day: tx.Today + solidDays, Lifetime: tx.calibration().Lifetime(solidRecall)}
}

func (tx *Tx) addStanding(p *Progress) error {
	rows, err := tx.Store.TopicStandings(p.StudyID, tx.solidity())
	p.TopicsTotal, p.Topics = len(rows), convert(rows, func(t store.TopicStanding) TopicStanding {
		return TopicStanding{t.ID, t.Name, t.StudyID, t.StudyName, Standing{t.New, t.Subtopics - t.New - t.Solid, t.Solid}}
	})
	for _, t := range p.Topics {
		p.Standing = Standing{p.Unseen + t.Unseen, p.Weak + t.Weak, p.Solid + t.Solid}
	}
	return err
}

func (tx *Tx) addWeakItems(p *Progress) error {
	solidity := tx.solidity()
	weakest, err := tx.Store.WeakestReviews(p.StudyID, solidity.Day, weakItems)
	if err != nil {
		return err
	}
	failing, err := tx.Store.Failing(p.StudyID, solidity, manyFails, weakItems)
	later := *tx
	later.Today = solidity.Day
	item := func(s store.Subtopic) WeakItem {
		return WeakItem{
			SubtopicID: s.ID, SubtopicName: s.Name, TopicName: s.TopicName, Weakness: weaknessOf(s),
			Recall: tx.Recall(s.Schedule), RecallInAWeek: later.Recall(s.Schedule),
			Mastery: s.Mastery, Fails: s.Fails, LastScore: s.LastScore, LastNotes: s.LastNotes,
		}
	}
	weakest = slices.DeleteFunc(weakest, solidity.Holds)
	p.Weakest, p.KeepsFailing = convert(weakest, item), convert(failing, item)
	return err
}

// KeepTopics drops all but the n topics with the most work left, and keeps
// those in their order.
func (p *Progress) KeepTopics(n int) {
	if len(p.Topics) <= n {
		return
	}
	byNeed := func(a, b TopicStanding) int {
		return cmp.Or(cmp.Compare(b.Weak+b.Unseen, a.Weak+a.Unseen), cmp.Compare(a.TopicID, b.TopicID))
	}
	last := slices.SortedFunc(slices.Values(p.Topics), byNeed)[n-1]
	p.Topics = slices.DeleteFunc(slices.Clone(p.Topics), func(t TopicStanding) bool { return byNeed(t, last) > 0 })
}
