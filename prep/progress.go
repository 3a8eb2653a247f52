package prep

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/sm2"
	"github.com/coach/coach/store"
)

// The steps that a report's summary can end with.
const (
	AddMaterial   fault.Step = "Add some subtopics, or load a starter plan."
	RecordOutcome fault.Step = "Record what was asked, and the outcome."
)

// forecastDays is how far ahead the workload is shown, today included.
const forecastDays = 14

// Day is a study day, for the front ends that draw a report.
type Day = sm2.Day

// ProgressInput asks how a person is doing.
type ProgressInput struct {
	StudyID int64 `json:"study_id,omitempty" doc:"Default: all studies"`
	GoalID  int64 `json:"goal_id,omitempty"`
}

// Progress is where a person stands: in everything, in a study, or for a goal.
type Progress struct {
	Summary   string  `json:"summary"`
	Today     sm2.Day `json:"today"`
	StudyID   int64   `json:"study_id,omitempty"`
	StudyName string  `json:"study_name,omitempty"`
	GoalID    int64   `json:"goal_id,omitempty"`
	GoalName  string  `json:"goal_name,omitempty"`

	Goals    []GoalProgress `json:"plans"`            // nearest first
	Awaiting []NamedGoal    `json:"awaiting_outcome"` // their day has passed
	Undated  []NamedGoal    `json:"undated_goals,omitempty"`
	Day      DayPlan        `json:"today_plan"`

	Due      int `json:"due_count"` // reviews due today or earlier
	NewCount int `json:"new_count"`
	Standing
	Topics      []TopicStanding `json:"topics"`
	TopicsTotal int             `json:"topic_count"`
	Studies     []StudyStanding `json:"studies,omitempty"` // only where topics were left out, which could hide a study

	Weakest           []WeakItem  `json:"weakest"`
	OutsideGaps       int         `json:"outside_gap_count,omitempty"` // gaps in none of the goal's rounds, which lead its queue
	KeepsFailing      []WeakItem  `json:"keeps_failing"`
	WithoutStory      []NamedItem `json:"without_story"` // behavioural questions
	WithoutStoryTotal int         `json:"without_story_count"`

	// A goal does not narrow the streak and the activity.
	Streak        int           `json:"streak_days"`
	LongestStreak int           `json:"longest_streak_days"`
	Attempts      int           `json:"attempt_count"`
	Activity      []DayAttempts `json:"activity"` // the recent days that have any
	Forecast      []Workload    `json:"forecast"`

	Unfinished []OpenInterview  `json:"unfinished_interviews"`
	Dimensions []DimensionTrend `json:"dimension_trends"`
	Habits     []Habit          `json:"habits"`
	Accuracy   *RecallAccuracy  `json:"recall_accuracy"` // over all studies; null until there is enough history
}

// IsEmpty reports whether there are no items to report on.
func (p Progress) IsEmpty() bool { return p.Total()+p.Paused == 0 }

// GoalProgress is a goal with how well each of its rounds is known.
type GoalProgress struct {
	Goal
	Rounds []RoundProgress `json:"rounds"`
}

// RoundProgress is a round with the standing of its items.
type RoundProgress struct {
	Round
	Standing Standing `json:"standing"`
}

// NamedGoal is a goal that has no plan, because its day has passed or is not known.
type NamedGoal struct {
	GoalID int64   `json:"goal_id"`
	Name   string  `json:"name"`
	Date   sm2.Day `json:"interview_date,omitzero"`
}

func namedGoal(g Goal) NamedGoal { return NamedGoal{g.GoalID, g.Name, g.InterviewDate} }

// Progress reports on a study, on a goal's material, or with neither on everything.
func (s *Service) Progress(ctx context.Context, in ProgressInput) (Progress, error) {
	return Read(ctx, s, func(tx *Tx) (Progress, error) { return tx.progress(in) })
}

func (tx *Tx) progress(in ProgressInput) (p Progress, err error) {
	p = Progress{Today: tx.Today, StudyID: in.StudyID, GoalID: in.GoalID, Topics: []TopicStanding{}}
	if in.StudyID != 0 {
		study, err := tx.Live(KindStudy, in.StudyID)
		if err != nil {
			return p, err
		}
		p.StudyName = study.Name
	}
	var goal store.Goal
	if in.GoalID != 0 {
		goal, err = tx.LiveGoal(in.GoalID)
		if err != nil {
			return p, err
		}
		p.GoalName = goal.Name
	}

	agenda, err := tx.Agenda(Filter{StudyID: in.StudyID, GoalID: in.GoalID}, forecastDays)
	if err != nil {
		return p, err
	}
	counted := in.StudyID
	if len(agenda.Goals) > 0 {
		counted = 0 // their other rounds may be in any study
	}
	topics, err := tx.Store.TopicStandings(counted, tx.standard())
	if err != nil {
		return p, err
	}
	p.addAgenda(agenda, topics)

	covered := store.Reported{StudyID: in.StudyID, Standard: tx.standard()}
	for _, t := range topics {
		inGoal := slices.ContainsFunc(goal.Rounds, func(r store.Round) bool { return r.Covers(t.StudyID, t.ID) })
		if (in.StudyID == 0 || in.StudyID == t.StudyID) && (in.GoalID == 0 || inGoal) {
			p.addTopic(t)
		}
	}
	if in.GoalID != 0 {
		covered.TopicIDs = convert(p.Topics, func(t TopicStanding) int64 { return t.TopicID })
	}
	if err := tx.addItems(&p, covered); err != nil {
		return p, err
	}
	if err := tx.addOutsideGaps(&p, agenda.OutsideGaps); err != nil {
		return p, err
	}

	for _, add := range []func(*Progress) error{tx.addActivity, tx.addInterviews, tx.addAccuracy} {
		if err := add(&p); err != nil {
			return p, err
		}
	}
	p.Habits, err = tx.Habits(namedItems)
	p.Summary = p.describe()
	return p, err
}

