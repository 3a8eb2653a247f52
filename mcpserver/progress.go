package mcpserver

import (
	"context"

	"github.com/coach/coach/prep"
)

func progressTools() []tool {
	return []tool{{
		name:  "get_progress",
		title: "Where the person stands",
		description: "Each goal's rounds and fit, today's minutes, standing per topic, weakest items with last notes, " +
			"habits and trends. recall is the chance of a right answer today (tomorrow, once attempted today).",
		effect: reads,
		use:    handle(briefProgress),
	}}
}

func briefProgress(ctx context.Context, c *call, in prep.ProgressInput) (prep.Progress, error) {
	progress, err := c.prep.Progress(ctx, in)
	progress.Brief()
	return progress, err
}
