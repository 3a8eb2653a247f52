package mcpserver

import (
	"context"

	"github.com/coach/coach/prep"
)

func queueTools() []tool {
	return []tool{{
		name:  "get_due_subtopics",
		title: "What to study now",
		description: "What to quiz the person on now, in order: today's plan, or with a filter more. Ask one item at a time. " +
			"description may be the answer: keep it hidden until they have answered. last_notes says what they missed last time.",
		effect:   reads,
		pageSize: prep.QueueLimit,
		use:      handle(due),
	}, {
		name:  "set_goal",
		title: "Set a real interview",
		description: "Add or change a real interview to come, by name. A round is a study or some of its topics; goals share them. " +
			"The reply says whether it fits the person's minutes.",
		effect: writes | repeatable | overwrites,
		use:    handle(setGoal),
	}}
}

func due(ctx context.Context, c *call, in prep.DueInput) (prep.Queue, error) {
	queue, err := c.prep.Due(ctx, in)
	queue.Summary = nextSteps.Summary(queue.Summary)
	return queue, err
}

func setGoal(ctx context.Context, c *call, in prep.GoalInput) (prep.ShownGoal, error) {
	goal, err := c.prep.SetGoal(ctx, in)
	goal.Summary = nextSteps.Summary(goal.Summary)
	return goal, err
}
