package mcpserver

import "github.com/coach/coach/prep"

func queueTools() []tool {
	return []tool{{
		"get_due_subtopics", "What to study now",
		"What to quiz the person on now, in order (20 unless limit is given). Ask one item at a time. " +
			"description may be the answer: keep it hidden until they have answered. last_notes says what they missed last time.",
		reads, method((*prep.Service).Due),
	}}
}
