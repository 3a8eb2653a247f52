package transfer_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/preptest"
	"github.com/coach/coach/prep/transfer"
	"github.com/coach/coach/store"
)

func TestInterviewPrepExport(t *testing.T) {
	s := preptest.New(t)
	in := transfer.ImportInput{Path: "testdata/interview-prep.json"}
	wantCounts(t, must(transfer.Import(t.Context(), s.Service, in)), 3, 0, 0, 0)
	wantCards(t, s, "10 Redes e 网络/Transport/TCP/IP=Três vias 🙂", "11 Redes e 网络/Transport/tcp/ip (2)=The layers.")
	d := rows(t, s.Service)
	state, first := d.States[0], d.Attempts[0]
	if got := fmt.Sprint(state.Mastery, state.Ease, state.Interval, state.Due, state.Streak); got != "84 2.7 16 2026-12-21 3" || state.Stability == 0 {
		t.Errorf("the schedule is %s, with stability %v", got, state.Stability)
	}
	if len(d.Attempts) != 4 || first.At.Time() != time.Date(2026, 12, 2, 12, 0, 0, 0, time.UTC) || first.Notes != "Said \"SYN\",\nforgot ACK." {
		t.Errorf("attempts: %+v", d.Attempts)
	}
	if d.Subtopics[2].DeletedAt == nil || d.Topics[0].OrderIndex != 1 || !*d.States[1].New {
		t.Errorf("got %+v", d)
	}
	_, err := s.UndoAttempt(t.Context(), prep.UndoInput{SubtopicID: 10})
	wantFault(t, err, fault.Conflict, "another product")

	s.Log(10, 4)
	before := everything(t, s.Service)
	wantCounts(t, must(transfer.Import(t.Context(), s.Service, in)), 0, 0, 3, 0)
	wantSame(t, everything(t, s.Service), before)
	wantSound(t, s)
}

func TestRealInterviewPrepExport(t *testing.T) {
	const path = "../../../shared/samples/interview-prep-export.json"
	if _, err := os.Stat(path); err != nil {
		t.Skip("the shared samples are absent")
	}
	s := preptest.New(t)
	must(transfer.Import(t.Context(), s.Service, transfer.ImportInput{Path: path}))
	d := rows(t, s.Service)
	got := fmt.Sprint(len(d.Studies), len(d.Topics), len(d.Subtopics), len(d.Attempts), d.Subtopics[3].DeletedAt != nil, d.States[0].Ease, d.States[0].Due)
	wantSame(t, got, "2 4 7 8 true 2.46 2027-01-17")
}

func TestForeignIDsNeverReuseOurs(t *testing.T) {
	s := preptest.New(t)
	s.Add("S", "T", strings.Fields("a b c d e f g h i j k")...)
	must(s.Wipe(t.Context(), prep.WipeInput{Confirmation: prep.WipePhrase}))
	must(transfer.Import(t.Context(), s.Service, transfer.ImportInput{Path: "testdata/interview-prep.json"}))
	wantCards(t, s, "12 Redes e 网络/Transport/TCP/IP=Três vias 🙂", "13 Redes e 网络/Transport/tcp/ip (2)=The layers.")

	load(t, s, "x.json", `{"studies":[{"id":9223372036854775807,"name":"Last"}]}`)
	if id, _, _ := s.Add("Next", "T", "A"); id > 100 {
		t.Errorf("the next study has the id %d", id)
	}
}

// twins returns two stores that hold one subtopic with one attempt.
func twins(t *testing.T) (a, b *preptest.Store) {
	a, b = preptest.New(t), preptest.New(t)
	a.Add("S", "T", "A")
	a.Log(1, 5)
	load(t, b, "a.json", everything(t, a.Service))
	return a, b
}

