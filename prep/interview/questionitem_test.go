package interview_test

import (
	"slices"
	"testing"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/interview"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/starter"
	"github.com/coach/coach/prep/transfer"
)

func (p *person) starter(name string) int64 {
	return must(transfer.AddStudyPlan(p.t.Context(), p.Service, transfer.StudyPlanInput{Starter: name})).ID
}

func TestAMistakeNeverBecomesARubric(t *testing.T) {
	t.Parallel()
	p := newPerson(t)
	const mistake = "Said that the oldest node leads."
	out := p.record(input{Source: held, Turns: turns{{Question: "Raft?", Score: 1, Notes: mistake}}})
	wantText(t, out.Summary, "No key points were given for 1 new item")
	if first := p.queue(prep.Filter{}).Items[0]; first.Description != "" || first.LastNotes != mistake {
		t.Errorf("the item is %+v", first)
	}

	for _, points := range []string{"A majority.", "A majority votes."} {
		p.record(input{Source: held, SessionID: out.SessionID, Turns: turns{{Question: "Raft?", KeyPoints: points}}})
		if got := p.item(out.Grades[0].SubtopicID).Description; string(got) != points {
			t.Errorf("the rubric is %q, not %q", got, points)
		}
	}
	other := p.record(input{Source: held, Turns: turns{{Question: "Raft?", Score: 3, KeyPoints: "Terms."}}})
	wantText(t, other.Summary, "keeps its own description")
	wantText(t, p.get(other.SessionID).Turns[0].KeyPoints, "Terms.")
}

func TestNewQuestionsJoinTheRoundOfTheirType(t *testing.T) {
	t.Parallel()
	p := newPerson(t)
	stories, coding, design := p.starter("behavioural"), p.starter("coding"), p.starter("system-design")
	out := p.record(input{Source: held, GoalID: p.goal("Onsite", 0, coding, stories, design, p.study),
		Turns: turns{
			{Question: "Reverse a rope", Type: item.Problem, Score: 2},
			{Question: "Tell me about a time when you were wrong about Raft.", Score: 2},
			{Question: "Design a parcel tracker", Score: 2},
			{Question: "What is a zombie process?", Score: 2},
		},
		Gaps: []interview.Gap{{Name: "Paxos"}},
	})
	var got []int64
	for _, grade := range out.Grades {
		got = append(got, p.item(grade.SubtopicID).StudyID)
	}
	got = append(got, p.item(out.Gaps[0].SubtopicID).StudyID)
	if want := []int64{coding, stories, design, p.study, p.study}; !slices.Equal(got, want) {
		t.Errorf("they are in the studies %v, not %v: %s", got, want, out.Summary)
	}
}

func TestWithoutAGoalNewQuestionsStillJoinAStudyOfTheirType(t *testing.T) {
	t.Parallel()
	p := newPerson(t)
	stories := p.starter("behavioural")
	p.goal("Onsite", 14, stories, p.study)
	out := p.record(input{Source: held, Turns: turns{
		{Question: "The STAR structure", Score: 4},
		{Question: "What is write skew?", Score: 1},
		{Question: "Tell me about a time when you were wrong about Raft.", Score: 2},
	}})
	var got []int64
	for _, grade := range out.Grades {
		got = append(got, p.item(grade.SubtopicID).StudyID)
	}
	if want := []int64{stories, p.study, stories}; !slices.Equal(got, want) {
		t.Errorf("they are in the studies %v, not %v: %s", got, want, out.Summary)
	}
}

func TestFollowUpsAreCountedApart(t *testing.T) {
	t.Parallel()
	p := newPerson(t)
	out := p.record(input{Source: mock, Turns: turns{
		{Question: "MVCC", Score: 4}, {Question: "Why?", SubtopicID: p.items[0]}, {Question: "Raft"}, {Question: "Paxos"},
	}})
	wantText(t, out.Summary, "3 questions and 1 follow-up.")
	wantText(t, p.get(out.SessionID).Summary, "3 questions and 1 follow-up.")
	if out.Questions != 3 {
		t.Errorf("it counts %d questions", out.Questions)
	}
}

func TestAMockUsesUpTheDayAndARealInterviewDoesNot(t *testing.T) {
	t.Parallel()
	p := newPerson(t)
	p.setMinutes(30, 30)
	p.record(input{Source: mock, Turns: turns{{Question: "MVCC", Score: 4, Minutes: 7}}})
	p.record(input{Source: held, Turns: turns{{Question: "B-trees", Score: 4}}})
	day := read(p, func(tx *prep.Tx) (prep.Agenda, error) { return tx.Agenda(prep.Filter{}, 0) }).Today
	if day.DoneMinutes != 7 {
		t.Errorf("the day is %+v", day)
	}
}

func TestAMockAsksNoAdviceAndClosesLast(t *testing.T) {
	t.Parallel()
	p := newPerson(t)
	stories, design := p.starter("behavioural"), p.starter("system-design")
	advice := map[string]bool{}
	for _, place := range starter.Advice() {
		advice[place.Name] = true
		failed := must(p.Resolve(t.Context(), prep.Reference{Kind: prep.KindSubtopic, Topic: place.Topic, Text: place.Name}))
		p.Log(failed, 1) // so that it would be asked first
	}
	for _, study := range []int64{stories, design} {
		asked := must(interview.PlanMock(t.Context(), p.Service, interview.MockInput{StudyID: study})).Questions
		if i := slices.IndexFunc(asked, func(q prep.DueItem) bool { return advice[q.Name] }); i >= 0 {
			t.Errorf("it asks %q", asked[i].Name)
		}
		if last := asked[len(asked)-1].Name; study == stories && (last != "Questions for the interviewer" || asked[0].Type != item.Story) {
			t.Errorf("it runs from %q to %q", asked[0].Name, last)
		}
	}
}
