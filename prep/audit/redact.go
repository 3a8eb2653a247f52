package audit

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"uuid"

	"github.com/coach/coach/prep/text"
)

// Args are a call's arguments without their free text.
type Args map[string]json.RawMessage

// fixedWords are the values of enumerations, which say nothing about a person.
var fixedWords = map[string][]string{
	"kind":      {"study", "topic", "subtopic"},
	"seniority": {"junior", "mid", "senior", "staff"},
}

// Redact returns the arguments of a use case's input struct.
func Redact(input any) Args {
	encoded, _ := json.Marshal(input) // inputs are plain data
	var fields map[string]any
	_ = json.Unmarshal(encoded, &fields) // anything but an object has no arguments
	args := Args{}
	for name, value := range fields {
		args.Add(name, value)
	}
	return args
}

// Add records one argument, as decoded from JSON: a number, a flag, a session id or
// a fixed word as it is, other text as name_chars, and a list or object as name_count.
func (a Args) Add(name string, value any) {
	switch v := value.(type) {
	case json.Number:
		if n, err := v.Float64(); err == nil { // which bounds its length
			a.set(name, n)
		}
	case float64, bool:
		a.set(name, v)
	case string:
		if name == "session_id" && isUUID(v) || slices.Contains(fixedWords[name], v) {
			a.set(name, v)
		} else {
			a.set(name+"_chars", text.Len(v))
		}
	case []any:
		a.set(name+"_count", len(v))
	case map[string]any:
		a.set(name+"_count", len(v))
	}
}

func (a Args) set(name string, value any) { a[name], _ = json.Marshal(value) } // it is a finite number, a flag or a word

// unquoted blanks the quotations in a message, which is where users' text is.
func unquoted(message string) string {
	var kept strings.Builder
	for {
		i := strings.IndexByte(message, '"')
		if i < 0 {
			return text.Cut(kept.String()+message, 300)
		}
		kept.WriteString(message[:i] + "…")
		quotation, err := strconv.QuotedPrefix(message[i:])
		if err != nil { // it never closes, so all the rest may be quoted
			quotation = message[i:]
		}
		message = message[i+len(quotation):]
	}
}

func isUUID(s string) bool {
	_, err := uuid.Parse(s)
	return err == nil
}
