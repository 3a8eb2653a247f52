package format

import (
	"strings"

	"github.com/coach/coach/prep/text"
)

// Skipped counts what a folder has that gave no items.
type Skipped struct {
	Hidden  int `json:"hidden"`   // files and folders, with those that tools make
	Project int `json:"project"`  // licences, change logs and the like
	Other   int `json:"other"`    // images, code and other kinds of file
	NoItems int `json:"no_items"` // such as notes with no cards
	Refused int `json:"refused"`  // each is named among what was left out
}

// String returns the counts as a sentence, or "" if nothing was skipped.
func (s Skipped) String() string {
	var parts []string
	for _, count := range []struct {
		n    int
		what string
	}{
		{s.NoItems, "with no items"},
		{s.Refused, "that could not be read"},
		{s.Project, "about the project, such as a licence"},
		{s.Other, "of another kind"},
	} {
		if count.n > 0 {
			parts = append(parts, text.Count(count.n, "file")+" "+count.what)
		}
	}
	switch {
	case s.Hidden == 1:
		parts = append(parts, "1 hidden file or folder")
	case s.Hidden > 1:
		parts = append(parts, text.Number(s.Hidden)+" hidden files or folders")
	case len(parts) == 0:
		return ""
	}
	return "Skipped " + strings.Join(parts, "; ") + "."
}
