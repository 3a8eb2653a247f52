package format

import (
	"bytes"
	"errors"
	"io"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/text"
)

// Decode returns r as UTF-8. A byte order mark decides the encoding; without
// one it is the named encoding, or UTF-8. Reading fails on bytes that are not text.
func Decode(r io.Reader, name string) (io.Reader, error) {
	enc := encoding.Nop
	if name != "" {
		var err error
		enc, err = htmlindex.Get(name)
		if err != nil {
			return nil, fault.New(fault.Invalid, "There is no encoding named %q.", name).
				Suggest(KnownEncoding)
		}
		if enc == unicode.UTF8 { // its decoder would replace bad bytes in silence
			enc = encoding.Nop
		}
	}
	t := transform.Chain(unicode.BOMOverride(enc.NewDecoder()), encoding.UTF8Validator)
	return &decoder{r: transform.NewReader(r, t), line: 1}, nil
}

// decoder counts lines, to say where the text went wrong.
type decoder struct {
	r    io.Reader
	line int
}

func (d *decoder) Read(p []byte) (int, error) {
	n, err := d.r.Read(p)
	d.line += bytes.Count(p[:n], []byte("\n"))
	if errors.Is(err, encoding.ErrInvalidUTF8) {
		err = fault.New(fault.Invalid, "The file is not UTF-8 text: line %d has bytes in another encoding.", d.line).Suggest(NameEncoding, "windows-1252")
	}
	return n, err
}

// DecodeAll reads a whole text file and gives it Unix line ends.
func DecodeAll(r io.Reader, encoding string) (string, error) {
	raw := &io.LimitedReader{R: r, N: MaxText + 1}
	decoded, err := Decode(raw, encoding)
	if err != nil {
		return "", err
	}
	var all strings.Builder
	_, err = io.Copy(&all, decoded)
	if raw.N == 0 {
		return "", ErrTooMuchText()
	}
	if err != nil {
		return "", err
	}
	src := UnixLines(all.String())
	if first, _, _ := strings.Cut(src, "\n"); strings.Contains(first, "\x00") {
		return "", fault.New(fault.Invalid, "The file is not UTF-8 text: it is binary, or in an encoding such as UTF-16 with no byte order mark.").
			Suggest(NameEncoding, "utf-16le")
	}
	if strings.Count(src, "\n") > maxLines {
		return "", ErrPastLimit(text.Number(maxLines) + " lines")
	}
	return src, nil
}

// UnixLines goes by the first line end, so that a carriage return inside a
// description survives in a file that coach wrote.
func UnixLines(s string) string {
	if i := strings.IndexAny(s, "\r\n"); i < 0 || s[i] == '\n' {
		return s
	}
	return strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(s)
}
