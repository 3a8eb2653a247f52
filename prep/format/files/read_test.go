package files_test

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/format/files"
	"github.com/coach/coach/prep/format/formattest"
)

func TestDetect(t *testing.T) {
	for _, c := range []struct {
		path, head string
		want       format.Format
	}{
		{"a.MD", "plain", format.Markdown},
		{"a.csv", "#separator:Comma\na,b", format.Anki},
		{"a.txt", "front\tback<br>more", format.Anki},
		{"a.txt", "Two Sum,easy\nLRU,hard", format.Text},
		{"a.txt", "Problem,Topic\nLRU,Design", format.CSV},
		{"a.txt", "# Plan\n- one", format.Markdown},
		{"a.csv", "PK\x03\x04", format.XLSX},
		{"a.bak", "SQLite format 3\x00", format.Backup},
		{"-", "\ufeff {\n \"format_version\": 1", format.JSON},
		{"-", "- one, two\n- three, four", format.Markdown},
		{"-", "| Q | A |\n|---|---|\n| a | b |", format.Markdown},
		{"-", "#,Problem\n1,Two Sum", format.CSV},
		{"-", "Two Sum;https://a.example/1\nLRU;https://a.example/2", format.CSV},
		{"-", "What is ACID, and why?\nLocks, latches and leases", format.Text},
		{"-", "{braces} in C", format.Text},
	} {
		if got := files.Detect(c.path, []byte(c.head)); got != c.want {
			t.Errorf("Detect(%q, %q) = %s, want %s", c.path, c.head, got, c.want)
		}
	}
}

func TestTextAsWindowsSavesIt(t *testing.T) {
	utf16 := func(order unicode.Endianness) func(string) string {
		return func(s string) string {
			s, _ = unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(s, "\n", "\r\n"))
			return s
		}
	}
	for path, src := range map[string]string{
		"a.md":   "---\ntitle: Café\n---\n## 树\n- one\n  - two\n  - three\n\nQ: Why?\nA: So.\n",
		"a.csv":  "name,notes\ncafé,\"two\nlines\"\n",
		"a.txt":  "café\n树\n",
		"b.txt":  "#separator:tab\n#html:false\n#deck:D\ncafé\t\"two\nlines\"\n",
		"no-ext": "Problem\tTopic\ncafé\t树\n",
	} {
		want := formattest.Show(formattest.Read(t, path, src, format.Options{}))
		for how, save := range map[string]func(string) string{
			"CRLF":         func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
			"CR":           func(s string) string { return strings.ReplaceAll(s, "\n", "\r") },
			"BOM":          func(s string) string { return "\ufeff" + s },
			"no last line": strings.TrimSpace,
			"UTF-16LE":     utf16(unicode.LittleEndian),
			"UTF-16BE":     utf16(unicode.BigEndian),
		} {
			t.Run(path+"/"+how, func(t *testing.T) { formattest.Expect(t, formattest.Read(t, path, save(src), format.Options{}), want) })
		}
	}
}

func TestOtherEncodings(t *testing.T) {
	const latin = "one\ncaf\xe9\n"
	formattest.Refused(t, "a.txt", latin, format.Options{}, "UTF-8", "line 2", "--encoding")
	formattest.Refused(t, "a.txt", latin, format.Options{Encoding: "utf-8"}, "line 2")
	formattest.Refused(t, "a.txt", "\ufeff"+latin, format.Options{}, "line 2")
	formattest.Refused(t, "a.txt", "o\x00n\x00e\x00", format.Options{}, "--encoding utf-16le")
	formattest.Refused(t, "a.txt", latin, format.Options{Encoding: "klingon"}, "klingon", "windows-1252")
	formattest.Expect(t, formattest.Read(t, "a.txt", latin, format.Options{Encoding: "latin1"}), "a > General > one\na > General > café")
}

func TestFilesThatAreNoOutline(t *testing.T) {
	formattest.Refused(t, "a.csv", "", format.Options{}, "nothing to import")
	formattest.Refused(t, "a.csv", "name,notes\n", format.Options{}, "nothing to import")
	formattest.Refused(t, "a.md", "Only prose.\n", format.Options{}, "Only prose", "--format text")
	formattest.Refused(t, "a.pdf", "%PDF-1.7", format.Options{}, "pdf")
	formattest.Refused(t, "a.csv", "<!DOCTYPE html><title>Sign in</title>", format.Options{}, "web page")
	formattest.Refused(t, "a.xlsx", "name,notes\n", format.Options{}, "not an .xlsx")
	formattest.Refused(t, "a.zip", formattest.Zipped(t, map[string]string{"x": "y"}), format.Options{}, "neither")
}

// endless is a pipe that never closes.
type endless string

func (e endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = e[i%len(e)]
	}
	return len(p), nil
}

func TestTextLimits(t *testing.T) {
	path := filepath.Join(t.TempDir(), "big.csv")
	f, err := os.Create(path)
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	if err := f.Truncate(64<<20 + 1); err != nil {
		t.Fatal(err)
	}
	for name, r := range map[string]io.Reader{"file": f, "pipe": endless("word ")} {
		if _, err := files.Read(t.Context(), r, path, format.Options{}); err == nil || !strings.Contains(err.Error(), "64 MiB") {
			t.Errorf("%s: got %v", name, err)
		}
	}
	formattest.Refused(t, "a.txt", strings.Repeat("a\n", 2_000_001), format.Options{}, "2,000,000 lines")
	formattest.Refused(t, "a.csv", strings.Repeat(",", 20_000), format.Options{}, "16,384 columns")
	formattest.Refused(t, "a.md", strings.Repeat("|a", 2000)+"|\n"+strings.Repeat("|-", 2000)+"|\n"+strings.Repeat("x\n", 2000), format.Options{}, "1,000,000 cells")
}

func TestReadStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := files.Read(ctx, endless("a\n"), "-", format.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
