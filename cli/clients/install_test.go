package clients

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/coach/coach/prep/fault"
)

var launch = Launch{Command: "/bin/coach", Database: "/d/coach.db"}

// client returns the named client in an empty home.
func client(t *testing.T, name string) Client {
	t.Helper()
	t.Setenv("SUDO_USER", "")
	for _, c := range locate("linux", t.TempDir(), func(string) string { return "" }) {
		if c.Name == name {
			return c
		}
	}
	t.Fatalf("no client %q", name)
	return Client{}
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func install(t *testing.T, c Client, want Outcome) Change {
	t.Helper()
	change, err := c.Install(launch)
	if err != nil || change.Outcome != want {
		t.Fatalf("Install = %q, %v; want %q\n%s", change.Outcome, err, want, read(t, c.Path))
	}
	return change
}

const (
	freshJSON = `{
  "mcpServers": {
    "coach": {
      "command": "/bin/coach",
      "args": ["serve"],
      "env": {
        "COACH_DB": "/d/coach.db"
      }
    }
  }
}
`
	oneLineJSON = `"coach": {"command": "/bin/coach","args": ["serve"],"env": {"COACH_DB": "/d/coach.db"}}`
	freshTOML   = `[mcp_servers.coach]
command = "/bin/coach"
args = ["serve"]
env = { COACH_DB = "/d/coach.db" }
`
)

func crlf(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") }

func TestInstallWritesOnlyItsEntry(t *testing.T) {
	for _, tt := range []struct {
		name, client, before, after string
		outcome                     Outcome
		reversible                  bool
	}{
		{"empty file", "cursor", "", freshJSON, Added, false},
		{"empty object", "cursor", "{}\n", freshJSON, Added, false},
		{"only a comment", "cursor", "// mine", "// mine\n" + freshJSON, Added, false},
		{"null servers", "cursor", "{\n  \"mcpServers\": null\n}\n", freshJSON, Added, false},
		{"mark and CRLF", "cursor", crlf("\uFEFF{\n  \"mcpServers\": {}\n}\n"), crlf("\uFEFF" + freshJSON), Added, true},
		{"one line", "cursor", `{"z":1e999,"mcpServers":{"a":{}}}`, `{"z":1e999,"mcpServers":{"a":{},` + oneLineJSON + `}}`, Added, true},
		{"a project's entry is not ours", "cursor", `{"projects":{"mcpServers":{"coach":{}}}}`,
			`{"projects":{"mcpServers":{"coach":{}}},"mcpServers": {` + oneLineJSON + `}}`, Added, false},
		{"tabs, comments and trailing commas", "vscode", `// top
{
	"servers": {
		"b": {"url": "http://x//y"}, // about b
		// "old": {},
	},
	"inputs": [],
} // end`, `// top
{
	"servers": {
		"b": {"url": "http://x//y"}, // about b
		// "old": {},
		"coach": {
			"type": "stdio",
			"command": "/bin/coach",
			"args": ["serve"],
			"env": {
				"COACH_DB": "/d/coach.db"
			}
		},
	},
	"inputs": [],
} // end`, Added, true},
		{"the user's own entry", "gemini", `{
    "mcpServers": {
        "coach": {
            "trust": true,
            "env": {
                "CADENCE_PASSWORD": "s3cret" // rotate
            },
            "args": ["serve", "--db", "/old.db", "--read-only"],
            "command": "coach" /* on PATH */
        }
    }
}`, `{
    "mcpServers": {
        "coach": {
            "trust": true,
            "env": {
                "CADENCE_PASSWORD": "s3cret", // rotate
                "COACH_DB": "/d/coach.db"
            },
            "args": ["serve", "--read-only"],
            "command": "/bin/coach" /* on PATH */
        }
    }
}`, Updated, false},

		{"empty TOML", "codex", "", freshTOML, Added, true},
		{"TOML with mark and CRLF", "codex", crlf("\uFEFFmodel = \"o\" # mine\n"), crlf("\uFEFFmodel = \"o\" # mine\n\n" + freshTOML), Added, true},
		{"TOML with no last newline", "codex", "a = 1", "a = 1\n\n" + freshTOML, Added, false},
		{"a header inside a string", "codex", "s = '''\n[mcp_servers.coach]\n'''\n", "s = '''\n[mcp_servers.coach]\n'''\n\n" + freshTOML, Added, true},
		{"inline servers", "codex", "mcp_servers = { a = { command = 'a' } }\n",
			`mcp_servers = { coach = { command = "/bin/coach", args = ["serve"], env = { COACH_DB = "/d/coach.db" } }, a = { command = 'a' } }` + "\n", Added, true},
		{"the user's own TOML entry", "codex", `[mcp_servers."coach"] # study
command = 'coach' # on PATH
args = [
  "serve", # stdio
]

[mcp_servers.coach.env]
  CADENCE_EMAIL = "me@example.com"

# next
[mcp_servers.coach2]
`, `[mcp_servers."coach"] # study
command = "/bin/coach" # on PATH
args = [
  "serve", # stdio
]

[mcp_servers.coach.env]
  CADENCE_EMAIL = "me@example.com"
  COACH_DB = "/d/coach.db"

# next
[mcp_servers.coach2]
`, Updated, false},
	} {
		t.Run(tt.name, func(t *testing.T) {
			c := client(t, tt.client)
			write(t, c.Path, tt.before)
			change := install(t, c, tt.outcome)
			if got := read(t, c.Path); got != tt.after {
				t.Fatalf("wrote\n%s\nwant\n%s", got, tt.after)
			}
			if got := read(t, change.Backup); got != tt.before {
				t.Errorf("the backup holds %q", got)
			}
			if again := install(t, c, Unchanged); again.Backup != "" {
				t.Errorf("a repeat made the backup %s", again.Backup)
			}
			if change, err := c.Remove(); err != nil || change.Outcome != Removed {
				t.Fatalf("Remove = %v, %v", change, err)
			}
			if got := read(t, c.Path); tt.reversible && got != tt.before {
				t.Errorf("Remove left %q, want %q", got, tt.before)
			}
			if got := read(t, change.Backup); got != tt.before {
				t.Errorf("the first backup was overwritten with %q", got)
			}
		})
	}
}

func TestInstallLeavesAloneWhatItDoesNotUnderstand(t *testing.T) {
	for _, tt := range []struct{ client, text, want string }{
		{"cursor", "{\n  \"key\": s3cret\n}", "not valid JSON at line 2, column 10"},
		{"cursor", `{"mcpServers": {`, "not valid JSON"},
		{"cursor", `{} {}`, "not valid JSON"},
		{"cursor", `[]`, "does not hold a JSON object"},
		{"cursor", `{"mcpServers": ["s3cret"]}`, `"mcpServers" should hold`},
		{"cursor", `{"mcpServers": {"coach": {"command": "coach", "env": "s3cret"}}}`, `"env" should hold`},
		{"cursor", "\xff\xfe{\x00}\x00", "UTF-16"},
		{"cursor", `{"mcpServers": {"coach": {"url": "https://example.com/mcp"}}}`, "a URL or another program"},
		{"cursor", `{"mcpServers": {"coach": {"command": "/home/me/coach-with-secrets.sh"}}}`, "a URL or another program"},
		{"cursor", `{"mcpServers": {"coach": {"command": "fitness-coach", "args": ["--stdio"]}}}`, "a URL or another program"},
		{"cursor", `{"mcpServers": {"coach": {"command": "deno", "args": ["serve", "coach.ts"]}}}`, "a URL or another program"},
		{"cursor", `{"mcpServers": {"coach": {"command": "/bin/sh", "args": ["serve"]}}}`, "a URL or another program"},
		{"cursor", `{"mcpServers": {"coach": {"command": "op", "args": ["run", "--", "coach", "serve"]}}}`, "a URL or another program"},
		{"codex", "a = 1\nkey = s3cret\n", "not valid TOML at line 2"},
		{"codex", "[[mcp_servers]]\n", `"mcp_servers" should hold`},
	} {
		c := client(t, tt.client)
		write(t, c.Path, tt.text)
		_, err := c.Install(launch)
		if err == nil || !strings.Contains(err.Error(), tt.want) || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("Install on %q: %v; want %q and no secret", tt.text, err, tt.want)
		}
		if files, _ := os.ReadDir(filepath.Dir(c.Path)); len(files) != 1 || read(t, c.Path) != tt.text {
			t.Errorf("Install on %q touched the folder", tt.text)
		}
	}
}

func TestTheEntryFollowsTheShellButKeepsItsOwnAuditLog(t *testing.T) {
	c := client(t, "cursor")
	write(t, c.Path, `{"mcpServers":{"coach":{"command":"coach","env":{"TZ":"UTC","CADENCE_MCP_AUDIT_LOG":"off","COACH_DB":"/old.db"}}}}`)
	change, err := c.Install(Launch{"/bin/coach", "/new.db", map[string]string{"TZ": "Asia/Tokyo", "XDG_STATE_HOME": "/state", auditVar: "/log"}})
	if err != nil {
		t.Fatal(err)
	}
	entry, _ := c.Entry()
	if entry.Env["TZ"] != "Asia/Tokyo" || entry.Env[auditVar] != "off" || entry.Env["XDG_STATE_HOME"] != "/state" || !entry.Serves() {
		t.Errorf("entry = %+v", entry)
	}
	if change.Before.Database() != "/old.db" || entry.Database() != "/new.db" {
		t.Errorf("the database went from %s to %s", change.Before.Database(), entry.Database())
	}
}

func TestPathsSurviveEachSyntax(t *testing.T) {
	odd := Launch{Command: `C:\Users\Zoë "Z" O'Neil\new\coach.exe`, Database: "/tmp/a #b\t<&>/日本.db"}
	for _, name := range Names() {
		c := client(t, name)
		if _, err := c.Install(odd); err != nil {
			t.Fatal(err)
		}
		if entry, err := c.Entry(); err != nil || entry.Command != odd.Command || entry.Database() != odd.Database {
			t.Errorf("%s read back %+v, %v", name, entry, err)
		}
		if snippet, _ := c.Snippet(odd); snippet != read(t, c.Path) {
			t.Errorf("%s prints\n%s\nbut writes\n%s", name, snippet, read(t, c.Path))
		}
	}
}

func TestAPathThatTheClientWouldExpandIsRefused(t *testing.T) {
	dollar := Launch{Command: "/bin/coach", Database: "/data/$work/coach.db"}
	if _, err := client(t, "gemini").Install(dollar); !fault.Is(err, fault.Invalid) {
		t.Errorf("gemini: %v", err)
	}
	if _, err := client(t, "cursor").Install(dollar); err != nil {
		t.Errorf("cursor: %v", err)
	}
}

func TestRemoveWithNoEntryWritesNothing(t *testing.T) {
	c := client(t, "codex")
	if change, err := c.Remove(); err != nil || change.Outcome != Unchanged || exists(filepath.Dir(c.Path)) {
		t.Errorf("Remove = %+v, %v", change, err)
	}
}
