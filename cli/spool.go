package cli

import (
	"io"
	"os"
)

// spooled runs write to its end before anything goes to out. A pager may leave
// its pipe unread for hours, and a transaction that waited for it would keep a
// wipe from erasing the pages that it still sees. Without room for a temporary
// file, write runs again, straight to out.
func spooled(out io.Writer, write func(io.Writer) error) error {
	file, err := os.CreateTemp("", "coach-")
	if err != nil {
		return write(out)
	}
	_ = os.Remove(file.Name()) // at once where the system allows it, so that a kill leaves no text behind
	defer os.Remove(file.Name())
	defer file.Close()

	spool := &watchedWriter{Writer: file}
	err = write(spool)
	if spool.failed {
		return write(out)
	}
	if err != nil {
		return err
	}
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return err
	}
	_, err = io.Copy(out, file)
	return err
}

// A watchedWriter tells its own failures from those of what writes to it.
type watchedWriter struct {
	io.Writer
	failed bool
}

func (w *watchedWriter) Write(p []byte) (int, error) {
	n, err := w.Writer.Write(p)
	w.failed = w.failed || err != nil
	return n, err
}
