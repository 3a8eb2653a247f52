package interview_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/interview"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/planner"
)

func (p *person) queue(f prep.Filter) prep.Queue {
	return must(p.Due(p.t.Context(), prep.DueInput{Filter: f}))
}

func (p *person) change(id int64, change prep.BulkChange) {
	must(p.UpdateSubtopics(p.t.Context(), prep.BulkInput{SubtopicIDs: []int64{id}, BulkChange: change}))
}

func (p *person) setMinutes(weekday, weekend int) {
	must(p.UpdateSettings(p.t.Context(), prep.SettingsInput{WeekdayMinutes: &weekday, WeekendMinutes: &weekend}))
}

func TestAMissLeadsTheQueueWhenTheDayHasNoRoomForIt(t *testing.T) {
	t.Parallel()
	limits := map[string]struct {
		set    func(p *person)
		isDone bool
	}{
		"minutes spent":    {func(p *person) { p.setMinutes(3, 3) }, true},
		"few minutes left": {func(p *person) { p.setMinutes(7, 7) }, false},
		"count spent": {func(p *person) {
			must(p.UpdateStudy(p.t.Context(), prep.UpdateStudyInput{StudyID: p.study, DailyReviews: new(1)}))
		}, true},
	}
	for name, limit := range limits {
		p := newPerson(t)
		p.goal("Onsite", 10, p.study)
		limit.set(p)
		missed := p.items[2]
		p.change(missed, prep.BulkChange{Minutes: new(5.0)})
		p.Log(p.items[0], 4)
		p.record(input{Source: held, Turns: turns{{Question: "B-trees", Score: 1}}})

		q := p.queue(prep.Filter{})
		if q.Total == 0 || q.Items[0].SubtopicID != missed || !q.Items[0].Gap || q.Extra != limit.isDone {
			t.Fatalf("%s: the queue is %+v", name, q)
		}
		wantText(t, q.Summary, "1 gap from today's interview, past today's limit")
		p.Log(missed, 1)
		if q := p.queue(prep.Filter{}); q.Total != 0 {
			t.Errorf("%s: after a look at the miss, %s", name, q.Summary)
		}
	}
}

func TestEarlierDaysMissesKeepToTheLimit(t *testing.T) {
	t.Parallel()
	p := newPerson(t)
	p.setMinutes(3, 3)
	p.record(input{Source: held, Turns: turns{{Question: "B-trees", Score: 1}, {Question: "MVCC", Score: 1}}})
	p.Wait(1)
	p.Log(p.queue(prep.Filter{}).Items[0].SubtopicID, 4)
	if q := p.queue(prep.Filter{}); q.Total != 0 {
		t.Error(q.Summary)
	}
}

func TestALongMissDoesNotWaitForTheWeekend(t *testing.T) {
	t.Parallel()
	p := newPerson(t)
	p.setMinutes(30, 120)
	p.goal("Onsite", 20, p.study)
	p.change(p.items[2], prep.BulkChange{Minutes: new(45.0)})
	p.record(input{Source: held, Turns: turns{{Question: "B-trees", Score: 1}}})
	overruns := 0
	for day := range 7 {
		p.Wait(1)
		q := p.queue(prep.Filter{})
		if q.Items[0].SubtopicID != p.items[2] {
			t.Errorf("day %d begins with %q", day, q.Items[0].Name)
		}
		overruns += strings.Count(q.Summary, "longer than today (30 min)")
	}
	if overruns != 5 {
		t.Errorf("the reply warned of running over on %d days", overruns)
	}
}

func TestAMissLeadsTheNextGoalsQueueOnTheDayOfTheInterview(t *testing.T) {
	t.Parallel()
	p := newPerson(t)
	coding, _, _ := p.Add("Coding", "Arrays", "Two Sum")
	screen, onsite := p.goal("Screen", 0, p.study), p.goal("Onsite", 10, coding)
	p.record(input{Source: held, GoalID: screen, Turns: turns{{Question: "B-trees", Score: 1}}})
	if q := p.queue(prep.Filter{GoalID: onsite}); q.Items[0].SubtopicID != p.items[2] {
		t.Errorf("the queue begins with %q", q.Items[0].Name)
	}
}

func TestAPausedItemIsNotPromisedAPlace(t *testing.T) {
	t.Parallel()
	for _, in := range []input{
		{Source: held, Turns: turns{{Question: "MVCC", Score: 1}}},
		{Source: mock, Gaps: []interview.Gap{{Name: "MVCC"}}},
	} {
		p := newPerson(t)
		p.change(p.items[0], prep.BulkChange{Verb: prep.VerbPause})
		said := p.record(in).Summary
		if !strings.Contains(said, "is paused, so it is in no plan") || strings.Contains(said, "First in the next plan") {
			t.Error(said)
		}
	}
}

func TestUndoingAMissRestoresTheScheduleBeforeIt(t *testing.T) {
	t.Parallel()
	p := newPerson(t)
	p.change(p.items[0], prep.BulkChange{Verb: prep.VerbKnown})
	for _, id := range p.items[:2] {
		before := p.item(id).Schedule
		p.record(input{Source: held, Turns: turns{{Question: "Asked", SubtopicID: id, Score: 1}}})
		must(p.UndoAttempt(t.Context(), prep.UndoInput{}))
		if after := p.item(id).Schedule; after != before {
			t.Errorf("the schedule was %+v, and is %+v", before, after)
		}
	}
}

