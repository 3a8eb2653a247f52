package mcpserver

import (
	"context"

	"github.com/coach/coach/prep"
)

func accountTools() []tool {
	return []tool{{
		name:        "update_settings",
		title:       "Study time and time zone",
		description: "Set the person's minutes a day, days off, and when their day turns (default 04:00, server's zone). With no arguments, show them and today's date.",
		effect:      writes | repeatable | overwrites,
		use:         method((*prep.Service).UpdateSettings),
	}, {
		name:        "delete_my_data",
		title:       "Erase all data",
		description: "Erase all of the person's studies, history, settings and local interview copies. It cannot be undone: call it only when they ask, and offer export_my_data first.",
		effect:      writes | repeatable | irreversible,
		use:         handle(wipe),
	}}
}

func wipe(ctx context.Context, c *call, in prep.WipeInput) (out prep.Wiped, err error) {
	consequences, err := c.prep.WipeConsequences(ctx, in)
	if err != nil {
		return out, err
	}
	if err := c.confirm(ctx, "", consequences, in.Confirmation == prep.WipePhrase); err != nil {
		return out, err
	}
	return c.prep.Wipe(ctx, in)
}
