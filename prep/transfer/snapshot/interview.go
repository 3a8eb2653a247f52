package snapshot

import (
	"slices"
	"time"

	"github.com/coach/coach/store"
)

// Interview is an interview of any source, or the marker of an erased one.
type Interview struct {
	ID     int64 `json:"id"`
	Erased bool  `json:"erased,omitzero"`
	Record
	Graded []int64 `json:"graded_subtopic_ids,omitzero"` // format 1's way to tell its attempts

	location `json:"-"`
}

// Record has the fields of [store.Interview], so that the compiler notices one that is not exported.
type Record struct {
	SessionID   string                `json:"session_id"`
	Source      store.InterviewSource `json:"source"`
	RoleTitle   string                `json:"role_title"`
	Status      string                `json:"status"`
	Outcome     string                `json:"outcome,omitempty"`
	CreatedAt   time.Time             `json:"created_at"`
	CompletedAt *time.Time            `json:"completed_at"`
	Turns       []store.Turn          `json:"turns"` // null if it was only ever seen in cadence's list
	Scorecard   *store.Scorecard      `json:"scorecard"`

	StudyID *int64           `json:"study_id,omitempty"`
	GoalID  *int64           `json:"goal_id,omitempty"`
	Filed   []store.FiledGap `json:"filed_gaps,omitempty"`

	Revisions []store.Revision `json:"revisions,omitempty"`

	store.Account
	Seniority  string         `json:"seniority"`
	FocusAreas []string       `json:"focus_areas"`
	Chosen     []int64        `json:"chosen_subtopic_ids,omitempty"`
	CostUSD    float64        `json:"cost_usd"`
	Scripted   bool           `json:"scripted,omitzero"`
	Unsent     []store.Unsent `json:"unsent_answers,omitempty"`
	InDoubt    bool           `json:"in_doubt"`
}

func (r *Record) stored() *store.Interview { return (*store.Interview)(r) }

func interviewOf(iv store.WholeInterview) *Interview {
	return &Interview{ID: iv.ID, Erased: iv.Erased, Record: Record(iv.Interview)}
}

// Gap marks a subtopic as one that interviews raised.
type Gap struct {
	SubtopicID int64  `json:"subtopic_id"`
	Key        string `json:"key"`
	Times      int    `json:"times"`
}

func gapOf(g store.Gap) *Gap { return new(Gap(g)) }

func (r *Record) remap(to mapping) {
	r.StudyID, r.GoalID = to.optional(store.Studies, r.StudyID), to.optional(store.Goals, r.GoalID)
	r.Chosen = to.all(store.Subtopics, r.Chosen)
	r.Filed, r.Turns = slices.Clone(r.Filed), slices.Clone(r.Turns)
	for i := range r.Filed {
		r.Filed[i].SubtopicID = to(store.Subtopics, r.Filed[i].SubtopicID)
	}
	for i := range r.Turns {
		r.Turns[i].SubtopicID = to(store.Subtopics, r.Turns[i].SubtopicID)
	}
}

func recordFields() []field[Record] {
	return []field[Record]{
		valueField("study_id", func(r *Record) **int64 { return &r.StudyID }),
		valueField("goal_id", func(r *Record) **int64 { return &r.GoalID }),
		valueField("created_at", func(r *Record) *time.Time { return &r.CreatedAt }),
		valueField("completed_at", func(r *Record) **time.Time { return &r.CompletedAt }),
		valueField("status", func(r *Record) *string { return &r.Status }),
		valueField("outcome", func(r *Record) *string { return &r.Outcome }),
		valueField("cost_usd", func(r *Record) *float64 { return &r.CostUSD }),
		valueField("in_doubt", func(r *Record) *bool { return &r.InDoubt }),
		valueField("scripted", func(r *Record) *bool { return &r.Scripted }),
		valueField("role_title", func(r *Record) *string { return &r.RoleTitle }),
		valueField("seniority", func(r *Record) *string { return &r.Seniority }),
		valueField("focus_areas", func(r *Record) *[]string { return &r.FocusAreas }),
		valueField("chosen", func(r *Record) *[]int64 { return &r.Chosen }),
		valueField("filed", func(r *Record) *[]store.FiledGap { return &r.Filed }),
		valueField("scorecard", func(r *Record) **store.Scorecard { return &r.Scorecard }),
		valueField("unsent", func(r *Record) *[]store.Unsent { return &r.Unsent }),
		valueField("turns", func(r *Record) *[]store.Turn { return &r.Turns }),
	}
}
