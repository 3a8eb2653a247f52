package mcpserver

import (
	"context"

	"github.com/coach/coach/prep"
)

func progressTools() []tool {
	return []tool{{
		name:  "get_progress",
		title: "Where the person stands",
		description: "Call this first. What is due, days to the interview and whether the plan fits, standing per topic, " +
			"weakest items with last notes, streak, coming workload, and practice interviews' state and trends. " +
			"recall is the chance of a right answer today; it is 1 on the day of any attempt, even a fail.",
		effect: reads,
		use:    handle(briefProgress),
	}}
}

func briefProgress(ctx context.Context, c *call, in prep.ProgressInput) (prep.Progress, error) {
	progress, err := c.prep.Progress(ctx, in)
	progress.Brief()
	return progress, err
}
