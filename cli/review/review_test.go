package review

import (
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/coach/coach/cli/screen"
	"github.com/coach/coach/cli/ui"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/preptest"
)

// TestTheClock runs the model without a terminal, on a store whose time it can move.
func TestTheClock(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		steps []any // keys, and minutes that pass
		clock string
		want  float64
	}{
		"at work":               {[]any{31, " ", 2}, "Time 33:00 of 25 min", 33},
		"at lunch":              {[]any{10, "j", 60, " "}, "Time 70:00", 0},
		"at lunch once it's up": {[]any{20, " ", 60}, "Time 80:00", 0},
		"typing for long":       {[]any{"t", 30, "a", 30, "b", "ctrl+d"}, "Time 60:00", 60},
		"on another card":       {[]any{5, "s", 90, "u", 7, " "}, "Time 12:00", 12},
		"only scored":           {[]any{1, " "}, "Time 1:00", 0},
		"rescored":              {[]any{5, " ", "2", 9, "u"}, "Time 5:00", 5},
	} {
		t.Run(name, func(t *testing.T) {
			store := preptest.New(t)
			_, _, ids := store.Add("Coding", "Arrays", "Two Sum", "Another")
			if _, err := store.UpdateSubtopic(t.Context(), prep.UpdateSubtopicInput{SubtopicID: ids[0], Type: new(item.Problem)}); err != nil {
				t.Fatal(err)
			}
			m := newModel(t.Context(), store.Service, Options{})
			send(m, screen.Page{Streams: &ui.Streams{}, Width: 76, Height: 24})
			send(m, m.begin()())
			for _, step := range c.steps {
				if minutes, ok := step.(int); ok {
					store.SetNow(store.Now().Add(time.Duration(minutes) * time.Minute))
					m.Update(screen.Tick{})
				} else {
					send(m, key(step.(string)))
				}
			}
			if shown := m.View().Content; !strings.Contains(shown, c.clock) {
				t.Errorf("no %q in\n%s", c.clock, shown)
			}

			send(m, key("4"))
			history, err := store.History(t.Context(), prep.HistoryInput{SubtopicID: ids[0]})
			if err != nil || len(history.Attempts) != 1 || history.Attempts[0].Minutes != c.want {
				t.Errorf("logged %+v (%v), want %g minutes", history.Attempts, err, c.want)
			}
		})
	}
}

// send delivers a message, and then those that its commands end in.
func send(m *model, msg tea.Msg) {
	if _, cmd := m.Update(msg); cmd != nil {
		send(m, cmd())
	}
}

func key(name string) tea.Msg {
	if name == "ctrl+d" {
		return tea.KeyPressMsg{Code: 'd', Mod: tea.ModCtrl}
	}
	return tea.KeyPressMsg{Code: rune(name[0]), Text: name}
}
