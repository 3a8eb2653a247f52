package prep

import (
	"slices"
	"strings"
	"time"

	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/sm2"
	"github.com/coach/coach/store"
)

// OpenInterview is a cadence interview that was started and not finished.
type OpenInterview struct {
	SessionID string    `json:"session_id"`
	RoleTitle string    `json:"role_title"`
	StartedAt time.Time `json:"created_at"`
}

// DimensionTrend is one row of the latest scorecards.
type DimensionTrend struct {
	Name   string `json:"name"`
	Scores []int  `json:"scores"` // oldest first
	Latest int    `json:"latest"`
	Change int    `json:"change"` // from the first of Scores to the latest
}

// Habit is a way of answering that interviews have remarked on. It is counted, and never quizzed.
type Habit struct {
	Name     string  `json:"name"`
	Count    int     `json:"count"` // the interviews that showed it
	LastDate sm2.Day `json:"last_date"`
}

// RemarkKey is the form in which the gaps, habits and dimensions of scorecards
// are compared. A model's closing stop comes and goes.
func RemarkKey(remark string) string {
	return text.Key(strings.TrimRight(text.Cut(text.Tidy(remark), item.MaxName), ".!。 "))
}

// addInterviews reads the local archive, so it works while cadence is down.
func (tx *Tx) addInterviews(p *Progress) error {
	const mostOpen = 3
	open, err := tx.Store.Interviews(store.InterviewFilter{Account: tx.Account, Status: store.Active}, store.Range{Limit: mostOpen})
	if err != nil {
		return err
	}
	p.Unfinished = convert(open, func(iv store.Interview) OpenInterview { return OpenInterview{iv.SessionID, iv.RoleTitle, iv.CreatedAt} })

	scored, err := tx.scoredInterviews(p.StudyID)
	p.Dimensions = dimensionTrends(scored)
	return err
}

// scoredInterviews returns the latest interviews whose scorecards count, newest
// first: a study's, or with 0 any. A scripted scorecard counts only once the
// person has had its gaps filed.
func (tx *Tx) scoredInterviews(studyID int64) ([]store.Interview, error) {
	const latest = 100
	filter := store.InterviewFilter{Account: tx.Account, Status: store.Completed, StudyID: studyID}
	completed, err := tx.Store.Interviews(filter, store.Range{Limit: latest})
	return slices.DeleteFunc(completed, func(iv store.Interview) bool {
		return iv.Scorecard == nil || iv.Scripted && len(iv.Filed) == 0
	}), err
}

// dimensionTrends follows each dimension of the last dozen scorecards that have any.
func dimensionTrends(newestFirst []store.Interview) []DimensionTrend {
	const mostScores = 12
	trends := []DimensionTrend{}
	cards := 0
	for _, iv := range newestFirst { // so the newest sets the order and the spelling
		if cards == mostScores {
			break
		}
		if len(iv.Scorecard.Dimensions) > 0 {
			cards++
		}
		for _, d := range iv.Scorecard.Dimensions {
			i := slices.IndexFunc(trends, func(t DimensionTrend) bool { return RemarkKey(t.Name) == RemarkKey(d.Name) })
			if i < 0 {
				i = len(trends)
				trends = append(trends, DimensionTrend{Name: d.Name, Latest: d.Score})
			}
			trend := &trends[i]
			if len(trend.Scores) < mostScores {
				trend.Scores = slices.Insert(trend.Scores, 0, d.Score)
				trend.Change = trend.Latest - d.Score
			}
		}
	}
	return trends
}

// Habits returns up to limit habits from the latest interviews of every study,
// the most frequent first, and of equals the latest.
func (tx *Tx) Habits(limit int) ([]Habit, error) {
	scored, err := tx.scoredInterviews(0)
	habits := []Habit{}
	places := map[string]int{}
	for _, iv := range scored {
		for _, name := range iv.Scorecard.Habits {
			key := RemarkKey(name)
			if _, seen := places[key]; !seen {
				places[key] = len(habits)
				habits = append(habits, Habit{Name: name, LastDate: tx.Calendar.Day(iv.CreatedAt)})
			}
			habits[places[key]].Count++
		}
	}
	slices.SortStableFunc(habits, func(a, b Habit) int { return b.Count - a.Count })
	return habits[:min(limit, len(habits))], err
}
