package sheet

import (
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/text"
)

// The limits on a JSON list. A value costs about a hundred bytes of memory, and two in the file.
const (
	maxValues = 4_000_000
	maxDepth  = 32
)

type valueKind int

const (
	textKind valueKind = iota // a string, a number or null
	trueKind
	falseKind
	listKind
	objectKind
)

// A value is any JSON value, with its members in the file's order.
type value struct {
	kind        valueKind
	key         string // that it stands under in an object
	text        string
	children    []*value
	line, depth int
}

func (v *value) isEmpty() bool { return v.text == "" && len(v.children) == 0 }

// String writes the value as a cell. A list of short things goes on one line.
func (v *value) String() string {
	if len(v.children) == 0 {
		return v.text
	}
	parts := v.parts()
	if slices.ContainsFunc(parts, func(part string) bool { return len(part) > 40 }) {
		return "- " + strings.Join(parts, "\n- ")
	}
	return strings.Join(parts, ", ")
}

// lines is [value.String] with a line for each part, as the options of a question need.
func (v *value) lines() string {
	if len(v.children) == 0 {
		return v.text
	}
	return "- " + strings.Join(v.parts(), "\n- ")
}

// parts writes each child that is not empty. A tag such as {"name": "Trees", "id": 4} gives its name.
func (v *value) parts() (parts []string) {
	for _, child := range v.children {
		isTag := child.kind == objectKind && len(child.children) <= 4 && !slices.ContainsFunc(child.children, func(member *value) bool { return len(member.text) > 40 })
		if name := slices.IndexFunc(child.children, func(member *value) bool { return member.key == "name" }); isTag && name >= 0 {
			child = &value{key: child.key, text: child.children[name].text}
		}
		if !child.isEmpty() {
			parts = append(parts, format.JoinFilled(": ", child.key, child.String()))
		}
	}
	return parts
}

type jsonParser struct {
	src     string
	decoder *jsontext.Decoder
	values  int

	line, counted int // the line that the first so many bytes end on
}

// parseJSON returns the values of a file: one, unless it has one on each line.
func parseJSON(src string) (documents []*value, err error) {
	p := &jsonParser{src: src, line: 1, decoder: jsontext.NewDecoder(strings.NewReader(src), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))}
	for {
		document, err := p.value(0)
		if errors.Is(err, io.EOF) {
			return documents, nil
		}
		if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
			return nil, fault.New(fault.Invalid, "The file is not valid JSON at line %d: %q.", p.lineAt(syntax.ByteOffset), fmt.Sprint(syntax.Err)).
				Then("Correct it there: a comment, a missing comma or a comma before a closing bracket is the usual cause.")
		}
		if err != nil {
			return nil, err
		}
		documents = append(documents, document)
	}
}

func (p *jsonParser) lineAt(offset int64) int {
	if end := min(int(offset), len(p.src)); end > p.counted {
		p.line += strings.Count(p.src[p.counted:end], "\n")
		p.counted = end
	}
	return p.line
}

func (p *jsonParser) value(depth int) (*value, error) {
	p.values++
	switch {
	case p.values > maxValues:
		return nil, format.ErrPastLimit(text.Number(maxValues) + " values in a JSON list")
	case depth > maxDepth:
		return nil, format.ErrPastLimit(text.Number(maxDepth) + " levels of nesting in a JSON list")
	}
	token, err := p.decoder.ReadToken()
	if err != nil {
		return nil, err
	}
	v := &value{line: p.lineAt(p.decoder.InputOffset()), depth: depth}
	switch token.Kind() {
	case 'n':
	case 't':
		v.kind, v.text = trueKind, "true"
	case 'f':
		v.kind, v.text = falseKind, "false"
	case '[':
		v.kind = listKind
		return v, p.children(v, ']')
	case '{':
		v.kind = objectKind
		return v, p.children(v, '}')
	default:
		v.text = strings.TrimSpace(token.String())
	}
	return v, nil
}

func (p *jsonParser) children(parent *value, closing jsontext.Kind) error {
	for p.decoder.PeekKind() != closing {
		var key string
		if parent.kind == objectKind {
			token, err := p.decoder.ReadToken()
			if err != nil {
				return err
			}
			key = token.String()
		}
		child, err := p.value(parent.depth + 1)
		if err != nil {
			return err
		}
		child.key = key
		parent.children = append(parent.children, child)
	}
	_, err := p.decoder.ReadToken()
	return err
}
