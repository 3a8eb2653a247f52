package review

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/coach/coach/cli/screen"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/text"
)

// A draft is the person's work on a card, to be saved with its score.
type draft struct {
	name   string // of the item
	answer string
	note   string
	watch  screen.Stopwatch

	refusedEdit string // what they wrote in their editor, if the item could not take it
}

// draft returns the work on the card that is showing.
func (m *model) draft() *draft {
	card := m.state.Card
	if m.drafts[card.SubtopicID] == nil {
		m.drafts[card.SubtopicID] = &draft{name: card.Name}
	}
	return m.drafts[card.SubtopicID]
}

// touch tells the card's stopwatch that the person is there.
func (m *model) touch() {
	if m.state.Card != nil {
		m.draft().watch.Touch(m.service.Now())
	}
}

// stopWatch leaves out of the card's time whatever happens until the next touch.
func (m *model) stopWatch() {
	if m.state.Card != nil {
		m.draft().watch.Stop(m.service.Now())
	}
}

// writing says what the field is for, if it is open.
type writing int

const (
	nothing writing = iota
	anAnswer
	aNote
)

func (m *model) openField(what writing) {
	if what == anAnswer {
		m.field = screen.NewField("│ ", m.draft().answer)
	} else {
		m.field = screen.NewField("› ", m.draft().note)
	}
	m.writing = what
	m.field.Update(m.page)
}

// keepField closes the field and puts its text in the draft.
func (m *model) keepField() {
	switch m.writing {
	case anAnswer:
		m.draft().answer = strings.TrimRight(m.field.Text(), " \n")
	case aNote:
		m.draft().note = strings.TrimSpace(m.field.Text())
	}
	m.writing = nothing
}

// writeAnswer handles a key or a paste while an answer is being typed.
func (m *model) writeAnswer(msg tea.Msg) tea.Cmd {
	switch key := screen.KeyName(msg); key {
	case "ctrl+d", "esc":
		_, m.trouble = text.Check("answer", m.field.Text(), prep.MaxAnswer)
		if m.trouble != nil {
			return nil
		}
		m.keepField()
		if key == "ctrl+d" {
			return m.preview()
		}
	case "ctrl+o":
		return screen.Edit("answer.md", m.field.Text())
	case "pgup", "pgdown":
		m.window.Scroll(key)
	default:
		m.field.Update(msg)
	}
	return nil
}

// writeNote handles a key or a paste while a note is open.
func (m *model) writeNote(msg tea.Msg) {
	switch key := screen.KeyName(msg); key {
	case "enter":
		_, m.trouble = text.Check("note", m.field.Text(), prep.MaxNotes)
		if m.trouble == nil {
			m.keepField()
		}
	case "esc":
		m.writing = nothing
	case "pgup", "pgdown":
		m.window.Scroll(key)
	default:
		m.field.Update(msg)
	}
}
