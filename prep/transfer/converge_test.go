package transfer_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/interview"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/preptest"
	"github.com/coach/coach/prep/transfer"
	"github.com/coach/coach/store"
)

func subtopic(id int64) prep.NodeID { return prep.NodeID{Kind: prep.KindSubtopic, ID: id} }

func TestAnOlderBackupNeverWins(t *testing.T) {
	t.Parallel()
	a, ctx := preptest.New(t), t.Context()
	study, _, ids := a.Add("S", "T", "Edited", "Restored")
	describe(t, a, ids[0], "Monday")
	must(a.Delete(ctx, subtopic(ids[1])))
	monday, friday := a.Path+".monday", a.Path+".friday"
	must(transfer.Backup(ctx, a.Service, monday))
	a.Wait(4)
	describe(t, a, ids[0], "Friday")
	must(a.Restore(ctx, subtopic(ids[1])))
	must(a.UpdateStudy(ctx, prep.UpdateStudyInput{StudyID: study, InterviewDate: new("2027-03-01")}))
	must(transfer.Backup(ctx, a.Service, friday))

	for _, order := range [][]string{{friday, monday}, {monday, friday}} {
		b := preptest.New(t)
		for _, path := range order {
			wantNote(t, must(transfer.Import(ctx, b.Service, transfer.ImportInput{Path: path})), "")
		}
		wantCards(t, b, "1 S/T/Edited=Friday", "2 S/T/Restored=")
		wantSame(t, rows(t, b.Service).Studies[0].InterviewDate.String(), "2027-03-01")
		wantEqual(t, a, b)
	}
}

func TestEditsReachTheMachineThatMadeTheItem(t *testing.T) {
	t.Parallel()
	a, b, ctx := preptest.New(t), preptest.New(t), t.Context()
	a.Add("S", "T", "Renamed", "Moved", "Deleted", "Edited")
	_, other, _ := a.Add("S", "U", "Stays")
	send(t, a, b)
	b.Wait(-1) // an edit outranks what it replaced, whatever the clock says
	edit(t, b, 1, item.Edit{Name: new("New name")})
	must(b.UpdateSubtopic(ctx, prep.UpdateSubtopicInput{SubtopicID: 2, TopicID: other}))
	must(b.Delete(ctx, subtopic(3)))
	describe(t, b, 4, "From B")

	report := send(t, b, a)
	wantCounts(t, report, 0, 4, 1, 0)
	wantNote(t, report, "")
	wantCards(t, a, "1 S/T/New name=", "4 S/T/Edited=From B", "2 S/U/Moved=", "5 S/U/Stays=")
	wantSame(t, earlier(t, a, 1), "name=Renamed")
	wantEqual(t, a, b)
}

func TestARestoreSurvivesAnUntouchedMachine(t *testing.T) {
	t.Parallel()
	a, b := twins(t)
	must(a.Delete(t.Context(), subtopic(1)))
	send(t, a, b)
	must(a.Restore(t.Context(), subtopic(1)))
	send(t, b, a)
	send(t, a, b)
	wantCards(t, b, "1 S/T/A=")
	wantEqual(t, a, b)
}

func TestAnEditThatWasPutBackDoesNotSwap(t *testing.T) {
	t.Parallel()
	a, b := twins(t)
	describe(t, a, 1, "first")
	cross(t, a, b)
	describe(t, a, 1, "second")
	cross(t, a, b)
	describe(t, a, 1, "first")
	for range 2 {
		onA, onB := cross(t, a, b)
		wantNote(t, onA, "")
		wantNote(t, onB, "")
		wantCards(t, b, "1 S/T/A=first")
		wantEqual(t, a, b)
	}
}

