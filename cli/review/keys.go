package review

import (
	"fmt"

	tea "charm.land/bubbletea/v2"
	"github.com/pkg/browser"

	"github.com/coach/coach/cli/screen"
	"github.com/coach/coach/cli/ui"
	"github.com/coach/coach/prep/review"
)

// quits reports whether a key ends the sitting.
func (m *model) quits(key string) bool {
	switch key {
	case "ctrl+c":
		return true
	case "q", "ctrl+d":
		return m.writing == nothing
	case "enter", "space":
		return m.state.Card == nil && m.state.Waiting == 0
	}
	return false
}

// press handles any other key, or a paste.
func (m *model) press(msg tea.Msg) tea.Cmd {
	switch m.writing {
	case anAnswer:
		return m.writeAnswer(msg)
	case aNote:
		m.writeNote(msg)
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
	case "t":
		if m.revealed {
			m.status = "An answer is typed before the reveal; n writes a note."
			return nil
		}
		m.openField(anAnswer)
	case "n":
		m.openField(aNote)
	case "s":
		return m.move(review.Skip)
	case "p":
		return m.move(review.Pause)
	case "m":
		return m.move(review.MarkKnown)
	case "e":
		return m.loadForEdit()
	case "o":
		return m.openLink()
	case "?":
		m.allKeys = !m.allKeys
	}
	return nil
}

// hints lists the keys that work on a card. A small window has the less common ones behind "?".
func (m *model) hints() []string {
	var keys []string
	if !m.revealed {
		keys = append(keys, "Space reveal", "t type")
	}
	keys = append(keys, "n note", "s skip", "u undo", "q quit")
	if small := m.page.Width < 56 || m.page.Height < 18; small && !m.allKeys {
		return append(keys, "? more")
	}
	keys = append(keys, "e edit", "p pause", "m known")
	if m.state.Card.URL != "" {
		keys = append(keys, "o open link")
	}
	return keys
}

type linkFailedMsg struct{ err error }

// openLink does not make the model busy, since a browser may run until it is closed.
func (m *model) openLink() tea.Cmd {
	address := string(m.state.Card.URL)
	switch {
	case address == "":
		m.status = "This item has no link."
		return nil
	case !ui.IsWebAddress(address):
		m.status = "Only http and https links are opened."
		return nil
	}
	m.status = "Opening the link…"
	return func() tea.Msg {
		if err := browser.OpenURL(address); err != nil {
			return linkFailedMsg{fmt.Errorf("no browser could be started (%w); copy the link from above", err)}
		}
		return nil
	}
}

// silenceBrowser keeps what a browser prints from landing on the screen.
func silenceBrowser() { browser.Stdout, browser.Stderr = nil, nil }
