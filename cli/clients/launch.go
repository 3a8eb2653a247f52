package clients

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/coach/coach/prep/fault"
)

// Launch is how a client should start coach to see what this terminal sees.
type Launch struct {
	Command  string // absolute
	Database string // absolute
	Env      map[string]string
}

// NewLaunch describes the running binary and its environment. auditLog is ""
// if the log is off.
func NewLaunch(database, auditLog string) (Launch, error) {
	command, err := Executable()
	if err != nil {
		return Launch{}, err
	}
	if throwaway(command) {
		return Launch{}, fault.New(fault.Invalid, "This coach is a temporary build by `go run`, which Go will delete: %s.", command).
			Then("Install it with `go install`, then run setup from the installed binary.")
	}
	launch := Launch{Command: command, Env: map[string]string{}}
	// A client is rarely started from a shell, and these move the stored login,
	// the audit log and the study day. No credential is ever copied.
	for _, name := range []string{"XDG_CONFIG_HOME", "XDG_STATE_HOME", auditVar, zoneVar} {
		if value := os.Getenv(name); value != "" {
			launch.Env[name] = value
		}
	}
	if launch.Env[auditVar] != "" && auditLog != "" {
		launch.Env[auditVar], err = filepath.Abs(auditLog)
		if err != nil {
			return Launch{}, err
		}
	}
	launch.Database, err = filepath.Abs(database)
	return launch, err
}

// Executable returns the absolute path of the running binary. It prefers the
// name that the user ran, since a package manager keeps that link stable while
// the file behind it moves with each version.
func Executable() (string, error) {
	file, err := os.Executable()
	if err != nil {
		return "", err
	}
	if typed, err := exec.LookPath(os.Args[0]); err == nil && SameFile(typed, file) {
		return filepath.Abs(typed)
	}
	return file, nil
}

// throwaway recognises where go run leaves a binary: go-build123/ in the
// temporary folder, or HASH-d/ in the build cache, wherever that is.
func throwaway(command string) bool {
	folders := strings.Split(filepath.ToSlash(filepath.Dir(command)), "/")
	for _, folder := range folders {
		if strings.TrimRight(folder, "0123456789") == "go-build" {
			return true
		}
	}
	last := folders[len(folders)-1]
	return len(last) == 66 && strings.HasSuffix(last, "-d")
}
