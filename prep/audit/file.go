package audit

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/gofrs/flock"
)

// maxSize is where the file moves to PATH.1, replacing the one before.
const maxSize = 10 << 20

// Log is an audit file that several processes may append to. A nil Log keeps nothing.
type Log struct {
	path     string
	warnings io.Writer
	warned   sync.Once
}

// New returns the log at path. If it cannot be written, calls still succeed
// and one line goes to warnings.
func New(path string, warnings io.Writer) *Log { return &Log{path: path, warnings: warnings} }

// Path returns the log's file, or "" for a nil Log.
func (l *Log) Path() string {
	if l == nil {
		return ""
	}
	return l.path
}

func (l *Log) append(line []byte) {
	if l == nil {
		return
	}
	if err := l.write(line); err != nil {
		l.warned.Do(func() { fmt.Fprintf(l.warnings, "coach: the audit log cannot be written: %v\n", err) })
	}
}

// write opens the file for each line, since another process may have rotated
// it. One write in append mode is what keeps lines whole.
func (l *Log) write(line []byte) error {
	const flags = os.O_WRONLY | os.O_APPEND | os.O_CREATE
	f, err := os.OpenFile(l.path, flags, 0o600)
	if errors.Is(err, fs.ErrNotExist) {
		err = os.MkdirAll(filepath.Dir(l.path), 0o700)
		if err == nil {
			f, err = os.OpenFile(l.path, flags, 0o600)
		}
	}
	if err != nil {
		return err
	}
	_, err = f.Write(line)
	size, _ := f.Seek(0, io.SeekCurrent) // a pipe has no size, and needs no rotation
	err = errors.Join(err, f.Close())
	if err != nil || size < maxSize {
		return err
	}
	return l.rotate()
}

// rotate looks again under a lock, or two processes would both rename and the
// second would replace a full log with a nearly empty one.
func (l *Log) rotate() error {
	lock := flock.New(l.path + ".lock")
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	if info, err := os.Stat(l.path); err == nil && info.Size() >= maxSize {
		return os.Rename(l.path, l.path+".1")
	}
	return nil
}