func TestTheLaterAttemptSuppliesTheSchedule(t *testing.T) {
	a, b := twins(t)
	a.Wait(1)
	afterA := a.Log(1, 1)
	b.Wait(3)
	afterB := b.Log(1, 5)

	fromA, fromB := everything(t, a.Service), everything(t, b.Service)
	for s, other := range map[*preptest.Store]string{a: fromB, b: fromA} {
		wantCounts(t, load(t, s, "other.json", other), 0, 1, 0, 0)
		if d := rows(t, s.Service); len(d.Attempts) != 3 || *d.States[0].Due != afterB.Due || d.States[0].Streak != 2 {
			t.Fatalf("after the merge: %+v", d.States[0])
		}
		// Undo goes back along the merged history, not along one side's.
		if undone := must(s.UndoAttempt(t.Context(), prep.UndoInput{SubtopicID: 1})); undone.Score != 5 || undone.Due != afterA.Due || undone.Ease != afterA.Ease {
			t.Errorf("undo gave %+v, not %+v", undone.Schedule, afterA.Schedule)
		}
		wantSound(t, s)
	}
}

func TestUndoAfterAMergeTakesTheLatestAttempt(t *testing.T) {
	a, b := twins(t)
	_, _, theirs := a.Add("S", "T", "Theirs")
	a.Wait(1)
	a.Log(theirs[0], 2)
	b.Wait(2)
	b.Log(1, 4)
	load(t, b, "a.json", everything(t, a.Service))
	for _, want := range []int{4, 2, 5} {
		if undone := must(b.UndoAttempt(t.Context(), prep.UndoInput{})); undone.Score != want {
			t.Fatalf("got %q, want the %d undone", undone.Summary, want)
		}
	}
}

func TestAnUndoOnEitherSideHolds(t *testing.T) {
	a, b := twins(t)
	before := everything(t, a.Service)
	must(b.UndoAttempt(t.Context(), prep.UndoInput{}))
	wantCounts(t, load(t, b, "a.json", before), 0, 0, 1, 0)
	wantCounts(t, load(t, a, "b.json", everything(t, b.Service)), 0, 1, 0, 0)
	wantSame(t, everything(t, a.Service), everything(t, b.Service))
}

func TestChangesFollowALaterExport(t *testing.T) {
	a, b := twins(t)
	ctx := t.Context()
	_, topic, _ := a.Add("S", "U", "B")
	must(a.UpdateSubtopic(ctx, prep.UpdateSubtopicInput{SubtopicID: 1, Name: new("A2"), URL: new("https://example.com"), TopicID: topic}))
	must(a.UpdateStudy(ctx, prep.UpdateStudyInput{StudyID: 1, Name: new("S2"), InterviewDate: new("2027-03-01")}))
	for _, change := range []func(prep.NodeID) (prep.Visibility, error){
		func(target prep.NodeID) (prep.Visibility, error) { return a.Delete(ctx, target) },
		func(target prep.NodeID) (prep.Visibility, error) { return a.Restore(ctx, target) },
	} {
		must(change(prep.NodeID{Kind: prep.KindTopic, ID: topic}))
		load(t, b, "a.json", everything(t, a.Service))
		wantSame(t, everything(t, b.Service), everything(t, a.Service))
	}
}

var awkward = []string{"TCP/IP", "404", "=1+1", `"quoted", <b>&</b>`, "索引", "é🙂", "a\x1b[2J\u202eb", `back\slash`, "x (2)", "x"}

// live spends some days of a life with the store.
func live(t *testing.T, s *preptest.Store, rng *rand.Rand, steps int) {
	ctx := t.Context()
	word := func() string { return awkward[rng.IntN(len(awkward))] }
	var subtopics, topics, studies []int64
	for _, row := range rows(t, s.Service).Subtopics {
		subtopics = append(subtopics, row.ID)
	}
	pick := func(ids []int64) int64 { return ids[rng.IntN(len(ids))] }
	for i := range steps {
		var err error
		switch n := rng.IntN(20); {
		case i == 0 || n < 3:
			study, topic, ids := s.Add(awkward[rng.IntN(3)], awkward[rng.IntN(4)], word(), word())
			studies, topics, subtopics = append(studies, study), append(topics, topic), append(subtopics, ids...)
		case n < 11:
			_, err = s.LogAttempt(ctx, prep.AttemptInput{SubtopicID: pick(subtopics), Score: 1 + rng.IntN(5), Notes: word(), Question: awkward[0][:rng.IntN(2)]})
		case n < 13:
			s.SetNow(s.Now().Add(time.Duration(rng.IntN(100*3600)) * time.Second))
		case n < 15:
			_, err = s.UndoAttempt(ctx, prep.UndoInput{SubtopicID: pick(subtopics)})
		case n < 17:
			_, err = s.UpdateSubtopic(ctx, prep.UpdateSubtopicInput{SubtopicID: pick(subtopics), Name: new(word()), Description: new(word() + "\n\n" + word()), TopicID: pick(topics)})
		case n < 18:
			_, err = s.UpdateStudy(ctx, prep.UpdateStudyInput{StudyID: pick(studies), InterviewDate: new("2031-01-01"), DailyReviews: new(1 + rng.IntN(50))})
		default:
			level := min(2, rng.IntN(6))
			_, err = s.Delete(ctx, prep.NodeID{Kind: store.Kinds[level], ID: pick([][]int64{studies, topics, subtopics}[level])})
		}
		if fault.Is(err, fault.Internal) { // a refusal is part of life
			t.Fatal(err)
		}
	}
}

