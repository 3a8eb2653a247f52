package transfer_test

import (
	"context"
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/preptest"
	"github.com/coach/coach/prep/transfer"
)

func sheet(rows ...string) string { return "Topic,Name,Notes\n" + strings.Join(rows, "\n") + "\n" }

// deck writes Anki text from rows of "guid,deck,front,back".
func deck(rows ...string) string {
	return "#separator:Comma\n#html:false\n#guid column:1\n#deck column:2\n" + strings.Join(rows, "\n") + "\n"
}

func TestImportingAgainKeepsTheUsersWork(t *testing.T) {
	s, ctx := preptest.New(t), t.Context()
	first := sheet("T,Same,a", "T,Changed,b", "T,Renamed,c", "T,Edited,d", "T,Deleted,e", "T,Moved,f", "U,Hidden,g", "T,Dropped,h")
	wantCounts(t, load(t, s, "S.csv", first), 8, 0, 0, 0)
	due := s.Log(2, 5).Due
	_, mine, _ := s.Add("S", "Mine", "Own")
	must(s.UpdateSubtopic(ctx, prep.UpdateSubtopicInput{SubtopicID: 3, Name: new("My name")}))
	must(s.UpdateSubtopic(ctx, prep.UpdateSubtopicInput{SubtopicID: 4, Description: new("my words")}))
	must(s.UpdateSubtopic(ctx, prep.UpdateSubtopicInput{SubtopicID: 6, TopicID: mine}))
	must(s.Delete(ctx, prep.NodeID{Kind: prep.KindSubtopic, ID: 5}))
	must(s.Delete(ctx, prep.NodeID{Kind: prep.KindTopic, ID: 2}))
	must(s.UpdateTopic(ctx, prep.UpdateTopicInput{TopicID: 1, Name: "My topic"}))
	must(s.UpdateStudy(ctx, prep.UpdateStudyInput{StudyID: 1, Name: new("My study")}))

	second := sheet("T,Same,a", "T,Changed,b2", "T,Renamed,c2", "T,Edited,d2", "T,Deleted,e2", "T,Moved,f2", "U,Hidden,g", "U,Also hidden,i", "T,New,j")
	report := load(t, s, "S.csv", second)
	wantCounts(t, report, 1, 3, 2, 3)
	wantCards(t, s, "1 My study/My topic/Same=a", "2 My study/My topic/Changed=b2", "3 My study/My topic/My name=c2",
		"4 My study/My topic/Edited=my words", "7 My study/My topic/Dropped=h", "10 My study/My topic/New=j",
		"6 My study/Mine/Moved=f2", "9 My study/Mine/Own=")
	if len(report.Notes) != 1 || report.Notes[0].Line != 5 || report.Omissions[0].Line != 6 {
		t.Errorf("notes %+v, omissions %+v", report.Notes, report.Omissions)
	}
	if got := *rows(t, s.Service).States[1].Due; got != due {
		t.Errorf("the due day moved from %s to %s", due, got)
	}

	// What the user did is remembered on another machine too.
	moved := preptest.New(t)
	load(t, moved, "all.json", everything(t, s.Service))
	wantCounts(t, load(t, moved, "S.csv", second), 0, 0, 6, 3)

	must(s.Restore(ctx, prep.NodeID{Kind: prep.KindSubtopic, ID: 5}))
	wantCounts(t, load(t, s, "S.csv", second), 0, 1, 6, 2)
	wantSound(t, s)
}

func TestCardsOfOneNameKeepTheirOwnHistory(t *testing.T) {
	s := preptest.New(t)
	load(t, s, "S.csv", sheet("T,Heap,memory", "T,Heap,tree"))
	wantCards(t, s, "1 S/T/Heap=memory", "2 S/T/Heap (2)=tree")
	wantCounts(t, load(t, s, "S.csv", sheet("T,Heap,pile", "T,Heap,tree", "T,Heap,memory")), 1, 1, 1, 0)
	wantCards(t, s, "1 S/T/Heap (3)=memory", "2 S/T/Heap (2)=tree", "3 S/T/Heap=pile")

	load(t, s, "P.txt", "Part (1)\nPart (2)\n")
	wantCounts(t, load(t, s, "P.txt", "Part (2)\nPart (3)\n"), 1, 0, 1, 0)
}

func TestAnkiNotesAreFollowedByGUID(t *testing.T) {
	s := preptest.New(t)
	in := file("d.txt", deck("g1,D::T,A,one", "g2,D::T,B,two", "g3,D::T,C,three"))
	in.Study = "Mine"
	must(transfer.Import(t.Context(), s.Service, in))

	wantCounts(t, load(t, s, "d.txt", deck("g1,Renamed::T,B,one", "g2,Renamed::T,A,two", "g3,Renamed::U,C,three")), 0, 3, 0, 0)
	wantCounts(t, load(t, s, "d.txt", deck("g4,Renamed::T,A,another")), 1, 0, 0, 0)
	wantCards(t, s, "1 Mine/T/B=one", "2 Mine/T/A=two", "4 Mine/T/A (2)=another", "3 Mine/U/C=three")

	in = file("d.txt", deck("g1,D::T,A,one"))
	in.Study = "Copy"
	wantCounts(t, must(transfer.Import(t.Context(), s.Service, in)), 1, 0, 0, 0)
	wantSound(t, s)
}

