package clients

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestWhereEachClientKeepsItsFile(t *testing.T) {
	for _, tt := range []struct{ goos, variable, name, want string }{
		{"linux", "", "claude-desktop", "/h/.config/Claude/claude_desktop_config.json"},
		{"darwin", "XDG_CONFIG_HOME", "claude-desktop", "/h/Library/Application Support/Claude/claude_desktop_config.json"},
		{"windows", "APPDATA", "claude-desktop", "/v/Claude/claude_desktop_config.json"},
		{"linux", "", "claude-code", "/h/.claude.json"},
		{"linux", "CLAUDE_CONFIG_DIR", "claude-code", "/v/.claude.json"},
		{"windows", "", "cursor", "/h/.cursor/mcp.json"},
		{"linux", "XDG_CONFIG_HOME", "vscode", "/v/Code/User/mcp.json"},
		{"darwin", "", "vscode", "/h/Library/Application Support/Code/User/mcp.json"},
		{"windows", "", "vscode", "/h/AppData/Roaming/Code/User/mcp.json"},
		{"linux", "", "codex", "/h/.codex/config.toml"},
		{"linux", "CODEX_HOME", "codex", "/v/config.toml"},
		{"linux", "", "gemini", "/h/.gemini/settings.json"},
		{"linux", "GEMINI_CLI_HOME", "gemini", "/v/.gemini/settings.json"},
	} {
		env, got := map[string]string{tt.variable: "/v"}, ""
		for _, c := range locate(tt.goos, "/h", func(name string) string { return env[name] }) {
			if c.Name == tt.name {
				got = filepath.ToSlash(c.Path)
			}
		}
		if got != tt.want {
			t.Errorf("%s on %s with %q: %s, want %s", tt.name, tt.goos, tt.variable, got, tt.want)
		}
	}
}

func TestAPackagedClaudeDesktopHidesTheUsualFolder(t *testing.T) {
	home := filepath.Join(t.TempDir(), "[odd] home")
	want := filepath.Join(home, "AppData/Local/Packages/Claude_abc/LocalCache/Roaming/Claude/claude_desktop_config.json")
	write(t, want, "{}")
	write(t, filepath.Join(home, "AppData/Roaming/Claude/claude_desktop_config.json"), "{}")
	if got := locate("windows", home, func(string) string { return "" })[0].Path; got != want {
		t.Errorf("path = %s, want %s", got, want)
	}
}

func TestThrowawayBinaries(t *testing.T) {
	for path, want := range map[string]bool{
		"/tmp/go-build2871/b001/exe/coach":                   true,
		"/h/.cache/go-build/3f/3fa1-d/coach":                 true,
		"/cache/3f/" + strings.Repeat("3f", 32) + "-d/coach": true,
		"/h/go/bin/coach":                                    false,
		"/h/go-builder/coach":                                false,
	} {
		if throwaway(path) != want {
			t.Errorf("throwaway(%s) = %v", path, !want)
		}
	}
}

func TestWhatEachClientRejects(t *testing.T) {
	for _, tt := range []struct{ client, text, want string }{
		{"claude-code", "\uFEFF{\"url\": \"http://x,]\" , \"a\": [1 ] }", ""},
		{"claude-code", "{ // mine\n}", "a comment"},
		{"claude-desktop", `{"a": [1,]}`, "a trailing comma"},
		{"gemini", `{"a": 1 /* ,} */}`, ""},
		{"gemini", `{"a": 1, /* */}`, "a trailing comma"},
		{"gemini", "\uFEFF{}", "a byte order mark"},
		{"vscode", "\uFEFF{\"a\": 1, /* */}", ""},
	} {
		c := client(t, tt.client)
		write(t, c.Path, tt.text)
		if got := c.Rejects(); got != tt.want {
			t.Errorf("%s with %q rejects %q, want %q", tt.client, tt.text, got, tt.want)
		}
	}
}
