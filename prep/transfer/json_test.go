package transfer_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/preptest"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/prep/transfer"
)

func foreign() string { return string(must(os.ReadFile("testdata/interview-prep.json"))) }

func TestBadJSONIsRefusedWithItsCause(t *testing.T) {
	good := foreign()
	edit := func(old, replacement string) string { return strings.Replace(good, old, replacement, 1) }
	s := preptest.New(t)
	empty := everything(t, s.Service)
	for content, words := range map[string]string{
		"":                                  "empty",
		`{"items":[]}`:                      "nothing to import",
		`{"studies":7}`:                     "studies is not a list",
		`{"studies":[],"next_cursor":"p1"}`: "one page",
		`{"studies":[],"settings":{"timezone":"Mars/Base"}}`: "no time zone",
		good[:len(good)/2]:                                    "ends before",
		good + good:                                           "more after the end",
		edit(`"score": 1`, `"score": 6`):                      "line 18: attempt 21 has the score 6",
		edit(`"score": 1`, `"score": "1"`):                    `line 18: "/attempts/1/score"`,
		edit(`"score": 1,`, `"score": 1`):                     "line 18: it is not valid JSON",
		edit(`"id": 22`, `"id": 20`):                          "line 19: the attempt id 20 is used twice",
		edit(`"id": 11`, `"id": 10`):                          "line 13: the subtopic id 10 is used twice",
		edit(`"topic_id": 6`, `"topic_id": 7`):                "line 14: subtopic 12 is in topic 7",
		edit(`"subtopic_id": 12`, `"subtopic_id": 13`):        "line 18: a row refers to subtopic 13",
		edit(`2026-12-02 12:00:00`, `yesterday`):              `line 17: "/attempts/0/timestamp": it is not a time`,
		edit(`"ease_factor": 2.7`, `"ease_factor": -1`):       "line 23: the state of subtopic 10 has its ease_factor",
		edit(`"score": 4`, `"score": 4, "state_before": [1]`): "state_before",
		edit(`Blank.`, "Bl\xe9nk."):                           "its encoding",
		edit(`Blank.`, strings.Repeat("x", 20<<20)):           "8 MiB",
	} {
		_, err := transfer.Import(t.Context(), s.Service, file("x.json", content))
		wantFault(t, err, fault.Invalid, words)
	}
	_, err := transfer.Import(t.Context(), s.Service, file("x.json", `{"format_version":3,"studies":[{"id":"new"}]}`))
	wantFault(t, err, fault.Conflict, "newer release")

	huge := filepath.Join(t.TempDir(), "huge.json")
	check(t, os.WriteFile(huge, []byte(good), 0o600))
	check(t, os.Truncate(huge, 1<<30+1))
	_, err = transfer.Import(t.Context(), s.Service, transfer.ImportInput{Path: huge})
	wantFault(t, err, fault.Invalid, "1 GiB")
	wantSame(t, everything(t, s.Service), empty)
}

func TestJSONAsOtherProgramsSaveIt(t *testing.T) {
	a := preptest.New(t)
	load(t, a, "x.json", foreign())
	a.Log(11, 4)
	want := everything(t, a.Service)

	var fields map[string]json.RawMessage
	check(t, json.Unmarshal([]byte(want), &fields))
	sorted := strings.ReplaceAll(string(must(json.MarshalIndent(fields, "", "\t"))), "\n", "\r\n") // attempts now come first
	for _, content := range []string{sorted, "\uFEFF" + want, must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(want))} {
		b := preptest.New(t)
		load(t, b, "", content)
		wantSame(t, everything(t, b.Service), want)
	}
}

func TestTextPastOurLimitsIsFittedAndReported(t *testing.T) {
	s, long := preptest.New(t), strings.Repeat("é", 9000)
	report := load(t, s, "x.json", strings.NewReplacer("WINS", long, "Blank.", long, "The layers.", `a\u0000b`).Replace(foreign()))
	d := rows(t, s.Service)
	if sub := d.Subtopics[2]; text.Len(sub.Name) != 500 || string(sub.Description) != long || text.Len(d.Attempts[1].Notes) != 8000 || len(report.Notes) != 4 {
		t.Errorf("notes: %+v", report.Notes)
	}
}

// FuzzJSONRoundTrip holds that a file is refused as a fault of its own, or else gives a sound
// store whose export imports back. It opens two stores an input; FuzzJSON is the quick one.
func FuzzJSONRoundTrip(f *testing.F) {
	f.Add(foreign())
	f.Add(string(must(os.ReadFile(releasedExport))))
	f.Add(string(must(os.ReadFile("testdata/format-2.json"))))
	f.Add(`{"studies":[{"id":1,"name":""},{"id":2,"name":" "}],"gaps":[{}],"interviews":null}`)
	f.Fuzz(func(t *testing.T, content string) {
		a, in := preptest.New(t), transfer.ImportInput{Reader: strings.NewReader(content)}
		in.Format = format.JSON
		if _, err := transfer.Import(t.Context(), a.Service, in); fault.Is(err, fault.Internal) {
			t.Fatal(err)
		} else if err != nil {
			return
		}
		wantSound(t, a)
		b, want := preptest.New(t), everything(t, a.Service)
		load(t, b, "a.json", want)
		wantSame(t, everything(t, b.Service), want)
	})
}

func TestAnExportWithAttemptsFilteredOutIsReplayed(t *testing.T) {
	a, b := preptest.New(t), preptest.New(t)
	a.Add("S", "T", "A")
	a.Log(1, 4)
	a.Wait(1)
	a.Log(1, 1)
	load(t, b, "a.json", regexp.MustCompile(`,\n\{"id":2,"subtopic_id.*`).ReplaceAllString(everything(t, a.Service), ""))
	if d := rows(t, b.Service); len(d.Attempts) != 1 || d.States[0].LastScore != 4 {
		t.Errorf("%+v", d.States[0])
	}
	wantSound(t, b)
}
