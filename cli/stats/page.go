package stats

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"strings"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/sm2"
)

var (
	//go:embed page.html
	pageHTML string
	//go:embed page.css
	pageCSS string
)

// Page writes the report as one HTML page that needs no script and no network.
func Page(w io.Writer, p prep.Progress) error {
	page, err := template.New("page").Funcs(template.FuncMap{
		"css":             func() template.CSS { return template.CSS(pageCSS) },
		"date":            func(layout string, day sm2.Day) string { return day.Time().Format(layout) },
		"share":           func(part, whole int) float64 { return float64(part) / float64(max(1, whole)) },
		"line":            text.Line,
		"cut":             text.Cut,
		"number":          text.Number,
		"count":           func(noun string, n int) string { return text.Count(n, noun) },
		"inDays":          text.InDays,
		"percent":         percent,
		"title":           title,
		"spansStudies":    spansStudies,
		"calendar":        calendar,
		"peak":            peak,
		"compact":         compact,
		"recallLabel":     recallLabel,
		"activityCaption": activityCaption,
		"accuracyCaption": accuracyCaption,
		"scoreLine":       scoreLine,
		"accuracyPlot":    accuracyPlot,
	}).Parse(pageHTML)
	if err != nil {
		return err
	}
	return page.Execute(w, p)
}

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
