package interview

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/sm2"
)

// Limits on a recorded interview.
const (
	MaxQuestions  = 200
	maxDimensions = 12
	maxRemarks    = 30 // strengths, gaps or habits

	maxDimensionName = 60
)

// Dimensions are the ones that every scorecard should use, so that trends
// compare. cadence scores the same five.
var Dimensions = []string{"Technical depth", "Structure", "Specificity", "Trade-off reasoning", "Communication"}

// Outcomes are the ways in which a real interview can end.
var Outcomes = []string{outcomePassed, "rejected", "offer", "withdrawn"}

const outcomePassed = "passed"

// RecordInput is a mock or real interview or, with a session id, more of one.
// What it leaves out stays as it was.
type RecordInput struct {
	Source     Source      `json:"source" enum:"mock,real"`
	Turns      []Exchange  `json:"turns,omitempty"`
	SessionID  string      `json:"session_id,omitempty"`
	Date       string      `json:"date,omitempty" doc:"If not today: YYYY-MM-DD, yesterday, Tuesday"`
	GoalID     int64       `json:"goal_id,omitempty"`
	StudyID    int64       `json:"study_id,omitempty"`
	RoleTitle  string      `json:"role_title,omitempty"`
	Dimensions []Dimension `json:"dimensions,omitempty"`
	Strengths  []string    `json:"strengths,omitempty"`
	Gaps       []Gap       `json:"gaps,omitempty" doc:"Things to learn"`
	Habits     []string    `json:"habits,omitempty" doc:"Faults of manner"`
	Outcome    string      `json:"outcome,omitempty" enum:"passed,rejected,offer,withdrawn"`

	Summary string `json:"-"` // the person's own notes on the whole
	// FromFile has the same questions and answers, given again on the same day,
	// correct the first record of them, since a file carries no session id.
	FromFile bool `json:"-"`
}

// Exchange is a question with its answer and the verdict on it. It is stored as two turns.
type Exchange struct {
	Question   string    `json:"question"`
	Answer     string    `json:"answer,omitempty"`
	SubtopicID int64     `json:"subtopic_id,omitempty"`
	Score      int       `json:"score,omitempty" min:"1" max:"5"` // 0 for none
	Notes      string    `json:"notes,omitempty"`
	KeyPoints  string    `json:"key_points,omitempty" doc:"Of a strong answer, for a new item"`
	Type       item.Type `json:"type,omitempty" enum:"fact,concept,story,problem,design"` // of a new item
	Minutes    float64   `json:"-"`                                                       // the time taken, where a clock was running
}

// A cleaner trims the texts of an input, and keeps the first reason to refuse it.
type cleaner struct{ err error }

func (c *cleaner) refuse(err error) { c.err = cmp.Or(c.err, err) }

func (c *cleaner) text(field, s string, limit int) string {
	s, err := text.Check(field, s, limit)
	c.refuse(err)
	return s
}

// line is text for what is shown on one line.
func (c *cleaner) line(field, s string, limit int) string { return text.Line(c.text(field, s, limit)) }

func (c *cleaner) lines(field string, list []string) []string {
	cleaned := make([]string, len(list))
	for i, s := range list {
		cleaned[i] = c.line(field, s, item.MaxName)
	}
	return distinct(cleaned)
}

func (c *cleaner) score(of string, score int) {
	if score < sm2.MinScore || score > sm2.MaxScore {
		c.refuse(fault.New(fault.Invalid, "The score of %s must be from 1 to 5, not %d.", of, score).
			Then("Use 1 for a blackout, 3 for right with effort, 5 for fluent."))
	}
}

func (c *cleaner) count(what string, n, limit int) {
	if n > limit {
		c.refuse(fault.New(fault.Invalid, "That makes %d %s; an interview holds at most %d.", n, what, limit).Then("Keep those that matter most."))
	}
}

