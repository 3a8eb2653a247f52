package prep

import (
	"context"
	"fmt"
	"strings"

	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/sm2"
)

// ProgressInput asks how a person is doing.
type ProgressInput struct {
	StudyID int64 `json:"study_id,omitempty" doc:"Default: all studies"`
}

// Progress is where a person stands, in one study or in all of them.
type Progress struct {
	Summary   string  `json:"summary"`
	Today     sm2.Day `json:"today"`
	StudyID   int64   `json:"study_id,omitempty"`
	StudyName string  `json:"study_name,omitempty"`
	Due       int     `json:"due_count"` // reviews due today or earlier
	New       int     `json:"new_count"`
	Standing
	Goals []Goal `json:"plans"` // nearest first

	Topics       []TopicStanding `json:"topics"`
	TopicsTotal  int             `json:"topic_count"`
	Weakest      []WeakItem      `json:"weakest"`
	KeepsFailing []WeakItem      `json:"keeps_failing"`

	Streak        int           `json:"streak_days"`
	LongestStreak int           `json:"longest_streak_days"`
	Attempts      int           `json:"attempt_count"`
	Activity      []DayAttempts `json:"activity"` // the recent days that have any
	Forecast      []Workload    `json:"forecast"`

	Unfinished []OpenInterview  `json:"unfinished_interviews"`
	Dimensions []DimensionTrend `json:"dimension_trends"`
	Accuracy   *RecallAccuracy  `json:"recall_accuracy"` // over all studies; null until there is enough history
}

// Progress reports on a study, or with no id on all studies.
func (s *Service) Progress(ctx context.Context, in ProgressInput) (Progress, error) {
	return Read(ctx, s, func(tx *Tx) (p Progress, err error) {
		p = Progress{Today: tx.Today, StudyID: in.StudyID}
		if in.StudyID != 0 {
			study, err := tx.Live(KindStudy, in.StudyID)
			if err != nil {
				return p, err
			}
			p.StudyName = study.Name
		}
		for _, add := range []func(*Progress) error{
			tx.addStanding, tx.addWeakItems, tx.addActivity, tx.addWorkload, tx.addInterviews, tx.addAccuracy,
		} {
			if err := add(&p); err != nil {
				return p, err
			}
		}
		p.Summary = p.describe()
		return p, nil
	})
}

func (p *Progress) describe() string {
	var sentences []string
	if p.Total() == 0 {
		sentences = append(sentences, "There is nothing to study yet; add some subtopics to begin.")
	} else {
		sentences = append(sentences, fmt.Sprintf("%s due and %s new; %s of %s solid and %s weak; %s-day streak.",
			text.Count(p.Due, "review"), text.Number(p.New), text.Number(p.Solid), text.Count(p.Total(), "subtopic"),
			text.Number(p.Weak), text.Number(p.Streak)))
	}
	if len(p.Goals) > 0 {
		g := p.Goals[0]
		sentences = append(sentences, fmt.Sprintf("The interview for %s is %s, with %s left in today's plan.",
			quote(g.StudyName), text.InDays(g.DaysLeft), text.Count(g.LeftToday, "item")), g.Outlook)
	}
	if len(p.Unfinished) > 0 {
		sentences = append(sentences, fmt.Sprintf("The practice interview for %s is unfinished.", quote(p.Unfinished[0].RoleTitle)))
	}
	return strings.Join(sentences, " ")
}

// Brief keeps what a reader needs to get their bearings: the topics with the
// most work left, and the last two weeks of activity.
func (p *Progress) Brief() {
	const topics, activityDays = 30, 14
	p.KeepTopics(topics)
	if len(p.Topics) < p.TopicsTotal {
		p.Summary += fmt.Sprintf(" Only the %d topics with the most work left are listed, of %s.", topics, text.Number(p.TopicsTotal))
	}
	p.Activity = since(p.Activity, p.Today-activityDays+1)
}

// forecastDays is how far ahead the workload is shown, today included.
const forecastDays = 14

func (tx *Tx) addWorkload(p *Progress) error {
	agenda, err := tx.Agenda(Filter{StudyID: p.StudyID}, forecastDays)
	p.Due, p.New, p.Goals, p.Forecast = agenda.Backlog.Reviews, agenda.Backlog.New, agenda.Goals, agenda.Forecast
	return err
}