func TestAHandMadeItemIsAdoptedAndOnlyFilledIn(t *testing.T) {
	s := preptest.New(t)
	s.Add("s", "t", "café", "Kept")
	must(s.UpdateSubtopic(t.Context(), prep.UpdateSubtopicInput{SubtopicID: 2, Description: new("mine")}))
	report := load(t, s, "S.csv", sheet("T,CAFE\u0301,filled", "T,Kept,theirs"))
	wantCounts(t, report, 0, 1, 1, 0)
	wantCards(t, s, "1 s/t/café=filled", "2 s/t/Kept=mine")
	if len(report.Notes) != 1 {
		t.Errorf("notes: %+v", report.Notes)
	}
}

func TestADeletedStudyStaysDeleted(t *testing.T) {
	s := preptest.New(t)
	load(t, s, "S.txt", "A\nB\n")
	must(s.Delete(t.Context(), prep.NodeID{Kind: prep.KindStudy, ID: 1}))
	wantCounts(t, load(t, s, "S.txt", "A\nB\nC\n"), 0, 0, 0, 3)

	must(s.CreateStudy(t.Context(), prep.CreateStudyInput{Name: "S"}))
	wantCounts(t, load(t, s, "S.txt", "A\nB\nC\n"), 3, 0, 0, 0)
}

func TestAStarterCanBeBegunAgain(t *testing.T) {
	s, in := preptest.New(t), transfer.ImportInput{Starter: "backend"}
	first := must(transfer.Import(t.Context(), s.Service, in))
	wantCounts(t, must(transfer.Import(t.Context(), s.Service, in)), 0, 0, first.Added, 0)
	must(s.Delete(t.Context(), prep.NodeID{Kind: prep.KindStudy, ID: first.Studies[0].ID}))
	wantCounts(t, must(transfer.Import(t.Context(), s.Service, in)), first.Added, 0, 0, 0)
}

func TestADryRunReportsAndChangesNothing(t *testing.T) {
	s := preptest.New(t)
	load(t, s, "S.csv", sheet("T,A,a"))
	before := everything(t, s.Service)
	in := file("S.csv", sheet("T,A,a2", "T,B,b"))
	in.DryRun = true
	report := must(transfer.Import(t.Context(), s.Service, in))
	wantCounts(t, report, 1, 1, 0, 0)
	if leaves := report.Tree[0].Children[0].Children; leaves[0].Outcome != transfer.Updated || leaves[1].Name != "B" {
		t.Errorf("tree: %+v, %+v", leaves[0], leaves[1])
	}
	wantSame(t, everything(t, s.Service), before)
}

func TestAnInterruptedImportChangesNothing(t *testing.T) {
	s := preptest.New(t)
	s.Add("S", "T", "A")
	before := everything(t, s.Service)
	for _, step := range []string{"Reading", "Comparing", "Adding", "Merging history", "Adding attempts", "Saving"} {
		ctx, cancel := context.WithCancel(t.Context())
		_, err := transfer.Import(ctx, s.Service, transfer.ImportInput{Path: "testdata/interview-prep.json", Progress: func(p transfer.Progress) {
			if p.Step == step {
				cancel()
			}
		}})
		cancel()
		if wantFault(t, err, fault.Unavailable, "nothing was changed"); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: %v", step, err)
		}
		wantSame(t, everything(t, s.Service), before)
	}
}

func TestLoggingGoesOnDuringAnImport(t *testing.T) {
	s := preptest.New(t)
	_, _, ids := s.Add("S", "T", "A")
	waiting := make(chan error, 1)
	must(transfer.Import(t.Context(), s.Service, transfer.ImportInput{Path: "testdata/interview-prep.json", Progress: func(p transfer.Progress) {
		switch {
		case p == transfer.Progress{Step: "Reading"}, p.Step == "Reading" && p.Done == p.Total:
			s.Log(ids[0], 4) // it would wait for ever if the lock were held
		case p.Step == "Saving":
			go func() {
				_, err := s.LogAttempt(t.Context(), prep.AttemptInput{SubtopicID: ids[0], Score: 3})
				waiting <- err
			}()
		}
	}}))
	check(t, <-waiting)
	wantSound(t, s)
}

func TestOwnersAreApart(t *testing.T) {
	s := preptest.New(t)
	load(t, s, "x.json", string(must(os.ReadFile("testdata/interview-prep.json"))))
	mine, other := everything(t, s.Service), s.For("other")
	if d := rows(t, other); len(d.Studies)+len(d.Topics)+len(d.Subtopics)+len(d.Attempts)+len(d.States) > 0 || strings.Contains(everything(t, other), "place:") {
		t.Fatalf("another owner exported %s", everything(t, other))
	}
	wantFault(t, transfer.Export(t.Context(), other, &strings.Builder{}, transfer.ExportInput{StudyID: 3}), fault.NotFound, "3")

	wantCounts(t, must(transfer.Import(t.Context(), other, file("x.json", mine))), 3, 0, 0, 0)
	wantSame(t, everything(t, s.Service), mine)
	wantSound(t, s)
}
