package interview

import (
	"context"
	"encoding/json"
	"math"
	"slices"
	"time"

	"github.com/coach/coach/cadence"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

// GetInput asks for an interview.
type GetInput struct {
	Ref
	Cursor string `json:"cursor,omitempty"`
}

// Transcript is an interview in full or, if capped, as much as fits. The
// scorecard is on the first page.
type Transcript struct {
	Summary string `json:"summary"`
	Heading
	LocalCopy  bool       `json:"local_copy"`
	Chosen     []Chosen   `json:"chosen_subtopics,omitempty"`
	Turns      []Turn     `json:"turns"`
	Scorecard  *Scorecard `json:"scorecard"`
	NextCursor string     `json:"next_cursor,omitempty"`
}

// Turn is a question or an answer.
type Turn struct {
	Index        int       `json:"index"`
	Speaker      string    `json:"speaker"`
	Content      string    `json:"content"`
	ContentChars int       `json:"content_chars,omitempty"` // its true length, if it goes on over pages
	CreatedAt    time.Time `json:"created_at"`
	Delivery     string    `json:"delivery,omitempty"` // set on an answer that cadence does not have
}

// What [Turn.Delivery] can say.
const (
	Waiting  = "not delivered yet"
	Stranded = "not delivered"
)

// Get returns an interview's transcript and scorecard, from the archive if need be.
func (s *Service) Get(ctx context.Context, in GetInput) (out Transcript, err error) {
	var from position
	if in.Cursor != "" {
		if err := prep.ParseCursor(in.Cursor, &from.turn, &from.char); err != nil {
			return out, err
		}
	}
	v, err := s.look(ctx, in.SessionID)
	if err != nil {
		return out, err
	}
	defer v.end()
	local, err := v.bridge()
	if err != nil {
		return out, err
	}

	out = Transcript{Heading: heading(v.Interview), LocalCopy: local != "", Chosen: v.chosen()}
	if v.Turns == nil {
		local += " Its transcript was never read from here."
	}
	if len(v.Unsent) > 0 {
		local = " Not delivered: " + text.Count(len(v.Unsent), "answer") + ", marked in the transcript." + local
	}
	v.stranded = 0 // said just above
	out.Summary = v.summary("The %s interview is %s, with %s and %s spent.%s",
		quote(v.RoleTitle), text.Line(v.Status), text.Count(len(v.Turns), "turn"), Dollars(v.CostUSD), local)
	if from == (position{}) {
		out.Scorecard = v.scorecard()
	}
	room := math.MaxInt
	if s.prep.IsCapped() {
		room = prep.MaxResult - encodedSize(out) - 100
	}
	out.Turns, out.NextCursor = pageOf(v.transcript(), from, room)
	return out, nil
}

// transcript returns the turns, with each unsent answer after the turn that it was to follow.
func (v *visit) transcript() []Turn {
	turns := make([]Turn, 0, len(v.Turns)+len(v.Unsent))
	for _, u := range v.Unsent {
		turn := Turn{Index: u.After + 1, Speaker: cadence.Candidate, Content: u.Content, CreatedAt: u.WrittenAt, Delivery: Waiting}
		if u.Stranded {
			turn.Delivery = Stranded
		}
		turns = append(turns, turn)
	}
	for _, t := range v.Turns {
		turns = append(turns, Turn{Index: t.Index, Speaker: t.Speaker, Content: t.Content, CreatedAt: t.CreatedAt})
	}
	slices.SortStableFunc(turns, func(a, b Turn) int { return a.Index - b.Index })
	return turns
}

// A position is a code point within a turn.
type position struct{ turn, char int }

// pageOf returns the turns from a position that fit in room bytes. A turn is
// split only if it starts the page, and a question never is.
func pageOf(turns []Turn, from position, room int) (page []Turn, cursor string) {
	const overhead = 170 // a turn's other fields
	page = []Turn{}
	for i := from.turn; i < len(turns); i++ {
		turn, skipped := turns[i], 0
		if whole := text.Len(turn.Content); i == from.turn && from.char > 0 {
			skipped = min(from.char, whole)
			turn.Content, turn.ContentChars = string([]rune(turn.Content)[skipped:]), whole
		}
		size := overhead + text.Size(turn.Content)
		switch {
		case size <= room:
		case len(page) > 0:
			return page, prep.Cursor(i, 0)
		case turn.Speaker != cadence.Interviewer:
			turn.Content, turn.ContentChars = text.Fit(turn.Content, room-overhead), text.Len(turns[i].Content)
			return append(page, turn), prep.Cursor(i, skipped+text.Len(turn.Content))
		}
		page, room = append(page, turn), room-size
	}
	return page, ""
}

// Scorecard is cadence's verdict on an interview.
type Scorecard = store.Scorecard

// scorecard returns the interview's scorecard, if any. A real one is a few
// kilobytes; in a capped result the texts of a runaway one are cut.
func (v *visit) scorecard() *Scorecard {
	const room = prep.MaxResult / 2
	card := v.Scorecard
	for chars := 2000; card != nil && v.prep.IsCapped() && encodedSize(card) > room && chars > 0; chars /= 2 {
		card = shortened(*v.Scorecard, chars)
	}
	return card
}

func shortened(card Scorecard, chars int) *Scorecard {
	cut := func(s string) string {
		if n := text.Len(s); n > chars {
			return text.Cut(s, chars) + " (" + text.Count(n, "character") + ")"
		}
		return s
	}
	card.Summary, card.Dimensions = cut(card.Summary), slices.Clone(card.Dimensions)
	for i := range card.Dimensions {
		card.Dimensions[i].Note = cut(card.Dimensions[i].Note)
	}
	for _, list := range []*[]string{&card.Strengths, &card.Gaps} {
		*list = slices.Clone(*list)
		for i, s := range *list {
			(*list)[i] = cut(s)
		}
	}
	return &card
}

func encodedSize(v any) int {
	encoded, _ := json.Marshal(v) // results are plain data
	return len(encoded)
}

// chosen names the live subtopics that the interview focused on. They are a
// hint for grading, so one that cannot be read is left out.
func (v *visit) chosen() []Chosen {
	if len(v.Chosen) == 0 {
		return nil
	}
	chosen, _ := prep.Read(v.ctx, v.prep, func(tx *prep.Tx) (chosen []Chosen, _ error) {
		for _, id := range v.Chosen {
			if node, err := tx.Live(prep.KindSubtopic, id); err == nil {
				chosen = append(chosen, Chosen{id, text.Cut(node.Name, shownName)})
			}
		}
		return chosen, nil
	})
	return chosen
}
