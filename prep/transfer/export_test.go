package transfer_test

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/preptest"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/prep/transfer"
	"github.com/coach/coach/store"
)

func TestFlatFormatsImportBack(t *testing.T) {
	for name, f := range map[string]format.Format{"x.csv": format.CSV, "x.md": format.Markdown, "x.txt": format.Anki} {
		a, b := preptest.New(t), preptest.New(t)
		a.Add("Backend", "SQL", "=SUM(A1)", "Gone")
		a.Add("Línguas", "日本語", "TCP/IP")
		must(a.UpdateSubtopic(t.Context(), prep.UpdateSubtopicInput{SubtopicID: 1, Description: new("-1, \"<b>\"\n\n# two")}))
		must(a.Delete(t.Context(), prep.NodeID{Kind: prep.KindSubtopic, ID: 2}))
		exported := export(t, a.Service, transfer.ExportInput{Format: f})

		load(t, b, name, exported)
		wantCards(t, b, "1 Backend/SQL/=SUM(A1)=-1, \"<b>\"\n\n# two", "2 Línguas/日本語/TCP/IP=")
		if f == format.Anki { // its guids outlast a rename
			must(a.UpdateSubtopic(t.Context(), prep.UpdateSubtopicInput{SubtopicID: 3, Name: new("Renamed")}))
		}
		wantCounts(t, load(t, a, name, exported), 0, 0, 2, 0)
	}
}

