package format_test

import (
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/format/formattest"
)

func TestCalendar(t *testing.T) {
	var out strings.Builder
	day, long := time.Date(2026, 12, 31, 0, 0, 0, 0, time.UTC), strings.Repeat("树", 80)
	err := format.WriteICS(&out, day, formattest.Rows(format.Event{UID: "r1@coach", Day: day, Summary: "a,b;c\\\r\nEND:VEVENT", Description: long}))
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.SplitSeq(out.String(), "\r\n") {
		if len(line) > 75 || !utf8.ValidString(line) || strings.ContainsAny(line, "\r\n") {
			t.Errorf("badly folded: %q", line)
		}
	}
	want := strings.Join([]string{
		"BEGIN:VEVENT", "UID:r1@coach", "DTSTAMP:20261231T000000Z", "DTSTART;VALUE=DATE:20261231", "DTEND;VALUE=DATE:20270101",
		`SUMMARY:a\,b\;c\\\nEND:VEVENT`, "DESCRIPTION:" + long, "TRANSP:TRANSPARENT", "END:VEVENT", "END:VCALENDAR", "",
	}, "\r\n")
	if got := strings.ReplaceAll(out.String(), "\r\n ", ""); !strings.HasSuffix(got, want) {
		t.Errorf("got\n%s", got)
	}
}
