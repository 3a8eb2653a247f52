package mcpserver

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// addedByClient is an argument that Gemini CLI adds to every tool for its own use.
const addedByClient = "wait_for_previous"

// dropBlanks removes the optional arguments that are blank, unless there is
// only one optional argument. Some hosts fill every optional argument with ""
// or 0, and a rename must not erase the fields that it never meant to mention.
//
// It returns the names of those that would have cleared something.
func (s *schema) dropBlanks(arguments map[string]any) (ignored []string) {
	var optional []string
	for _, name := range s.order {
		if arguments[name] != nil && !slices.Contains(s.Required, name) {
			optional = append(optional, name)
		}
	}
	if len(optional) < 2 {
		return nil
	}
	for _, name := range optional {
		property := s.Properties[name]
		if !isBlank(property.unquoted(arguments[name])) {
			continue
		}
		delete(arguments, name)
		if property.clearable {
			ignored = append(ignored, name)
		}
	}
	return ignored
}

func isBlank(value any) bool {
	switch v := value.(type) {
	case string:
		return strings.TrimSpace(v) == ""
	case json.Number:
		n, err := v.Float64()
		return err == nil && n == 0
	case bool:
		return !v
	case []any:
		return len(v) == 0
	}
	return false
}

// blankRemark tells the model that blanks were ignored, in case it meant one.
func blankRemark(ignored []string) string {
	return fmt.Sprintf(" Ignored as blank: %s. To clear one, or set it to 0 or false, send it as the only optional argument.", strings.Join(ignored, ", "))
}
