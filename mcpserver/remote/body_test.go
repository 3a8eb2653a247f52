package remote

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
)

func TestAUsersLargeRequestsTakeTurns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBodies()
		read := func(size int) (int, func()) {
			ctx := context.WithValue(t.Context(), noteKey{}, &note{owner: "ada"})
			r := httptest.NewRequestWithContext(ctx, http.MethodPost, endpointPath, strings.NewReader("{}"+strings.Repeat(" ", size)))
			r.Header.Set("Mcp-Session-Id", "open")
			return b.read(httptest.NewRecorder(), r)
		}
		first, done := read(smallBody)
		small, _ := read(0)
		second, _ := read(smallBody)
		done()
		third, _ := read(smallBody)
		if first != 1 || small != 1 || second != 0 || third != 1 {
			t.Errorf("messages read: first %d, a small one %d, a second beside it %d, a third after it %d", first, small, second, third)
		}
	})
}
