package interview_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/interview"
	"github.com/coach/coach/sm2"
	"github.com/coach/coach/store"
)

func (p *person) today() sm2.Day {
	return read(p, func(tx *prep.Tx) (sm2.Day, error) { return tx.Today, nil })
}

func TestAnInterviewsDateIsReadAsPast(t *testing.T) {
	t.Parallel()
	friday := sm2.DayOf(2027, 1, 8)
	for typed, ago := range map[string]sm2.Day{
		"today": 0, "Yesterday": 1, "Tuesday": 3, "last Tuesday": 3, "on Sat": 6, "friday": 0, "last friday": 7,
		"3 days ago": 3, "a week ago": 7, "5 Jan": 3, "Tue 5 Jan": 3, "Dec 30": 9, "2027-01-07": 1, "7/1/2027": 1,
	} {
		if day, err := prep.ReadPastDay("date", typed, friday); err != nil || day != friday-ago {
			t.Errorf("%q is %s (%v)", typed, day, err)
		}
	}
	for _, typed := range []string{"tomorrow", "next Tuesday", "9 Jan", "2 months ago", "Mon 5 Jan", "ago", "1999-01-01"} {
		if day, err := prep.ReadPastDay("date", typed, friday); !fault.Is(err, fault.Invalid) {
			t.Errorf("%q is %s (%v)", typed, day, err)
		}
	}
}

func TestYesterdaysInterviewCarriesItsDayAndStillLeadsThePlan(t *testing.T) {
	t.Parallel()
	p := newPerson(t)
	p.setMinutes(3, 3)
	p.Log(p.items[0], 4) // the day is done
	out := p.record(input{Source: held, Date: "yesterday", Turns: turns{{Question: "Raft", Score: 2}}, Gaps: []interview.Gap{{Name: "Paxos"}}})

	heading, missed := p.get(out.SessionID).Heading, p.item(out.Grades[0].SubtopicID)
	days := read(p, func(tx *prep.Tx) ([]sm2.Day, error) {
		return []sm2.Day{out.Date, missed.LastDay, tx.Calendar.Day(heading.CreatedAt), tx.Calendar.Day(*heading.CompletedAt)}, nil
	})
	if slices.Min(days) != p.today()-1 || slices.Max(days) != p.today()-1 {
		t.Errorf("the days are %v", days)
	}
	if q := p.queue(prep.Filter{}); q.Total != 2 || q.Items[0].Name != "Raft" {
		t.Errorf("the queue is %+v", q)
	}
	must(p.UndoAttempt(t.Context(), prep.UndoInput{}))
	if !p.item(missed.ID).New {
		t.Error("undoing the miss left its item reopened")
	}
}

func TestRecordingLateGivesTheScheduleOfRecordingOnTime(t *testing.T) {
	t.Parallel()
	onTime, late, corrected := newPerson(t), newPerson(t), newPerson(t)
	random := rand.New(rand.NewPCG(1, 2))
	in := input{Source: mock, Turns: turns{{Question: "MVCC", Score: 2}, {Question: "B-trees", Score: 5}, {Question: "What is a WAL?", Score: 3}}}
	const days, heldOn = 9, 4
	for day := range days {
		for i := range 3 {
			if score := random.IntN(9); score >= 1 && score <= 5 {
				for _, p := range []*person{onTime, late, corrected} {
					p.Log(p.items[i], score)
				}
			}
		}
		if day == heldOn {
			onTime.record(in)
		}
		for _, p := range []*person{onTime, late, corrected} {
			p.Wait(1)
		}
	}
	date := (late.today() - days + heldOn).String()
	corrected.record(input{Source: mock, SessionID: corrected.record(in).SessionID, Date: date})
	in.Date = date
	late.record(in)

	state := func(p *person, i int) store.State {
		s := p.item(p.items[i]).State
		s.LastAt = 0
		return s
	}
	for i := range 3 {
		for _, p := range []*person{late, corrected} {
			if state(p, i) != state(onTime, i) || !slices.Equal(p.scores(p.items[i]), onTime.scores(onTime.items[i])) {
				t.Errorf("item %d is %+v, not %+v", i, state(p, i), state(onTime, i))
			}
		}
	}
}

