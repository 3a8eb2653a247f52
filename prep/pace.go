package prep

import (
	"fmt"

	"github.com/coach/coach/prep/planner"
)

const (
	// paceDays is how many days back the pace is measured, and leastPaceDays how many study days it takes.
	paceDays      = 7
	leastPaceDays = 3
	// paceTolerance is how far from the plan a pace may be and still count as keeping to it.
	paceTolerance = 0.15
)

// A pace is how much a person has really studied, interviews included, in the last week and since they have had a goal.
type pace struct {
	minutes float64   // on a study day
	share   float64   // of the time that those days had
	short   []float64 // the minutes of each goal's work that it leaves out
}

// pace returns nil until there are enough days to go by.
func (s *situation) pace(tx *Tx, survey planner.Survey) (*pace, error) {
	first := max(s.Today-paceDays, s.firstGoalDay)
	days := s.Time.StudyDays(first, s.Today)
	if days < leastPaceDays {
		return nil, nil
	}
	efforts, err := tx.Store.Efforts(first, s.Today-1, true)
	kept := 0.0
	for _, e := range efforts {
		kept += s.estimates.spent(e)
	}
	share := kept / s.Time.MinutesBetween(first, s.Today)
	return &pace{minutes: kept / float64(days), share: share, short: survey.ShortAt(share)}, err
}

// fits reports whether the goal with index g fits at this pace. fit is how it does as planned.
func (p *pace) fits(g int, fit planner.Fit) bool {
	if fit.Fits() {
		return p.short[g] <= paceTolerance*fit.Work.Minutes
	}
	return p.short[g] == 0 && p.share > 1+paceTolerance
}

// describe speaks only where the pace changes the picture.
func (p *pace) describe(g int, fit planner.Fit) string {
	switch {
	case p.fits(g, fit) && !fit.Fits():
		return fmt.Sprintf("But at the pace really kept, %s a day, it would fit.", Duration(p.minutes))
	case !p.fits(g, fit) && fit.Fits():
		return fmt.Sprintf("But at the pace really kept, %s a day, %s would be left out.", Duration(p.minutes), Duration(p.short[g]))
	case !p.fits(g, fit) && p.short[g] > fit.LeftOut.Minutes:
		return fmt.Sprintf("At the pace really kept, %s a day, %s would be left out.", Duration(p.minutes), Duration(p.short[g]))
	}
	return ""
}
