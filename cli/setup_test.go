package cli_test

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/coach/coach/cli/clients"
	"github.com/coach/coach/cli/clitest"
	"github.com/coach/coach/mcpserver/mcptest"
)

type setupReply struct{ Path, Outcome, Backup, Config string }

// withoutAssistants returns a user who cannot see those of the machine.
func withoutAssistants(t *testing.T) *clitest.User {
	u := clitest.New(t)
	u.Setenv("PATH", "")
	return u
}

func saveFile(t *testing.T, path string, content []byte, mode os.FileMode) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, content, mode); err != nil {
		t.Fatal(err)
	}
	if err := os.Chmod(path, mode); err != nil {
		t.Fatal(err)
	}
}

func TestSetupAndRemoveEachClient(t *testing.T) {
	u := withoutAssistants(t)
	if out := u.Run("setup"); out != "" {
		t.Errorf("an empty home has %q", out)
	}
	for _, name := range clients.Names() {
		printed := clitest.JSON[setupReply](u, "setup", name, "--print")
		if _, err := os.Stat(printed.Path); err == nil {
			t.Errorf("--print made %s", printed.Path)
		}
		for _, step := range []struct{ flag, outcome, state string }{
			{"--remove=false", "added", "set up"},
			{"--remove=false", "unchanged", "set up"},
			{"--remove", "removed", "not set up"},
			{"--remove", "unchanged", "not set up"},
		} {
			got := clitest.JSON[setupReply](u, "setup", name, step.flag)
			if list := u.Run("setup"); got.Outcome != step.outcome || !strings.Contains(list, name+"\t"+step.state+"\t") {
				t.Errorf("%s: %+v, want %s; the list is\n%s", name, got, step.outcome, list)
			}
			if written, _ := os.ReadFile(got.Path); step.outcome == "added" && string(written) != printed.Config {
				t.Errorf("%s: wrote %s but printed %s", name, written, printed.Config)
			}
		}
	}
}

func TestTheAssistantSharesTheTerminalsDatabase(t *testing.T) {
	for _, variable := range []string{"XDG_DATA_HOME=~/elsewhere", "COACH_DB=relative/my.db", "COACH_DB=~/my.db"} {
		u := withoutAssistants(t)
		u.Env = append(u.Env, variable, "CADENCE_PASSWORD=s3cret")
		u.Run("prep", "add", "From the terminal")
		config, err := os.ReadFile(clitest.JSON[setupReply](u, "setup", "cursor").Path)
		var file struct{ MCPServers map[string]clients.Entry }
		if err != nil || json.Unmarshal(config, &file) != nil || strings.Contains(string(config), "s3cret") {
			t.Fatalf("%v: %s", err, config)
		}

		entry := file.MCPServers["coach"]
		server := exec.Command(entry.Command, entry.Args...)
		server.Dir, server.Env = t.TempDir(), []string{"HOME=" + u.Home} // as a desktop starts it
		for name, value := range entry.Env {
			server.Env = append(server.Env, name+"="+value)
		}
		session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), &mcp.CommandTransport{Command: server}, nil)
		if err != nil {
			t.Fatal(err)
		}
		result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: "list_studies"})
		if seen, _ := json.Marshal(result); !strings.Contains(string(seen), "From the terminal") {
			t.Errorf("with %s the assistant sees %s (%v)", variable, seen, err)
		}
		_ = session.Close()
	}
}

func TestSetupSaysWhenItSwitchesDatabase(t *testing.T) {
	u := withoutAssistants(t)
	u.Run("setup", "codex", "--db", "months-of-work.db")
	if out := u.Run("setup", "codex"); !strings.Contains(out, "months-of-work.db") {
		t.Errorf("setup said\n%s", out)
	}
}

func TestSetupWritesAPathThatLasts(t *testing.T) {
	u := withoutAssistants(t)
	run := func(path string) (string, error) {
		cmd := exec.Command(path, "setup", "cursor", "--print")
		cmd.Env = u.Env
		out, err := cmd.CombinedOutput()
		return string(out), err
	}
	binary, err := os.ReadFile(clitest.Binary(t))
	if err != nil {
		t.Fatal(err)
	}
	temporary := filepath.Join(u.Home, "go-build1234", "b001", "exe", filepath.Base(clitest.Binary(t)))
	saveFile(t, temporary, binary, 0o700)
	if out, err := run(temporary); err == nil || !strings.Contains(out, "go install") {
		t.Errorf("from go run: %v\n%s", err, out)
	}

	link := filepath.Join(u.Home, "stable-coach")
	if err := os.Symlink(clitest.Binary(t), link); err != nil {
		t.Skip(err)
	}
	if out, err := run(link); err != nil || !strings.Contains(out, "stable-coach") {
		t.Errorf("through a link: %v\n%s", err, out)
	}
}