// addOutsideGaps puts first among a goal's weakest items the gaps that are in none of its rounds.
func (tx *Tx) addOutsideGaps(p *Progress, ids []int64) error {
	p.OutsideGaps = len(ids)
	rows, err := tx.subtopicRows(ids[:min(len(ids), namedItems)])
	p.Weakest = append(convert(rows, tx.weakItem), p.Weakest...)
	p.Weakest = p.Weakest[:min(len(p.Weakest), namedItems)]
	return err
}

func (p *Progress) addAgenda(agenda Agenda, topics []store.TopicStanding) {
	withStanding := func(r Round) RoundProgress {
		round := RoundProgress{Round: r}
		for _, t := range topics {
			if r.Covers(t.StudyID, t.ID) {
				round.Standing.Add(standingOf(t))
			}
		}
		return round
	}
	p.Goals = convert(agenda.Goals, func(g Goal) GoalProgress { return GoalProgress{g, convert(g.Rounds, withStanding)} })
	p.Awaiting = convert(agenda.Awaiting, namedGoal)
	p.Undated = convert(agenda.Undated, namedGoal)
	p.Day = agenda.Today
	p.Forecast = agenda.Forecast
}

// describe leads with the nearest goal and today's work, and ends with what needs doing first.
func (p Progress) describe() string {
	var sentences []string
	say := func(format string, args ...any) { sentences = append(sentences, fmt.Sprintf(format, args...)) }
	if len(p.Goals) > 0 {
		g := p.Goals[0]
		say("The interview for %s is %s%s.", quote(g.Name), text.InDays(g.DaysLeft), g.verdict())
	}
	if !p.IsEmpty() {
		say("%s", p.DescribeDay())
		say("%s due; of %s, %s solid, %s learning, %s weak and %s new; %s-day streak.",
			text.Count(p.Due, "review"), text.Count(p.Total(), "subtopic"),
			text.Number(p.Solid), text.Number(p.Learning), text.Number(p.Weak), text.Number(p.New), text.Number(p.Streak))
	}
	if p.OutsideGaps > 0 {
		say("Beside its rounds, the plan has %s from interviews.", text.Count(p.OutsideGaps, "gap"))
	}
	if len(p.Undated) > 0 {
		say("The interview for %s has no date yet, so nothing is planned for it.", quote(p.Undated[0].Name))
	}
	if p.Paused > 0 {
		say("Paused: %s.", text.Count(p.Paused, "subtopic"))
	}
	if p.WithoutStoryTotal > 0 {
		say("No story is saved yet for %s.", text.Count(p.WithoutStoryTotal, "behavioural question"))
	}
	if len(p.Unfinished) > 0 {
		say("The practice interview for %s is unfinished.", quote(p.Unfinished[0].RoleTitle))
	}
	if len(p.Topics) < p.TopicsTotal {
		say("Only the %d topics with the most work left are listed, of %s.", len(p.Topics), text.Number(p.TopicsTotal))
	}
	switch {
	case len(p.Awaiting) > 0:
		g := p.Awaiting[0]
		say("The interview for %s was %s: how did it go? %s", quote(g.Name), text.InDays(int(g.Date-p.Today)), RecordOutcome)
	case p.IsEmpty():
		say("There is nothing to study yet. %s", AddMaterial)
	}
	return strings.Join(sentences, " ")
}

// verdict is the gist of a goal's outlook, as the end of a sentence.
func (g Goal) verdict() string {
	switch {
	case g.DaysLeft == 0:
		return ""
	case g.Items == 0:
		return ", and has nothing to study yet"
	case !g.Fits:
		return ", and the plan does not fit"
	case g.FitsAtPace != nil && !*g.FitsAtPace:
		return ", and the plan fits, but not at the pace really kept"
	}
	return ", and the plan fits"
}

// DescribeDay says how today's work stands. The day is shared, so what was done
// is counted in all studies, and only what is left is narrowed to a study or goal.
func (p Progress) DescribeDay() string {
	day := p.Day
	done := fmt.Sprintf("%s (%s)", Duration(day.DoneMinutes), text.Count(day.DoneItems, "item"))
	left := fmt.Sprintf("%s (%s)", Duration(day.LeftMinutes), text.Count(day.LeftItems, "item"))
	here := ""
	if p.StudyID != 0 || p.GoalID != 0 {
		here = " here"
		done += " in all studies"
	}
	switch {
	case day.LeftItems > 0 && day.DoneItems > 0:
		return "Today has " + left + " left" + here + ", after " + done + "."
	case day.LeftItems > 0:
		return "Today has " + left + " to do" + here + "."
	case day.DoneItems > 0:
		return "Today is done" + here + ", after " + done + "."
	case day.DayOff:
		return "Today is a day off."
	}
	return "Nothing is planned" + here + " for today."
}

// Brief keeps what a reader needs to get their bearings: the topics with the
// most work left, the last two weeks of activity, and the coming days that have any.
func (p *Progress) Brief() {
	const topics, activityDays = 30, 14
	if len(p.Topics) > topics {
		p.Studies = studiesOf(p.Topics)
		p.KeepTopics(topics)
		p.Summary = p.describe()
	}
	p.Activity = since(p.Activity, p.Today-activityDays+1)
	p.Forecast = slices.DeleteFunc(p.Forecast, func(w Workload) bool { return w.Total() == 0 && !w.Interview })
}
