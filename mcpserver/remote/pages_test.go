package remote_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/coach/coach/mcpserver/remote"
)

func TestPagesStateThisServersSettings(t *testing.T) {
	f := start(t, func(o *remote.Options) { o.Contact, o.RateLimit, o.StorageMiB = "Ada <ada@example.com>", 99, 7 })
	for path, want := range map[string]string{
		"/": f.url + "/mcp", "/privacy": "Each tool call is logged", "/terms": "7 MiB", "/support": "/healthz",
	} {
		contains(t, f.expect(http.StatusOK, "GET "+path, "").body, want, "Ada &lt;ada@example.com&gt;", "</html>")
	}
	contains(t, f.expect(http.StatusNotFound, "GET /other", "").body, "There is no page here", f.url+"/mcp", "</html>")
}

func TestPagesPromiseOnlyWhatThisServerDoes(t *testing.T) {
	usual := []string{"token", "Other users cannot read", "delete_my_data", "export_my_data", "make a study plan", "MiB", "write access", "cookie, to keep"}
	for name, c := range map[string]struct {
		configure     func(*remote.Options)
		says, notSays []string
	}{
		"usual": {func(*remote.Options) {}, append(usual, "own account has no limit"), []string{"no sign-in", "is read-only"}},
		"read-only": {
			func(o *remote.Options) { o.MCP.ReadOnly = true },
			[]string{"read-only for everyone", "export_my_data"},
			[]string{"delete_my_data", "rase", "make a study plan", "MiB", "write access", "Tell the assistant your time zone"},
		},
		"no sign-in": {
			func(o *remote.Options) { o.NoAuth = true },
			[]string{"no sign-in", "delete_my_data"},
			[]string{"oken", "approv", "Other users", "MiB", "write access", "ChatGPT"},
		},
		"no study tools": {
			func(o *remote.Options) { o.MCP.NoStudy = true },
			[]string{"no study tools"},
			[]string{"_my_data", "make a study plan", "MiB"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := start(t, func(o *remote.Options) {
				o.StorageMiB = 64
				c.configure(o)
			})
			var all string
			for _, path := range []string{"/", "/privacy", "/terms", "/support"} {
				page := f.expect(http.StatusOK, "GET "+path, "").body
				_, text, _ := strings.Cut(page, "</head>")
				contains(t, text, "</html>")
				all += text
			}
			contains(t, all, c.says...)
			for _, untrue := range c.notSays {
				if strings.Contains(all, untrue) {
					t.Errorf("the pages say %q", untrue)
				}
			}
		})
	}
}

func TestAReadOnlyServerAdvertisesNoWriting(t *testing.T) {
	f := start(t, func(o *remote.Options) { o.MCP.ReadOnly = true })
	for _, said := range []string{
		f.expect(http.StatusUnauthorized, "POST /mcp", initialize).header.Get("WWW-Authenticate"),
		f.expect(http.StatusOK, "GET /.well-known/oauth-protected-resource/mcp", "").body,
		f.expect(http.StatusOK, "GET /.well-known/oauth-authorization-server", "").body,
	} {
		if !strings.Contains(said, "study:read") || strings.Contains(said, "study:write") {
			t.Errorf("it advertises %s", said)
		}
	}
}
