package review

import (
	"errors"
	"fmt"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/sm2"
	"github.com/coach/coach/store"
)

// ScoreWords are the words for the scores from 1 to 5.
var ScoreWords = [sm2.MaxScore]string{"blackout", "familiar", "with effort", "mostly", "fluent"}

// mostNamed is how many of the missed items a summary names.
const mostNamed = 5

// A Summary is what a sitting has come to. An item's first score is the one that counts.
type Summary struct {
	Scores     [sm2.MaxScore]int // how many items had each score from 1 to 5
	Missed     []string          // the names of the first few that were failed
	MoreMissed int               // how many others were
	Skipped    int
	Paused     int
	Known      int
	Minutes    float64 // that the scores took, repeats included
}

// Reviewed counts the items that were scored.
func (s Summary) Reviewed() (n int) {
	for _, count := range s.Scores {
		n += count
	}
	return n
}

// Headline is the summary in a sentence or two.
func (s Summary) Headline() string {
	headline := "Nothing was reviewed."
	if reviewed, missed := s.Reviewed(), len(s.Missed)+s.MoreMissed; reviewed > 0 {
		headline = fmt.Sprintf("Reviewed %s: %d recalled, %d missed.", text.Count(reviewed, "subtopic"), reviewed-missed, missed)
	}
	if s.Known > 0 {
		headline += fmt.Sprintf(" Marked %d as known.", s.Known)
	}
	if s.Paused > 0 {
		headline += fmt.Sprintf(" Paused %d.", s.Paused)
	}
	if s.Skipped > 0 {
		headline += fmt.Sprintf(" Skipped %d.", s.Skipped)
	}
	return headline
}

func (s Sitting) summary(tx *prep.Tx) (sum Summary, err error) {
	sum.Minutes = s.minutes()
	counted := map[int64]bool{}
	for _, m := range s.Moves {
		switch {
		case m.Paused:
			sum.Paused++
		case m.KnownID != 0:
			sum.Known++
		case counted[m.SubtopicID]:
		case m.Scored():
			sum.Scores[m.Score-1]++
		default:
			sum.Skipped++
		}
		if m.failed() && !counted[m.SubtopicID] {
			if err := sum.addMissed(tx, m.SubtopicID); err != nil {
				return sum, err
			}
		}
		counted[m.SubtopicID] = true
	}
	return sum, nil
}

func (s *Summary) addMissed(tx *prep.Tx, subtopicID int64) error {
	if len(s.Missed) == mostNamed {
		s.MoreMissed++
		return nil
	}
	row, err := tx.Store.Subtopic(subtopicID)
	if errors.Is(err, store.ErrNotFound) { // erased meanwhile
		s.MoreMissed++
		return nil
	}
	s.Missed = append(s.Missed, row.Name)
	return err
}
