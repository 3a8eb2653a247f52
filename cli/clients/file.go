package clients

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/natefinch/atomic"
)

const (
	byteOrderMark = "\uFEFF"
	// Claude Code keeps history in its file, which can reach tens of megabytes.
	maxFileSize = 256 << 20
)

// A file is a configuration file as it was read. A missing one is empty.
type file struct {
	path string
	info fs.FileInfo // nil if it is missing
	mark string      // the byte order mark, if it has one
	text string
}

func readFile(path string) (file, error) {
	f := file{path: path}
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist) && exists(path):
		return f, errors.New("it is a link to a file that does not exist")
	case errors.Is(err, fs.ErrNotExist):
		return f, nil
	case err != nil:
		return f, err
	case !info.Mode().IsRegular():
		return f, errors.New("it is not a regular file")
	case info.Size() > maxFileSize:
		return f, fmt.Errorf("it is larger than %d MiB", maxFileSize>>20)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return f, err
	}
	f.info, f.text = info, string(data)
	if strings.Contains(f.text, "\x00") {
		return f, errors.New("it is not UTF-8 text (Windows PowerShell saves UTF-16)")
	}
	if text, ok := strings.CutPrefix(f.text, byteOrderMark); ok {
		f.mark, f.text = byteOrderMark, text
	}
	return f, nil
}

// replace gives the file new text in one step, and returns the path of a copy
// of the old. A link stays a link: the file that it points to is replaced.
func (f file) replace(text string) (backup string, err error) {
	if f.info == nil {
		if err := os.MkdirAll(filepath.Dir(f.path), 0o700); err != nil {
			return "", err
		}
		return "", atomic.WriteFile(f.path, strings.NewReader(text))
	}
	if f.info.Mode().Perm()&0o222 == 0 {
		return "", errors.New("it is read-only")
	}
	target, err := filepath.EvalSymlinks(f.path)
	if err != nil {
		return "", err
	}
	backup, err = f.backUp()
	if err != nil {
		return "", err
	}
	// A running client rewrites its file at any time, and must not lose what it wrote.
	if now, _ := readFile(f.path); now.text != f.text {
		err = errors.New("another program changed it meanwhile")
	} else {
		err = atomic.WriteFile(target, strings.NewReader(f.mark+text))
	}
	if err != nil {
		return "", errors.Join(err, os.Remove(backup))
	}
	return backup, nil
}

// backUp copies the file to the first free name beside it. That is beside a link
// and not its target, which is often in a repository of dotfiles.
func (f file) backUp() (string, error) {
	for n := 1; ; n++ {
		path := fmt.Sprintf("%s.coach-%d.bak", f.path, n)
		out, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if errors.Is(err, fs.ErrExist) {
			continue
		}
		if err != nil {
			return "", err
		}
		_, err = out.WriteString(f.mark + f.text)
		if err := errors.Join(err, out.Sync(), out.Close()); err != nil {
			return "", errors.Join(err, os.Remove(path))
		}
		return path, nil
	}
}
