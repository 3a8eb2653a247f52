package cadencetest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/coach/coach/cadence"
)

// stream asks the next question. It holds the fake's lock only at the start
// and the end, so that other calls go on meanwhile.
func (s *Server) stream(w http.ResponseWriter, r *http.Request) {
	var (
		asking   *session
		script   Script
		question = cadence.Question{CostUSD: QuestionUSD}
	)
	s.locked(s.onSession(func(w http.ResponseWriter, _ *http.Request, session *session) {
		switch asked := session.count(cadence.Interviewer); {
		case !s.free(w, session) || !open(w, session):
		case session.CostUSD >= s.script.CeilingUSD:
			refuse(w, http.StatusPaymentRequired, "This session has reached its spend guardrail. End it to see your scorecard.")
		case asked > cadence.Questions, asked == cadence.Questions && s.version == New:
			refuse(w, http.StatusConflict, "This interview has run its course. End it to see your scorecard.")
		case s.version == New && len(session.Turns) > 0 && session.Turns[len(session.Turns)-1].Speaker == cadence.Interviewer:
			refuse(w, http.StatusConflict, "The last question is still waiting for your answer.")
		default:
			session.operations++
			asking, script = session, s.script
			question.Index, question.Content = len(session.Turns), script.Questions[asked]
		}
	}))(w, r)
	if asking == nil {
		return
	}

	w.Header().Set("Content-Type", "text/event-stream; charset=utf-8")
	script.send(w, "start", map[string]int{"index": question.Index})
	if s.version == New {
		for _, call := range script.ToolCalls {
			script.send(w, "tool", map[string]string{"name": call.Name})
		}
	}
	// As in cadence, each word is followed by a space, so the tokens joined are not the question.
	for word := range strings.FieldsSeq(question.Content) {
		if script.TokenDelay > 0 {
			select {
			case <-time.After(script.TokenDelay):
			case <-r.Context().Done():
			}
		}
		script.send(w, "token", map[string]string{"text": word + " "})
	}

	unlock := s.lock()
	asking.operations--
	// A client that left gets nothing stored, and nor does the later of two streams that raced.
	stored := r.Context().Err() == nil && question.Index == len(asking.Turns)
	if stored {
		asking.Turns = append(asking.Turns, cadence.Turn{Index: question.Index, Speaker: cadence.Interviewer, Content: question.Content, CreatedAt: now()})
		asking.CostUSD += QuestionUSD
	}
	unlock()
	if stored {
		script.send(w, "done", question)
	} else {
		script.send(w, "error", map[string]string{"detail": "The interviewer is unavailable right now."})
	}
}

// send writes one event in the script's framing.
func (script Script) send(w http.ResponseWriter, event string, data any) {
	encoded, err := json.Marshal(data)
	if err != nil {
		panic(err)
	}
	frame := fmt.Sprintf("event: %s\ndata: %s\n\n", event, encoded)
	if script.Noise {
		frame = ": keep-alive\n\nevent: weather\ndata: not JSON\n\n" + frame
	}
	if script.CRLF {
		frame = strings.ReplaceAll(frame, "\n", "\r\n")
	}
	size := len(frame)
	if script.ByteAtATime {
		size = 1
	}
	for piece := range slices.Chunk([]byte(frame), size) {
		_, _ = w.Write(piece) // the client may have gone
		_ = http.NewResponseController(w).Flush()
	}
}