func TestAnItemMovedOutOfADeletedTopicIsMoved(t *testing.T) {
	t.Parallel()
	a, b := twins(t)
	_, other, _ := a.Add("S", "U", "B")
	must(a.UpdateSubtopic(t.Context(), prep.UpdateSubtopicInput{SubtopicID: 1, TopicID: other}))
	must(a.Delete(t.Context(), prep.NodeID{Kind: prep.KindTopic, ID: 1}))
	send(t, a, b)
	wantCards(t, b, "1 S/U/A=", "2 S/U/B=")
	wantEqual(t, a, b)
}

func record(t testing.TB, s *preptest.Store, in interview.RecordInput) string {
	t.Helper()
	in.Source, in.StudyID = interview.SourceMock, 1
	recorded, err := interview.Record(t.Context(), s.Service, in)
	check(t, err)
	return recorded.SessionID
}

func erase(t testing.TB, s *preptest.Store, session string) {
	t.Helper()
	_, err := interview.NewArchive(s.Service).Delete(t.Context(), interview.Ref{SessionID: session})
	check(t, err)
}

// wantNoSecret fails if one of the files, which need not exist, holds the word that tests put in what they erase.
func wantNoSecret(t *testing.T, paths ...string) {
	const secret = "SECRET"
	t.Helper()
	for _, path := range paths {
		if content, _ := os.ReadFile(path); strings.Contains(string(content), secret) {
			t.Errorf("%s still holds %q", path, secret)
		}
	}
}

func TestAnErasedInterviewStaysErased(t *testing.T) {
	t.Parallel()
	a, b := twins(t)
	session := record(t, a, interview.RecordInput{Turns: []interview.Exchange{{Question: "Why?", Answer: "SECRET one", SubtopicID: 1, Score: 2}}})
	record(t, a, interview.RecordInput{SessionID: session, Turns: []interview.Exchange{{Question: "Why?", Answer: "SECRET two"}}})
	send(t, a, b)
	before := everything(t, b.Service)
	erase(t, a, session)
	b.Wait(1)
	record(t, b, interview.RecordInput{SessionID: session, Turns: []interview.Exchange{{Question: "And?", Answer: "SECRET three"}}})

	send(t, b, a)
	wantNote(t, send(t, a, b), "erased")
	for _, s := range []*preptest.Store{a, b} {
		load(t, s, "old.json", before)
		if exported := everything(t, s.Service); strings.Contains(exported, "SECRET") || !strings.Contains(exported, session) {
			t.Errorf("want a marker without text:\n%s", exported)
		}
		wantNoSecret(t, s.Path, s.Path+"-wal")
	}
	wantEqual(t, a, b)
}

func TestAGapThatRecursIsDueOnBoth(t *testing.T) {
	t.Parallel()
	a, b := twins(t)
	gap := interview.RecordInput{Gaps: []interview.Gap{{Name: "Sharding"}}}
	record(t, a, gap)
	for _, days := range []int{1, 1, 6} {
		a.Wait(days)
		a.Log(2, 5)
	}
	send(t, a, b)
	a.Wait(1)
	record(t, a, gap)
	cross(t, a, b)
	d := rows(t, b.Service)
	if d.States[1].Due.String() != a.Now().Format(time.DateOnly) || d.Gaps[0].Times != 2 {
		t.Errorf("on B it is due on %s, and was raised %d times", d.States[1].Due, d.Gaps[0].Times)
	}
	wantEqual(t, a, b)
}

func TestOfTwoEditsTheLaterWinsAndTheOtherIsKept(t *testing.T) {
	t.Parallel()
	for _, first := range []string{"A", "B", "both"} {
		a, b := twins(t)
		edit(t, a, 1, item.Edit{MyAnswer: new("A's, which is earlier and longer"), URL: new("https://example.com")})
		b.SetNow(a.Now().Add(time.Minute))
		edit(t, b, 1, item.Edit{MyAnswer: new("B's")})

		var onA, onB transfer.Report
		switch first {
		case "A":
			onA, onB = send(t, b, a), send(t, a, b)
		case "B":
			onB, onA = send(t, a, b), send(t, b, a)
		default:
			onA, onB = cross(t, a, b)
		}
		wantNote(t, onA, "its own answer was changed on both sides; the later, from the file, was kept")
		wantNote(t, onB, "the later, from here, was kept")
		if sub := rows(t, a.Service).Subtopics[0]; sub.MyAnswer != "B's" || sub.URL != "https://example.com" {
			t.Errorf("got %+v", sub.Details)
		}
		wantSame(t, earlier(t, a, 1), "my_answer=A's, which is earlier and longer")
		wantEqual(t, a, b)
		wantNote(t, send(t, b, a), "")
	}
}

