// Package report draws a person's progress as HTML, for a file and for the view
// in the chat. Start at [Read]. The words and the calendar are exported for
// the terminal's drawing, so that all three say the same.
package report

import (
	"context"
	_ "embed"
	"html/template"
	"io"
	"strings"
	"sync"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/starter"
	"github.com/coach/coach/prep/text"
)

// plannedItems is how many of today's items are named.
const plannedItems = 6

// A Report is progress, with the start of today's plan.
type Report struct {
	prep.Progress
	Plan prep.Queue
}

// Read reports on the filter's study or goal. The rest of it narrows only today's plan.
func Read(ctx context.Context, s *prep.Service, filter prep.Filter) (Report, error) {
	progress, err := s.Progress(ctx, prep.ProgressInput{StudyID: filter.StudyID, GoalID: filter.GoalID})
	if err != nil {
		return Report{}, err
	}
	plan, err := s.Due(ctx, prep.DueInput{Filter: filter, Limit: new(plannedItems)})
	return Report{progress, plan}, err
}

// WriteFile writes a whole page that needs no script and no network. Where
// there is something to do, it names the command.
func (r Report) WriteFile(w io.Writer) error {
	return templates().ExecuteTemplate(w, "file", page{Report: r})
}

// WriteForChat writes the body alone, with buttons in place of commands.
func (r Report) WriteForChat(w io.Writer) error {
	return templates().ExecuteTemplate(w, "report", page{Report: r, InChat: true})
}

type page struct {
	Report
	InChat bool
}

// A listedItem is a row in one of the lists of items.
type listedItem struct {
	prep.NamedItem
	Place, Notes string
	InChat       bool
}

// Row is for the template, which can pass only one value to another.
func (p page) Row(item prep.NamedItem, notes string) listedItem {
	return listedItem{NamedItem: item, Place: Place(p.Progress, item), Notes: notes, InChat: p.InChat}
}

// A study is a group of topics, which the reader can fold.
type study struct {
	Name string
	prep.Standing
	Topics []prep.TopicStanding
	Open   bool
}

// Studies groups the topics. They start unfolded while that keeps the page short.
func (p page) Studies() []study {
	most := 40
	if p.InChat {
		most = 12
	}
	var studies []study
	for i, t := range p.Topics {
		if i == 0 || t.StudyID != p.Topics[i-1].StudyID {
			studies = append(studies, study{Name: t.StudyName, Open: len(p.Topics) <= most})
		}
		last := &studies[len(studies)-1]
		last.Topics = append(last.Topics, t)
		last.Add(t.Standing)
	}
	return studies
}

// CSS is the report's style sheet.
//
//go:embed report.css
var CSS string

//go:embed report.html
var reportHTML string

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"css":             func() template.CSS { return template.CSS(CSS) },
		"date":            func(layout string, day prep.Day) string { return day.Time().Format(layout) },
		"share":           func(part, whole int) float64 { return float64(part) / float64(whole) },
		"minus":           func(a, b int) int { return a - b },
		"count":           func(noun string, n int) string { return text.Count(n, noun) },
		"words":           func() any { return prep.StandingWords },
		"starters":        starter.Names,
		"join":            strings.Join,
		"line":            text.Line,
		"cut":             text.Cut,
		"number":          text.Number,
		"inDays":          text.InDays,
		"duration":        prep.Duration,
		"percent":         Percent,
		"title":           Title,
		"calendar":        Calendar,
		"minutes":         Minutes,
		"peak":            Peak,
		"compact":         Compact,
		"weakness":        Weakness,
		"notesOnce":       NotesOnce,
		"atRisk":          AtRisk,
		"coverage":        Coverage,
		"dayShare":        DayShare,
		"activityCaption": ActivityCaption,
		"scoreLine":       scoreLine,
		"accuracyPlot":    accuracyPlot,
	}).Parse(reportHTML))
})
