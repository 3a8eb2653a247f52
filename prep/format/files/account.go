package files

import (
	"bufio"
	"bytes"
	"encoding/json/jsontext"
	"io"
	"strings"

	"github.com/coach/coach/prep/format"
)

// IsAccount reports whether a file holds a whole account, with its history, rather than an outline.
func IsAccount(f format.Format, head []byte) bool {
	if f != format.JSON {
		return f == format.Backup
	}
	src, _ := cutOpeningFence(headText(head))
	decoder := jsontext.NewDecoder(strings.NewReader(src), jsontext.AllowInvalidUTF8(true))
	for {
		if _, err := decoder.ReadToken(); err != nil {
			return false
		}
		// A script may have put the lists in any order, so the first one's rows must tell too.
		if decoder.StackDepth() <= 3 && exportPlace().MatchString(string(decoder.StackPointer())) {
			return true
		}
	}
}

// exportPlace matches the places in a JSON document that only an export has.
var exportPlace = format.Pattern(`^/(format_version|studies|subtopic_state|attempts|next_cursor)$|^/\w+/0/(study_id|subtopic_id|session_id|uid)$|^/subtopics/0/topic_id$|^/settings/(timezone|day_start)$`)

// Unfenced returns a JSON text without the code fence that it was pasted from a chat with.
// No line of JSON itself starts with a backtick. Line numbers stay the same.
func Unfenced(r io.Reader) io.Reader {
	in := bufio.NewReaderSize(r, format.HeadSize)
	head, _ := in.Peek(format.HeadSize) // a failure comes again with the next read
	if !bytes.HasPrefix(bytes.TrimSpace(head), []byte("```")) {
		return in
	}
	return &unfencer{in: in, atLineStart: true}
}

type unfencer struct {
	in          *bufio.Reader
	atLineStart bool
	inFence     bool // the line is a fence
	fences      int
}

func (u *unfencer) Read(p []byte) (int, error) {
	if u.fences == 2 {
		return 0, io.EOF
	}
	n, err := u.in.Read(p)
	for i, c := range p[:n] {
		switch {
		case c == '\n' || c == '\r':
			u.atLineStart, u.inFence = true, false
		case u.inFence:
			p[i] = ' '
		case u.atLineStart && c == '`':
			u.fences++
			if u.fences == 2 {
				return i, nil // what follows is the rest of the chat
			}
			u.inFence, p[i] = true, ' '
		case c != ' ':
			u.atLineStart = false
		}
	}
	return n, err
}
