package cadence

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"math"
	"net/http"

	"github.com/tmaxmax/go-sse"
)

// MaxQuestion is the most that Ask accepts, in bytes of text.
const MaxQuestion = 64 << 10

// maxEvent has room for a longest question in which every byte is a six-byte escape.
const maxEvent = 6*MaxQuestion + 1<<10

// Question is the interviewer's turn, as cadence stored it.
type Question struct {
	Index   int     `json:"index"`
	Content string  `json:"content"`
	CostUSD float64 `json:"cost_usd"`
}

// AnyTurn has [Client.Ask] take the question wherever it falls in the transcript.
const AnyTurn = math.MaxInt

// Ask has the interviewer put a new question, which cadence stores and charges
// for; older versions do even if the last is unanswered. After an error that is [Error.InDoubt]
// or [Busy], read the transcript before asking again.
//
// turn is the index that the question should get. If another client has taken
// it, Ask hangs up before anything is stored, and the error is [Busy].
//
// onToken, which may be nil, gets the text as it is written. That is a preview:
// the question is the one returned. Cancelling ctx closes the stream.
func (c *Client) Ask(ctx context.Context, id string, turn int, onToken func(text string)) (Question, error) {
	var question Question
	r := request{
		method: http.MethodPost, path: "/stream", stream: true, addsTurn: true, timeout: c.timeouts.Model,
		read: func(body io.Reader) (err error) {
			question, err = readQuestion(body, turn, onToken)
			return err
		},
	}
	err := c.callOn(ctx, id, r)
	if e, ok := errors.AsType[*Error](err); ok && e.Status == http.StatusMethodNotAllowed {
		r.method = http.MethodGet // as cadence had it until December 2026
		err = c.callOn(ctx, id, r)
	}
	return question, err
}

var (
	errTooLong  = errors.New("the question is longer than the limit of 64 KiB")
	errCutShort = errors.New("the stream ended before the question did")
)

func readQuestion(body io.Reader, turn int, onToken func(string)) (Question, error) {
	size := 0
	for event, err := range sse.Read(body, &sse.ReadConfig{MaxEventSize: maxEvent}) {
		if errors.Is(err, bufio.ErrTooLong) {
			return Question{}, errTooLong
		}
		if err != nil {
			return Question{}, err
		}
		switch event.Type {
		case "start":
			var start struct{ Index int }
			if json.Unmarshal([]byte(event.Data), &start) == nil && start.Index > turn {
				return Question{}, &Error{Cause: Busy, Detail: "Another client has just added to this interview."}
			}
		case "token":
			var token struct{ Text string }
			if json.Unmarshal([]byte(event.Data), &token) != nil {
				continue // only the preview suffers
			}
			size += len(token.Text)
			if size > MaxQuestion {
				return Question{}, errTooLong
			}
			if onToken != nil {
				onToken(token.Text)
			}
		case "done":
			question := Question{Index: -1}
			if json.Unmarshal([]byte(event.Data), &question) != nil || question.Content == "" || question.Index < 0 {
				return Question{}, errGarbled
			}
			if len(question.Content) > MaxQuestion {
				return Question{}, errTooLong
			}
			return question, nil
		case "error":
			detail := cmp.Or(detailOf([]byte(event.Data)), "The interviewer failed.")
			return Question{}, &Error{Cause: Unavailable, Detail: detail, quoted: true}
		}
	}
	return Question{}, errCutShort
}
