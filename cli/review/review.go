// Package review is the screen of `coach prep review`. Start at [Run].
package review

import (
	"cmp"
	"context"
	"slices"

	"github.com/coach/coach/cli/screen"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/sm2"
)

// A card is one showing of a subtopic.
type card struct {
	prep.DueItem
	again bool   // it failed earlier in this sitting
	note  string // to be saved with the score
	kept  string // the note from the failed attempt
}

// A move is what the person did with a card: scored it, or else skipped it.
type move struct {
	card
	logged prep.Logged
}

func (m move) skipped() bool { return m.logged.Score == 0 }
func (m move) failed() bool  { return !m.skipped() && m.logged.Score < sm2.PassScore }

type sitting struct {
	service *prep.Service
	ask     prep.DueInput

	cards   []card // still to come in this round; the first is showing
	moves   []move // oldest first
	round   int    // the index in moves at which this round began
	waiting int    // how many more are due, counted when a round ends

	outlooks []prep.Outlook // nil until the card is revealed
	note     *screen.Field  // non-nil while a note is being written
	pager    screen.Pager
	seek     bool // scroll to the answer when next drawn
	status   string
	trouble  error
}

// Run reviews the queue in rounds of ask.Limit items, which must be set, until
// the person quits. Each score is saved as it is given, so the summary holds
// even when there is an error.
func Run(ctx context.Context, display *screen.Screen, service *prep.Service, ask prep.DueInput) (*Summary, error) {
	s := &sitting{service: service, ask: ask, status: "Answer aloud, then reveal."}
	err := s.deal(ctx)
	for quit := false; err == nil && !quit; {
		var key screen.Key
		if key, err = display.Next(ctx, s.view); key.Name != "" {
			s.status = ""
			quit, s.trouble = s.press(ctx, key)
		}
	}
	return new(s.summary()), err
}

// press returns an error for the person to read. The card stays, to be tried again or skipped.
func (s *sitting) press(ctx context.Context, key screen.Key) (quit bool, err error) {
	if s.note != nil && key.Name != "ctrl+c" {
		return false, s.write(key)
	}
	switch key.Name {
	case "q", "ctrl+c", "ctrl+d":
		return true, nil
	case "u":
		return false, s.undo(ctx)
	}
	s.pager.Press(key)
	if len(s.cards) == 0 {
		if key.Name != "enter" && key.Name != " " {
			return false, nil
		}
		err := s.deal(ctx)
		return err == nil && len(s.cards) == 0, err
	}

	switch key.Name {
	case " ", "enter":
		if s.outlooks != nil {
			s.pager.Press(screen.Key{Name: "pgdown"})
			return false, nil
		}
		return false, s.reveal(ctx)
	case "1", "2", "3", "4", "5":
		if s.outlooks == nil { // a key that bounced must not score the next card
			s.status = "Reveal the answer first, with Space."
			return false, nil
		}
		return false, s.score(ctx, int(key.Name[0]-'0'))
	case "n":
		s.note = new(screen.Field)
		s.note.Set(s.cards[0].note)
	case "s":
		s.status = "Skipped “" + s.cards[0].Name + "”."
		return false, s.advance(ctx, move{card: s.cards[0]})
	}
	return false, nil
}

// upcoming returns the next round's cards, and how many are due in all.
func (s *sitting) upcoming(ctx context.Context) (cards []card, waiting int, err error) {
	seen := map[int64]bool{}
	for _, m := range s.moves {
		seen[m.SubtopicID] = true
	}
	ask := s.ask
	ask.Limit = new(min(*s.ask.Limit, prep.Everything-len(seen)) + len(seen))
	queue, err := s.service.Due(ctx, ask)
	waiting = queue.Total
	for _, item := range queue.Items {
		if seen[item.SubtopicID] {
			waiting--
		} else if len(cards) < *s.ask.Limit {
			cards = append(cards, card{DueItem: item})
		}
	}
	return cards, waiting, err
}

func (s *sitting) deal(ctx context.Context) (err error) {
	s.cards, s.waiting, err = s.upcoming(ctx)
	s.round, s.pager = len(s.moves), screen.Pager{}
	return err
}

func (s *sitting) reveal(ctx context.Context) error {
	outlooks, err := s.service.Preview(ctx, s.cards[0].SubtopicID)
	if err == nil {
		s.outlooks, s.seek = outlooks, true
	}
	return err
}

func (s *sitting) score(ctx context.Context, score int) error {
	c := s.cards[0]
	// The next review shows the latest attempt's note, so practice repeats the one written on failing.
	note := cmp.Or(c.note, c.kept)
	logged, err := s.service.LogAttempt(ctx, prep.AttemptInput{SubtopicID: c.SubtopicID, Score: score, Notes: note})
	if err != nil {
		return err
	}
	m := move{c, logged}
	s.status = "Saved " + text.Number(score) + "; next review " + text.InDays(s.outlooks[score-1].Days) + "."
	if m.failed() {
		s.status = "Saved " + text.Number(score) + "; it comes round again."
		c.again, c.note, c.kept = true, "", note
		c.LastScore, c.LastNotes = &score, cmp.Or(text.Optional(note), c.LastNotes)
		s.cards = append(s.cards, c)
	}
	return s.advance(ctx, m)
}

func (s *sitting) advance(ctx context.Context, m move) (err error) {
	s.moves, s.cards = append(s.moves, m), s.cards[1:]
	s.outlooks, s.pager = nil, screen.Pager{}
	if len(s.cards) == 0 {
		_, s.waiting, err = s.upcoming(ctx)
	}
	return err
}

// undo takes back the latest move of this sitting, and shows its card as it was.
func (s *sitting) undo(ctx context.Context) error {
	if len(s.moves) == 0 {
		s.status = "There is nothing to undo."
		return nil
	}
	m := s.moves[len(s.moves)-1]
	if !m.skipped() {
		if err := s.void(ctx, m); err != nil {
			return err
		}
	}
	s.moves = s.moves[:len(s.moves)-1]
	s.round = min(s.round, len(s.moves))
	s.cards = slices.DeleteFunc(s.cards, func(c card) bool { return c.SubtopicID == m.SubtopicID })
	s.cards = slices.Insert(s.cards, 0, m.card)
	s.outlooks, s.pager = nil, screen.Pager{}
	if m.skipped() {
		s.status = "Undid the skip."
		return nil
	}
	s.status = "Undid the " + text.Number(m.logged.Score) + "."
	return s.reveal(ctx)
}

// void undoes m's attempt, and never one that an assistant has logged since.
func (s *sitting) void(ctx context.Context, m move) error {
	history, err := s.service.History(ctx, prep.HistoryInput{SubtopicID: m.SubtopicID, Page: prep.Page{Limit: new(1)}})
	if err != nil {
		return err
	}
	if len(history.Attempts) == 0 || history.Attempts[0].ID != m.logged.AttemptID {
		return fault.New(fault.Conflict, "The history of %q has changed elsewhere, so nothing was undone.", m.Name)
	}
	_, err = s.service.UndoAttempt(ctx, prep.UndoInput{SubtopicID: m.SubtopicID})
	return err
}

// write handles a key while a note is open.
func (s *sitting) write(key screen.Key) error {
	switch key.Name {
	case "enter":
		note, err := text.Check("note", s.note.Text(), prep.MaxNotes)
		if err != nil {
			return err
		}
		s.cards[0].note, s.note = note, nil
	case "esc":
		s.note = nil
	default:
		s.note.Press(key)
	}
	return nil
}
