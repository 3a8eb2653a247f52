package prep

import (
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/planner"
	"github.com/coach/coach/store"
)

// Filter narrows the queue. Its parts combine, and the zero value is everything.
type Filter struct {
	StudyID int64     `json:"study_id,omitempty"`
	GoalID  int64     `json:"goal_id,omitempty"`
	TopicID int64     `json:"topic_id,omitempty"`
	Type    item.Type `json:"type,omitempty" enum:"fact,concept,story,problem,design"`
	Minutes float64   `json:"minutes,omitempty" doc:"The time that the person has now"`
}

// checkFilter returns the filter with its type in the usual spelling, and with its topic's study.
func (tx *Tx) checkFilter(f Filter) (_ Filter, err error) {
	if !(f.Minutes >= 0 && f.Minutes <= planner.MostMinutes) { // worded so that NaN fails too
		return f, fault.New(fault.Invalid, "The minutes must be above 0 and at most 1,440, not %g.", f.Minutes).Then("Give the time that there is now.")
	}
	if f.Type != "" {
		f.Type, err = item.ParseType(string(f.Type))
		if err != nil {
			return f, err
		}
	}
	if f.StudyID != 0 {
		if _, err := tx.Live(KindStudy, f.StudyID); err != nil {
			return f, err
		}
	}
	if f.TopicID != 0 {
		topic, err := tx.topicOf(f.StudyID, f.TopicID)
		f.StudyID = topic.StudyID
		return f, err
	}
	return f, nil
}

// topicOf returns a live topic, which must be in the study unless that is 0.
func (tx *Tx) topicOf(studyID, topicID int64) (store.Node, error) {
	topic, err := tx.Live(KindTopic, topicID)
	if err == nil && studyID != 0 && topic.StudyID != studyID {
		err = fault.New(fault.Invalid, "The topic %s is in the study %s, not in study %d.", quote(topic.Name), quote(topic.StudyName), studyID).
			Then("Give it with its own study, which has id %d.", topic.StudyID)
	}
	return topic, err
}

func (f Filter) selection() store.Selection {
	return store.Selection{StudyID: f.StudyID, TopicID: f.TopicID, Type: f.Type}
}

// selects is [Filter.selection] for an item in memory.
func (f Filter) selects(it *planner.Item) bool {
	return (f.StudyID == 0 || f.StudyID == it.StudyID) && (f.TopicID == 0 || f.TopicID == it.TopicID) && (f.Type == "" || f.Type == it.Type)
}

// picksWork reports whether the person has said what to practise or for how long.
// That is a wish to study, so it is answered even when nothing needs it.
func (f Filter) picksWork() bool { return f.TopicID != 0 || f.Type != "" || f.Minutes > 0 }
