package format

import (
	"bytes"
	"io"
	"iter"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/coach/coach/prep/text"
)

// WriteICS writes all-day events as an RFC 5545 calendar made at stamp.
func WriteICS(w io.Writer, stamp time.Time, events iter.Seq2[Event, error]) error {
	const (
		header = "BEGIN:VCALENDAR\r\nVERSION:2.0\r\nPRODID:-//coach//study calendar//EN\r\nCALSCALE:GREGORIAN\r\nX-WR-CALNAME:coach\r\n"
		footer = "END:VCALENDAR\r\n"
		day    = "20060102"
	)
	escaper := strings.NewReplacer(`\`, `\\`, ";", `\;`, ",", `\,`, "\n", `\n`)
	escape := func(s string) string { return escaper.Replace(text.Safe(s)) }
	return WriteRows(w, header, footer, events, func(out *bytes.Buffer, e Event) {
		writeFolded(out, "BEGIN:VEVENT")
		writeFolded(out, "UID:"+escape(e.UID))
		writeFolded(out, "DTSTAMP:"+stamp.UTC().Format(day+"T150405Z"))
		writeFolded(out, "DTSTART;VALUE=DATE:"+e.Day.Format(day))
		writeFolded(out, "DTEND;VALUE=DATE:"+e.Day.AddDate(0, 0, 1).Format(day))
		writeFolded(out, "SUMMARY:"+escape(e.Summary))
		if e.Description != "" {
			writeFolded(out, "DESCRIPTION:"+escape(e.Description))
		}
		writeFolded(out, "TRANSP:TRANSPARENT") // a review day does not make anyone busy
		writeFolded(out, "END:VEVENT")
	})
}

// writeFolded breaks a line every 75 bytes, never inside a character.
func writeFolded(out *bytes.Buffer, line string) {
	for room := 75; len(line) > room; room = 74 {
		for !utf8.RuneStart(line[room]) {
			room--
		}
		out.WriteString(line[:room])
		out.WriteString("\r\n ")
		line = line[room:]
	}
	out.WriteString(line)
	out.WriteString("\r\n")
}