func TestTablesAndCalendar(t *testing.T) {
	s := preptest.New(t)
	study, _, ids := s.Add("S", "T", "Early", "Late", "Undone", "Unseen")
	archive(t, s)
	s.Log(ids[0], 4)
	s.Wait(3)
	today := s.Log(ids[1], 4).Due - 1
	s.Log(ids[2], 4)
	must(s.UndoAttempt(t.Context(), prep.UndoInput{}))

	if got := export(t, s.Service, transfer.ExportInput{Since: &today}); strings.Count(got, "\n") != 2 || !strings.Contains(got, "Late") {
		t.Errorf("attempts since today:\n%s", got)
	}
	if got := export(t, s.Service, transfer.ExportInput{Table: transfer.Interviews}); strings.Count(got, "\n") != 3 || !strings.Contains(got, "Interviewed") {
		t.Errorf("interviews:\n%s", got)
	}

	calendar := func(field string) string {
		ics := export(t, s.Service, transfer.ExportInput{Format: format.ICS, StudyID: study})
		return strings.Join(regexp.MustCompile(`(?m)^`+field+`[^\r]*`).FindAllString(ics, -1), "\n")
	}
	must(s.UpdateStudy(t.Context(), prep.UpdateStudyInput{StudyID: study, InterviewDate: new("2027-02-01")}))
	wantSame(t, calendar("DTSTART"), "DTSTART;VALUE=DATE:20270107\nDTSTART;VALUE=DATE:20270108\nDTSTART;VALUE=DATE:20270201")
	uids := calendar("UID")
	must(s.UpdateStudy(t.Context(), prep.UpdateStudyInput{StudyID: study, Name: new("S2"), InterviewDate: new("2027-02-02")}))
	wantSame(t, calendar("UID"), uids)
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func TestAnExportIsASnapshotAndHoldsNoWriterUp(t *testing.T) {
	s := preptest.New(t)
	_, _, ids := s.Add("S", "T", "A", "B", "C")
	for _, id := range ids {
		must(s.UpdateSubtopic(t.Context(), prep.UpdateSubtopicInput{SubtopicID: id, Description: new(strings.Repeat("x", 60000))}))
	}
	want := export(t, s.Service, transfer.ExportInput{})
	var got strings.Builder
	check(t, transfer.Export(t.Context(), s.Service, writerFunc(func(p []byte) (int, error) {
		s.Log(ids[0], 3)
		return got.Write(p)
	}), transfer.ExportInput{}))
	wantSame(t, got.String(), want)
}

func TestAFailedExportLeavesTheFileAlone(t *testing.T) {
	s, dir := preptest.New(t), t.TempDir()
	path := filepath.Join(dir, "out.json")
	check(t, os.WriteFile(path, []byte("old"), 0o600))
	_, err := transfer.ExportFile(t.Context(), s.Service, path, transfer.ExportInput{StudyID: 9})
	wantFault(t, err, fault.NotFound, "9")
	if left := must(os.ReadDir(dir)); len(left) != 1 || string(must(os.ReadFile(path))) != "old" {
		t.Errorf("the folder holds %v", left)
	}

	_, err = transfer.ExportFile(t.Context(), s.Service, filepath.Join(dir, "no", "out.json"), transfer.ExportInput{})
	wantFault(t, err, fault.Unavailable, "Cannot write")
	for _, own := range []string{s.Path, s.Path + "-wal"} {
		_, err = transfer.ExportFile(t.Context(), s.Service, own, transfer.ExportInput{Format: format.JSON})
		wantFault(t, err, fault.Invalid, "coach is using")
		_, err = transfer.Backup(t.Context(), s.Service, own)
		wantFault(t, err, fault.Invalid, "coach is using")
		_, err = transfer.Import(t.Context(), s.Service, transfer.ImportInput{Path: own})
		wantFault(t, err, fault.Invalid, "coach is using")
	}
}

func TestBadBackupsAreRefused(t *testing.T) {
	a, b := preptest.New(t), preptest.New(t)
	a.Add("S", "T", "A")
	must(a.For("other").CreateStudy(t.Context(), prep.CreateStudyInput{Name: "Theirs"}))
	must(transfer.Backup(t.Context(), a.Service, a.Path+".backup"))
	whole := string(must(os.ReadFile(a.Path + ".backup")))
	const version, application = 63, 71 // the last bytes of those fields of SQLite's header
	for content, words := range map[string]string{
		whole[:len(whole)/2]:                              "damaged",
		whole[:len(whole)-10]:                             "damaged",
		whole[:application] + "?" + whole[application+1:]: "not a backup of coach",
		whole[:version] + "\x7f" + whole[version+1:]:      "newer release",
	} {
		if _, err := transfer.Import(t.Context(), b.Service, file("", content)); err == nil || !strings.Contains(err.Error(), words) || strings.Contains(err.Error(), b.Path) {
			t.Errorf("got %v; want %q", err, words)
		}
	}
	wantCounts(t, load(t, b, "", whole), 1, 0, 0, 1)
	wantCards(t, b, "1 S/T/A=")
}

func TestPagesFitAndJoinToTheExport(t *testing.T) {
	s := preptest.New(t)
	live(t, s, rand.New(rand.NewPCG(1, 2)), 300)
	_, _, ids := s.Add("Long", "Texts", "A", "B")
	must(s.UpdateSubtopic(t.Context(), prep.UpdateSubtopicInput{SubtopicID: ids[0], Description: new(strings.Repeat("<🙂\"\x01", 16000))}))
	must(s.LogAttempt(t.Context(), prep.AttemptInput{SubtopicID: ids[1], Score: 3, Notes: strings.Repeat("&", 8000), Question: strings.Repeat("語", 8000)}))
	archive(t, s, store.Turn{Content: strings.Repeat("語", 8000)}, store.Turn{Index: 1, Content: strings.Repeat(">", 8000)})

	const size = 32000
	type row = map[string]any
	got := map[string][]row{}
	for in := (transfer.PageInput{}); ; {
		page := must(transfer.ExportPage(t.Context(), s.Service, in, size))
		encoded := must(json.Marshal(page))
		if len(encoded) > size {
			t.Fatalf("a page has %d bytes", len(encoded))
		}
		for name, list := range lists(t, encoded) {
			got[name] = append(got[name], list...)
		}
		if c := page.Continued; c != nil {
			last := got[c.List][len(got[c.List])-1]
			start, _ := last[c.Field].(string)
			whole := start + c.Text
			last[c.Field] = whole
			if text.Len(start) != c.Offset {
				t.Fatalf("%s continues at %d, after %d", c.Field, c.Offset, text.Len(start))
			}
			if last[c.Field+"_chars"] == float64(text.Len(whole)) {
				delete(last, c.Field+"_chars")
				if c.Field == "turns" {
					var turns any
					check(t, json.Unmarshal([]byte(whole), &turns))
					last[c.Field] = turns
				}
			}
		}
		in.Cursor = page.NextCursor
		if in.Cursor == "" {
			break
		}
	}
	want := lists(t, []byte(everything(t, s.Service)))
	wantSame(t, string(must(json.MarshalIndent(got, "", ""))), string(must(json.MarshalIndent(want, "", ""))))

	_, err := transfer.ExportPage(t.Context(), s.Service, transfer.PageInput{Cursor: "nonsense"}, size)
	wantFault(t, err, fault.Invalid, "cursor")
}

// lists returns the lists of an export or a page that are not empty.
func lists(t testing.TB, encoded []byte) map[string][]map[string]any {
	var fields map[string]json.RawMessage
	check(t, json.Unmarshal(encoded, &fields))
	all := map[string][]map[string]any{}
	for name, value := range fields {
		var list []map[string]any
		if json.Unmarshal(value, &list) == nil && len(list) > 0 {
			all[name] = list
		}
	}
	return all
}
