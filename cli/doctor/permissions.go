package doctor

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

func checkPermissions(in Installation) Check {
	const name = "permissions"
	if folder, err := probe(in.Database); err != nil {
		return found(name, Fail, "The database needs to write in %s: %v.", folder, err).
			then("Make that a folder you can write to, or set COACH_DB to a file elsewhere.")
	}
	var exposed []string
	for _, path := range []string{in.Database, in.Database + "-wal", in.Database + "-shm", in.AuditLog, in.Vault.LoginFile} {
		if shared(path) {
			exposed = append(exposed, quote(path))
		}
	}
	if exposed != nil {
		return found(name, Fail, "Other users have access to %s.", strings.Join(exposed, ", ")).
			then("Run `chmod 600 %s`.", strings.Join(exposed, " "))
	}
	if _, err := os.Stat(in.AuditLog); in.AuditLog != "" && err != nil {
		if folder, err := probe(in.AuditLog); err != nil {
			return found(name, Warn, "The audit log needs to write in %s: %v.", folder, err).
				then("Make that a folder you can write to, or set CADENCE_MCP_AUDIT_LOG to a file elsewhere, or to off.")
		}
	}
	if runtime.GOOS == "windows" {
		return found(name, OK, "coach can write its files.")
	}
	return found(name, OK, "coach can write its files, and no other user can read them.")
}

// probe tries to make a file in the nearest existing folder above path. Modes
// alone would miss access lists and read-only mounts.
func probe(path string) (folder string, err error) {
	folder = filepath.Dir(path)
	for {
		if _, err := os.Lstat(folder); !errors.Is(err, fs.ErrNotExist) || folder == filepath.Dir(folder) {
			break
		}
		folder = filepath.Dir(folder)
	}
	f, err := os.CreateTemp(folder, ".coach-doctor-")
	if err != nil {
		return folder, errors.Unwrap(err) // without the probe's own name
	}
	return folder, errors.Join(f.Close(), os.Remove(f.Name()))
}

// shared reports whether path is a file that other users may open. Windows has no such modes.
func shared(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && info.Mode().Perm()&0o077 != 0 && runtime.GOOS != "windows"
}

// quote makes a path safe to paste into a POSIX shell.
func quote(path string) string {
	if !strings.ContainsAny(path, " \t\n\"'`$&|;<>()[]{}*?!#~\\") {
		return path
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}