func TestWhatTwoMachinesMadeUnderOneNameBecomesOne(t *testing.T) {
	t.Parallel()
	a, b := preptest.New(t), preptest.New(t)
	a.Add("S", "T", "Only on A", "Both")
	b.Add("S", "T", "Both")
	a.Log(2, 4)
	b.Log(1, 4) // the same score in the same second, and still another attempt
	cross(t, a, b)
	wantCards(t, a, "1 S/T/Only on A=", "2 S/T/Both=")
	if attempts := rows(t, b.Service).Attempts; len(attempts) != 2 {
		t.Errorf("%d attempts", len(attempts))
	}
	wantEqual(t, a, b)
}

// B finds the two to be one, while A has renamed its own and so takes in B's beside it.
func TestADuplicateIsFoldedIntoItsTwin(t *testing.T) {
	t.Parallel()
	a, b, ctx := preptest.New(t), preptest.New(t), t.Context()
	for _, s := range []*preptest.Store{a, b} {
		load(t, s, "S.csv", sheet("T,X,", "T,Story,"))
		edit(t, s, 2, item.Edit{Type: new(item.Story)})
		must(s.UpdateSubtopic(ctx, prep.UpdateSubtopicInput{SubtopicID: 1, StoryIDs: &[]int64{2}}))
		must(s.UpdateStudy(ctx, prep.UpdateStudyInput{StudyID: 1, InterviewDate: new("2027-03-01")}))
		record(t, s, interview.RecordInput{Turns: []interview.Exchange{{Question: "X?", SubtopicID: 1, Score: 4}}, Gaps: []interview.Gap{{Name: "Gap"}}})
	}
	fromB := everything(t, b.Service)
	send(t, a, b)
	must(a.UpdateStudy(ctx, prep.UpdateStudyInput{StudyID: 1, Name: new("Renamed")}))
	load(t, a, "b.json", fromB)
	if studies := rows(t, a.Service).Studies; len(studies) != 2 {
		t.Fatalf("%d studies, so there is nothing to fold", len(studies))
	}

	send(t, b, a)
	send(t, a, b)
	d := rows(t, a.Service)
	if len(d.Studies) != 1 || d.Studies[0].Name != "Renamed" || len(d.Subtopics) != 3 || len(d.Attempts) != 2 || len(d.Goals) != 1 || len(d.Gaps) != 1 {
		t.Errorf("got\n%s", everything(t, a.Service))
	}
	wantEqual(t, a, b)
}

func TestTwoRenamesToOneNameKeepBothItems(t *testing.T) {
	t.Parallel()
	a, b := preptest.New(t), preptest.New(t)
	a.Add("S", "T", "One", "Two")
	send(t, a, b)
	edit(t, a, 1, item.Edit{Name: new("Same")})
	b.Wait(1)
	edit(t, b, 2, item.Edit{Name: new("Same")})
	onA, _ := cross(t, a, b)
	wantNote(t, onA, "got a number")
	wantCards(t, a, "1 S/T/Same=", "2 S/T/Same (2)=")
	cross(t, a, b)
	wantEqual(t, a, b)
}

