package prep

import (
	"github.com/coach/coach/sm2"
	"github.com/coach/coach/store"
)

// Agenda is the goals, today, and the days to come.
type Agenda struct {
	Goals    []Goal // to come, nearest first
	Awaiting []Goal // their day has passed, and nobody has said how it went
	Undated  []Goal
	Backlog  store.Backlog
	// OutsideGaps are the gaps that lead the queue of the filter's goal, though its rounds do not cover them.
	OutsideGaps []int64
	Today       DayPlan
	Forecast    []Workload // from today on
}

// Agenda reports on what a filter's study or goal concerns, with a forecast of so many days.
func (tx *Tx) Agenda(f Filter, days int) (a Agenda, err error) {
	s, err := tx.situation(f)
	if err != nil {
		return a, err
	}
	today, err := s.plan(tx)
	if err != nil {
		return a, err
	}
	survey := s.Survey()
	pace, err := s.pace(tx, survey)
	if err != nil {
		return a, err
	}
	a = Agenda{Goals: []Goal{}, Backlog: today.backlog, Today: s.dayPlan(today)}
	a.OutsideGaps = s.outsideGaps()
	for g, goal := range s.comingGoals(survey, today, pace) {
		if s.concerns(s.coming[g]) {
			a.Goals = append(a.Goals, goal)
		}
	}
	for _, goal := range s.goals {
		switch {
		case goal.Outcome != "" || !s.concerns(goal):
		case goal.Day == nil:
			a.Undated = append(a.Undated, newGoal(goal, tx.Today))
		case *goal.Day < tx.Today:
			a.Awaiting = append(a.Awaiting, newGoal(goal, tx.Today))
		}
	}
	if days == 0 {
		return a, nil
	}

	loads, err := s.loads(tx, today, tx.Today+sm2.Day(days-1))
	if err != nil {
		return a, err
	}
	if !s.hasLimits() { // then the whole queue is the day's work
		err = s.readToday(tx)
		a.Today = s.dayPlan(today)
		a.Today.LeftItems = today.total()
		a.Today.LeftMinutes = minutesOn(loads, tx.Today)
	}
	a.Forecast = s.forecast(today, loads, days)
	return a, err
}

func (s *situation) outsideGaps() (ids []int64) {
	if s.onlyGoal == nil {
		return nil
	}
	search := s.narrowed()
	for _, it := range pick(search.Items, search.Gaps()) {
		if !s.onlyGoal.Covers(it.StudyID, it.TopicID) {
			ids = append(ids, it.ID)
		}
	}
	return ids
}
