package report

import (
	"fmt"
	"strings"

	"github.com/coach/coach/prep"
)

// A point is a place in an SVG.
type point struct{ X, Y float64 }

// A polyline prints as the value of an SVG points attribute.
type polyline []point

func (line polyline) String() string {
	var b strings.Builder
	for _, p := range line {
		fmt.Fprintf(&b, "%.1f,%.1f ", p.X, p.Y)
	}
	return b.String()
}

// scoreLine places scores from 1 to 5 in a box of 160 by 32, the latest at its right edge.
func scoreLine(scores []int) polyline {
	line := make(polyline, len(scores))
	for i, score := range scores {
		line[i] = point{160 - 160*float64(len(scores)-1-i)/float64(max(1, len(scores)-1)), 8 * float64(5-score)}
	}
	return line
}

// A plot sets observed against predicted recall in a box of 260 by 160.
type plot struct {
	From   float64 // where both axes start
	Points polyline
}

func accuracyPlot(a *prep.RecallAccuracy) plot {
	tenths := 7
	for _, bin := range a.Bins {
		tenths = min(tenths, int(10*bin.Predicted), int(10*bin.Observed))
	}
	p := plot{From: float64(tenths) / 10}
	for _, bin := range a.Bins {
		p.Points = append(p.Points, point{260 * (bin.Predicted - p.From) / (1 - p.From), 160 * (1 - bin.Observed) / (1 - p.From)})
	}
	return p
}
