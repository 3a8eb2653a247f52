package stats

import (
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/coach/coach/cli/ui"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/sm2"
)

// report fills every panel, with name wherever a user's text can go.
func report(name string, scale int) prep.Progress {
	today := sm2.DayOf(2027, 3, 5) // a Friday
	standing := prep.Standing{Unseen: 1, Weak: 3 * scale, Solid: 9 * scale}
	items := []prep.WeakItem{
		{SubtopicName: name, TopicName: name, LastNotes: name, Weakness: prep.WeaknessFading, RecallInAWeek: new(0.61), Fails: 4},
		{SubtopicName: name, TopicName: name, Weakness: prep.WeaknessGap},
	}
	bin := prep.RecallBin{Reviews: 30, Predicted: 1, Observed: 0}
	p := prep.Progress{
		Today: today, StudyName: name, Due: scale, New: scale, Standing: standing, Attempts: 10 * scale, Streak: 365, LongestStreak: 365,
		Goals:   []prep.Goal{{StudyName: name, InterviewDate: today + 3, DaysLeft: 3, DailyReviews: 20, DoneToday: 45, Outlook: "The plan fits."}},
		Topics:  []prep.TopicStanding{{TopicName: name, StudyID: 1, StudyName: name, Standing: standing}, {TopicName: "b", StudyID: 2, Standing: standing}},
		Weakest: items, KeepsFailing: items, TopicsTotal: 50,
		Activity:   []prep.DayAttempts{{Date: today - 4, Attempts: 1}, {Date: today, Attempts: 9 * scale}},
		Unfinished: []prep.OpenInterview{{SessionID: name, RoleTitle: name}},
		Dimensions: []prep.DimensionTrend{{Name: name, Scores: []int{1, 2, 3, 4, 5, 0, 9, 1, 2, 3, 4, 5}, Latest: 5, Change: 4}, {Name: "b", Scores: []int{3}, Latest: 3}},
		Accuracy:   &prep.RecallAccuracy{RecallBin: bin, Bins: []prep.RecallBin{bin}},
	}
	for day := range 14 {
		p.Forecast = append(p.Forecast, prep.Workload{Date: today + sm2.Day(day), Due: day * scale, Interview: day == 3})
	}
	return p
}

func TestTheDrawingFitsEveryWidth(t *testing.T) {
	for _, name := range []string{"SQL", strings.Repeat("long name ", 50), strings.Repeat("分散システム👩‍💻", 20), "a\x1b[2J\nb"} {
		for width := narrowest; width <= widest+2; width++ {
			var out strings.Builder
			if err := Draw(&ui.Streams{Out: &out, Color: width%2 == 0}, width, report(name, 1+width%3*5000)); err != nil {
				t.Fatal(err)
			}
			for line := range strings.SplitSeq(out.String(), "\n") {
				if cells(line) > width || strings.Contains(line, "\x1b[2J") {
					t.Fatalf("at width %d, a line takes %d cells: %q", width, cells(line), line)
				}
			}
		}
	}
}

func TestABarShowsEveryShare(t *testing.T) {
	bar := canvas{Streams: &ui.Streams{}}.standingBar(prep.Standing{Unseen: 1, Weak: 1, Solid: 998}, 10)
	if bar != "████████▒·" {
		t.Errorf("bar = %s", bar)
	}
}

func TestTheCalendarEndsToday(t *testing.T) {
	weeks := calendar(report("SQL", 1), 2)
	last := weeks[1].Days
	if len(weeks[0].Days) != 7 || len(last) != 5 || weeks[0].Month != "" || weeks[1].Month != "Mar" {
		t.Fatalf("weeks = %+v", weeks)
	}
	if last[0].Level != 2 || last[1].Level != 0 || last[4].Level != shades {
		t.Errorf("last week = %+v", last)
	}
}

func TestThePageKeepsTextAsTextAndLoadsNothing(t *testing.T) {
	const name = `"></title><script src="x"></script><img src=x>&amp;`
	for _, p := range []prep.Progress{report(name, 1), {StudyName: name}} {
		var out strings.Builder
		if err := Page(&out, p); err != nil {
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
				if attribute.Key == "src" || attribute.Key == "href" {
					t.Errorf("<%s> loads %q", node.Data, attribute.Val)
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
