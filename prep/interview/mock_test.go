package interview_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/interview"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/planner"
	"github.com/coach/coach/prep/preptest"
)

// addTyped adds a study of n items of one type, over four topics.
func (p *person) addTyped(t item.Type, n int) (study int64, ids []int64) {
	in := prep.StudyPlanInput{Name: string(t), Topics: make([]prep.NewTopic, 4)}
	for i := range n {
		topic := &in.Topics[i*len(in.Topics)/n]
		topic.Name, topic.Type = fmt.Sprint("Topic ", i*len(in.Topics)/n), t
		content := item.Content{Name: fmt.Sprint(t, " ", i), Description: "The rubric."}
		topic.Subtopics = append(topic.Subtopics, prep.NewSubtopic{Content: content})
	}
	plan := must(p.AddStudyPlan(p.t.Context(), in))
	for _, topic := range plan.Topics {
		for _, entry := range topic.Subtopics {
			ids = append(ids, entry.ID)
		}
	}
	return plan.ID, ids
}

func (p *person) plan(in interview.MockInput) interview.Mock {
	return must(interview.PlanMock(p.t.Context(), p.Service, in))
}

func (p *person) sit(m interview.Mock, score int) {
	in := input{Source: mock, GoalID: m.GoalID, Habits: []string{"Rambles"}}
	for _, q := range m.Questions {
		in.Turns = append(in.Turns, interview.Exchange{Question: q.Name, SubtopicID: q.SubtopicID, Score: score})
	}
	p.record(in)
}

func typesOf(m interview.Mock) string {
	var types []string
	for _, q := range m.Questions {
		types = append(types, string(q.Type))
	}
	return strings.Join(types, " ")
}

func TestMocksTakeTurnsOverAnOnsitesRounds(t *testing.T) {
	t.Parallel()
	p := newPerson(t)
	problems, _ := p.addTyped(item.Problem, 20)
	designs, _ := p.addTyped(item.Design, 4)
	stories, _ := p.addTyped(item.Story, 12)
	goal := p.goal("Acme", 9, problems, designs, stories)

	first := p.plan(interview.MockInput{})
	wantText(t, first.Summary, `for "Acme"`, `Left for another mock: the round "design"`)
	if typesOf(first) != "story story story problem" || first.GoalID != goal || first.JobDescription != "On call." || first.Questions[0].Description != "The rubric." {
		t.Errorf("first: %+v", first)
	}
	p.sit(first, 4)
	if second := p.plan(interview.MockInput{}); typesOf(second) != "design" || second.Habits[0].Name != "Rambles" {
		t.Errorf("second: %+v", second)
	}
	if long := p.plan(interview.MockInput{GoalID: goal, Minutes: 80}); typesOf(long) != "story problem design" {
		t.Errorf("in 80 minutes: %s", typesOf(long))
	}
	short := p.plan(interview.MockInput{Type: "designs", Minutes: 20})
	if wantText(t, short.Summary, "runs over"); typesOf(short) != "design" {
		t.Errorf("a design in 20 minutes: %+v", short)
	}
}

func TestAMockFavoursWeakItemsAndAvoidsTheLastMocks(t *testing.T) {
	t.Parallel()
	p := &person{Store: preptest.New(t), t: t}
	study, ids := p.addTyped(item.Concept, 8)
	for _, id := range ids[:6] {
		p.Log(id, 5)
	}
	p.Log(ids[7], 1)
	asked := func(minutes float64) (m interview.Mock, got []int64) {
		m = p.plan(interview.MockInput{StudyID: study, Minutes: minutes})
		for _, q := range m.Questions {
			got = append(got, q.SubtopicID)
		}
		return m, got
	}
	first, got := asked(8)
	if !slices.Equal(got, []int64{ids[7], ids[6]}) {
		t.Errorf("asked %v, want the failed item and the new one", got)
	}
	p.sit(first, 1)
	if _, got := asked(45); len(got) != 6 || slices.Contains(got, ids[7]) {
		t.Errorf("then asked %v", got)
	}
	all, _ := asked(90)
	wantText(t, all.Summary, "8 questions", "2 came up in the last mock")
}

