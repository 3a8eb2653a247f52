package interview

import (
	"context"
	"fmt"
	"slices"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

// GetInput asks for an interview.
type GetInput struct {
	Ref
	Cursor string `json:"cursor,omitempty"`
}

// Transcript is an interview, from the turn that a cursor points at. The scorecard and the conflicts are on the first page.
type Transcript struct {
	Summary string `json:"summary"`
	Heading
	LocalCopy bool             `json:"local_copy"` // it is cadence's, and cadence did not give it
	Chosen    []Chosen         `json:"chosen_subtopics,omitempty"`
	Turns     []TranscriptTurn `json:"turns"`
	Scorecard *Scorecard       `json:"scorecard"`
	Conflicts []store.Revision `json:"conflicts,omitempty"` // corrections that lost to later ones from another machine
	prep.Paging
}

// TranscriptTurn is a turn, or an answer that is not one yet.
type TranscriptTurn struct {
	Turn
	Delivery string `json:"delivery,omitempty"` // set on an answer that cadence does not have
}

// What [TranscriptTurn.Delivery] can say.
const (
	Waiting  = "not delivered yet"
	Stranded = "not delivered"
)

// Chosen is an item that an interview focuses on.
type Chosen struct {
	SubtopicID int64  `json:"subtopic_id"`
	Name       string `json:"name"`
}

// shownName is enough of an item's name to know it by.
const shownName = 120

// NewChosen names an item that an interview focuses on.
func NewChosen(id int64, name string) Chosen { return Chosen{id, text.Cut(name, shownName)} }

// Get implements [Catalog].
func (a Archive) Get(ctx context.Context, in GetInput) (Transcript, error) {
	iv, err := prep.Read(ctx, a.prep, func(tx *prep.Tx) (store.Interview, error) { return find(tx, in.SessionID) })
	if err != nil {
		return Transcript{}, err
	}
	if iv.Source != SourceCadence {
		return a.Show(ctx, iv, "", in.Cursor)
	}
	out, err := a.Show(ctx, iv, " This is a local copy: cadence is not connected.", in.Cursor)
	out.LocalCopy = true
	return out, err
}

// Show returns an interview's transcript from the cursor on. remark ends its summary.
func (a Archive) Show(ctx context.Context, iv store.Interview, remark, cursor string) (Transcript, error) {
	out := Transcript{Summary: describe(iv) + remark, Heading: NewHeading(iv), Chosen: a.Chosen(ctx, iv)}
	if cursor == "" {
		out.Scorecard, out.Conflicts = iv.Scorecard, conflicts(iv)
	}
	turns := withUnsent(iv)
	r, err := prep.Page{Cursor: cursor}.Range(len(turns))
	out.Turns = prep.Slice(turns, r)
	out.Paging = prep.NewPaging(r, len(out.Turns), len(turns))
	return out, err
}

// ScriptedNote warns of an interview that cadence ran without a model.
const ScriptedNote = "This cadence has no model: its interviewer is scripted, so the questions are fixed and the scorecard is no judgement of the answers."

func describe(iv store.Interview) string {
	if iv.Source != SourceCadence {
		said := fmt.Sprintf("The %s has %s.", phrase(iv), countQuestions(iv.Turns))
		if iv.Outcome != "" {
			said += " Its outcome: " + text.Line(iv.Outcome) + "."
		}
		return said
	}
	said := fmt.Sprintf("The %s is %s, with %s and %s spent.", phrase(iv), text.Line(iv.Status), countQuestions(iv.Turns), Dollars(iv.CostUSD))
	if iv.Scripted {
		said += " " + ScriptedNote
	}
	if len(iv.Unsent) > 0 {
		said += " Not delivered: " + text.Count(len(iv.Unsent), "answer") + ", marked in the transcript."
	}
	if iv.Turns == nil {
		said += " Its transcript was never read from here."
	}
	return said
}

// Dollars words an amount, which is often a fraction of a cent.
func Dollars(usd float64) string { return fmt.Sprintf("$%.4f", usd) }

// LatestQuestion returns the index of the latest question, or -1, and how many have been asked.
func LatestQuestion(turns []Turn) (index, asked int) {
	index = -1
	for _, turn := range turns {
		if turn.Speaker == store.SpeakerInterviewer {
			index = turn.Index
			asked++
		}
	}
	return index, asked
}

// tally counts the questions, and apart from them the follow-ups: those on an item that was asked about already.
func tally(turns []Turn) (questions, followUps int) {
	asked := map[int64]bool{}
	for _, turn := range turns {
		switch {
		case turn.Speaker != store.SpeakerInterviewer:
		case turn.SubtopicID != 0 && asked[turn.SubtopicID]:
			followUps++
		default:
			questions++
			asked[turn.SubtopicID] = true
		}
	}
	return questions, followUps
}

func countQuestions(turns []Turn) string {
	questions, followUps := tally(turns)
	if followUps == 0 {
		return text.Count(questions, "question")
	}
	return text.Count(questions, "question") + " and " + text.Count(followUps, "follow-up")
}

// withUnsent returns the turns, with each unsent answer after the turn that it was to follow.
func withUnsent(iv store.Interview) []TranscriptTurn {
	turns := make([]TranscriptTurn, 0, len(iv.Turns)+len(iv.Unsent))
	for _, u := range iv.Unsent {
		delivery := Waiting
		if u.Stranded {
			delivery = Stranded
		}
		answer := Turn{Index: u.After + 1, Speaker: store.SpeakerCandidate, Content: u.Content, CreatedAt: u.WrittenAt}
		turns = append(turns, TranscriptTurn{Turn: answer, Delivery: delivery})
	}
	for _, turn := range iv.Turns {
		turns = append(turns, TranscriptTurn{Turn: turn})
	}
	slices.SortStableFunc(turns, func(a, b TranscriptTurn) int { return a.Index - b.Index })
	return turns
}

// Chosen names the live items that an interview focused on. They are a hint
// for grading, so one that cannot be read is left out.
func (a Archive) Chosen(ctx context.Context, iv store.Interview) []Chosen {
	if len(iv.Chosen) == 0 {
		return nil
	}
	chosen, _ := prep.Read(ctx, a.prep, func(tx *prep.Tx) (chosen []Chosen, _ error) {
		for _, id := range iv.Chosen {
			if node, err := tx.Live(prep.KindSubtopic, id); err == nil {
				chosen = append(chosen, NewChosen(id, node.Name))
			}
		}
		return chosen, nil
	})
	return chosen
}
