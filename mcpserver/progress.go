package mcpserver

import "github.com/coach/coach/prep"

func progressTools() []tool {
	return []tool{{
		"get_progress", "Where the person stands",
		"Call this first. What is due, days to the interview and whether the plan fits, standing per topic, " +
			"weakest items with last notes, streak, coming workload, and practice interviews' state and trends. " +
			"recall is the chance of a right answer today; it is 1 on the day of any attempt, even a fail.",
		reads, method((*prep.Service).Progress),
	}}
}