func TestAMissThatWasPassedSinceIsNotReopened(t *testing.T) {
	t.Parallel()
	p := newPerson(t)
	p.Log(p.items[0], 4)
	out := p.record(input{Source: held, Date: "2 days ago", Turns: turns{{Question: "MVCC", Score: 1}, {Question: "B-trees", Score: 1}}})
	wantText(t, out.Summary, "First in the next plan: 1 missed question")
	if sub := p.item(p.items[0]); sub.Streak != 1 || sub.Fails != 1 {
		t.Errorf("its state is %+v", sub.State)
	}
}

func TestPassingYesterdaysStageLeavesTodaysGoal(t *testing.T) {
	t.Parallel()
	p := newPerson(t)
	out := p.record(input{Source: held, Date: "yesterday", GoalID: p.goal("Onsite", 0, p.study), Outcome: "passed"})
	wantText(t, out.Summary, "still to come")
}

func TestUndoTakesBackAGradeThatWasWrittenDownLate(t *testing.T) {
	t.Parallel()
	for _, byID := range []bool{false, true} {
		p := newPerson(t)
		p.Log(p.items[0], 5)
		p.Wait(6)
		p.Log(p.items[0], 5)
		before := p.item(p.items[0]).State
		out := p.record(input{Source: held, Date: "3 days ago", Turns: turns{{Question: "MVCC", Score: 1}}})
		var in prep.UndoInput
		if byID {
			in.AttemptID = out.Grades[0].AttemptID
		}
		if undone := must(p.UndoAttempt(t.Context(), in)); undone.Score != 1 || p.item(p.items[0]).State != before {
			t.Errorf("%s The state is %+v, not %+v", undone.Summary, p.item(p.items[0]).State, before)
		}
	}
}

func TestAFileIsKnownAgainByTheDayThatItGives(t *testing.T) {
	t.Parallel()
	p := newPerson(t)
	on := func(day sm2.Day) string {
		return p.record(input{Source: held, FromFile: true, Date: day.String(), Turns: turns{{Question: "MVCC", Score: 2}}}).SessionID
	}
	day := p.today() - 4
	first, second := on(day), on(day+2)
	p.Wait(1)
	if again := on(day); first == second || again != first || len(p.scores(p.items[0])) != 2 {
		t.Errorf("the interviews are %s, %s and %s, with the scores %v", first, second, again, p.scores(p.items[0]))
	}
}

func TestAnEarlierStageLeavesAGoalsOutcome(t *testing.T) {
	t.Parallel()
	p := newPerson(t)
	goal := p.goal("Onsite", 5, p.study)
	p.Wait(9)
	outcomeAfter := func(date, outcome string) string {
		p.record(input{Source: held, GoalID: goal, Date: date, Outcome: outcome, Turns: turns{{Question: date}}})
		return read(p, func(tx *prep.Tx) (store.Goal, error) { return tx.LiveGoal(goal) }).Outcome
	}
	got := []string{outcomeAfter("8 days ago", "passed"), outcomeAfter("yesterday", "rejected"), outcomeAfter("4 days ago", "passed")}
	if !slices.Equal(got, []string{"", "rejected", "rejected"}) {
		t.Errorf("the goal's outcomes were %q", got)
	}
}

func TestLastIsRefusedIfItCouldMeanTwoInterviews(t *testing.T) {
	t.Parallel()
	p := newPerson(t)
	archive := interview.NewArchive(p.Service)
	late := input{Source: held, Date: "3 days ago", Turns: turns{{Question: "Raft"}}}
	only := p.record(late)
	if ref := must(archive.Resolve(t.Context(), "last")); ref.SessionID != only.SessionID {
		t.Errorf("it means %s", ref)
	}
	p.record(input{Source: held, Turns: turns{{Question: "Paxos"}}})
	p.record(late)
	if ref, err := archive.Resolve(t.Context(), "Last"); !fault.Is(err, fault.Conflict) {
		t.Errorf("it means %s (%v)", ref, err)
	}
}

func TestANewDateDoesNotBringBackAnUndoneGrade(t *testing.T) {
	t.Parallel()
	p := newPerson(t)
	out := p.record(input{Source: held, Date: "yesterday", Turns: turns{{Question: "B-trees", Score: 4}, {Question: "MVCC", Score: 2}}})
	must(p.UndoAttempt(t.Context(), prep.UndoInput{}))
	moved := p.record(input{Source: held, SessionID: out.SessionID, Date: "3 days ago"})
	if len(moved.Grades) != 1 || len(p.scores(p.items[0])) != 0 || p.item(out.Grades[0].SubtopicID).LastDay != p.today()-3 {
		t.Errorf("the grades are %+v", moved.Grades)
	}
}
