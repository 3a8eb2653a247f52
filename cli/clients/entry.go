package clients

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/coach/coach/cli/location"
	"github.com/coach/coach/prep/fault"
)

const (
	serverName  = "coach"
	databaseVar = "COACH_DB"
	zoneVar     = "TZ"
	auditVar    = "CADENCE_MCP_AUDIT_LOG"
)

// Entry is what a client's file says about the server named coach.
type Entry struct {
	Command  string
	Args     []string
	Env      map[string]string // nil if the entry has no env
	Disabled bool
	typed    bool
}

// Entry returns the client's entry for coach, or nil if it has none.
func (c Client) Entry() (*Entry, error) {
	_, entry, err := c.read()
	return entry, err
}

// HasIgnoredEntry reports whether coach is in a file that the client does not read.
func (c Client) HasIgnoredEntry() bool {
	if c.Ignored == "" {
		return false
	}
	c.Path = c.Ignored
	entry, _ := c.Entry() // a file that nobody reads may be as broken as it likes
	return entry != nil
}

// Zone returns the time zone that the entry sets, or "".
func (e *Entry) Zone() string { return e.Env[zoneVar] }

func (c Client) read() (file, *Entry, error) {
	f, err := readFile(c.Path)
	var entry *Entry
	if err == nil {
		entry, err = c.entryIn(f.text)
	}
	if err != nil {
		return f, nil, fault.New(fault.Invalid, "Cannot read %s: %v.", c.Path, cause(err)).Because(err).
			Then("Correct the file, then run `coach setup %s`.", c.Name)
	}
	return f, entry, nil
}

// cause strips the path from a file error, for a sentence that has named it.
func cause(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err
	}
	return err
}

func (c Client) entryIn(text string) (*Entry, error) {
	doc, err := c.syntax.decode(text)
	if err != nil {
		return nil, err
	}
	servers, err := tableIn(doc, c.table)
	if err != nil {
		return nil, err
	}
	server, err := tableIn(servers, serverName)
	if server == nil {
		return nil, err
	}
	env, err := tableIn(server, "env")
	if err != nil {
		return nil, err
	}
	entry := &Entry{Disabled: server["enabled"] == false || server["disabled"] == true, typed: server["type"] == "stdio"}
	entry.Command, _ = server["command"].(string)
	args, _ := server["args"].([]any)
	for _, arg := range args {
		entry.Args = append(entry.Args, fmt.Sprint(arg))
	}
	if env != nil {
		entry.Env = make(map[string]string, len(env))
	}
	for name, value := range env {
		entry.Env[name], _ = value.(string)
	}
	return entry, nil
}

// tableIn returns the table under key, or nil if the key is absent or null.
func tableIn(parent map[string]any, key string) (map[string]any, error) {
	child, ok := parent[key].(map[string]any)
	if !ok && parent[key] != nil {
		return nil, fmt.Errorf("its %q should hold names and values", key)
	}
	return child, nil
}

// Direct reports whether the entry starts a coach binary itself. One that names
// a URL, a wrapper or some other program is the user's own work.
func (e *Entry) Direct() bool {
	name := programName(e.Command)
	if name == serverName || name == programName(os.Args[0]) {
		return true
	}
	// Under any other name, only what is gone can be replaced without breaking something.
	if _, err := exec.LookPath(e.Command); err == nil || e.Command == "" {
		return false
	}
	return strings.HasSuffix(name, serverName+" serve") || // a whole command line, which no client can start
		filepath.IsAbs(e.Command) && len(e.Args) > 0 && e.Args[0] == "serve"
}

func programName(command string) string {
	return strings.TrimSuffix(strings.ToLower(filepath.Base(command)), ".exe")
}

// Database returns the database that the entry opens when the client starts it
// from the desktop, where no shell has set any variable.
func (e *Entry) Database() string {
	desktop := location.Here()
	desktop.DataHome = e.Env["XDG_DATA_HOME"]
	flag, _ := splitDatabaseFlag(e.Args)
	return desktop.Database(cmp.Or(flag, e.Env[databaseVar]))
}

// splitDatabaseFlag returns the value of --db, and the other arguments.
func splitDatabaseFlag(args []string) (path string, rest []string) {
	for i := 0; i < len(args); i++ {
		if value, ok := strings.CutPrefix(args[i], "--db="); ok {
			path = value
		} else if args[i] == "--db" && i+1 < len(args) {
			i++
			path = args[i]
		} else {
			rest = append(rest, args[i])
		}
	}
	return path, rest
}

// Serves reports whether the entry's arguments start the server.
func (e *Entry) Serves() bool { return slices.Contains(e.Args, "serve") }

// Expands reports whether the client would substitute a variable into value.
func (c Client) Expands(value string) bool {
	return c.expands != "" && strings.Contains(value, c.expands)
}

// SameFile reports whether two paths name one file, which need not exist yet.
func SameFile(a, b string) bool {
	if filepath.Clean(a) == filepath.Clean(b) {
		return true
	}
	first, err := os.Stat(a)
	if err != nil {
		return false
	}
	second, err := os.Stat(b)
	return err == nil && os.SameFile(first, second)
}
