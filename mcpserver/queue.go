package mcpserver

import (
	"context"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/transfer"
)

func queueTools() []tool {
	return []tool{{
		name:  "get_due_subtopics",
		title: "What to study now",
		description: "What to quiz the person on now, in order: today's plan, or with a filter more. Ask one item at a time. " +
			"description may be the answer: keep it hidden until they have answered. last_notes says what they missed last time.",
		effect:   reads,
		pageSize: prep.QueueLimit,
		use:      method((*prep.Service).Due),
	}, {
		name:  "set_goal",
		title: "Set a real interview",
		description: "Add or change a real interview to come, by name. A round is a study or some of its topics; goals share them. " +
			"The reply says whether it fits, and gives a new goal's first item to ask.",
		effect: writes | repeatable | overwrites,
		use: handle(func(ctx context.Context, c *call, in transfer.GoalInput) (transfer.StartedGoal, error) {
			goal, err := transfer.SetGoal(ctx, c.prep, in)
			goal.ItemCounts = nil // beside the hours, models take them for a limit or for a better fit
			return goal, err
		}),
	}}
}
