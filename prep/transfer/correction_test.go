package transfer_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/coach/coach/prep/interview"
	"github.com/coach/coach/prep/preptest"
)

// These tests are about one interview that is corrected on several machines.

// sharedMock returns two machines with the items A and B, and a mock that scored A 2. The second's clock is ahead.
func sharedMock(t *testing.T) (a, b *preptest.Store, session string) {
	a, b = twins(t)
	a.Add("S", "T", "B")
	session = record(t, a, interview.RecordInput{Turns: []interview.Exchange{{Question: "Why?", Answer: "Old", SubtopicID: 1, Score: 2}}})
	send(t, a, b)
	b.SetNow(a.Now().Add(time.Minute))
	return a, b, session
}

func correct(t *testing.T, s *preptest.Store, session string, e interview.Exchange) {
	e.Question = "Why?"
	record(t, s, interview.RecordInput{SessionID: session, Turns: []interview.Exchange{e}})
}

// verdict is an interview's one answer and score, what lost to them, and the attempts that count.
func verdict(t *testing.T, s *preptest.Store, session string) string {
	iv := must(interview.NewArchive(s.Service).Get(t.Context(), interview.GetInput{SessionID: session}))
	said := fmt.Sprintf("%s %d", iv.Turns[1].Content, iv.Turns[0].Score)
	for _, c := range iv.Conflicts {
		said += fmt.Sprintf(", lost %s=%s", c.Field, c.Was)
	}
	for _, a := range rows(t, s.Service).Attempts {
		if !a.Void && a.InterviewID != nil {
			said += fmt.Sprintf(", item %d scored %d", a.SubtopicID, a.Score)
		}
	}
	return said
}

func TestTwoCorrectionsOfOneQuestion(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		onA, onB   interview.Exchange
		want, note string
	}{
		{
			interview.Exchange{Answer: "SECRET, and longer", Score: 5}, interview.Exchange{Answer: "Later", Score: 3},
			"Later 3, lost answer=SECRET, and longer, lost score=5, item 1 scored 3", "both sides corrected the same answer and score",
		},
		{interview.Exchange{Score: 4}, interview.Exchange{Answer: "Later", Notes: "Vague"}, "Later 4, item 1 scored 4", ""},
		{interview.Exchange{Score: 4}, interview.Exchange{Score: 4}, "Old 4, item 1 scored 4", ""},
		{interview.Exchange{SubtopicID: 2}, interview.Exchange{Score: 5}, "Old 5, item 2 scored 5", ""},
	} {
		for _, atOnce := range []bool{true, false} {
			a, b, session := sharedMock(t)
			correct(t, b, session, c.onB) // first, so that the order of the attempts' uids does not give the answer
			correct(t, a, session, c.onA)
			fromA := everything(t, a.Service)
			onA := send(t, b, a)
			if !atOnce {
				fromA = everything(t, a.Service)
			}
			onB := load(t, b, "a.json", fromA)
			if c.note != "" {
				wantNote(t, onA, c.note)
				wantNote(t, onB, c.note)
			}
			wantSame(t, verdict(t, a, session), c.want)
			wantEqual(t, a, b)
			wantNote(t, load(t, b, "a.json", fromA), "")

			erase(t, a, session)
			wantNoSecret(t, a.Path, a.Path+"-wal")
		}
	}
}

func TestACorrectionOfACorrectionIsNoConflict(t *testing.T) {
	t.Parallel()
	a, b, session := sharedMock(t)
	correct(t, b, session, interview.Exchange{Answer: "Second, and longer", Score: 5})
	wantNote(t, send(t, b, a), "")
	correct(t, a, session, interview.Exchange{Answer: "Third", Score: 3}) // by a clock that is behind
	onA, onB := cross(t, a, b)
	wantNote(t, onA, "")
	wantNote(t, onB, "")
	wantSame(t, verdict(t, b, session), "Third 3, item 1 scored 3")
	wantEqual(t, a, b)
}

func TestAGradeThatTwoMergesEachVoidedStillCounts(t *testing.T) {
	t.Parallel()
	a, b, session := sharedMock(t)
	correct(t, a, session, interview.Exchange{Score: 4})
	correct(t, b, session, interview.Exchange{Score: 4})
	cross(t, a, b)

	// A third machine chose the other way.
	d := rows(t, b.Service)
	lines := strings.Split(everything(t, b.Service), "\n")
	flip := strings.NewReplacer(`"undone":true`, `"undone":false`, `"undone":false`, `"undone":true`)
	for i, line := range lines {
		if strings.Contains(line, `"score":4,"model_notes"`) {
			lines[i] = flip.Replace(line)
		}
	}
	load(t, a, "third.json", strings.Join(lines, "\n"))
	wantSame(t, verdict(t, a, session), "Old 4, item 1 scored 4")
	if added := len(rows(t, a.Service).Attempts) - len(d.Attempts); added != 1 {
		t.Errorf("%d attempts were added", added)
	}
}

func TestASummaryOutlivesAnotherMachinesChangeToTheScorecard(t *testing.T) {
	t.Parallel()
	a, b, session := sharedMock(t)
	record(t, a, interview.RecordInput{SessionID: session, Summary: "Good", Dimensions: []interview.Dimension{{Name: "Depth", Score: 2, Note: "Thin"}}})
	record(t, b, interview.RecordInput{SessionID: session, Dimensions: []interview.Dimension{{Name: "depth", Score: 4}}})
	cross(t, a, b)
	card := rows(t, a.Service).Interviews[0].Scorecard
	wantSame(t, fmt.Sprint(card.Summary, card.Dimensions), "Good[{depth 4 Thin}]")
	wantSame(t, verdict(t, a, session), "Old 2, lost rating=2, item 1 scored 2")
	wantEqual(t, a, b)
}

func TestACorrectedDateReachesTheOtherMachine(t *testing.T) {
	t.Parallel()
	a, b, session := sharedMock(t)
	record(t, a, interview.RecordInput{SessionID: session, Date: "3 days ago"})
	correct(t, b, session, interview.Exchange{Answer: "Later"})
	send(t, a, b)
	send(t, b, a)
	wantEqual(t, a, b)
	wantSame(t, verdict(t, b, session), "Later 2, item 1 scored 2")
	if held := must(interview.NewArchive(b.Service).Get(t.Context(), interview.GetInput{SessionID: session})).CreatedAt; b.Now().Sub(held) < 60*time.Hour {
		t.Errorf("it is dated %s", held)
	}
}