func archive(t *testing.T, s *preptest.Store, transcript ...store.Turn) {
	study, _, ids := s.Add("Interviewed", "Interview feedback", "Sharding")
	check(t, s.DB().Write(t.Context(), s.Owner(), func(tx *store.Tx) error {
		account, at := store.Account{Server: "https://cadence.example", Email: "a@example.com"}, time.Date(2027, 1, 3, 9, 0, 0, 123000, time.UTC)
		check(t, tx.SaveInterview(store.Interview{Source: store.SourceCadence, Account: account, SessionID: "listed", CreatedAt: at}))
		check(t, tx.SaveInterview(store.Interview{
			Source:  store.SourceCadence,
			Account: account, SessionID: "scored", RoleTitle: "SRE", FocusAreas: []string{"Go"}, Status: "completed", CreatedAt: at, CompletedAt: &at,
			Turns: append(transcript, store.Turn{Index: len(transcript), Speaker: "interviewer", Content: "Why?", CreatedAt: at}), StudyID: &study, Chosen: ids,
			Scorecard: &store.Scorecard{Overall: new(70), Gaps: []string{"Sharding"}, CreatedAt: at}, Filed: []store.FiledGap{{Gap: "Sharding", SubtopicID: ids[0]}},
		}))
		return tx.SaveGap(store.Gap{SubtopicID: ids[0], Key: "sharding", Times: 2})
	}))
}

func TestRoundTrip(t *testing.T) {
	for seed := range uint64(8) {
		a, b, c := preptest.New(t), preptest.New(t), preptest.New(t)
		must(a.UpdateSettings(t.Context(), prep.SettingsInput{Timezone: new("Asia/Tokyo"), DayStart: new(int(seed))}))
		load(t, a, "sheet.csv", sheet("T,A,a"))
		live(t, a, rand.New(rand.NewPCG(seed, 0)), 80)
		archive(t, a)
		want := everything(t, a.Service)

		for _, s := range []*preptest.Store{b, b, a} {
			load(t, s, "a.json", want)
			wantSame(t, everything(t, s.Service), want)
			wantSound(t, s)
		}
		backup := c.Path + ".backup"
		must(transfer.Backup(t.Context(), a.Service, backup))
		must(transfer.Import(t.Context(), c.Service, transfer.ImportInput{Path: backup}))
		wantSame(t, everything(t, c.Service), want)

		must(c.Wipe(t.Context(), prep.WipeInput{Confirmation: prep.WipePhrase}))
		load(t, c, "a.json", want)
		wantSame(t, everything(t, c.Service), want)
	}
}

