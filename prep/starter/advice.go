package starter

// A Place is where a plan puts an item.
type Place struct{ Topic, Name string }

// Advice lists the items on how to be interviewed. They are worth studying, but no interviewer asks them.
func Advice() []Place {
	return []Place{
		{"Foundations", "The STAR structure"},
		{"Foundations", "A bank of stories"},
		{"Foundations", "Showing impact"},
		{"Foundations", "Handling follow-up questions"},
		{"Method", "Clarifying requirements"},
		{"Method", "API and data model first"},
	}
}

// Closing lists the items that an interviewer asks only at the end.
func Closing() []Place {
	return []Place{{"Closing", "Salary expectations"}, {"Closing", "Questions for the interviewer"}}
}
