package review

import (
	"cmp"

	tea "charm.land/bubbletea/v2"

	"github.com/coach/coach/cli/screen"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/review"
)

// Editing an item takes three steps: read it, lend the terminal to the editor,
// and store what changed.

type loadedMsg struct {
	content item.Content
	err     error
}

// loadForEdit reads the item itself, since a card's minutes are an estimate.
func (m *model) loadForEdit() tea.Cmd {
	m.busy = true
	m.stopWatch()
	id := m.state.Card.SubtopicID
	return func() tea.Msg {
		content, err := prep.Read(m.ctx, m.service, func(tx *prep.Tx) (item.Content, error) {
			row, err := tx.LiveSubtopic(id)
			return row.Content, err
		})
		return loadedMsg{content, err}
	}
}

func (m *model) openEditor(msg loadedMsg) tea.Cmd {
	if msg.err != nil {
		m.busy, m.trouble = false, msg.err
		return nil
	}
	m.beforeEdit = msg.content
	return screen.Edit("item.md", cmp.Or(m.draft().refusedEdit, item.Template(msg.content)))
}

type storedMsg struct {
	state review.State
	err   error
}

// edited takes what was saved in the editor: a typed answer, or the item.
func (m *model) edited(msg screen.Edited) tea.Cmd {
	m.busy, m.trouble = false, msg.Err
	m.touch()
	switch {
	case msg.Err != nil:
		return nil
	case m.writing == anAnswer:
		m.field.Set(msg.Text)
		return nil
	}

	m.draft().refusedEdit = msg.Text // until it is stored
	edit, err := item.ParseTemplate(msg.Text, m.beforeEdit)
	if err != nil {
		m.stored(storedMsg{err: err})
		return nil
	}
	if edit == (item.Edit{}) {
		m.status, m.draft().refusedEdit = "Nothing was changed.", ""
		return nil
	}
	m.busy = true
	in, sitting := prep.UpdateSubtopicInput{SubtopicID: m.state.Card.SubtopicID, Edit: edit}, m.state.Sitting
	return func() tea.Msg {
		if _, err := m.service.UpdateSubtopic(m.ctx, in); err != nil {
			return storedMsg{err: err}
		}
		state, err := review.Show(m.ctx, m.service, sitting)
		return storedMsg{state, err}
	}
}

func (m *model) stored(msg storedMsg) {
	m.busy = false
	if msg.err != nil {
		refusal := fault.From(msg.err)
		m.trouble = fault.New(refusal.Code, "%s", refusal.Message).Then("Press e to go on with your edit.")
		return
	}
	m.draft().refusedEdit = ""
	sameCard := msg.state.Card != nil && msg.state.Card.SubtopicID == m.state.Card.SubtopicID
	m.state, m.status = msg.state, "Saved the item."
	m.revealed = m.revealed && sameCard
}
