// Package clients registers coach in the configuration files of MCP clients.
//
// Start at [All] and [Named]. A [Client] reads, installs and removes its entry
// for coach. The files belong to other programs, so every edit is a splice into
// the text as it stands: no other byte moves.
package clients

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/coach/coach/prep/fault"
)

// Client is an assistant that can start coach.
type Client struct {
	Name   string // as typed after "coach setup"
	Title  string
	Path   string // the configuration file of the user's scope
	Reload string // how to make the client read it

	Ignored  string // the usual file, if the client reads Path in its place
	Rewrites bool   // while it runs, it writes its own idea of the file over any edit

	syntax  syntax
	table   string // the key that holds the servers
	typed   bool   // entries say "type": "stdio"
	expands string // what starts a variable in a value, if the client substitutes any
	rejects []quirk
	program string // its command, if it has one
	folder  string // exists once the client has run
}

// All returns the supported clients, with their files on this machine.
func All() ([]Client, error) {
	home, err := os.UserHomeDir()
	if err != nil {
		return nil, fault.New(fault.Invalid, "The home folder is unknown: %v.", err).Then("Set it and try again.")
	}
	return locate(runtime.GOOS, home, os.Getenv), nil
}

// Named returns the client with that name.
func Named(name string) (Client, error) {
	all, err := All()
	if err != nil {
		return Client{}, err
	}
	for _, c := range all {
		if strings.EqualFold(name, c.Name) || strings.EqualFold(name, c.Title) {
			return c, nil
		}
	}
	return Client{}, fault.New(fault.NotFound, "There is no client called %q.", name).
		Then("Choose one of %s.", strings.Join(Names(), ", "))
}

// Names lists what [Named] accepts.
func Names() (names []string) {
	for _, c := range locate("", "", func(string) string { return "" }) {
		names = append(names, c.Name)
	}
	return names
}

func locate(goos, home string, getenv func(string) string) []Client {
	// Claude Desktop and VS Code are Electron apps, and share its idea of where settings go.
	apps := cmp.Or(getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config"))
	switch goos {
	case "darwin":
		apps = filepath.Join(home, "Library", "Application Support")
	case "windows":
		apps = cmp.Or(getenv("APPDATA"), filepath.Join(home, "AppData", "Roaming"))
	}
	desktop := filepath.Join(apps, "Claude")
	if goos == "windows" {
		desktop = cmp.Or(packagedDesktop(localAppData(home, getenv)), desktop)
	}
	var (
		claude = cmp.Or(getenv("CLAUDE_CONFIG_DIR"), filepath.Join(home, ".claude"))
		cursor = filepath.Join(home, ".cursor")
		code   = filepath.Join(apps, "Code", "User")
		codex  = cmp.Or(getenv("CODEX_HOME"), filepath.Join(home, ".codex"))
		gemini = filepath.Join(cmp.Or(getenv("GEMINI_CLI_HOME"), home), ".gemini")
	)
	// Claude Code reads only the file of its early versions, for as long as that exists.
	claudeFile, claudeIgnored := filepath.Join(cmp.Or(getenv("CLAUDE_CONFIG_DIR"), home), ".claude.json"), ""
	if legacy := filepath.Join(claude, ".config.json"); exists(legacy) {
		claudeFile, claudeIgnored = legacy, claudeFile
	}
	return []Client{{
		Name: "claude-desktop", Title: "Claude Desktop", Path: filepath.Join(desktop, "claude_desktop_config.json"),
		Reload: "Open Claude Desktop", Rewrites: true,
		syntax: jsonSyntax{}, table: "mcpServers", rejects: []quirk{comment, trailingComma, marked}, folder: desktop,
	}, {
		Name: "claude-code", Title: "Claude Code", Path: claudeFile, Ignored: claudeIgnored,
		Reload: "Start a new Claude Code session",
		syntax: jsonSyntax{}, table: "mcpServers", typed: true, expands: "${", rejects: []quirk{comment, trailingComma},
		program: "claude", folder: claude,
	}, {
		Name: "cursor", Title: "Cursor", Path: filepath.Join(cursor, "mcp.json"),
		Reload: "Restart Cursor",
		syntax: jsonSyntax{}, table: "mcpServers", expands: "${", program: "cursor", folder: cursor,
	}, {
		Name: "vscode", Title: "VS Code", Path: filepath.Join(code, "mcp.json"),
		Reload: "Reload the VS Code window",
		syntax: jsonSyntax{}, table: "servers", typed: true, expands: "${", program: "code", folder: code,
	}, {
		Name: "codex", Title: "Codex", Path: filepath.Join(codex, "config.toml"),
		Reload: "Start a new Codex session",
		syntax: tomlSyntax{}, table: "mcp_servers", program: "codex", folder: codex,
	}, {
		Name: "gemini", Title: "Gemini CLI", Path: filepath.Join(gemini, "settings.json"),
		Reload: "Start a new Gemini CLI session",
		syntax: jsonSyntax{}, table: "mcpServers", expands: "$", rejects: []quirk{trailingComma, marked},
		program: "gemini", folder: gemini,
	}}
}

func localAppData(home string, getenv func(string) string) string {
	return cmp.Or(getenv("LOCALAPPDATA"), filepath.Join(home, "AppData", "Local"))
}

// packagedDesktop returns the folder of an MSIX build of Claude Desktop, or "".
// Windows gives such a build a private copy of %APPDATA%, which hides the real one.
func packagedDesktop(localAppData string) string {
	packages := filepath.Join(localAppData, "Packages")
	installed, _ := os.ReadDir(packages) // unreadable means none
	for _, p := range installed {
		folder := filepath.Join(packages, p.Name(), "LocalCache", "Roaming", "Claude")
		if strings.HasPrefix(p.Name(), "Claude_") && exists(folder) {
			return folder
		}
	}
	return ""
}

// Found reports whether the client seems to be installed.
func (c Client) Found() bool {
	if exists(c.Path) || exists(c.folder) {
		return true
	}
	_, err := exec.LookPath(c.program)
	return err == nil
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
