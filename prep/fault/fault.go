// Package fault is the error that use cases return: a code for programs, a
// sentence that names the cause, and the next step. Each front end maps it once.
//
// Make one with [New], and read any error as one with [From]. Nothing in prep
// names a command, a flag or a tool: where one would help, suggest a [Step].
package fault

import (
	"errors"
	"fmt"
)

// Code is the kind of a fault.
type Code string

// The codes that tools and commands report.
const (
	Invalid     Code = "invalid"
	NotFound    Code = "not_found"
	Conflict    Code = "conflict"
	Unavailable Code = "unavailable"
	Internal    Code = "internal"
)

// Error is a failure that a person can act on. Message and Next are whole
// sentences, worded to suit a tool and a command alike. They may quote the
// user's text with %q only, which is how the audit log keeps that text out.
type Error struct {
	Code    Code   `json:"code"`
	Message string `json:"message"`
	Next    string `json:"next_step,omitempty"`
	Status  int    `json:"status,omitempty"` // cadence's HTTP status, where one applies
	Cause   error  `json:"-"`

	step Step // what Next was made from, if a front end may reword it
	args []any
}

// New returns a fault with a formatted message.
func New(code Code, format string, args ...any) *Error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// Then sets the next step, in words that suit every front end.
func (e *Error) Then(format string, args ...any) *Error {
	e.Next = fmt.Sprintf(format, args...)
	return e
}

// Because keeps the underlying error for errors.Is and errors.As.
func (e *Error) Because(cause error) *Error {
	e.Cause = cause
	return e
}

func (e *Error) Error() string {
	if e.Next == "" {
		return e.Message
	}
	return e.Message + " " + e.Next
}

func (e *Error) Unwrap() error { return e.Cause }

// Report is what a failed tool call or command gives in place of its result.
type Report struct {
	Summary string `json:"summary"`
	Error   *Error `json:"error"`
}

// Report returns the fault as a result.
func (e *Error) Report() Report { return Report{e.Error(), e} }

// From returns the fault in err's chain, or else err as an internal fault.
func From(err error) *Error {
	if e, ok := errors.AsType[*Error](err); ok {
		return e
	}
	return &Error{Code: Internal, Message: err.Error(), Cause: err}
}

// Is reports whether err is a fault with the given code.
func Is(err error, code Code) bool { return err != nil && From(err).Code == code }
