package clients

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// tomlSyntax is TOML, where a server may be written as a [table], with dotted
// keys, or inline. The keys that coach writes never need quotes.
type tomlSyntax struct{}

func (tomlSyntax) decode(src string) (map[string]any, error) {
	if len(src) > maxTOMLSize {
		return nil, fmt.Errorf("it is larger than %d MiB", maxTOMLSize>>20)
	}
	if _, err := statements(src); err != nil {
		return nil, err
	}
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

// statements lists what src defines, in order, as far as it is valid.
func statements(src string) ([]statement, error) {
	var (
		parser  unstable.Parser
		list    = statementList{src: src}
		section []string
		header  = -1
	)
	parser.Reset([]byte(src))
	for list.err == nil && parser.NextExpression() {
		node := parser.Expression()
		if node.Kind == unstable.KeyValue {
			list.addKeyValue(node, section, false)
			if header >= 0 {
				list.all[header].end = int(node.Raw.Offset + node.Raw.Length)
			}
			continue
		}
		var end int
		section, end = keyOf(node, nil)
		header = len(list.all)
		list.add(statement{path: section, start: lineStart(src, end), end: end})
	}
	return list.all, list.err
}

// A statementList gathers statements until one passes a limit.
type statementList struct {
	src string
	all []statement
	err error
}

func (l *statementList) add(s statement) {
	l.all = append(l.all, s)
	switch {
	case len(s.path) > maxDepth:
		l.err = errTooDeep
	case len(l.all) > maxTOMLKeys:
		l.err = fmt.Errorf("it has more than %d keys", maxTOMLKeys)
	}
}

func (l *statementList) addKeyValue(node *unstable.Node, parent []string, inline bool) {
	path, keyEnd := keyOf(node, parent)
	l.add(statement{
		path:   path,
		start:  int(node.Raw.Offset),
		end:    int(node.Raw.Offset + node.Raw.Length),
		value:  len(l.src) - len(strings.TrimLeft(l.src[keyEnd:], " \t=")),
		inline: inline,
	})
	l.addInside(node.Value(), path)
}

// addInside adds the keys of an inline table, or of those in an array.
func (l *statementList) addInside(value *unstable.Node, path []string) {
	for children := value.Children(); l.err == nil && children.Next(); {
		if value.Kind == unstable.InlineTable {
			l.addKeyValue(children.Node(), path, true)
		} else {
			l.addInside(children.Node(), path)
		}
	}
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
	nl := newline(src)
	switch {
	case !holder.header() && len(rest) == 0:
		return src[:holder.value] + tomlValue(value) + src[holder.end:], nil
	case !holder.header():
		open := holder.value + len("{")
		if slices.ContainsFunc(all, func(s statement) bool { return s.start >= open && s.start < holder.end }) {
			line += ","
		}
		return src[:open] + " " + line + src[open:], nil
	case isTable && len(path) == 2: // a whole server reads best under its own header
		src = terminated(src)
		if !blank(src) {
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
	for range maxRemovals { // a table may be spread over many statements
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
	return "", errScattered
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
