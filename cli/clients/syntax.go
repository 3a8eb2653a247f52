package clients

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// A syntax reads and edits the text of a configuration file. The edits take
// text that decode has accepted.
type syntax interface {
	decode(src string) (map[string]any, error)
	// set gives the key at path a value, making the tables above it. A value is
	// a string, a []string or a table.
	set(src string, path []string, value any) (string, error)
	// remove takes out the key at path and all below it.
	remove(src string, path []string) (string, error)
}

// A table is keys and values in the order in which they are written.
type table []field

type field struct {
	key   string
	value any
}

// nest wraps value in one table for each key of path.
func nest(path []string, value any) any {
	for _, key := range slices.Backward(path) {
		value = table{{key, value}}
	}
	return value
}

// literal writes a string or a []string, which JSON and TOML spell alike.
func literal(value any) string {
	list, ok := value.([]string)
	if !ok {
		return string(hujson.String(value.(string)))
	}
	items := make([]string, len(list))
	for i, item := range list {
		items[i] = literal(item)
	}
	return "[" + strings.Join(items, ", ") + "]"
}

// malformed gives the place of a syntax error but not the parser's own words,
// which quote the file, and these files hold other servers' secrets.
func malformed(language string, line, column int) error {
	return fmt.Errorf("it is not valid %s at line %d, column %d", language, line, column)
}

// newline returns the line ending that src uses.
func newline(src string) string {
	if line, _, _ := strings.Cut(src, "\n"); strings.HasSuffix(line, "\r") {
		return "\r\n"
	}
	return "\n"
}

// terminated returns src with its last line ended, if it has one.
func terminated(src string) string {
	if src == "" || strings.HasSuffix(src, "\n") {
		return src
	}
	return src + newline(src)
}

func lineStart(src string, at int) int { return strings.LastIndexByte(src[:at], '\n') + 1 }

// lineEnd returns the offset just past the line ending that follows at.
func lineEnd(src string, at int) int {
	if i := strings.IndexByte(src[at:], '\n'); i >= 0 {
		return at + i + 1
	}
	return len(src)
}

// indentation returns the white space that starts the line holding at.
func indentation(src string, at int) string {
	line := src[lineStart(src, at):at]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

func blank(s string) bool { return strings.TrimSpace(s) == "" }

// cut removes src[from:to], and its lines too if nothing else is on them.
func cut(src string, from, to int) string {
	if start, end := lineStart(src, from), lineEnd(src, to); blank(src[start:from]) && blank(src[to:end]) {
		from, to = start, end
	}
	return src[:from] + src[to:]
}
