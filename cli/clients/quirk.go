package clients

import (
	"bytes"
	"slices"

	"github.com/tailscale/hujson"
)

// A quirk is something beyond strict JSON. coach keeps them all when it edits
// a file, but each client accepts only some.
type quirk string

const (
	comment       quirk = "a comment"
	trailingComma quirk = "a trailing comma"
	marked        quirk = "a byte order mark"
)

// Rejects names something in the file that stops the client itself from
// reading it, or returns "".
func (c Client) Rejects() string {
	f, err := readFile(c.Path)
	if err != nil || c.rejects == nil {
		return ""
	}
	root, _, err := parseJSON(f.text)
	if err != nil {
		return ""
	}
	has := map[quirk]bool{marked: f.mark != ""}
	for v := range root.All() {
		// In this tree a last value has space after it only if a comma follows.
		var inside hujson.Extra
		var last hujson.Value
		switch v := v.Value.(type) {
		case *hujson.Object:
			inside = v.AfterExtra
			if len(v.Members) > 0 {
				last = v.Members[len(v.Members)-1].Value
			}
		case *hujson.Array:
			inside = v.AfterExtra
			if len(v.Elements) > 0 {
				last = v.Elements[len(v.Elements)-1]
			}
		}
		has[trailingComma] = has[trailingComma] || last.AfterExtra != nil
		has[comment] = has[comment] || bytes.Contains(slices.Concat(v.BeforeExtra, v.AfterExtra, inside), []byte("/"))
	}
	for _, q := range c.rejects {
		if has[q] {
			return string(q)
		}
	}
	return ""
}
