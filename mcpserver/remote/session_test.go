package remote_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/coach/coach/mcpserver/mcptest"
)

func TestAnOlderClientCarriesOnWithItsDialogs(t *testing.T) {
	for name, lose := range map[string]func(f *fixture, token string){
		"after a restart": func(f *fixture, _ string) { f.restart() },
		"after making way": func(f *fixture, token string) {
			for range 40 {
				f.openSession(token)
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := start(t, nil)
			token := f.user("ada")
			var shown []string
			asks := f.connect(token, mcptest.Old, mcptest.Answering("decline", nil, &shown))
			plain := f.connect(token, "2025-06-18", nil)
			seed(asks, "Backend")
			lose(f, token)

			asks.Try("delete_my_data", phrase)
			if len(shown) != 1 || studies(asks) != 1 {
				t.Errorf("%d dialogs, and %d studies after declining", len(shown), studies(asks))
			}
			plain.Try("delete_my_data", phrase)
			if studies(plain) != 0 {
				t.Error("a client without dialogs could not confirm by its argument")
			}
		})
	}
}

func TestOnlyALiveSessionOfOursIsTaken(t *testing.T) {
	f := start(t, nil)
	session := f.openSession(f.local)
	for _, id := range []string{"Mcp-Session-Id: unknown", "Mcp-Session-Id: ...", session + "!", strings.Replace(session, "2025-11-25", "2026-07-28", 1)} {
		f.expect(http.StatusNotFound, "POST /mcp", ping, as(f.local), id)
	}
	f.expect(http.StatusBadRequest, "POST /mcp", ping, as(f.local))
	f.expect(http.StatusBadRequest, "POST /mcp", ping, as(f.local), session, "Mcp-Protocol-Version: 2020-01-01")
	f.expect(http.StatusUnsupportedMediaType, "POST /mcp", ping, as(f.local), session, "Content-Type: text/plain")
	f.expect(http.StatusOK, "POST /mcp", ping, as(f.local), session)
	f.expect(http.StatusNoContent, "DELETE /mcp", "", as(f.local), session)
	f.expect(http.StatusNotFound, "POST /mcp", ping, as(f.local), session)
}
