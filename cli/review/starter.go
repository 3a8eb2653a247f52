package review

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/coach/coach/cli/screen"
	"github.com/coach/coach/prep/starter"
	"github.com/coach/coach/prep/text"
)

// offerStarter returns the model that asks which built-in plan to begin on.
func (m *model) offerStarter() (tea.Model, error) {
	names := starter.Names()
	var options []screen.Option
	for _, name := range names {
		plan, err := starter.Load(name)
		if err != nil {
			return nil, err
		}
		var topics []string
		items := 0
		for _, topic := range plan.Studies[0].Topics {
			topics = append(topics, topic.Name)
			items += len(topic.Items)
		}
		options = append(options, screen.Option{Label: plan.Studies[0].Name, Detail: text.Count(items, "item") + ": " + strings.Join(topics, ", ")})
	}
	prompt := screen.Prompt{
		Title: "Welcome to coach", Question: "There is nothing to study yet. Begin with a starter plan?",
		Detail: "You can edit it, and add your own notes with `coach prep import FILE`.",
	}
	return screen.Choose(prompt, options, 0, func(i int) tea.Model {
		m.starter = names[i]
		return m
	}), nil
}
