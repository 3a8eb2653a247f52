package item

import (
	"fmt"
	"slices"
	"strings"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/text"
)

// A template is an item as a text file: each field stands under a line such as
// "=== name ===". No Markdown or code looks like that, and a line of the text
// that does is written with a backslash before it.

const templateHelp = `Edit the text under each heading, then save and close. A field left empty is cleared.
The type is fact, concept, story, problem or design; empty minutes go by the type.
`

// Template writes content for a person to change in their editor.
func Template(c Content) string {
	var out strings.Builder
	out.WriteString(templateHelp)
	for _, field := range Fields {
		fmt.Fprintf(&out, "\n=== %s ===\n", field.Name)
		for line := range strings.Lines(field.Get(c) + "\n") {
			if _, isHeading := headingOf(strings.TrimLeft(line, `\`)); isHeading {
				out.WriteString(`\`)
			}
			out.WriteString(line)
		}
	}
	return out.String()
}

// ParseTemplate reads a saved [Template] of old, and returns the edit that the
// person made. A field whose heading they removed stays as it is.
func ParseTemplate(saved string, old Content) (Edit, error) {
	written, err := splitTemplate(saved)
	if err != nil {
		return Edit{}, err
	}
	var edit Edit
	for _, field := range Fields {
		value, found := written[field.Name]
		if !found || tidyLines(value.String()) == tidyLines(field.Get(old)) {
			continue
		}
		if err := field.SetInEdit(&edit, tidyLines(value.String())); err != nil {
			return Edit{}, err
		}
	}
	_, err = edit.Apply(old).Check()
	return edit, err
}

// splitTemplate returns the text under each heading.
func splitTemplate(saved string) (map[string]*strings.Builder, error) {
	written := map[string]*strings.Builder{}
	current := &strings.Builder{} // what stands above the first heading is help
	for line := range strings.Lines(saved) {
		name, isHeading := headingOf(line)
		_, isEscaped := headingOf(strings.TrimLeft(line, `\`))
		switch {
		case isHeading && !slices.ContainsFunc(Fields, func(f Field) bool { return f.Name == name }):
			return nil, fault.New(fault.Invalid, "An item has no field %q.", text.Cut(name, 40)).
				Then("Correct the heading, or put a backslash before it to keep it as text.")
		case isHeading && written[name] != nil:
			return nil, fault.New(fault.Invalid, "The heading %q is there twice.", name).Then("Remove one.")
		case isHeading:
			current = &strings.Builder{}
			written[name] = current
		case isEscaped:
			current.WriteString(line[1:])
		default:
			current.WriteString(line)
		}
	}
	if len(written) == 0 && strings.TrimSpace(saved) != "" {
		return nil, fault.New(fault.Invalid, "The text has lost its headings, so its fields cannot be told apart.").
			Then("Keep the lines such as === name ===.")
	}
	return written, nil
}

func headingOf(line string) (name string, ok bool) {
	name, opens := strings.CutPrefix(strings.TrimRight(line, " \t\r\n"), "=== ")
	name, closes := strings.CutSuffix(name, " ===")
	return strings.ToLower(name), opens && closes
}

// tidyLines removes what an editor adds by itself.
func tidyLines(s string) string { return strings.TrimSpace(strings.ReplaceAll(s, "\r\n", "\n")) }
