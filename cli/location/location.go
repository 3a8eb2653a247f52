// Package location says where the database is when nobody names one.
//
// Start at [Here]. On Windows that is outside AppData, where the first release
// kept it: Claude Desktop's Store build gives the programs that it starts a
// private copy of whatever they create there, so an assistant and the terminal
// could see different databases, or different logs of one.
package location

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/adrg/xdg"

	"github.com/coach/coach/store"
)

const fileName = "coach.db"

// A Machine is what the default place depends on.
type Machine struct {
	GOOS         string
	Home         string
	DataHome     string // XDG_DATA_HOME, if it is set
	LocalAppData string // on Windows
}

// Here describes this process.
func Here() Machine {
	m := Machine{GOOS: runtime.GOOS, Home: xdg.Home}
	m.LocalAppData = cmp.Or(os.Getenv("LOCALAPPDATA"), filepath.Join(m.Home, "AppData", "Local"))
	if os.Getenv("XDG_DATA_HOME") != "" {
		m.DataHome = xdg.DataHome
	}
	return m
}

// Default returns the default database.
func (m Machine) Default() string {
	switch {
	case m.DataHome != "":
		return filepath.Join(m.DataHome, "coach", fileName)
	case m.GOOS == "windows":
		return filepath.Join(m.Home, ".coach", fileName)
	case m.GOOS == "darwin":
		return filepath.Join(m.Home, "Library", "Application Support", "coach", fileName)
	}
	return filepath.Join(m.Home, ".local", "share", "coach", fileName)
}

// Expand does for a path in a client's configuration what a shell would have done.
func (m Machine) Expand(path string) string {
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		return filepath.Join(m.Home, rest)
	}
	return path
}

// Database returns the file that a setting, which may be empty, stands for now.
// It changes nothing. Setup wrote the former default into clients' files, so that
// path counts as the default; and until a database there has moved, it is the one in use.
func (m Machine) Database(setting string) string {
	setting = m.Expand(setting)
	if !m.isDefault(setting) {
		return setting
	}
	if m.hasFormer() && !exists(m.Default()) && exists(m.former()) {
		return m.former()
	}
	return m.Default()
}

// Settle is [Machine.Database] after moving a database from the former default
// to the present one. One that cannot move now, most likely because another
// coach has it open, stays in use where it is.
func (m Machine) Settle(ctx context.Context, setting string) string {
	if m.hasFormer() && m.Database(setting) == m.former() && !m.hasPrivateLog() {
		_ = store.Move(ctx, m.former(), m.Default()) // the next start tries again
	}
	return m.Database(setting)
}

// LeftBehind lists the databases in AppData other than the one in use, if that is the default.
func (m Machine) LeftBehind(inUse string) (paths []string) {
	if !m.hasFormer() || !m.isDefault(inUse) {
		return nil
	}
	for _, path := range append(m.privateCopies(), m.former()) {
		if exists(path) && path != inUse {
			paths = append(paths, path)
		}
	}
	return paths
}

func (m Machine) hasFormer() bool { return m.GOOS == "windows" && m.DataHome == "" }

func (m Machine) former() string { return filepath.Join(m.LocalAppData, "coach", fileName) }

func (m Machine) isDefault(setting string) bool {
	same := func(path string) bool { return strings.EqualFold(filepath.Clean(setting), path) }
	return setting == "" || m.hasFormer() && (same(m.former()) || same(m.Default()))
}

// privateCopies returns where Store builds of Claude Desktop really keep the former default.
func (m Machine) privateCopies() (paths []string) {
	packages := filepath.Join(m.LocalAppData, "Packages")
	installed, _ := os.ReadDir(packages) // unreadable means none
	for _, p := range installed {
		if strings.HasPrefix(p.Name(), "Claude_") {
			paths = append(paths, filepath.Join(packages, p.Name(), "LocalCache", "Local", "coach", fileName))
		}
	}
	return paths
}

// hasPrivateLog reports whether Claude Desktop holds writes to the shared file
// that only its own coach can see. The file must wait for those.
func (m Machine) hasPrivateLog() bool {
	for _, private := range m.privateCopies() {
		if log, err := os.Stat(private + "-wal"); err == nil && log.Size() > 0 && !exists(private) {
			return true
		}
	}
	return false
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
