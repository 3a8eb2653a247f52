package review

import (
	"context"

	tea "charm.land/bubbletea/v2"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/review"
	"github.com/coach/coach/prep/transfer"
)

// The store may have to wait for another process, so each call to it is a
// command. The model is busy until the command's message is back.

type begunMsg struct {
	added string
	state review.State
	err   error
}

func (m *model) begin() tea.Cmd {
	m.busy = true
	return func() tea.Msg {
		var msg begunMsg
		if m.starter != "" {
			report, err := transfer.Import(m.ctx, m.service, transfer.ImportInput{Starter: m.starter})
			if err != nil {
				return begunMsg{err: err}
			}
			msg.added = report.Summary
		}
		msg.state, msg.err = review.Begin(m.ctx, m.service, m.options.Queue, m.options.Shuffle)
		return msg
	}
}

type movedMsg struct {
	state review.State
	err   error
}

// move makes one of the calls that take a sitting to its next state.
func (m *model) move(call func(context.Context, *prep.Service, review.Sitting) (review.State, error)) tea.Cmd {
	m.busy = true
	sitting := m.state.Sitting
	return func() tea.Msg {
		state, err := call(m.ctx, m.service, sitting)
		return movedMsg{state, err}
	}
}

func (m *model) score(score int) tea.Cmd {
	work := m.draft()
	grade := review.Grade{
		Score: score, Notes: work.note, Answer: work.answer,
		Minutes: review.TimeTaken(m.state.Card.DueItem, work.watch.Elapsed, work.watch.Silence),
	}
	return m.move(func(ctx context.Context, service *prep.Service, sitting review.Sitting) (review.State, error) {
		return review.Score(ctx, service, sitting, grade)
	})
}

// moved shows the next state. After an error the card stays, to be tried again or skipped.
func (m *model) moved(msg movedMsg) {
	m.busy, m.trouble = false, msg.err
	if msg.err != nil {
		return
	}
	m.stopWatch()
	before, after := m.state.Sitting.Moves, msg.state.Sitting.Moves
	m.state, m.status, m.revealed = msg.state, msg.state.Remark, false
	m.window.ScrollToTop()

	switch {
	case len(after) > len(before) && after[len(before)].Scored():
		scored := after[len(before)]
		m.saved[scored.AttemptID] = m.drafts[scored.SubtopicID]
		delete(m.drafts, scored.SubtopicID)
	case len(after) < len(before) && before[len(after)].Scored():
		undone := before[len(after)]
		m.drafts[undone.SubtopicID] = m.saved[undone.AttemptID]
		m.revealed, m.seek = true, true
	}
	m.touch()
}

type revealedMsg struct {
	outlooks []prep.Outlook
	err      error
}

// preview reads what each score would earn now, which is not what the card
// says if it has been left open overnight, or an assistant has scored it.
func (m *model) preview() tea.Cmd {
	m.busy = true
	id := m.state.Card.SubtopicID
	return func() tea.Msg {
		outlooks, err := m.service.Preview(m.ctx, id)
		return revealedMsg{outlooks, err}
	}
}

func (m *model) reveal(msg revealedMsg) {
	m.busy, m.trouble = false, msg.err
	if msg.err == nil {
		m.state.Card.Outlooks = msg.outlooks
		m.revealed, m.seek = true, true
	}
}
