package clients

import (
	"errors"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// tomlSyntax is TOML, where a server may be written as a [table], with dotted
// keys, or inline. The keys that coach writes never need quotes.
type tomlSyntax struct{}

func (tomlSyntax) decode(src string) (map[string]any, error) {
	var doc map[string]any
	err := toml.Unmarshal([]byte(src), &doc)
	if e, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column := e.Position()
		return nil, malformed("TOML", line, column)
	}
	return doc, err
}

// A statement is a [header] or a key and its value.
type statement struct {
	path       []string // from the root
	start, end int      // a header's end is that of the last value below it
	value      int      // where the value starts; 0 for a header
	inline     bool     // it stands inside braces
}

func (s statement) header() bool { return s.value == 0 }

// statements lists what src defines, in order.
func statements(src string) ([]statement, error) {
	var (
		parser  unstable.Parser
		all     []statement
		section []string
		header  = -1
	)
	parser.Reset([]byte(src))
	for parser.NextExpression() {
		node := parser.Expression()
		if node.Kind == unstable.KeyValue {
			all = appendKeyValue(all, src, node, section, false)
			if header >= 0 {
				all[header].end = int(node.Raw.Offset + node.Raw.Length)
			}
			continue
		}
		var end int
		section, end = keyOf(node, nil)
		header = len(all)
		all = append(all, statement{path: section, start: lineStart(src, end), end: end})
	}
	return all, parser.Error()
}

func appendKeyValue(all []statement, src string, node *unstable.Node, parent []string, inline bool) []statement {
	path, keyEnd := keyOf(node, parent)
	all = append(all, statement{
		path:   path,
		start:  int(node.Raw.Offset),
		end:    int(node.Raw.Offset + node.Raw.Length),
		value:  len(src) - len(strings.TrimLeft(src[keyEnd:], " \t=")),
		inline: inline,
	})
	if value := node.Value(); value.Kind == unstable.InlineTable {
		for children := value.Children(); children.Next(); {
			all = appendKeyValue(all, src, children.Node(), path, true)
		}
	}
	return all
}

// keyOf returns the node's whole path, and where its key ends.
func keyOf(node *unstable.Node, parent []string) (path []string, end int) {
	path = slices.Clone(parent)
	for parts := node.Key(); parts.Next(); {
		part := parts.Node()
		path, end = append(path, string(part.Data)), int(part.Raw.Offset+part.Raw.Length)
	}
	return path, end
}

func within(path, prefix []string) bool {
	return len(path) >= len(prefix) && slices.Equal(path[:len(prefix)], prefix)
}

func (tomlSyntax) set(src string, path []string, value any) (string, error) {
	all, err := statements(src)
	if err != nil {
		return "", err
	}
	var holder statement // the deepest statement above or at path; the zero value is the root
	for _, s := range all {
		if within(path, s.path) && len(s.path) > len(holder.path) {
			holder = s
		}
	}
	rest := path[len(holder.path):]
	line := strings.Join(rest, ".") + " = " + tomlValue(value)
	fields, isTable := value.(table)
	switch nl := newline(src); {
	case !holder.header() && len(rest) == 0:
		return src[:holder.value] + tomlValue(value) + src[holder.end:], nil
	case !holder.header():
		open := holder.value + len("{")
		if slices.ContainsFunc(all, func(s statement) bool { return s.start >= open && s.start < holder.end }) {
			line += ","
		}
		return src[:open] + " " + line + src[open:], nil
	case isTable && len(path) == 2: // a whole server reads best under its own header
		if src = terminated(src); !blank(src) {
			src += nl
		}
		src += "[" + strings.Join(path, ".") + "]" + nl
		for _, f := range fields {
			src += f.key + " = " + tomlValue(f.value) + nl
		}
		return src, nil
	default:
		at := 0
		if holder.path != nil {
			at = lineEnd(src, holder.end)
		}
		return terminated(src[:at]) + indentation(src, holder.end) + line + nl + src[at:], nil
	}
}

func tomlValue(value any) string {
	fields, ok := value.(table)
	if !ok {
		return literal(value)
	}
	pairs := make([]string, len(fields))
	for i, f := range fields {
		pairs[i] = f.key + " = " + tomlValue(f.value)
	}
	return "{ " + strings.Join(pairs, ", ") + " }"
}

func (tomlSyntax) remove(src string, path []string) (string, error) {
	for { // a table may be spread over many statements
		all, err := statements(src)
		if err != nil {
			return "", err
		}
		i := slices.IndexFunc(all, func(s statement) bool { return within(s.path, path) })
		if i < 0 {
			return src, nil
		}
		src = removeStatement(src, all[i])
	}
}

func removeStatement(src string, s statement) string {
	if s.inline {
		// TOML 1.0 allows no trailing comma, so the last pair takes the comma before it.
		if after := strings.TrimLeft(src[s.end:], " \t"); strings.HasPrefix(after, ",") {
			return cut(src, len(strings.TrimRight(src[:s.start], " ")), len(src)-len(after)+1)
		}
		return cut(src, len(strings.TrimSuffix(strings.TrimRight(src[:s.start], " \t"), ",")), s.end)
	}
	from := lineStart(src, s.start)
	if s.header() && from > 0 && blank(src[lineStart(src, from-1):from]) {
		from = lineStart(src, from-1) // the empty line that set it apart
	}
	return src[:from] + src[lineEnd(src, s.end):]
}
