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
