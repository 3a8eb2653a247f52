package remote

import (
	"bytes"
	"encoding/json"
	"errors"
	"hash/maphash"
	"io"
	"net/http"
	"os"
	"time"

	"github.com/coach/coach/mcpserver"
)

const (
	maxHandshake = 32 << 10 // its session keeps an initialize request
	smallBody    = 64 << 10
)

// bodies reads requests in bounded memory. The rate limit alone would let one
// user have hundreds of megabytes in flight, so a large request first takes its
// owner's lane, and keeps it until it is answered.
type bodies struct {
	seed  maphash.Seed
	lanes [8]chan struct{}
}

func newBodies() *bodies {
	b := &bodies{seed: maphash.MakeSeed()}
	for i := range b.lanes {
		b.lanes[i] = make(chan struct{}, 1)
	}
	return b
}

// read buffers a request's body and counts its messages, since protocol
// 2025-03-26 allows batches. If it returns none, it has answered. The caller
// must call done.
func (b *bodies) read(w http.ResponseWriter, r *http.Request) (messages int, done func()) {
	limit, overLimit := int64(mcpserver.MaxMessage), "The message is over the limit of 4 MiB. Send less at a time."
	if !sessionless(r) && r.Header.Get("Mcp-Session-Id") == "" {
		limit, overLimit = maxHandshake, "A request without a session must be an initialize of at most 32 KiB."
	}
	var body bytes.Buffer
	source, done := http.MaxBytesReader(w, r.Body, limit), func() {}
	_, err := body.ReadFrom(io.LimitReader(source, smallBody))
	if err == nil && body.Len() == smallBody {
		lane := b.lanes[maphash.String(b.seed, noteOf(r).owner)%uint64(len(b.lanes))]
		select {
		case lane <- struct{}{}:
			done = func() { <-lane }
			_, err = body.ReadFrom(source)
		case <-time.After(bodyTimeout):
			err = os.ErrDeadlineExceeded
		}
	}

	var batch []struct{}
	switch _, tooLarge := errors.AsType[*http.MaxBytesError](err); {
	case tooLarge:
		refuse(w, r, http.StatusRequestEntityTooLarge, overLimit)
	case err != nil:
		refuse(w, r, http.StatusRequestTimeout, "The request's body was not received in time. Try again.")
	case bytes.HasPrefix(bytes.TrimSpace(body.Bytes()), []byte("[")) && json.Unmarshal(body.Bytes(), &batch) != nil:
		refuse(w, r, http.StatusBadRequest, "The body is not a JSON-RPC message or a list of them.")
	default:
		r.Body, messages = io.NopCloser(&body), max(1, len(batch))
	}
	return messages, done
}
