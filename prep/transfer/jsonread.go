package transfer

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/format/files"
	"github.com/coach/coach/prep/text"
)

const (
	maxExport = 1 << 30 // bytes of a JSON export
	maxRow    = 8 << 20 // bytes of one row, which is read whole
)

// readJSON streams our export or Interview Prep MCP's. size is 0 if it is not known.
func (b *bundle) readJSON(ctx context.Context, r io.Reader, size int64, encoding string) error {
	if size > maxExport {
		return errTooLarge()
	}
	decoded, err := format.Decode(r, encoding)
	if err != nil {
		return err
	}
	in := &metered{ctx: ctx, r: files.Unfenced(decoded)}
	j := jsonReader{bundle: b, in: in, decoder: jsontext.NewDecoder(in), size: int(size)}
	return j.explain(j.document())
}

type jsonReader struct {
	*bundle
	in      *metered
	decoder *jsontext.Decoder
	size    int
}

func (j *jsonReader) document() error {
	if open, err := j.decoder.ReadToken(); err != nil {
		return err
	} else if open.Kind() != '{' {
		return errNotExport()
	}
	all := sections()
	var recognised bool
	for j.decoder.PeekKind() != '}' {
		token, err := j.decoder.ReadToken()
		if err != nil {
			return err
		}
		name := token.String()
		recognised = recognised || name == "studies"
		if i := slices.IndexFunc(all, func(s section) bool { return s.name == name }); i >= 0 {
			err = j.list(all[i])
		} else {
			err = j.field(name)
		}
		if err != nil {
			return err
		}
	}
	if _, err := j.decoder.ReadToken(); err != nil {
		return err
	}
	if !recognised {
		return errNotExport()
	}
	if _, err := j.decoder.ReadToken(); !errors.Is(err, io.EOF) {
		return damaged(j.line(), "there is more after the end of the export")
	}
	return nil
}

func (j *jsonReader) field(name string) error {
	j.in.row = 0
	switch name {
	case "settings":
		return json.UnmarshalDecode(j.decoder, &j.settings)
	case "format_version":
		var version int
		if err := json.UnmarshalDecode(j.decoder, &version); err != nil {
			return err
		}
		if j.ours = true; version > FormatVersion {
			return fault.New(fault.Conflict, "The export is in format %d, from a newer release of coach; this one reads up to format %d.", version, FormatVersion).
				Then("Upgrade coach to import it.")
		}
		return nil
	case "next_cursor":
		var cursor string
		if err := json.UnmarshalDecode(j.decoder, &cursor); err != nil || cursor == "" {
			return err
		}
		return fault.New(fault.Invalid, "The file is one page of export_my_data, not a whole export.").Then("Make one with `coach prep export -o FILE`.")
	}
	return j.decoder.SkipValue()
}

func (j *jsonReader) list(s section) error {
	if open, err := j.decoder.ReadToken(); err != nil || open.Kind() == 'n' {
		return err
	} else if open.Kind() != '[' {
		return damaged(j.line(), "%s is not a list", s.name)
	}
	type placed struct {
		row  any
		line int
	}
	return pipeline(func(emit func(placed) error) error {
		for j.decoder.PeekKind() != ']' {
			j.in.row = 0
			line, row := j.line(), s.newRow()
			if err := json.UnmarshalDecode(j.decoder, row); err != nil {
				return err
			}
			if err := emit(placed{row, line}); err != nil {
				return err
			}
			j.progress(Progress{"Reading", j.in.total, j.size})
		}
		_, err := j.decoder.ReadToken()
		return err
	}, func(p *placed) error { return j.add(p.row, p.line) })
}

// line returns the line of the next token.
func (j *jsonReader) line() int {
	return 1 + j.in.lines - bytes.Count(bytes.TrimLeft(j.decoder.UnreadBuffer(), ", \t\r\n"), newline)
}

var newline = []byte{'\n'}

// explain words the decoder's errors for someone who has the file in an editor.
func (j *jsonReader) explain(err error) error {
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
		return damaged(1+j.in.lines, "it ends before the export does")
	}
	if e, ok := errors.AsType[*json.SemanticError](err); ok {
		if e.Err == nil || e.JSONKind != '"' {
			return damaged(j.line(), "%q holds the wrong kind of value", e.JSONPointer)
		}
		return damaged(j.line(), "%q: %s", e.JSONPointer, text.Cut(e.Err.Error(), 2*excerpt))
	}
	if e, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		unread := j.decoder.UnreadBuffer()
		rest := unread[min(max(0, e.ByteOffset-j.decoder.InputOffset()), int64(len(unread))):]
		return damaged(1+j.in.lines-bytes.Count(rest, newline), "it is not valid JSON (%v)", e.Err)
	}
	return err
}

// metered counts lines, and holds its reader to the limits.
type metered struct {
	ctx               context.Context
	r                 io.Reader
	total, row, lines int
}

func (m *metered) Read(p []byte) (int, error) {
	switch {
	case m.ctx.Err() != nil:
		return 0, m.ctx.Err()
	case m.total > maxExport:
		return 0, errTooLarge()
	case m.row > maxRow:
		return 0, damaged(1+m.lines, "one row is past the limit of 8 MiB")
	}
	n, err := m.r.Read(p)
	m.total, m.row, m.lines = m.total+n, m.row+n, m.lines+bytes.Count(p[:n], newline)
	return n, err
}

func errTooLarge() error {
	return fault.New(fault.Invalid, "The file is past the import limit of 1 GiB for a JSON export.").
		Then("Export one study at a time, or use `coach prep backup`.")
}

func errNotExport() error {
	return fault.New(fault.Invalid, "The file is JSON, but not an export of coach or of Interview Prep MCP: it has no list of studies.").
		Then("Convert it to CSV, with a column of names, and import that.")
}
