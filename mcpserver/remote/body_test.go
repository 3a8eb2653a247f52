package remote

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// upload has a user send a body, and reports whether it was read.
func upload(t *testing.T, b *bodies, owner string, source io.Reader) (*body, bool) {
	ctx := context.WithValue(t.Context(), noteKey{}, &note{owner: owner})
	r := httptest.NewRequestWithContext(ctx, http.MethodPost, endpointPath, source)
	r.Header.Set(sessionHeader, "open")
	return b.read(httptest.NewRecorder(), r)
}

func padded(size int) io.Reader { return strings.NewReader("{}" + strings.Repeat(" ", size)) }

func TestAUsersLargeRequestsTakeTurns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBodies()
		held, first := upload(t, b, "ada", padded(smallBody))
		_, small := upload(t, b, "ada", padded(0))
		_, second := upload(t, b, "ada", padded(smallBody))
		held.release()
		_, third := upload(t, b, "ada", padded(smallBody))
		if !first || !small || second || !third {
			t.Errorf("read: the first %v, a small one %v, a second beside it %v, a third after it %v", first, small, second, third)
		}
	})
}

func TestStalledUploadsDelayNobodyElse(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBodies()
		rest, sender := io.Pipe()
		defer sender.Close()
		for user := range 100 {
			go upload(t, b, strconv.Itoa(user), io.MultiReader(padded(smallBody), rest))
		}
		synctest.Wait()
		began := time.Now()
		if _, read := upload(t, b, "ada", padded(1<<20)); !read || time.Since(began) > 0 {
			t.Errorf("read: %v, after %v", read, time.Since(began))
		}
	})
}

func TestLargeBodiesShareABoundedRoom(t *testing.T) {
	const size = 2<<20 - 2
	b := newBodies()
	var held []*body
	for user := range largeBodies / (2 << 20) {
		content, read := upload(t, b, strconv.Itoa(user), padded(size))
		if !read {
			t.Fatalf("body %d was refused", user)
		}
		held = append(held, content)
	}
	_, beyond := upload(t, b, "ada", padded(size))
	held[0].release()
	if _, after := upload(t, b, "ada", padded(size)); beyond || !after {
		t.Errorf("read beyond the room: %v; once there is room: %v", beyond, after)
	}
}
