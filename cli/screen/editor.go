package screen

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Edit hands the terminal to the person's editor, and puts what they save in
// the field. If the editor fails, the field stays as it was.
func (s *Screen) Edit(ctx context.Context, field *Field) error {
	dir, err := os.MkdirTemp("", "coach") // private, and takes the editor's backups with it
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "answer.md")
	if err := os.WriteFile(path, []byte(field.Text()), 0o600); err != nil {
		return err
	}

	editor := cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR"), defaultEditor)
	// A Ctrl-C meant for the editor reaches coach too, and must not kill it.
	cmd := editorCommand(context.WithoutCancel(ctx), editor, path)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = s.in, s.out, s.out
	s.release()
	if err = cmd.Run(); err != nil {
		err = fmt.Errorf("the editor %q failed (%w)", editor, err)
	}
	if err := errors.Join(err, s.acquire()); err != nil {
		return err
	}
	saved, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	field.Set(strings.TrimRight(strings.TrimPrefix(string(saved), "\ufeff"), "\r\n"))
	return nil
}