func TestSetupUsage(t *testing.T) {
	for _, args := range [][]string{{"setup", "emacs"}, {"setup", "--remove"}, {"setup", "cursor", "--print", "--remove"}} {
		if r := withoutAssistants(t).Try("", args...); r.Code != 2 {
			t.Errorf("%v: %+v", args, r)
		}
	}
}

// A host passes "${user_config.NAME}" itself for an unset setting that has no default.
func TestTheBundlesSettingsCanAllBeLeftEmpty(t *testing.T) {
	var manifest struct {
		Settings map[string]struct {
			Default             *string
			Required, Sensitive bool
		} `json:"user_config"`
	}
	data, err := os.ReadFile("../.release/manifest.json")
	if err != nil || json.Unmarshal(data, &manifest) != nil || !manifest.Settings["cadence_password"].Sensitive {
		t.Fatalf("the password is not a sensitive setting: %v\n%s", err, data)
	}
	for name, setting := range manifest.Settings {
		if setting.Required || setting.Default == nil || *setting.Default != "" {
			t.Errorf("%s is required, or has no empty default", name)
		}
	}
}

func TestSetupFollowsTheShellsZone(t *testing.T) {
	for _, name := range []string{"cursor", "codex"} {
		u := withoutAssistants(t)
		u.Setenv("TZ", "Asia/Tokyo")
		path := clitest.JSON[setupReply](u, "setup", name).Path
		for _, zone := range []string{"Europe/Lisbon", ""} {
			u.Setenv("TZ", zone)
			if out := u.Run("doctor"); !strings.Contains(out, "warn\t"+name+"\tIts TZ") {
				t.Errorf("with TZ=%s doctor says\n%s", zone, out)
			}
			out := u.Run("setup", name)
			config, _ := os.ReadFile(path)
			if !strings.Contains(out, "It had TZ") || strings.Contains(string(config), "TZ") != (zone != "") || !strings.Contains(string(config), zone) {
				t.Errorf("with TZ=%s setup says\n%sand leaves\n%s", zone, out, config)
			}
		}
	}
}

func TestSetupMindsClaudeCodesLegacyFile(t *testing.T) {
	u := withoutAssistants(t)
	u.Run("setup", "claude-code")
	legacy := filepath.Join(u.Home, ".claude", ".config.json")
	saveFile(t, legacy, []byte("{}"), 0o600)
	if r := u.Try("", "doctor"); r.Code != 1 || !strings.Contains(r.Stdout, "ignores while "+legacy) {
		t.Errorf("doctor: %+v", r)
	}
	if got := clitest.JSON[setupReply](u, "setup", "claude-code"); got.Path != legacy || got.Outcome != "added" {
		t.Errorf("setup: %+v", got)
	}
	u.Run("doctor")
}

func TestSetupSaysToQuitClaudeDesktopFirst(t *testing.T) {
	u := withoutAssistants(t)
	saveFile(t, clitest.JSON[setupReply](u, "setup", "claude-desktop", "--print").Path, []byte("{}"), 0o600)
	for _, flag := range []string{"--remove=false", "--remove"} {
		if out := u.Run("setup", "claude-desktop", flag); !strings.Contains(out, "must be quit first") {
			t.Errorf("%s:\n%s", flag, out)
		}
	}
}

// Some versions of Claude Desktop unpack every file of a bundle as 0600.
func TestTheBundleStartsWithoutARunBit(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no run bit")
	}
	var manifest struct {
		Server struct {
			Config clients.Entry `json:"mcp_config"`
		}
	}
	folder := filepath.Join(t.TempDir(), `Claude's "odd" $folder`)
	written, err := os.ReadFile("../.release/manifest.json")
	binary, readErr := os.ReadFile(clitest.Binary(t))
	if err := errors.Join(err, readErr, json.Unmarshal(written, &manifest)); err != nil {
		t.Fatal(err)
	}
	saveFile(t, filepath.Join(folder, "server", "coach"), binary, 0o600)
	server := exec.Command(manifest.Server.Config.Command)
	for _, arg := range manifest.Server.Config.Args {
		server.Args = append(server.Args, strings.NewReplacer("${__dirname}", folder, "@BINARY@", "coach").Replace(arg))
	}
	server.Env = withoutAssistants(t).Env
	mcptest.Call[struct{}](mcptest.Over(t, &mcp.CommandTransport{Command: server}, mcptest.Old, nil), "list_studies", `{}`)
}
