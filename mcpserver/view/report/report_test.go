package report_test

import (
	"errors"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/coach/coach/mcpserver/view/report"
	"github.com/coach/coach/mcpserver/view/report/reporttest"
	"github.com/coach/coach/prep"
)

func TestTheCalendarEndsToday(t *testing.T) {
	weeks := report.Calendar(reporttest.Full("SQL", 1), 2)
	last := weeks[1].Days
	if len(weeks[0].Days) != 7 || len(last) != 5 || weeks[0].Month != "" || weeks[1].Month != "Mar" {
		t.Fatalf("weeks = %+v", weeks)
	}
	if last[0].Level != 2 || last[1].Level != 0 || last[4].Level != report.Shades {
		t.Errorf("last week = %+v", last)
	}
}

func TestThePageKeepsTextAsTextAndLoadsNothing(t *testing.T) {
	const name = `"></title><script src="x"></script><img src=x>&amp;`
	for _, p := range []prep.Progress{reporttest.Full(name, 1), {StudyName: name}} {
		var out strings.Builder
		r := report.Report{Progress: p, Plan: prep.Queue{List: prep.List[prep.DueItem]{Items: []prep.DueItem{{Name: name}}}}}
		if err := errors.Join(r.WriteFile(&out), r.WriteForChat(&out)); err != nil {
			t.Fatal(err)
		}
		page, err := html.Parse(strings.NewReader(out.String()))
		if err != nil {
			t.Fatal(err)
		}
		shown := false
		for node := range page.Descendants() {
			shown = shown || node.Type == html.TextNode && node.Data == name
			for _, attribute := range node.Attr {
				if attribute.Key == "src" || attribute.Key == "href" || attribute.Key == "data-say" && strings.Contains(attribute.Val, name) {
					t.Errorf("<%s> loads or says %q", node.Data, attribute.Val)
				}
			}
		}
		for _, unwanted := range []string{"<script", "url(", "ZgotmplZ", "NaN"} {
			if strings.Contains(out.String(), unwanted) {
				t.Errorf("the page contains %s", unwanted)
			}
		}
		if !shown {
			t.Error("the name is not shown as it was typed")
		}
	}
}

func TestTheCalendarFitsTheHistory(t *testing.T) {
	p := reporttest.Full("SQL", 1)
	for daysAgo, want := range map[prep.Day]int{0: 4, 32: 5, 33: 6, 365: 52} {
		p.Activity = []prep.DayAttempts{{Date: p.Today - daysAgo, Attempts: 1}}
		if got := len(report.Calendar(p, 52)); got != want {
			t.Errorf("a history of %d days has %d weeks, want %d", daysAgo, got, want)
		}
	}
}

func TestThePageSaysWhatItMeans(t *testing.T) {
	done := reporttest.Full("SQL", 1)
	done.Day = prep.DayPlan{Budget: new(60.0), DoneItems: 8, DoneMinutes: 24}
	for _, c := range []struct {
		prep.Progress
		says []string
	}{
		{done, []string{"Today is done", `<progress value="1"`, "in all studies", "over 30 days overdue", "1 paused", "How did"}},
		{prep.Progress{}, []string{"--starter", "behavioural"}},
	} {
		var page strings.Builder
		if err := (report.Report{Progress: c.Progress}).WriteFile(&page); err != nil {
			t.Fatal(err)
		}
		for _, words := range c.says {
			if !strings.Contains(page.String(), words) {
				t.Errorf("the page does not say %q", words)
			}
		}
	}
}
