package fault

import (
	"fmt"
	"strings"
)

// A Step is a next step that a front end can put better, because it knows the
// command, flag or tool that takes it. The value is a sentence that suits any
// front end, and may be a format. Declare each as a constant beside its use.
type Step string

// Suggest is [Error.Then] for a [Step].
func (e *Error) Suggest(step Step, args ...any) *Error {
	e.step, e.args = step, args
	e.Next = fill(string(step), args)
	return e
}

// Wording is one front end's own words for steps. Each is a format that takes
// the step's arguments. A step that is not in it keeps its plain words.
type Wording map[Step]string

// Fault is [From], with the next step in the front end's words.
func (w Wording) Fault(err error) *Error {
	f := *From(err)
	if words, ok := w[f.step]; ok {
		f.Next = strings.Replace(f.Next, fill(string(f.step), f.args), fill(words, f.args), 1)
	}
	return &f
}

// Summary rewords the step that a result's summary ends with, if there is one.
// Such a step takes no arguments.
func (w Wording) Summary(summary string) string {
	for step, words := range w {
		if start, found := strings.CutSuffix(summary, string(step)); found {
			return start + words
		}
	}
	return summary
}

// fill lets a sentence leave all of the arguments out.
func fill(format string, args []any) string {
	if !strings.Contains(format, "%") {
		return format
	}
	return fmt.Sprintf(format, args...)
}