func TestAMockExtendedOnTwoMachinesKeepsEveryTurn(t *testing.T) {
	t.Parallel()
	a, b := twins(t)
	session := record(t, a, interview.RecordInput{Turns: []interview.Exchange{{Question: "First?", Answer: "One", Score: 5}}})
	send(t, a, b)
	record(t, a, interview.RecordInput{SessionID: session, Turns: []interview.Exchange{{Question: "On A?", Answer: "A", Score: 1}}, Habits: []string{"Rambles"}})
	b.Wait(1)
	record(t, b, interview.RecordInput{SessionID: session, Turns: []interview.Exchange{{Question: "On B?", Answer: "B", Score: 3}}, Habits: []string{"Mumbles"}})
	cross(t, a, b)
	if iv := rows(t, a.Service).Interviews[0]; len(iv.Turns) != 6 || len(iv.Scorecard.Habits) != 2 || *iv.Scorecard.Overall != 60 {
		t.Errorf("%+v %+v", iv.Turns, iv.Scorecard)
	}
	wantEqual(t, a, b)
}

func TestOfTwoCopiesFromCadenceTheFurtherIsRight(t *testing.T) {
	t.Parallel()
	at := time.Date(2027, 1, 4, 9, 30, 0, 123456000, time.UTC)
	question, answer := store.Turn{Speaker: store.SpeakerInterviewer, Content: "Why?", CreatedAt: at}, store.Turn{Index: 1, Speaker: store.SpeakerCandidate, Content: "Because.", CreatedAt: at}
	early := store.Interview{
		Server: "https://cadence.example.com", Email: "ada@example.com",
		SessionID: "one", Source: store.SourceCadence, Status: store.Active, CreatedAt: at, InDoubt: true,
		Turns: []store.Turn{question}, Unsent: []store.Unsent{{Content: "Because.", WrittenAt: at}},
	}
	late := early
	late.Turns, late.Status, late.CompletedAt, late.Unsent, late.InDoubt = []store.Turn{question, answer}, store.Completed, &at, nil, false
	late.Scorecard = &store.Scorecard{Overall: new(50), CreatedAt: at}

	a, b := preptest.New(t), preptest.New(t)
	for s, copied := range map[*preptest.Store]store.Interview{a: early, b: late} {
		must(prep.Write(t.Context(), s.Service, func(tx *prep.Tx) (bool, error) { return true, tx.Store.SaveInterview(copied) }))
	}
	want := everything(t, b.Service)
	cross(t, a, b)
	wantSame(t, everything(t, a.Service), want)
	wantSame(t, everything(t, b.Service), want)
}

func TestAFileWithoutTimesOfEditsReplacesNothing(t *testing.T) {
	t.Parallel()
	s := preptest.New(t)
	load(t, s, "x.json", foreign())
	changed := strings.NewReplacer("The layers.", "Much longer, and about the layers.").Replace(foreign())
	edit(t, s, 11, item.Edit{Name: new("Renamed here")})
	report := load(t, s, "x.json", changed)
	wantCounts(t, report, 0, 0, 3, 0)
	wantNote(t, report, "description differs in the file; yours was kept")
	wantCards(t, s, "10 Redes e 网络/Transport/TCP/IP=Três vias 🙂", "11 Redes e 网络/Transport/Renamed here=The layers.")
	wantSame(t, earlier(t, s, 11), "name=tcp/ip (2), description=Much longer, and about the layers.")
}

func TestTheFirstDayOf1970ImportsBack(t *testing.T) {
	t.Parallel()
	a, b := preptest.New(t), preptest.New(t)
	must(a.UpdateSettings(t.Context(), prep.SettingsInput{Timezone: new("UTC"), DayStart: new(0)}))
	a.SetNow(time.Unix(0, 0))
	_, _, ids := a.Add("S", "T", "New", "Attempted", "Deleted")
	a.Log(ids[1], 4)
	describe(t, a, ids[1], "edited")
	must(a.Delete(t.Context(), subtopic(ids[2])))
	send(t, a, b)
	wantSame(t, everything(t, b.Service), everything(t, a.Service))
}
