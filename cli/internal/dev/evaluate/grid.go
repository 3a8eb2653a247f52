package main

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// defaultPeople is how many people are averaged in each setting. The standard search,
// whose figures are quoted, gets standardFactor times as many.
const (
	defaultPeople  = 10
	standardFactor = 10
)

// noise is the difference, in points, below which two methods count as tied.
const noise = 0.5

func planTables(people int) string {
	rows, more := grid(materials, allDates, times, people), grid(moreMaterials, moreDates, moreTimes, people)
	untuned := grid(untunedMaterials, untunedDates, untunedTimes, people)
	return strings.Join([]string{
		"Misses in the standard search, in percent (average round / worst round):\n", standardTable(standardFactor * people),
		"Its variations, summed up:\n", tallyTable(rows),
		"The second set of variations, summed up:\n", tallyTable(more),
		"Variations that the planner was not tuned on, summed up:\n", tallyTable(untuned),
		"Every setting, with coach's losses to the checklist in bold:\n", gridTable(slices.Concat(rows, more, untuned)),
	}, "\n")
}

func grid(materials []material, allDates []dates, times []weekTime, people int) (rows []row) {
	for _, m := range materials {
		for _, d := range allDates {
			for _, t := range times {
				for _, l := range learners {
					s := setting{m, d, t}
					rows = append(rows, row{
						setting: s, learner: l, planned: s.simulate(l, coach, people),
						rivals: [2]outcome{s.simulate(l, checklist, people), s.simulate(l, dailyChecklist, people)},
					})
				}
			}
		}
	}
	return rows
}

// A row is one setting and learner under each method.
type row struct {
	setting
	learner learner
	planned outcome
	rivals  [2]outcome // the checklist, and the daily one
}

func header(columns ...string) *strings.Builder {
	var b strings.Builder
	fmt.Fprintf(&b, "| %s |\n|%s\n", strings.Join(columns, " | "), strings.Repeat("---|", len(columns)))
	return &b
}

func standardTable(people int) string {
	columns := []string{"Days planned by"}
	for _, l := range learners {
		columns = append(columns, l.name)
	}
	b := header(columns...)
	for _, m := range []method{noStudy, checklist, dailyChecklist, coach} {
		fmt.Fprintf(b, "| %s |", m.name)
		for _, l := range learners {
			o := standard.simulate(l, m, people)
			fmt.Fprintf(b, " %.1f / %.1f |", o.average, o.worst)
		}
		b.WriteString("\n")
	}
	b.WriteString("| Percent fewer than the checklist, with a 95% interval |")
	for _, l := range learners {
		ours, theirs := standard.outcomes(l, coach, people), standard.outcomes(l, checklist, people)
		fmt.Fprintf(b, " %s / %s |", fewer(ours, theirs, func(o outcome) float64 { return o.average }), fewer(ours, theirs, func(o outcome) float64 { return o.worst }))
	}
	return b.String() + "\n"
}

// An estimate is a figure from a sample, and half the width of its 95% interval.
type estimate struct{ value, margin float64 }

func (e estimate) String() string { return fmt.Sprintf("%.1f ± %.1f", e.value, e.margin) }

// fewer returns by how many percent our mean is below theirs. Both have the same
// people, so its error is that of each person's departure from the common ratio.
func fewer(ours, theirs []outcome, measure func(outcome) float64) estimate {
	var ourSum, theirSum, squares float64
	for i := range ours {
		ourSum += measure(ours[i])
		theirSum += measure(theirs[i])
	}
	ratio, n := ourSum/theirSum, float64(len(ours))
	for i := range ours {
		departure := measure(ours[i]) - ratio*measure(theirs[i])
		squares += departure * departure
	}
	return estimate{100 * (1 - ratio), 196 * math.Sqrt(squares*n/(n-1)) / theirSum}
}

func tallyTable(rows []row) string {
	b := header("coach against", "Round", "Mean misses, theirs / coach's", "Won", "Tied", "Lost", "Largest loss")
	for r, rival := range []method{checklist, dailyChecklist} {
		tally := func(name string, measure func(outcome) float64) {
			var won, lost int
			var theirs, ours, largest float64
			for _, row := range rows {
				theirs += measure(row.rivals[r]) / float64(len(rows))
				ours += measure(row.planned) / float64(len(rows))
				loss := measure(row.planned) - measure(row.rivals[r])
				largest = max(largest, loss)
				if loss > noise {
					lost++
				} else if loss < -noise {
					won++
				}
			}
			fmt.Fprintf(b, "| %s | %s | %.1f / %.1f | %d | %d | %d | %.1f |\n", rival.name, name, theirs, ours, won, len(rows)-won-lost, lost, largest)
		}
		tally("Average", func(o outcome) float64 { return o.average })
		tally("Worst", func(o outcome) float64 { return o.worst })
	}
	return b.String()
}

func gridTable(rows []row) string {
	b := header("Material", "Goals", "Minutes", "Learner", "Checklist", "Daily checklist", "coach", "Hours, checklist / coach")
	cell := func(ours, theirs float64) string {
		if ours > theirs+noise {
			return fmt.Sprintf("**%.1f**", ours)
		}
		return fmt.Sprintf("%.1f", ours)
	}
	for _, r := range rows {
		byHand, daily := r.rivals[0], r.rivals[1]
		fmt.Fprintf(b, "| %s | %s | %.0f, %.0f | %s | %.1f / %.1f | %.1f / %.1f | %s / %s | %.0f / %.0f |\n",
			r.material.name, r.dates.name, r.time.weekday, r.time.weekend, r.learner.name, byHand.average, byHand.worst, daily.average, daily.worst,
			cell(r.planned.average, byHand.average), cell(r.planned.worst, byHand.worst), byHand.hours, r.planned.hours)
	}
	return b.String()
}
