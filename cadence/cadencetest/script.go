package cadencetest

import (
	"encoding/json"
	"time"

	"github.com/coach/coach/cadence"
)

// Script is what the fake's interviewer says, and how its stream is framed.
type Script struct {
	Interviewer string   // what it says of its model: a model's provider, or "scripted"
	Questions   []string // six, then the old version's sign-off
	Scorecard   cadence.Scorecard
	ToolCalls   []cadence.ToolCall // made before each question, by the new version
	CeilingUSD  float64

	TokenDelay  time.Duration // the pause before each token
	CRLF        bool          // end lines with \r\n
	Noise       bool          // interleave keep-alive comments and unknown events
	ByteAtATime bool          // flush after every byte
}

// SetScript changes the script for what follows.
func (s *Server) SetScript(edit func(*Script)) {
	defer s.lock()()
	edit(&s.script)
}

func defaultScript() Script {
	return Script{
		Interviewer: "anthropic",
		Questions: []string{
			"Which system that you built are you proudest of, and why?",
			"How did you choose its indexes?",
			"What happens to it when the cache goes cold?",
			"Which outage taught you the most?",
			"When is a queue the wrong tool?",
			"What would you build differently today?",
			"That is all from me. Finish the interview to see your scorecard.",
		},
		Scorecard: cadence.Scorecard{
			Overall: 68,
			Summary: "Sound instincts, thin evidence.",
			Dimensions: []cadence.Dimension{
				{Name: "Technical depth", Score: 3, Note: "Stopped one level short."},
				{Name: "Structure", Score: 4, Note: "Easy to follow."},
				{Name: "Specificity", Score: 2, Note: "Few figures."},
				{Name: "Trade-off reasoning", Score: 3, Note: "Options named, not weighed."},
				{Name: "Communication", Score: 4, Note: "Plain and direct."},
			},
			Strengths: []string{"Starts from how things fail."},
			Gaps:      []string{"Back each claim about scale with a figure.", "Say what the rejected option would have cost."},
		},
		ToolCalls: []cadence.ToolCall{{
			Name: "check_coverage", Arguments: json.RawMessage(`{}`), Result: json.RawMessage(`{"covered":[]}`), OK: true,
		}},
		CeilingUSD: 0.5,
	}
}
