// Package folder knows the files of a sync folder: how they are named, which
// one is a database's own, and which are not to be read. Start at [List].
package folder

import (
	"context"
	"crypto/rand"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/coach/coach/store"
)

// A machine's file is named with these around its name, which is so many hexadecimal digits.
const (
	prefix, suffix = "coach-", ".json"
	machineDigits  = 16
)

// NewMachine returns a name for a database that has none.
func NewMachine() string {
	var random [machineDigits / 2]byte
	_, _ = rand.Read(random[:]) // it never fails
	return hex.EncodeToString(random[:])
}

// FileName returns the name of a machine's file.
func FileName(machine string) string { return prefix + machine + suffix }

// Home returns what tells a database from every copy of it, on this computer or another. It goes by the file
// of the [Lock], which the caller holds. That stays when a backup is put in the database's place, so a restored
// database goes on writing its file, and leaves none behind that would keep what is erased later.
func Home(database string) (string, error) {
	path := lockFile(database)
	info, err := os.Stat(path)
	if err != nil {
		return "", err
	}
	return fmt.Sprint(store.FileNumber(info), " ", path), nil
}

// List returns the machines' files in a folder, by name. One that is not to be read has a Problem.
func List(path string) (map[string]store.SyncFile, error) {
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, err
	}
	files := map[string]store.SyncFile{}
	for _, entry := range entries {
		name := entry.Name()
		machine, named := machineIn(name)
		if !named || isPartial(name) {
			continue
		}
		info, err := os.Stat(filepath.Join(path, name))
		if err != nil { // it is being replaced, and will be there next time
			continue
		}
		file := Describe(info)
		switch {
		case strings.HasSuffix(name, ".icloud"):
			file.Problem = "iCloud has not downloaded it yet"
		case name != FileName(machine):
			file.Problem = "it is a conflict copy, or another program's temporary file; it can be deleted"
		case !info.Mode().IsRegular():
			file.Problem = "it is not a plain file"
		}
		files[name] = file
	}
	return files, nil
}

// Describe returns what [List] says of a file that can be read.
func Describe(info fs.FileInfo) store.SyncFile {
	return store.SyncFile{Size: info.Size(), Modified: info.ModTime().UnixNano()}
}

// machineIn finds a machine's name in a file's, whatever a sync program has put around it.
func machineIn(name string) (string, bool) {
	_, rest, _ := strings.Cut(name, prefix)
	if len(rest) < machineDigits {
		return "", false
	}
	_, err := hex.DecodeString(rest[:machineDigits])
	return rest[:machineDigits], err == nil
}

// isPartial reports whether [store.ReplaceFile] has yet to finish a file.
func isPartial(name string) bool { return strings.HasSuffix(name, ".partial") }

// RemovePartial removes what a sync of this machine left when it was killed. The caller holds the [Lock].
func RemovePartial(path, machine string) error {
	entries, err := os.ReadDir(path)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), FileName(machine)) && isPartial(entry.Name()) {
			err = errors.Join(err, os.Remove(filepath.Join(path, entry.Name())))
		}
	}
	return err
}

// Lock waits until no other process is syncing a database, or ctx ends.
func Lock(ctx context.Context, database string) (unlock func(), err error) {
	lock := flock.New(lockFile(database))
	if _, err := lock.TryLockContext(ctx, 10*time.Millisecond); err != nil {
		return nil, err
	}
	return func() { _ = lock.Close() }, nil // the system lets go of it at exit anyway
}

// EverLocked reports whether a sync of the database was ever asked for, without opening it.
func EverLocked(database string) bool {
	_, err := os.Stat(lockFile(database))
	return err == nil
}

func lockFile(database string) string {
	if linked, err := filepath.EvalSymlinks(database); err == nil {
		database = linked
	}
	return database + ".sync-lock"
}