// clean returns the input as it is stored, or says why it cannot be.
func (in RecordInput) clean() (RecordInput, error) {
	var c cleaner
	in.Outcome = strings.ToLower(strings.TrimSpace(in.Outcome))
	switch {
	case in.Source != SourceMock && in.Source != SourceReal:
		c.refuse(fault.New(fault.Invalid, "An interview cannot be recorded with the source %q.", text.Cut(string(in.Source), 40)).Then("Use mock or real."))
	case in.Outcome != "" && !slices.Contains(Outcomes, in.Outcome):
		c.refuse(fault.New(fault.Invalid, "There is no outcome %q.", text.Cut(in.Outcome, 40)).Then("Use passed, rejected, offer or withdrawn, or none until it is known."))
	case in.Outcome != "" && in.Source == SourceMock:
		c.refuse(fault.New(fault.Invalid, "A mock interview has no outcome.").Then("Leave it out, or record the interview as real."))
	}
	c.count("questions", len(in.Turns), MaxQuestions)
	c.count("dimensions", len(in.Dimensions), maxDimensions)
	c.count("gaps", len(in.Gaps), maxRemarks)

	in.SessionID = strings.TrimSpace(in.SessionID)
	in.Date = strings.TrimSpace(in.Date)
	in.RoleTitle = c.line("role title", in.RoleTitle, maxRoleTitle)
	in.Summary = c.text("text before the first question", in.Summary, prep.MaxNotes)
	in.Strengths = c.lines("strength", in.Strengths)
	in.Habits = c.lines("habit", in.Habits)
	in.Turns = c.exchanges(in.Turns)
	in.Dimensions = c.dimensions(in.Dimensions)
	in.Gaps = c.gaps(in.Gaps)

	if in.SessionID == "" && len(in.Turns) == 0 && len(in.Gaps) == 0 && in.Outcome == "" {
		c.refuse(fault.New(fault.Invalid, "The interview has no question, gap or outcome, so there is nothing to record.").Then("Give at least one question."))
	}
	return in, c.err
}

func (c *cleaner) exchanges(given []Exchange) (cleaned []Exchange) {
	for i, e := range given {
		which := fmt.Sprint("question ", i+1)
		e.Question = c.text("text of "+which, e.Question, prep.MaxNotes)
		e.Answer = c.text("answer to "+which, e.Answer, prep.MaxAnswer)
		e.Notes = c.text("note on "+which, e.Notes, prep.MaxNotes)
		e.KeyPoints = c.text("list of key points for "+which, e.KeyPoints, prep.MaxNotes)
		if e.Type != "" {
			var err error
			e.Type, err = item.ParseType(string(e.Type))
			c.refuse(err)
		}
		if text.Line(e.Question) == "" {
			c.refuse(fault.New(fault.Invalid, "The text of %s is empty.", which).Then("Give the question as it was asked."))
		}
		if e.Score != 0 {
			c.score(which, e.Score)
		}
		cleaned = append(cleaned, e)
	}
	return cleaned
}

func (c *cleaner) dimensions(given []Dimension) (cleaned []Dimension) {
	for _, d := range given {
		d.Name = c.line("name of a dimension", d.Name, maxDimensionName)
		d.Note = c.text("note on a dimension", d.Note, prep.MaxNotes)
		if d.Name == "" {
			c.refuse(fault.New(fault.Invalid, "A dimension has no name.").Then("Use %s.", strings.Join(Dimensions, ", ")))
		}
		c.score(Quote(d.Name), d.Score)
		cleaned = append(cleaned, d)
	}
	return cleaned
}

func (c *cleaner) gaps(given []Gap) (cleaned []Gap) {
	for _, gap := range given {
		gap.Name = c.line("name of a gap", gap.Name, item.MaxName)
		gap.Description = c.text("description of a gap", gap.Description, prep.MaxNotes)
		if prep.RemarkKey(gap.Name) == "" {
			c.refuse(fault.New(fault.Invalid, "A gap has no name.").Then("Name the thing to learn."))
		}
		if !slices.ContainsFunc(cleaned, func(other Gap) bool { return sameRemark(other.Name, gap.Name) }) {
			cleaned = append(cleaned, gap)
		}
	}
	return cleaned
}

func sameRemark(a, b string) bool { return prep.RemarkKey(a) == prep.RemarkKey(b) }
