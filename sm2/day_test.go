package sm2

import (
	"testing"
	"time"
	_ "time/tzdata"
)

func TestDayTurnsOnceAtDayStart(t *testing.T) {
	for _, name := range []string{"America/Los_Angeles", "Australia/Lord_Howe", "Asia/Kathmandu"} {
		zone, err := time.LoadLocation(name)
		if err != nil {
			t.Fatal(err)
		}
		calendar := Calendar{Zone: zone, DayStart: 4}
		at := time.Date(2027, 1, 1, 12, 0, 0, 0, zone)
		day := calendar.Day(at)
		for at.Year() == 2027 {
			at = at.Add(15 * time.Minute)
			if at.Hour() == 4 && at.Minute() == 0 {
				day++
			}
			if got := calendar.Day(at); got != day {
				t.Fatalf("%s is on %s, want %s", at, got, day)
			}
		}
	}
}

func TestDayText(t *testing.T) {
	for _, date := range []string{"1969-12-31", "1970-01-01", "2028-02-29", "9999-12-31"} {
		if day, err := ParseDay(date); err != nil || day.String() != date {
			t.Errorf("%s came back as %s, %v", date, day, err)
		}
	}
	if LastDay.String() != "9999-12-31" {
		t.Errorf("LastDay is %s", LastDay)
	}
	if _, err := ParseDay("2027-02-30"); err == nil {
		t.Error("30 February was accepted")
	}
}
