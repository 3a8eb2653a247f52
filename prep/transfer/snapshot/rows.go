package snapshot

import (
	"slices"

	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/sm2"
	"github.com/coach/coach/store"
)

// The rows that have names. The format extends Interview Prep MCP's, so a field
// that its files lack must make sense as zero.

// location is where a row was in its file.
type location struct{ line int }

func (l *location) setLine(line int) { l.line = line }

// Named is what studies, topics, subtopics and goals have in common.
type Named struct {
	ID        int64    `json:"id"`
	UID       UID      `json:"uid"`
	Name      string   `json:"name"`
	CreatedAt *Instant `json:"created_at"` // nil if a file does not say
	DeletedAt *Instant `json:"deleted_at"`

	location `json:"-"`
}

func namedOf(n store.WholeName) Named {
	return Named{
		ID:        n.ID,
		UID:       UID(n.UID),
		Name:      n.Name,
		CreatedAt: new(Instant(n.CreatedAt)),
		DeletedAt: (*Instant)(n.DeletedAt),
	}
}

func (n *Named) whole() store.WholeName {
	return store.WholeName{
		ID:        n.ID,
		UID:       int64(n.UID),
		Name:      n.Name,
		CreatedAt: store.Unix(*n.CreatedAt),
		DeletedAt: (*store.Unix)(n.DeletedAt),
	}
}

func (n *Named) named() *Named { return n }

// A mapping turns the id of a row in a table into another number, or into 0 if it has none.
type mapping func(table store.Table, id int64) int64

// all maps a list of ids, and leaves out those that have no counterpart.
func (to mapping) all(table store.Table, ids []int64) (mapped []int64) {
	for _, id := range ids {
		if n := to(table, id); n != 0 {
			mapped = append(mapped, n)
		}
	}
	if len(mapped) < 2 {
		return mapped
	}
	return union(func(id int64) int64 { return id }, nil, mapped) // two rows may have become one
}

// optional maps an id that may be nil.
func (to mapping) optional(table store.Table, id *int64) *int64 {
	if id == nil || to(table, *id) == 0 {
		return nil
	}
	return new(to(table, *id))
}

// Study is a study.
type Study struct {
	Named
	InterviewDate *sm2.Day `json:"interview_date"` // since format 2, it only repeats what goals says
	DailyReviews  int      `json:"daily_reviews"`
}

func studyOf(s store.WholeStudy) *Study {
	return &Study{Named: namedOf(s.WholeName), InterviewDate: s.InterviewDay, DailyReviews: s.DailyReviews}
}

func (s *Study) parent() (store.Table, int64) { return "", 0 }

func (s *Study) remap(mapping) {}

func (s *Study) save(tx *store.Tx) error {
	return tx.SaveWholeStudy(store.WholeStudy{WholeName: s.whole(), DailyReviews: s.DailyReviews})
}

func studyFields() []field[Study] {
	return append(namedFields[Study](), valueField("daily_reviews", func(s *Study) *int { return &s.DailyReviews }))
}

// Topic is a topic.
type Topic struct {
	Named
	StudyID    int64 `json:"study_id"`
	OrderIndex int   `json:"order_index"`
}

func topicOf(t store.WholeTopic) *Topic {
	return &Topic{Named: namedOf(t.WholeName), StudyID: t.StudyID, OrderIndex: t.OrderIndex}
}

func (t *Topic) parent() (store.Table, int64) { return store.Studies, t.StudyID }

func (t *Topic) remap(to mapping) { t.StudyID = to(store.Studies, t.StudyID) }

func (t *Topic) save(tx *store.Tx) error {
	return tx.SaveWholeTopic(store.WholeTopic{WholeName: t.whole(), StudyID: t.StudyID, OrderIndex: t.OrderIndex})
}

func topicFields() []field[Topic] {
	return append(namedFields[Topic](),
		valueField("study_id", func(t *Topic) *int64 { return &t.StudyID }),
		valueField("order_index", func(t *Topic) *int { return &t.OrderIndex }))
}

// Subtopic is an item, without its schedule.
type Subtopic struct {
	Named
	TopicID int64 `json:"topic_id"`
	item.Details
	Paused   bool    `json:"paused"`
	StoryIDs []int64 `json:"story_ids,omitempty"`
}

func subtopicOf(s store.WholeSubtopic) *Subtopic {
	return &Subtopic{
		Named:    namedOf(s.WholeName),
		TopicID:  s.TopicID,
		Details:  s.Content.Details,
		Paused:   s.Paused,
		StoryIDs: s.StoryIDs,
	}
}

func (s *Subtopic) content() item.Content { return item.Content{Name: s.Name, Details: s.Details} }

func (s *Subtopic) setContent(c item.Content) { s.Name, s.Details = c.Name, c.Details }

func (s *Subtopic) parent() (store.Table, int64) { return store.Topics, s.TopicID }

func (s *Subtopic) remap(to mapping) {
	s.TopicID = to(store.Topics, s.TopicID)
	s.StoryIDs = to.all(store.Subtopics, s.StoryIDs)
	slices.Sort(s.StoryIDs)
}

func (s *Subtopic) save(tx *store.Tx) error {
	return tx.SaveWholeSubtopic(store.WholeSubtopic{WholeName: s.whole(), TopicID: s.TopicID, Paused: s.Paused, Content: s.content()})
}

func (s *Subtopic) saveLinks(tx *store.Tx, added bool) error {
	if added && len(s.StoryIDs) == 0 {
		return nil
	}
	others := slices.DeleteFunc(slices.Clone(s.StoryIDs), func(id int64) bool { return id == s.ID })
	return tx.SaveStoryLinks(s.ID, others)
}

func subtopicFields() []field[Subtopic] {
	fields := append(namedFields[Subtopic](),
		valueField("topic_id", func(s *Subtopic) *int64 { return &s.TopicID }),
		valueField("paused", func(s *Subtopic) *bool { return &s.Paused }),
		setField(store.StoriesField, func(s *Subtopic) *[]int64 { return &s.StoryIDs }, func(id int64) string { return store.Member(store.StoriesField, id) }))
	for _, f := range item.Fields[1:] { // the first is the name
		fields = append(fields, contentField(f))
	}
	return fields
}

func contentField(f item.Field) field[Subtopic] {
	unset := f.Get(item.Content{Type: item.Concept})
	return field[Subtopic]{
		name:   f.Name,
		isText: f.IsFreeText(),
		equal:  func(a, b *Subtopic) bool { return a.Details == b.Details }, // a shortcut: text decides
		text: func(s *Subtopic) string {
			if value := f.Get(s.content()); value != unset {
				return value
			}
			return ""
		},
		copy: func(to, from *Subtopic) {
			content := to.content()
			_ = f.Set(&content, f.Get(from.content())) // it reads whatever Get writes
			to.setContent(content)
		},
	}
}
