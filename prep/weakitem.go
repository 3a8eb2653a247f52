package prep

import "github.com/coach/coach/store"

// namedItems is the length of each of a report's lists.
const namedItems = 5

// NamedItem is an item and where it is.
type NamedItem struct {
	SubtopicID   int64  `json:"subtopic_id"`
	SubtopicName string `json:"subtopic_name"`
	TopicName    string `json:"topic_name"`
	StudyName    string `json:"study_name"`
}

func namedItem(s store.Subtopic) NamedItem {
	return NamedItem{SubtopicID: s.ID, SubtopicName: s.Name, TopicName: s.TopicName, StudyName: s.StudyName}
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

// WeakItem is an item that needs work.
type WeakItem struct {
	NamedItem
	Weakness      Weakness `json:"weakness"`
	Recall        *float64 `json:"recall"` // null for an interview's gap that was never attempted
	RecallInAWeek *float64 `json:"recall_in_a_week"`
	Mastery       int      `json:"mastery_level"`
	OverdueDays   int      `json:"overdue_days,omitempty"`
	Fails         int      `json:"fail_count"`
	LastScore     int      `json:"last_score,omitempty"`
	LastNotes     string   `json:"last_notes,omitempty"`
}

func (tx *Tx) weakItem(s store.Subtopic) WeakItem {
	return WeakItem{
		NamedItem:     namedItem(s),
		Weakness:      weaknessOf(s),
		Recall:        tx.Recall(s.Schedule),
		RecallInAWeek: tx.recallOn(s.Schedule, tx.Today+solidDays),
		Mastery:       s.Mastery,
		OverdueDays:   max(0, int(tx.Today-s.Due)),
		Fails:         s.Fails,
		LastScore:     s.LastScore,
		LastNotes:     s.LastNotes,
	}
}

// addItems names the items that most need work.
func (tx *Tx) addItems(p *Progress, covered store.Reported) error {
	weakest, err := tx.Store.Weak(covered, namedItems)
	if err != nil {
		return err
	}
	p.Weakest = convert(weakest, tx.weakItem)

	failing, err := tx.Store.Failing(covered, namedItems)
	if err != nil {
		return err
	}
	p.KeepsFailing = convert(failing, tx.weakItem)

	ids, err := tx.Store.WithoutStory(covered)
	if err != nil {
		return err
	}
	p.WithoutStoryTotal = len(ids)
	p.WithoutStory = []NamedItem{}
	for _, id := range ids[:min(len(ids), namedItems)] {
		question, err := tx.Store.Subtopic(id)
		if err != nil {
			return err
		}
		p.WithoutStory = append(p.WithoutStory, namedItem(question))
	}
	return nil
}
