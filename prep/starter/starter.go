// Package starter holds the study plans that ship with coach, for people who
// have no file to import. Start at [Load].
//
// Each is a file under plans/, in the form of coach's own Markdown export, and was
// written by a model. Never rename or move an item: that is how a person's copy of it is found again.
package starter

import (
	"bytes"
	"context"
	"embed"
	"strings"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/format/files"
)

//go:embed plans/*.md
var plans embed.FS

// Names lists the plans.
func Names() []string {
	return []string{"algorithms", "coding", "backend", "system-design", "behavioural"}
}

// Load returns a plan as an outline of one study.
func Load(name string) (*format.Outline, error) {
	file := strings.NewReplacer(" ", "-", "_", "-", "behavioral", "behavioural").Replace(strings.ToLower(name))
	src, err := plans.ReadFile("plans/" + file + ".md")
	if err != nil {
		return nil, fault.New(fault.NotFound, "There is no starter plan named %q.", name).
			Then("Choose one of %s.", strings.Join(Names(), ", "))
	}
	return files.Read(context.Background(), bytes.NewReader(src), "", format.Options{Format: format.Markdown})
}
