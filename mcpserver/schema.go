package mcpserver

import (
	"encoding/json"
	"reflect"
	"strings"

	"github.com/coach/coach/prep/text"
)

// A schema describes a tool's input, in the small part of JSON Schema that
// every provider accepts: one type a value, and no alternatives. The SDK's own
// inference says ["null", "array"], and takes half of the start-up time.
//
// It is read from struct tags: json (a field is required unless it has omitempty or is a [text.Optional]),
// doc, min, max, and enum (separated by commas).
type schema struct {
	Type        string             `json:"type"`
	Description string             `json:"description,omitempty"`
	Enum        []string           `json:"enum,omitempty"`
	Minimum     json.Number        `json:"minimum,omitempty"`
	Maximum     json.Number        `json:"maximum,omitempty"`
	Items       *schema            `json:"items,omitempty"`
	Properties  map[string]*schema `json:"properties,omitzero"`
	Required    []string           `json:"required,omitempty"`

	order     []string // of Properties, as declared
	clearable bool     // its field is a pointer, so a blank differs from leaving it out
	index     []int    // of this property's field in its struct
}

func schemaOf(t reflect.Type) *schema {
	switch t.Kind() {
	case reflect.Pointer:
		return schemaOf(t.Elem())
	case reflect.String:
		return &schema{Type: "string"}
	case reflect.Bool:
		return &schema{Type: "boolean"}
	case reflect.Int, reflect.Int64:
		return &schema{Type: "integer"}
	case reflect.Float64:
		return &schema{Type: "number"}
	case reflect.Slice:
		return &schema{Type: "array", Items: schemaOf(t.Elem())}
	case reflect.Struct:
		return objectSchema(t)
	}
	panic("no schema for " + t.String())
}

func objectSchema(t reflect.Type) *schema {
	object := &schema{Type: "object", Properties: map[string]*schema{}}
	for _, field := range reflect.VisibleFields(t) {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		if name == "" || name == "-" {
			continue
		}
		property := schemaOf(field.Type)
		property.index, property.clearable = field.Index, field.Type.Kind() == reflect.Pointer
		property.Description = field.Tag.Get("doc")
		property.Minimum, property.Maximum = json.Number(field.Tag.Get("min")), json.Number(field.Tag.Get("max"))
		if enum := field.Tag.Get("enum"); enum != "" {
			property.Enum = strings.Split(enum, ",")
		}

		object.Properties[name] = property
		object.order = append(object.order, name)
		if !strings.Contains(options, "omit") && field.Type != reflect.TypeFor[text.Optional]() {
			object.Required = append(object.Required, name)
		}
	}
	return object
}
