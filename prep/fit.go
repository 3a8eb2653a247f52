package prep

import (
	"math"
	"slices"

	"github.com/coach/coach/prep/planner"
	"github.com/coach/coach/sm2"
	"github.com/coach/coach/store"
)

// Goal is a real interview, and how the work for it stands. Only a goal that is
// still to come has more than its names, date and outcome filled in.
type Goal struct {
	GoalID        int64   `json:"goal_id"`
	Name          string  `json:"name"`
	Role          string  `json:"role,omitempty"`
	InterviewDate sm2.Day `json:"interview_date,omitzero"` // 0 until it is known
	DaysLeft      int     `json:"days_left"`
	Outcome       string  `json:"outcome,omitempty"`

	Coverage
	PaceMinutes *float64 `json:"pace_minutes,omitempty"` // a day, as really kept; left out until there are three days to go by
	FitsAtPace  *bool    `json:"fits_at_pace,omitempty"`
	Outlook     string   `json:"outlook,omitempty"` // all of that, in words
	Rounds      []Round  `json:"rounds"`

	*ItemCounts
}

// ItemCounts is how a goal stands in items, not in minutes. The study is that of the first round.
type ItemCounts struct {
	StudyID      int64  `json:"study_id,omitempty"`
	StudyName    string `json:"study_name,omitempty"`
	DailyReviews int    `json:"daily_reviews"` // the limit on its studies, or else the size of today's plan
	DoneToday    int    `json:"done_today"`
	LeftToday    int    `json:"left_today"`
	Needed       int    `json:"needed_daily_reviews"`
	NewLeftOut   int    `json:"unseen_left_out"`
}

// Round is a part of an interview: a study, or some of its topics.
type Round struct {
	Name string `json:"name"`
	planner.Round
	Coverage
}

// Coverage compares the work that is waiting, one look at each item that is new, or
// due and fading, with the time that there is for it.
type Coverage struct {
	Fits          bool    `json:"fits"`
	Items         int     `json:"item_count"`
	New           int     `json:"new_count"`
	Hours         float64 `json:"hours"`
	CoveredHours  float64 `json:"covered_hours"`
	LeftOutHours  float64 `json:"left_out_hours"`
	LeftOut       int     `json:"left_out_count"`
	NeededMinutes int     `json:"needed_minutes_a_day"` // for a round, its share of the day
}

func newCoverage(c planner.Coverage, neededMinutes int) Coverage {
	hours := func(minutes float64) float64 { return math.Round(minutes/60*100) / 100 }
	return Coverage{
		Fits: c.Fits(), Items: c.Items, New: c.Work.New,
		Hours: hours(c.Work.Minutes), CoveredHours: hours(c.Work.Minutes - c.LeftOut.Minutes), LeftOutHours: hours(c.LeftOut.Minutes),
		LeftOut: c.LeftOut.Items(), NeededMinutes: neededMinutes,
	}
}

// newGoal returns a goal without its fit.
func newGoal(g store.Goal, today sm2.Day) Goal {
	goal := Goal{GoalID: g.ID, Name: g.Name, Role: g.Role, Outcome: g.Outcome, ItemCounts: &ItemCounts{}}
	if g.Day != nil {
		goal.InterviewDate, goal.DaysLeft = *g.Day, int(*g.Day-today)
	}
	goal.Rounds = convert(g.Rounds, func(r store.Round) Round { return Round{Name: r.Name(), Round: r.Round} })
	if len(g.Rounds) > 0 {
		goal.StudyID, goal.StudyName = g.Rounds[0].StudyID, g.Rounds[0].StudyName
	}
	return goal
}

// comingGoals returns the goals to come with their fit, nearest first.
func (s *situation) comingGoals(survey planner.Survey, today plan, pace *pace) []Goal {
	fits, needed := survey.Fits(), survey.NeededMinutes()
	goals := make([]Goal, len(s.coming))
	for g, stored := range s.coming {
		goal, fit := newGoal(stored, s.Today), fits[g]
		days := max(1, s.Time.StudyDays(s.Today, *stored.Day))
		goal.Coverage = newCoverage(fit.Coverage, needed[g])
		for r, round := range fit.Rounds {
			goal.Rounds[r].Coverage = newCoverage(round, int(math.Ceil(round.Work.Minutes/float64(days))))
		}
		s.countItems(&goal, stored, fit, today, days)
		goal.Outlook = s.describeFit(goal, fit)

		if pace != nil && goal.DaysLeft > 0 {
			goal.PaceMinutes, goal.FitsAtPace = new(math.Round(pace.minutes)), new(pace.fits(g, fit))
			goal.Outlook = sentences(goal.Outlook, pace.describe(g, fit))
		}
		goals[g] = goal
	}
	return goals
}

// countItems fills in what a goal says in items. days is the study days left.
func (s *situation) countItems(goal *Goal, stored store.Goal, fit planner.Fit, today plan, days int) {
	for _, e := range s.efforts {
		if stored.Covers(e.StudyID, e.TopicID) {
			goal.DoneToday++
		}
	}
	for _, it := range today.items {
		if stored.Covers(it.StudyID, it.TopicID) {
			goal.LeftToday++
		}
	}
	goal.DailyReviews = s.countOf(*goal)
	if goal.DailyReviews == 0 {
		goal.DailyReviews = goal.DoneToday + goal.LeftToday
	}
	goal.NewLeftOut = fit.LeftOut.New
	if work := fit.Work.Items(); work > 0 {
		goal.Needed = (work + goal.DoneToday + days - 1) / days
		if days > 1 { // going over the limit today takes nothing from the other days
			goal.Needed = min(goal.Needed, (work+days-2)/(days-1))
		}
	}
}

// countOf returns the limit on items a day over a goal's studies, or 0 unless each has one.
func (s *situation) countOf(goal Goal) (sum int) {
	for r, round := range goal.Rounds {
		count := s.Time.Counts[round.StudyID]
		if count == 0 {
			return 0
		}
		if !slices.ContainsFunc(goal.Rounds[:r], func(earlier Round) bool { return earlier.StudyID == round.StudyID }) {
			sum += count
		}
	}
	return sum
}