func TestNewItemsJoinTheStudyOfAnItemAskedByName(t *testing.T) {
	t.Parallel()
	p := newPerson(t)
	p.Add("Coding", "Arrays", "Two Sum")
	out := p.record(input{Source: held, Turns: turns{{Question: "What is Raft?", Score: 2}, {Question: "MVCC?", Score: 4}}})
	if study := p.item(out.Grades[0].SubtopicID).StudyID; study != p.study {
		t.Errorf("the new item is in study %d: %s", study, out.Summary)
	}
}

func TestTheLatestMissesComeBeforeOtherGaps(t *testing.T) {
	t.Parallel()
	p := newPerson(t)
	p.goal("Onsite", 10, p.study)
	p.record(input{Source: mock, Turns: turns{{Question: "MVCC", Score: 1}}, Gaps: []interview.Gap{{Name: "Locks"}}})
	p.Wait(1)
	p.record(input{Source: held, Turns: turns{{Question: "Raft", Score: 2}}, Gaps: []interview.Gap{{Name: "Paxos"}}})
	var names []string
	for _, it := range p.queue(prep.Filter{}).Items[:4] {
		names = append(names, it.Name)
	}
	if got := strings.Join(names, " "); got != "Raft Paxos MVCC Locks" {
		t.Error(got)
	}
}

func TestAGoalsReportHasTheGapsThatLeadItsQueue(t *testing.T) {
	t.Parallel()
	p := newPerson(t)
	round := planner.Round{StudyID: p.study, TopicIDs: []int64{p.item(p.items[0]).TopicID}}
	goal := must(p.SetGoal(t.Context(), prep.GoalInput{Name: "Onsite", Date: new("in 9 days"), Rounds: []planner.Round{round}})).GoalID
	gap := p.record(input{Source: mock, GoalID: goal, Gaps: []interview.Gap{{Name: "Locks"}}}).Gaps[0].SubtopicID
	report := must(p.Progress(t.Context(), prep.ProgressInput{GoalID: goal}))
	wantText(t, report.Summary, "Beside its rounds, the plan has 1 gap from interviews.")
	if len(report.Weakest) != 1 || report.Weakest[0].SubtopicID != gap {
		t.Errorf("the weakest are %+v", report.Weakest)
	}
}

func TestAMockCountsTowardsThePace(t *testing.T) {
	t.Parallel()
	p := newPerson(t)
	p.goal("Onsite", 10, p.study)
	p.change(p.items[0], prep.BulkChange{Minutes: new(30.0)})
	p.record(input{Source: mock, Turns: turns{{Question: "MVCC", Score: 4}}})
	p.Wait(3)
	if pace := *must(p.ListGoals(t.Context())).Items[0].PaceMinutes; pace != 10 {
		t.Errorf("the pace is %g minutes a day", pace)
	}
}

func TestACorrectionSparesAnAddedItemThatWasEdited(t *testing.T) {
	t.Parallel()
	edits := []item.Edit{
		{Name: new("Consensus")}, {Description: new("Terms and votes.")}, {Question: new("With five nodes.")},
		{URL: new("https://example.org/raft")}, {Type: new(item.Design)}, {Minutes: new(9.0)}, {MyAnswer: new("Mine.")},
	}
	for i, edit := range edits {
		p := newPerson(t)
		first := p.record(input{Source: mock, Turns: turns{{Question: "Raft?", Score: 2}}})
		must(p.UpdateSubtopic(t.Context(), prep.UpdateSubtopicInput{SubtopicID: first.Grades[0].SubtopicID, Edit: edit}))
		said := p.record(input{Source: mock, SessionID: first.SessionID, Turns: turns{{Question: "Raft?", SubtopicID: p.items[0]}}}).Summary
		if !strings.Contains(said, "Took back 1 grade") || strings.Contains(said, "Deleted") {
			t.Errorf("edit %d: %s", i, said)
		}
	}
}

func TestWhatAnInterviewAddedOutsideEveryRoundStaysInAFullPlan(t *testing.T) {
	t.Parallel()
	p := newPerson(t)
	many := prep.NewTopic{Name: "Many"}
	for i := range 300 {
		many.Subtopics = append(many.Subtopics, prep.NewSubtopic{Name: fmt.Sprint("Concept ", i)})
	}
	full := must(p.AddStudyPlan(t.Context(), prep.StudyPlanInput{Name: "Full", Topics: []prep.NewTopic{many}}))
	p.goal("Onsite", 10, full.ID)
	p.setMinutes(30, 30)
	recorded := p.record(input{Source: held, Turns: turns{
		{Question: "Raft", Score: 1}, {Question: "Paxos", Score: 3}, {Question: "Zab", Score: 3}, {Question: "Gossip", Score: 3},
	}})
	wantText(t, recorded.Summary, `the study "Interviews"`)
	if q := p.queue(prep.Filter{}); q.Items[0].Name != "Raft" {
		t.Errorf("the plan begins with %s", q.Items[0].Name)
	}

	seen := map[string]int{}
	for day := range 4 {
		asked := 0
		for q := p.queue(prep.Filter{}); q.Total > 0; q = p.queue(prep.Filter{}) {
			p.Log(q.Items[0].SubtopicID, 4)
			if q.Items[0].StudyID != full.ID {
				seen[q.Items[0].Name]++
				asked++
			}
		}
		if asked > 2 {
			t.Errorf("on day %d they took %d of 10 places", day, asked)
		}
		p.Wait(1)
	}
	if len(seen) != 4 || seen["Raft"] < 2 {
		t.Errorf("the plans had %v", seen)
	}
}
