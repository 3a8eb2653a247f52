package snapshot

import (
	"bytes"
	"context"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"io"
	"io/fs"
	"slices"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/text"
)

// Limits.
const (
	maxRows      = 3_000_000 // besides attempts, since those rows stay in memory
	maxExport    = 1 << 30   // bytes, as are the next two
	maxRow       = 8 << 20
	maxInterview = 64 << 20 // the longest that can be recorded, with every character escaped
)

// Next steps.
const (
	ExportLess  fault.Step = "Export one study at a time, or make a backup."
	ExportWhole fault.Step = "Make one as a file."
)

// Read reads and checks coach's export or Interview Prep MCP's, in UTF-8. size is 0 if it is not known.
func Read(ctx context.Context, from io.Reader, size int64, progress Progress) (*Snapshot, error) {
	if size > maxExport {
		return nil, errTooLarge()
	}
	r := newReader(ctx, from, size, progress)
	return r.snapshot.checked(r.explain(r.document()))
}

type reader struct {
	snapshot *Snapshot
	in       *metered
	decoder  *jsontext.Decoder
	size     int
	rows     int
	progress Progress
	passed   map[int64][]span // unless it is nil, attempts are only noted here: see readnews.go
}

func newReader(ctx context.Context, from io.Reader, size int64, progress Progress) *reader {
	in := &metered{ctx: ctx, r: from, maxRow: maxRow}
	return &reader{snapshot: newSnapshot(), in: in, decoder: jsontext.NewDecoder(in), size: int(size), progress: progress}
}

// document reads the export's fields, which may come in any order.
func (r *reader) document() error {
	open, err := r.decoder.ReadToken()
	if err != nil {
		return err
	}
	if open.Kind() != '{' {
		return errNotExport()
	}
	lists := Lists()
	recognised := false
	for r.decoder.PeekKind() != '}' {
		token, err := r.decoder.ReadToken()
		if err != nil {
			return err
		}
		name := token.String()
		recognised = recognised || name == studyList.Name
		r.in.row, r.in.maxRow = 0, maxRow
		if i := slices.IndexFunc(lists, func(l List) bool { return l.Name == name }); i >= 0 {
			err = r.list(lists[i])
		} else {
			err = r.field(name)
		}
		if err != nil {
			return err
		}
	}
	if _, err := r.decoder.ReadToken(); err != nil {
		return err
	}
	if !recognised {
		return errNotExport()
	}
	if _, err := r.decoder.ReadToken(); !errors.Is(err, io.EOF) {
		return damaged(r.line(), "there is more after the end of the export")
	}
	return nil
}

func (r *reader) field(name string) error {
	s := r.snapshot
	switch name {
	case "settings":
		return json.UnmarshalDecode(r.decoder, &s.settings)
	case "format_version":
		if err := json.UnmarshalDecode(r.decoder, &s.Version); err != nil || s.Version <= Version {
			return err
		}
		return fault.New(fault.Conflict, "The export is in format %d, from a newer release of coach; this one reads up to format %d.", s.Version, Version).
			Then("Upgrade coach to import it.")
	case "next_cursor":
		var cursor string
		if err := json.UnmarshalDecode(r.decoder, &cursor); err != nil || cursor == "" {
			return err
		}
		return fault.New(fault.Invalid, "The file is one page of an export, not a whole export.").Suggest(ExportWhole)
	}
	return r.decoder.SkipValue()
}

func (r *reader) list(list List) error {
	open, err := r.decoder.ReadToken()
	if err != nil || open.Kind() == 'n' {
		return err
	}
	if open.Kind() != '[' {
		return damaged(r.line(), "%s is not a list", list.Name)
	}
	if list.Name == interviewList.Name {
		r.in.maxRow = maxInterview
	}
	for r.decoder.PeekKind() != ']' {
		r.in.row = 0
		if err := r.row(list); err != nil {
			return err
		}
		r.progress("Reading", r.in.total, r.size)
	}
	_, err = r.decoder.ReadToken()
	return err
}

func (r *reader) row(list List) error {
	if list.Name != attemptList.Name {
		r.rows++
	} else if r.passed != nil {
		return r.passAttempt()
	}
	if r.rows > maxRows {
		return errTooLarge()
	}
	line, row := r.line(), list.newRow()
	if err := json.UnmarshalDecode(r.decoder, row); err != nil {
		return err
	}
	return r.add(list, row, line)
}

func (r *reader) add(list List, row any, line int) error {
	if located, ok := row.(interface{ setLine(int) }); ok {
		located.setLine(line)
	}
	if undo, ok := row.(interface{ pack() error }); ok {
		if err := undo.pack(); err != nil {
			return damaged(line, "%v", err)
		}
	}
	return list.add(r.snapshot, row)
}

// line returns the line of the next token.
func (r *reader) line() int {
	return 1 + r.in.lines - bytes.Count(bytes.TrimLeft(r.decoder.UnreadBuffer(), ", \t\r\n"), newline)
}

var newline = []byte{'\n'}

// explain words the decoder's errors for someone who has the file in an editor.
func (r *reader) explain(err error) error {
	if f, ok := errors.AsType[*fault.Error](err); ok {
		return f
	}
	if _, ok := errors.AsType[*fs.PathError](err); ok || errors.Is(err, context.Canceled) {
		return err
	}
	if errors.Is(err, io.EOF) {
		return fault.New(fault.Invalid, "The file is empty.").Then("Export it again.")
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return damaged(1+r.in.lines, "it ends before the export does")
	}
	if e, ok := errors.AsType[*json.SemanticError](err); ok {
		if e.Err == nil || e.JSONKind != '"' && e.JSONKind != '[' {
			return damaged(r.line(), "%q holds the wrong kind of value", e.JSONPointer)
		}
		return damaged(r.line(), "%q: %s", e.JSONPointer, text.Cut(e.Err.Error(), 2*excerpt))
	}
	if e, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		unread := r.decoder.UnreadBuffer()
		rest := unread[min(max(0, e.ByteOffset-r.decoder.InputOffset()), int64(len(unread))):]
		return damaged(1+r.in.lines-bytes.Count(rest, newline), "it is not valid JSON (%v)", e.Err)
	}
	return err
}

// metered counts lines, and holds its reader to the limits.
type metered struct {
	ctx          context.Context
	r            io.Reader
	total, lines int
	row, maxRow  int // the bytes read for the current row, and their limit
}

func (m *metered) Read(p []byte) (int, error) {
	switch {
	case m.ctx.Err() != nil:
		return 0, m.ctx.Err()
	case m.total > maxExport:
		return 0, errTooLarge()
	case m.row > m.maxRow:
		return 0, damaged(1+m.lines, "one row is past the limit of %d MiB", m.maxRow>>20)
	}
	n, err := m.r.Read(p)
	m.total, m.row, m.lines = m.total+n, m.row+n, m.lines+bytes.Count(p[:n], newline)
	return n, err
}

func errTooLarge() error {
	return fault.New(fault.Invalid, "The file is past the import limit for a JSON export: 1 GiB, or 3,000,000 rows besides attempts.").
		Suggest(ExportLess)
}

func errNotExport() error {
	return fault.New(fault.Invalid, "The file is JSON, but not an export of coach or of Interview Prep MCP: it has no list of studies.").
		Then("Convert it to CSV, with a column of names, and import that.")
}
