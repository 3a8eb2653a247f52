package mcpserver

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/text"
)

// bind fills the struct that in points to from a call's arguments, and reports
// each one that the schema knows to seen. It returns the blanks that it ignored.
//
// Real clients send "4", "true", "[\"sql\"]" and null for an optional, so what
// has only one reading is converted. Only the shape is checked here: ranges and
// lengths are the use case's to refuse, in the same words for every front end.
func (s *schema) bind(in any, arguments json.RawMessage, seen func(name string, value any)) (ignored []string, err error) {
	var value any
	if len(arguments) > 0 {
		if err := decode(arguments, &value); err != nil {
			return nil, errShape("", s, string(arguments))
		}
	}
	if value == nil {
		value = map[string]any{}
	}
	if object, ok := value.(map[string]any); ok {
		for _, name := range s.order {
			seen(name, s.Properties[name].unquoted(object[name]))
		}
		delete(object, addedByClient)
		ignored = s.dropBlanks(object)
	}
	return ignored, s.set(reflect.ValueOf(in).Elem(), value, "")
}

func decode(data []byte, value *any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	if err := decoder.Decode(value); err != nil || decoder.InputOffset() == int64(len(bytes.TrimRight(data, " \t\r\n"))) {
		return err
	}
	return strconv.ErrSyntax
}

// unquoted reads a value that came with the wrong quoting: "4" for 4, or 404 for a name.
func (s *schema) unquoted(value any) any {
	switch v := value.(type) {
	case json.Number:
		if s.Type == "string" {
			return v.String()
		}
	case string:
		var inner any
		if s.Type != "string" && decode([]byte(v), &inner) == nil {
			return inner
		}
	}
	return value
}

func (s *schema) set(target reflect.Value, value any, path string) error {
	if target.Kind() == reflect.Pointer {
		target.Set(reflect.New(target.Type().Elem()))
		target = target.Elem()
	}
	switch v := s.unquoted(value).(type) {
	case string:
		if s.Type == "string" {
			target.SetString(v)
			return nil
		}
	case json.Number:
		n, err := v.Float64()
		if s.Type == "number" && err == nil {
			target.SetFloat(n)
			return nil
		}
		if s.Type == "integer" && err == nil && n == math.Trunc(n) && math.Abs(n) < 1<<53 {
			target.SetInt(int64(n))
			return nil
		}
	case bool:
		if s.Type == "boolean" {
			target.SetBool(v)
			return nil
		}
	case []any:
		if s.Type == "array" {
			return s.setItems(target, v, path)
		}
	case map[string]any:
		if s.Type == "object" {
			return s.setFields(target, v, path)
		}
	}
	return errShape(path, s, value)
}

func (s *schema) setItems(target reflect.Value, items []any, path string) error {
	target.Set(reflect.MakeSlice(target.Type(), len(items), len(items)))
	for i, item := range items {
		if err := s.Items.set(target.Index(i), item, fmt.Sprintf("%s[%d]", path, i)); err != nil {
			return err
		}
	}
	return nil
}

func (s *schema) setFields(target reflect.Value, fields map[string]any, path string) error {
	if path != "" {
		path += "."
	}
	// An unknown name is refused, or a misspelt one would lose its text in silence.
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if s.Properties[name] == nil {
			return fault.New(fault.Invalid, "There is no argument %q.", path+text.Cut(name, 40)).
				Then("The arguments here are: %s.", strings.Join(s.order, ", "))
		}
	}
	for _, name := range s.order {
		property, value, required := s.Properties[name], s.Properties[name].unquoted(fields[name]), slices.Contains(s.Required, name)
		switch {
		case value == nil && required:
			return fault.New(fault.Invalid, "The argument %s%s is missing.", path, name).Then("Call again with it.")
		case value == nil, value == "" && !required && property.Type != "string":
			continue
		}
		if err := property.set(target.FieldByIndex(property.index), value, path+name); err != nil {
			return err
		}
	}
	return nil
}

var expected = map[string]string{
	"string": "text", "integer": "a whole number", "number": "a number", "boolean": "true or false", "array": "a list", "object": "an object",
}

func errShape(path string, s *schema, got any) error {
	want := expected[s.Type]
	if s.Minimum != "" && s.Maximum != "" {
		want += fmt.Sprintf(" from %s to %s", s.Minimum, s.Maximum)
	}
	shown, isText := got.(string)
	if !isText {
		encoded, _ := json.Marshal(got) // it was JSON a moment ago
		shown = string(encoded)
	}
	subject := "The argument " + path
	if path == "" {
		subject = "The arguments"
	}
	return fault.New(fault.Invalid, "%s must be %s, not %q.", subject, want, text.Cut(shown, 40)).Then("Correct it and call again.")
}
