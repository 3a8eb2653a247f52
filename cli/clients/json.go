package clients

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// jsonSyntax is JSON with the comments and trailing commas that editors allow.
type jsonSyntax struct{}

// parseJSON returns the syntax tree of src, and src itself with an empty object
// added if it held nothing but comments and white space.
func parseJSON(src string) (hujson.Value, string, error) {
	if err := checkJSONSize(src); err != nil {
		return hujson.Value{}, src, err
	}
	root, err := hujson.Parse([]byte(src + "\n")) // the parser wants a last comment ended
	if err == nil {
		return root, src, nil
	}
	filled := terminated(src) + "{}" + newline(src)
	if root, err := hujson.Parse([]byte(filled)); err == nil && root.StartOffset >= len(src) {
		return root, filled, nil
	}
	var line, column int
	_, _ = fmt.Sscanf(err.Error(), "hujson: line %d, column %d", &line, &column) // it has no error type
	return root, src, malformed("JSON", line, column)
}

func (jsonSyntax) decode(src string) (map[string]any, error) {
	root, _, err := parseJSON(src)
	if err != nil {
		return nil, err
	}
	if root.Value.Kind() != '{' {
		return nil, errors.New("it does not hold a JSON object")
	}
	root.Standardize()
	var doc map[string]any
	decoder := json.NewDecoder(bytes.NewReader(root.Pack()))
	decoder.UseNumber()
	return doc, decoder.Decode(&doc)
}

// descend follows path from root for as long as it exists. It returns the value
// reached, the object that holds it, and the rest of the path.
func descend(root hujson.Value, path []string) (value, parent hujson.Value, rest []string) {
	value = root
	for ; len(path) > 0; path = path[1:] {
		i := memberIndex(value, path[0])
		if i < 0 {
			break
		}
		value, parent = members(value)[i].Value, value
	}
	return value, parent, path
}

func members(v hujson.Value) []hujson.ObjectMember {
	if object, ok := v.Value.(*hujson.Object); ok {
		return object.Members
	}
	return nil
}

// memberIndex finds the last member with that key, the one that clients obey.
func memberIndex(object hujson.Value, key string) int {
	for i, m := range slices.Backward(members(object)) {
		if m.Name.Value.(hujson.Literal).String() == key {
			return i
		}
	}
	return -1
}

func (jsonSyntax) set(src string, path []string, value any) (string, error) {
	root, src, err := parseJSON(src)
	if err != nil {
		return "", err
	}
	style := styleOf(src, root)
	at, _, rest := descend(root, path)
	if len(rest) == 0 || at.Value.Kind() != '{' {
		written := style.value(nest(rest, value), indentation(src, at.StartOffset))
		return src[:at.StartOffset] + written + src[at.EndOffset:], nil
	}
	return style.appendMember(src, at, field{rest[0], nest(rest[1:], value)}), nil
}

func (jsonSyntax) remove(src string, path []string) (string, error) {
	for range maxRemovals { // once for each duplicate of the key
		root, _, err := parseJSON(src)
		if err != nil {
			return "", err
		}
		_, parent, rest := descend(root, path)
		if len(rest) > 0 {
			return src, nil
		}
		src = removeMember(src, parent, memberIndex(parent, path[len(path)-1]))
	}
	return "", errScattered
}

// commaAfter returns the offset of the comma that follows a member, or -1.
func commaAfter(src string, m hujson.ObjectMember) int {
	if m.Value.AfterExtra == nil && src[m.Value.EndOffset] != ',' {
		return -1
	}
	return m.Value.EndOffset + len(m.Value.AfterExtra)
}

func removeMember(src string, object hujson.Value, i int) string {
	all, size := members(object), len(src)
	from, to := all[i].Name.StartOffset, all[i].Value.EndOffset
	comma := commaAfter(src, all[i])
	switch {
	case comma >= 0:
		src = cut(src[:comma]+src[comma+1:], from, to)
	case i > 0: // the last member takes the comma before it
		comma = commaAfter(src, all[i-1])
		src = cut(src, from, to)
		src = src[:comma] + src[comma+1:]
	default:
		src = cut(src, from, to)
	}
	if open, end := object.StartOffset+1, object.EndOffset-1-(size-len(src)); blank(src[open:end]) {
		return src[:open] + src[end:]
	}
	return src
}

// jsonStyle is how a file lays its objects out. The zero style is one line.
type jsonStyle struct{ newline, indent string }

func styleOf(src string, root hujson.Value) jsonStyle {
	all := members(root)
	if len(all) == 0 {
		return jsonStyle{newline(src), "  "}
	}
	if onOneLine(src, root) {
		return jsonStyle{}
	}
	return jsonStyle{newline(src), cmp.Or(indentation(src, all[0].Name.StartOffset), "  ")}
}

func onOneLine(src string, v hujson.Value) bool {
	return !strings.Contains(src[v.StartOffset:v.EndOffset], "\n")
}

// value writes a value that starts on a line indented by margin.
func (s jsonStyle) value(value any, margin string) string {
	fields, ok := value.(table)
	if !ok {
		return literal(value)
	}
	lines := make([]string, len(fields))
	for i, f := range fields {
		lines[i] = s.member(f, margin+s.indent)
	}
	return "{" + strings.Join(lines, ",") + s.lineAt(margin) + "}"
}

func (s jsonStyle) member(f field, margin string) string {
	return s.lineAt(margin) + literal(f.key) + ": " + s.value(f.value, margin)
}

func (s jsonStyle) lineAt(margin string) string {
	if s.newline == "" {
		return ""
	}
	return s.newline + margin
}

// appendMember adds f as the object's last member, below any comments in it.
func (s jsonStyle) appendMember(src string, object hujson.Value, f field) string {
	all, brace := members(object), object.EndOffset-1
	at := brace
	if start := lineStart(src, brace); blank(src[start:brace]) {
		at = len(strings.TrimSuffix(src[:start-1], "\r"))
	}
	margin := indentation(src, object.StartOffset)
	if len(all) == 0 {
		written := s.member(f, margin+s.indent)
		if at == brace {
			written += s.lineAt(margin)
		}
		return src[:at] + written + src[at:]
	}
	last := all[len(all)-1]
	if onOneLine(src, object) {
		s = jsonStyle{}
	}
	written := s.member(f, indentation(src, last.Name.StartOffset))
	if commaAfter(src, last) >= 0 {
		return src[:at] + written + "," + src[at:]
	}
	end := last.Value.EndOffset
	return src[:end] + "," + src[end:at] + written + src[at:]
}