func TestAMockFitsItsMinutes(t *testing.T) {
	t.Parallel()
	p, rng := &person{Store: preptest.New(t), t: t}, rand.New(rand.NewPCG(1, 2))
	wantText(t, p.plan(interview.MockInput{}).Summary, "No item")
	var studies []int64
	for _, itemType := range item.Types {
		study, _ := p.addTyped(itemType, 12)
		studies = append(studies, study, study) // rounds may overlap
	}
	for round := range 30 {
		if round == 15 {
			p.goal("Acme", 9, studies...)
		}
		minutes := float64(2 + rng.IntN(120))
		m := p.plan(interview.MockInput{Minutes: minutes})
		sum, seen := 0.0, map[int64]bool{}
		for _, q := range m.Questions {
			sum += q.Minutes
			seen[q.SubtopicID] = true
		}
		if sum > m.Minutes || m.Minutes > minutes || m.Minutes < minutes/2 || len(seen) != len(m.Questions) {
			t.Errorf("for %g minutes: %s, in %g", minutes, typesOf(m), m.Minutes)
		}
		p.sit(m, 1+rng.IntN(5))
	}
}

// wellUsed has 2,000 items, half of them attempted, a goal over them all, and twenty mocks.
func wellUsed(b *testing.B) (p *person, ids []int64) {
	p = &person{Store: preptest.New(b), t: b}
	var studies []int64
	for _, itemType := range item.Types {
		study, added := p.addTyped(itemType, 400)
		studies, ids = append(studies, study), append(ids, added...)
	}
	must(prep.Write(b.Context(), p.Service, func(tx *prep.Tx) (logged prep.Logged, err error) {
		for i := 0; i < len(ids) && err == nil; i += 2 {
			logged, err = tx.Log(prep.AttemptInput{SubtopicID: ids[i], Score: 1 + i%5})
		}
		return logged, err
	}))
	p.goal("Acme", 60, studies...)
	for range 20 {
		p.Wait(1)
		p.sit(p.plan(interview.MockInput{}), 3)
	}
	return p, ids
}

func BenchmarkPlanMock(b *testing.B) {
	p, _ := wellUsed(b)
	for b.Loop() {
		p.plan(interview.MockInput{})
	}
}

// BenchmarkRecordTenTurns includes the durable commit. Each interview is erased
// again, untimed, so that the archive stays at its size.
func BenchmarkRecordTenTurns(b *testing.B) {
	p, ids := wellUsed(b)
	in := input{
		Source: mock, Turns: make(turns, 10), Habits: []string{"Rambles"}, Strengths: []string{"Calm"},
		Gaps: []interview.Gap{{Name: "Checkpoints"}},
	}
	for _, name := range interview.Dimensions {
		in.Dimensions = append(in.Dimensions, interview.Dimension{Name: name, Score: 3, Note: "Fair."})
	}
	for n := 0; b.Loop(); n++ {
		for i := range in.Turns {
			in.Turns[i] = interview.Exchange{
				Question: fmt.Sprint("Question ", i), Answer: strings.Repeat("a spoken answer ", 60),
				SubtopicID: ids[(10*n+i)%len(ids)], Score: 1 + i%5, Notes: "Missed a point.",
			}
		}
		in.Gaps[0].Name = fmt.Sprint("Gap ", n%50)
		ref := interview.Ref{SessionID: p.record(in).SessionID}
		b.StopTimer()
		must(prep.Write(b.Context(), p.Service, func(tx *prep.Tx) (bool, error) { return true, tx.Store.EraseInterview(ref.SessionID, mock) }))
		b.StartTimer()
	}
}

func TestMocksReachTheDesignsOfAMixedRound(t *testing.T) {
	t.Parallel()
	p := newPerson(t)
	stories, _ := p.addTyped(item.Story, 20)
	p.change(p.items[0], prep.BulkChange{Type: new(item.Design)})
	must(p.SetGoal(t.Context(), prep.GoalInput{Name: "Some day", Rounds: []planner.Round{{StudyID: stories}}}))
	rounds := []planner.Round{{StudyID: p.study}, {StudyID: stories}}
	must(p.SetGoal(t.Context(), prep.GoalInput{Name: "Onsite", Date: new("in 9 days"), Rounds: rounds}))
	first := p.plan(interview.MockInput{})
	wantText(t, first.Summary, `for "Onsite"`, `Left for another mock: a design from the round "Backend"`)
	p.sit(first, 4)
	if got := typesOf(p.plan(interview.MockInput{})); got != "design" {
		t.Errorf("the second mock asks: %s", got)
	}
}
