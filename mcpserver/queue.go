package mcpserver

import "github.com/coach/coach/prep"

func queueTools() []tool {
	return []tool{{
		name:  "get_due_subtopics",
		title: "What to study now",
		description: "What to quiz the person on now, in order (20 unless limit is given). Ask one item at a time. " +
			"description may be the answer: keep it hidden until they have answered. last_notes says what they missed last time.",
		effect:   reads,
		pageSize: prep.QueueLimit,
		use:      method((*prep.Service).Due),
	}}
}
