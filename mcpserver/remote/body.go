package remote

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/coach/coach/mcpserver"
	"github.com/coach/coach/mcpserver/remote/throttle"
)

const (
	maxHandshake = 32 << 10 // its session keeps an initialize request
	smallBody    = 64 << 10
	largeBodies  = 64 << 20 // the bytes of all larger ones together
)

var errNoRoom = errors.New("too many large bodies at once")

// bodies reads requests in bounded memory. The rate limit alone would let one
// user have hundreds of megabytes in flight. So a user's large requests take
// turns, and each is charged only for the bytes that have arrived: an upload
// that stalls delays nobody else.
type bodies struct {
	turns *throttle.Turns
	room  *semaphore.Weighted
}

func newBodies() *bodies {
	return &bodies{turns: throttle.NewTurns(1), room: semaphore.NewWeighted(largeBodies)}
}

// A body is a request's content. It holds its turn and its room until it is released.
type body struct {
	bytes.Buffer
	messages int // protocol 2025-03-26 allows batches

	from    *bodies
	charged int64
	endTurn func() // nil for a small body
}

func (b *body) release() {
	if b.endTurn != nil {
		b.from.room.Release(b.charged)
		b.endTurn()
	}
}

// read buffers a request's body, which the caller must release. If it returns false, it has answered.
func (b *bodies) read(w http.ResponseWriter, r *http.Request) (*body, bool) {
	limit, overLimit := int64(mcpserver.MaxMessage), "The message is over the limit of 4 MiB. Send less at a time."
	if !sessionless(r) && r.Header.Get(sessionHeader) == "" {
		limit, overLimit = maxHandshake, "A request without a session must be an initialize of at most 32 KiB."
	}
	content := &body{from: b}
	err := content.fill(r.Context(), noteOf(r).owner, http.MaxBytesReader(w, r.Body, limit))

	var batch []struct{}
	isBatch := bytes.HasPrefix(bytes.TrimSpace(content.Bytes()), []byte("["))
	_, tooLarge := errors.AsType[*http.MaxBytesError](err)
	switch {
	case tooLarge:
		refuse(w, r, http.StatusRequestEntityTooLarge, overLimit)
	case errors.Is(err, errNoRoom):
		throttle.RetryAfter(w.Header(), 5*time.Second)
		refuse(w, r, http.StatusServiceUnavailable, "The server is receiving too many large messages. Try again shortly.")
	case err != nil:
		refuse(w, r, http.StatusRequestTimeout, "The request's body was not received in time. Try again.")
	case isBatch && json.Unmarshal(content.Bytes(), &batch) != nil:
		refuse(w, r, http.StatusBadRequest, "The body is not a JSON-RPC message or a list of them.")
	default:
		content.messages = max(1, len(batch))
		r.Body = io.NopCloser(bytes.NewReader(content.Bytes()))
		return content, true
	}
	content.release()
	return nil, false
}

func (b *body) fill(ctx context.Context, owner string, source io.Reader) error {
	n, err := b.ReadFrom(io.LimitReader(source, smallBody))
	if err != nil || n < smallBody {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, bodyTimeout)
	defer cancel()
	b.endTurn, err = b.from.turns.Wait(ctx, owner)
	for err == nil && n == smallBody {
		if !b.from.room.TryAcquire(smallBody) {
			return errNoRoom
		}
		b.charged += smallBody
		n, err = b.ReadFrom(io.LimitReader(source, smallBody))
	}
	return err
}
