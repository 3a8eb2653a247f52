package review

import (
	tea "charm.land/bubbletea/v2"

	"github.com/coach/coach/cli/screen"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/review"
	"github.com/coach/coach/prep/text"
)

// quits reports whether a key ends the sitting.
func (m *model) quits(key string) bool {
	switch key {
	case "ctrl+c":
		return true
	case "q", "ctrl+d":
		return m.field == nil
	case "enter", "space":
		return m.state.Card == nil && m.state.Waiting == 0
	}
	return false
}

// press handles any other key, or a paste.
func (m *model) press(msg tea.Msg) tea.Cmd {
	if m.field != nil {
		m.write(msg)
		return nil
	}
	key := screen.KeyName(msg)
	m.window.Scroll(key)
	switch {
	case key == "u":
		return m.move(review.Undo)
	case m.state.Card != nil:
		return m.pressOnCard(key)
	case key == "enter", key == "space":
		return m.move(review.NextRound)
	}
	return nil
}

func (m *model) pressOnCard(key string) tea.Cmd {
	switch key {
	case "space", "enter":
		if !m.revealed {
			return m.preview()
		}
		m.window.Scroll("pgdown")
	case "1", "2", "3", "4", "5":
		if m.revealed {
			return m.score(int(key[0] - '0'))
		}
		m.status = "Reveal the answer first, with Space." // a key that bounced must not score the next card
	case "n":
		m.field = screen.NewField("› ", m.draft().note)
		m.field.Update(m.page)
	case "s":
		return m.move(review.Skip)
	}
	return nil
}

// write handles a key or a paste while a note is open.
func (m *model) write(msg tea.Msg) {
	switch screen.KeyName(msg) {
	case "enter":
		note, err := text.Check("note", m.field.Text(), prep.MaxNotes)
		if err != nil {
			m.trouble = err
			return
		}
		m.drafts[m.state.Card.SubtopicID] = draft{name: m.state.Card.Name, note: note}
		m.field = nil
	case "esc":
		m.field = nil
	default:
		m.field.Update(msg)
	}
}

// draft returns what has been written about the card that is showing.
func (m *model) draft() draft { return m.drafts[m.state.Card.SubtopicID] }
