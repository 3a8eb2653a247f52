package review

import (
	"context"
	"strings"

	"github.com/coach/coach/cli/screen"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/starter"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/prep/transfer"
)

// OfferStarter imports the built-in plan that the person picks, and says what
// it added. Picking none is [screen.ErrLeft].
func OfferStarter(ctx context.Context, display *screen.Screen, service *prep.Service) (summary string, err error) {
	names := starter.Names()
	var options []screen.Option
	for _, name := range names {
		plan, err := starter.Load(name)
		if err != nil {
			return "", err
		}
		var topics []string
		items := 0
		for _, topic := range plan.Studies[0].Topics {
			topics, items = append(topics, topic.Name), items+len(topic.Items)
		}
		options = append(options, screen.Option{Label: plan.Studies[0].Name, Detail: text.Count(items, "item") + ": " + strings.Join(topics, ", ")})
	}
	i, err := display.Choose(ctx, screen.Prompt{
		Title: "Welcome to coach", Question: "There is nothing to study yet. Begin with a starter plan?",
		Detail: "You can edit it, and add your own notes with `coach prep import FILE`.",
	}, options, 0)
	if err != nil {
		return "", err
	}
	report, err := transfer.Import(ctx, service, transfer.ImportInput{Starter: names[i]})
	return report.Summary, err
}
