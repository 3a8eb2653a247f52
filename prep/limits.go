package prep

// MaxNotes is the most code points in an attempt's notes, or in the question that it answered.
const MaxNotes = 8000

// MaxAnswer is the most code points in an attempt's answer, which may be a whole program.
const MaxAnswer = 16000

// MaxPlan is the most subtopics, and the most topics, that one plan may add.
const MaxPlan = 2000
