package mcpserver

import (
	"context"

	"github.com/coach/coach/mcpserver/limit"
	"github.com/coach/coach/prep/transfer"
)

func exportTools() []tool {
	return []tool{{
		name:  "export_my_data",
		title: "Export all data",
		description: "All of the person's data, deleted items included, as pages of the JSON export. Pass next_cursor until there is none. " +
			"For a file, they can run `coach prep export`.",
		effect: reads,
		use: handle(func(ctx context.Context, c *call, in transfer.PageInput) (transfer.Page, error) {
			return transfer.ExportPage(ctx, c.prep, in, limit.Max)
		}),
	}}
}
