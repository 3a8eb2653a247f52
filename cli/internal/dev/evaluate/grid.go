package main

import (
	"fmt"
	"strings"
)

const defaultPeople = 10

// noise is the difference, in points, below which two queues count as tied.
const noise = 0.1

// A comparison is one setting and learner under each queue.
type comparison struct{ sm2, unpaced, planned outcome }

func (s setting) compare(l learner, people int) comparison {
	return comparison{s.simulate(l, sm2Queue, people), s.simulate(l, unpacedQueue, people), s.simulate(l, plannedQueue, people)}
}

// A row is one setting, compared for each learner.
type row struct {
	setting
	results []comparison
}

func grid() []setting {
	var settings []setting
	for _, study := range [][2]int{{0, 60}, {0, 150}, {0, 400}, {60, 0}, {150, 0}, {400, 0}, {300, 60}} {
		for _, days := range []int{7, 14, 21, 45} {
			for _, budget := range []int{10, 20, 40} {
				settings = append(settings, setting{study[0], study[1], days, budget})
			}
		}
	}
	return settings
}

var groups = []string{
	"New items, at most one look each", "New items, one to three looks", "New items, three or more looks",
	"Mature items with a backlog", "300 mature and 60 new",
}

func (s setting) group() string {
	switch looks := s.days * s.budget; {
	case s.newItems == 0:
		return groups[3]
	case s.mature > 0:
		return groups[4]
	case looks <= s.newItems:
		return groups[0]
	case looks < 3*s.newItems:
		return groups[1]
	default:
		return groups[2]
	}
}

func planTables(people int) string {
	var rows []row
	for _, s := range grid() {
		r := row{setting: s}
		for _, l := range learners {
			r.results = append(r.results, s.compare(l, people))
		}
		rows = append(rows, r)
	}
	return strings.Join([]string{
		"Forgotten on the interview morning, in percent (SM-2 / unpaced / coach):\n",
		groupTable(rows, func(o outcome) float64 { return o.forgotten }),
		"Fails asked again the next day, in percent (SM-2 / unpaced / coach):\n",
		groupTable(rows, func(o outcome) float64 { return o.failsBack }),
		tallyTable(rows),
		gridTable(rows),
	}, "\n")
}

// header starts a table with the given columns, then one for each learner.
func header(columns ...string) *strings.Builder {
	for _, l := range learners {
		columns = append(columns, l.name)
	}
	var b strings.Builder
	fmt.Fprintf(&b, "| %s |\n|%s\n", strings.Join(columns, " | "), strings.Repeat("---|", len(columns)))
	return &b
}

func groupTable(rows []row, measure func(outcome) float64) string {
	b := header("Start")
	for _, group := range groups {
		fmt.Fprintf(b, "| %s |", group)
		for l := range learners {
			var n, sm2, unpaced, planned float64
			for _, r := range rows {
				if c := r.results[l]; r.group() == group {
					n, sm2, unpaced, planned = n+1, sm2+measure(c.sm2), unpaced+measure(c.unpaced), planned+measure(c.planned)
				}
			}
			fmt.Fprintf(b, " %.1f / %.1f / %.1f |", sm2/n, unpaced/n, planned/n)
		}
		b.WriteString("\n")
	}
	return b.String()
}

func tallyTable(rows []row) string {
	b := header("coach against")
	tally := func(name string, rival func(comparison) outcome) {
		fmt.Fprintf(b, "| %s |", name)
		for l := range learners {
			var won, lost int
			var worst float64
			for _, r := range rows {
				switch by := r.results[l].planned.forgotten - rival(r.results[l]).forgotten; {
				case by < -noise:
					won++
				case by > noise:
					lost, worst = lost+1, max(worst, by)
				}
			}
			fmt.Fprintf(b, " %d won, %d tied, %d lost (by up to %.1f) |", won, len(rows)-won-lost, lost, worst)
		}
		b.WriteString("\n")
	}
	tally("SM-2", func(c comparison) outcome { return c.sm2 })
	tally("Unpaced", func(c comparison) outcome { return c.unpaced })
	return b.String()
}

// gridTable lists every setting, with losses to SM-2 in bold.
func gridTable(rows []row) string {
	b := header("Mature", "New", "Days", "Budget")
	for _, r := range rows {
		fmt.Fprintf(b, "| %d | %d | %d | %d |", r.mature, r.newItems, r.days, r.budget)
		for _, c := range r.results {
			planned := fmt.Sprintf("%.1f", c.planned.forgotten)
			if c.planned.forgotten > c.sm2.forgotten+noise {
				planned = "**" + planned + "**"
			}
			fmt.Fprintf(b, " %.1f / %.1f / %s |", c.sm2.forgotten, c.unpaced.forgotten, planned)
		}
		b.WriteString("\n")
	}
	return b.String()
}