func TestTwoMachinesLoseNoAttempt(t *testing.T) {
	counted := func(s *preptest.Store) (all []string) {
		for _, a := range rows(t, s.Service).Attempts {
			all = append(all, fmt.Sprint(*a.At, a.Score, a.Notes, a.Question))
		}
		return all
	}
	whole := 0
	for seed := range uint64(8) {
		rng := rand.New(rand.NewPCG(seed, 1))
		a, b := preptest.New(t), preptest.New(t)
		live(t, a, rng, 40)
		load(t, b, "a.json", everything(t, a.Service))
		b.SetNow(a.Now().Add(time.Hour))
		live(t, a, rng, 40)
		live(t, b, rng, 40)
		for seed%2 == 0 { // what is deleted here is left out, with its attempts
			deleted := must(a.ListDeleted(t.Context(), prep.ListDeletedInput{})).Items
			if !slices.ContainsFunc(deleted, func(d prep.DeletedItem) bool {
				_, err := a.Restore(t.Context(), prep.NodeID{Kind: d.Kind, ID: d.ID})
				return err == nil
			}) {
				break
			}
		}

		had, fromB := counted(a), everything(t, b.Service)
		report := load(t, a, "b.json", fromB)
		wantSound(t, a)
		have := counted(a)
		if report.LeftOut == 0 {
			had, whole = append(had, counted(b)...), whole+1
		}
		for _, attempt := range had {
			if !slices.Contains(have, attempt) {
				t.Fatalf("seed %d lost %q", seed, attempt)
			}
		}

		merged := everything(t, a.Service)
		if again := load(t, a, "b.json", fromB); again.Added+again.Updated+again.AttemptsAdded > 0 {
			t.Fatalf("seed %d, again: %s", seed, again.Summary)
		}
		wantSame(t, everything(t, a.Service), merged)
		load(t, b, "a.json", merged)
		wantSound(t, b)
	}
	if whole == 0 {
		t.Error("every seed left something out, so none showed that the file's attempts arrive")
	}
}

func TestInterviewsFollowRemappedIDs(t *testing.T) {
	a, b := preptest.New(t), preptest.New(t)
	archive(t, a)
	b.Add("Mine", "T", "A", "B")
	must(b.UpdateSettings(t.Context(), prep.SettingsInput{DayStart: new(7)}))
	report := load(t, b, "a.json", everything(t, a.Service))
	d := rows(t, b.Service)
	if iv := d.Interviews[1]; report.InterviewsAdded != 2 || *iv.StudyID != 2 || iv.Filed[0].SubtopicID != 3 || d.Gaps[0].SubtopicID != 3 {
		t.Errorf("%s %+v %+v", report.Summary, iv, d.Gaps)
	}
	if settings := must(b.UpdateSettings(t.Context(), prep.SettingsInput{})); settings.DayStart != 7 {
		t.Errorf("%s %+v", settings.Summary, report.Notes)
	}
}

func TestStudyPicksOneOrNamesACopy(t *testing.T) {
	a, b := preptest.New(t), preptest.New(t)
	a.Add("One", "T", "A")
	a.Add("Two", "T", "B")
	a.Log(1, 4)
	a.Log(2, 4)
	into := func(s *preptest.Store, study, content string) (transfer.Report, error) {
		in := file("a.json", content)
		in.Study = study
		return transfer.Import(t.Context(), s.Service, in)
	}
	_, err := into(b, "Three", everything(t, a.Service))
	wantFault(t, err, fault.Invalid, `"One", "Two"`)
	must(into(b, "two", everything(t, a.Service)))
	_, two, _ := strings.Cut(export(t, a.Service, transfer.ExportInput{StudyID: 2}), `"settings"`)
	wantSame(t, everything(t, b.Service), `{"format_version":2,"settings"`+two)

	if report := must(into(a, "Copy", everything(t, b.Service))); report.AttemptsAdded != 1 {
		t.Error(report.Summary)
	}
	wantCards(t, a, "1 One/T/A=", "2 Two/T/B=", "3 Copy/T/B=")
}

func TestManyAttemptsLeaveTheSchemaAsItWas(t *testing.T) {
	var attempts []string
	for i := range 10_050 {
		attempts = append(attempts, fmt.Sprintf(`{"id":%d,"subtopic_id":%d,"timestamp":%q,"score":%d,"undone":%t}`,
			20_000-i, 1+i%2, preptest.Start.Add(-time.Duration(i)*time.Hour).Format(time.RFC3339), 1+i%5, i%7 == 0))
	}
	s := preptest.New(t)
	_, _, ids := s.Add("S", "T", "A")
	s.Log(ids[0], 3)
	before := schema(t, s)
	report := load(t, s, "many.json", `{"studies":[{"id":1,"name":"S"}],"topics":[{"id":1,"study_id":1,"name":"T"}],
		"subtopics":[{"id":1,"topic_id":1,"name":"A"},{"id":2,"topic_id":1,"name":"B"}],"attempts":[`+strings.Join(attempts, ",")+`]}`)
	if report.AttemptsAdded != len(attempts) {
		t.Fatal(report.Summary)
	}
	s.Log(ids[0], 3)
	wantSame(t, schema(t, s), before)
	wantSound(t, s)
}
