package prep

import (
	"cmp"
	"slices"

	"github.com/coach/coach/store"
)

// What the words of a [Standing] mean. [StandingWords] says the same to people.
const (
	FadingRecall = 0.8
	longOverdue  = 30 // days
	solidRecall  = 0.85
	solidDays    = 7
)

// StandingWords defines the words of a [Standing], for a report to print.
var StandingWords = []struct{ Word, Meaning string }{
	{"solid", "passed on two days or marked known, and at least 85% likely to be recalled in a week"},
	{"learning", "passed last time, but not solid yet"},
	{"weak", "last failed, missed in an interview, or fading (under 80% recall, or over 30 days overdue)"},
	{"new", "never attempted"},
}

func (tx *Tx) standard() store.Standard {
	return store.Standard{
		Today: tx.Today,
		// A run of misses can put every item under 80% at once. What was passed lately is not fading.
		Fading:      max(1, tx.calibration().Lifetime(FadingRecall)),
		LongOverdue: longOverdue,
		SolidDay:    tx.Today + solidDays,
		Solid:       tx.calibration().Lifetime(solidRecall),
	}
}

// Standing counts items by how well they are known. A paused item is counted as that alone.
type Standing struct {
	New      int `json:"unseen"`
	Weak     int `json:"weak"`
	Learning int `json:"learning"`
	Solid    int `json:"solid"`
	Paused   int `json:"paused,omitempty"`
}

// Total is the number of items that are not paused.
func (s Standing) Total() int { return s.New + s.Weak + s.Learning + s.Solid }

// Add counts more items in.
func (s *Standing) Add(more Standing) {
	s.New += more.New
	s.Weak += more.Weak
	s.Learning += more.Learning
	s.Solid += more.Solid
	s.Paused += more.Paused
}

func standingOf(t store.TopicStanding) Standing {
	return Standing{New: t.New, Weak: t.Weak, Learning: t.Active - t.New - t.Weak - t.Solid, Solid: t.Solid, Paused: t.Paused}
}

// TopicStanding is one topic's [Standing].
type TopicStanding struct {
	TopicID   int64  `json:"topic_id"`
	TopicName string `json:"topic_name"`
	StudyID   int64  `json:"study_id"`
	StudyName string `json:"study_name"`
	Standing
}

// StudyStanding is one study's [Standing].
type StudyStanding struct {
	StudyID   int64  `json:"study_id"`
	StudyName string `json:"study_name"`
	Standing
}

func studiesOf(topics []TopicStanding) (studies []StudyStanding) {
	for _, t := range topics {
		i := slices.IndexFunc(studies, func(s StudyStanding) bool { return s.StudyID == t.StudyID })
		if i < 0 {
			i = len(studies)
			studies = append(studies, StudyStanding{StudyID: t.StudyID, StudyName: t.StudyName})
		}
		studies[i].Add(t.Standing)
	}
	return studies
}

// addTopic counts a topic into the report.
func (p *Progress) addTopic(t store.TopicStanding) {
	topic := TopicStanding{TopicID: t.ID, TopicName: t.Name, StudyID: t.StudyID, StudyName: t.StudyName, Standing: standingOf(t)}
	p.Topics = append(p.Topics, topic)
	p.TopicsTotal++
	p.Add(topic.Standing)
	p.Due += t.Due
	p.NewCount += t.New
}

// KeepTopics drops all but the n topics with the most work left, and keeps
// those in their order.
func (p *Progress) KeepTopics(n int) {
	if len(p.Topics) <= n {
		return
	}
	byNeed := func(a, b TopicStanding) int {
		return cmp.Or(cmp.Compare(b.Weak+b.New, a.Weak+a.New), cmp.Compare(b.Learning, a.Learning), cmp.Compare(a.TopicID, b.TopicID))
	}
	last := slices.SortedFunc(slices.Values(p.Topics), byNeed)[n-1]
	p.Topics = slices.DeleteFunc(slices.Clone(p.Topics), func(t TopicStanding) bool { return byNeed(t, last) > 0 })
}
