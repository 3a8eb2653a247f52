package relay

import (
	"context"
	"errors"

	"github.com/coach/coach/cadence"
	"github.com/coach/coach/prep/fault"
)

// LogIn is the step after cadence has refused the account.
const LogIn fault.Step = "Check CADENCE_EMAIL and CADENCE_PASSWORD, or log in to cadence again."

// Explain turns a failure of the cadence client into a fault with a next step.
func Explain(err error) error {
	e, ok := errors.AsType[*cadence.Error](err)
	if _, explained := errors.AsType[*fault.Error](err); !ok || explained {
		return err
	}
	f := &fault.Error{Code: fault.Unavailable, Message: e.Error(), Status: e.Status, Cause: err}
	if errors.Is(err, context.Canceled) {
		return f.Then("It is safe to repeat.")
	}
	switch e.Cause {
	case cadence.Invalid:
		f.Code, f.Next = fault.Invalid, "Correct it and try again."
	case cadence.NotFound:
		f.Code, f.Next = fault.NotFound, "This account has no interview with that id: list the interviews to find the right one."
	case cadence.Conflict, cadence.OverBudget:
		f.Code, f.Next = fault.Conflict, "It takes no more questions: finishing it shows its scorecard."
	case cadence.Busy:
		f.Code, f.Next = fault.Conflict, "Try again in a moment."
	case cadence.Unauthorized:
		return f.Suggest(LogIn)
	case cadence.Unsupported:
		f.Next = "Check that CADENCE_API_URL is the address of cadence's API, not of its web page."
	case cadence.RateLimited:
		f.Next = "Wait, then try again."
	case cadence.Unavailable:
		f.Next = "Try again; if it goes on, check that cadence is running."
	}
	return f
}

// isOutage reports whether err will pass by itself, so that the local copy can serve meanwhile.
func isOutage(err error) bool {
	cause := cadence.CauseOf(err)
	return cause == cadence.Unavailable || cause == cadence.RateLimited || cause == cadence.Busy
}

// doubt reports whether a failed request may have been carried out, and whether it may be running still.
func doubt(err error) (maybeDone, maybeRunning bool) {
	e, ok := errors.AsType[*cadence.Error](err)
	return ok && e.InDoubt, ok && e.TimedOut
}

// explain is [Explain], with the reassurance that a waiting answer is safe, if it has been saved.
func (v *visit) explain(err error) error {
	f := fault.From(Explain(err))
	if v.saveErr == nil && len(v.waiting()) > 0 && cadence.CauseOf(err) != cadence.NotFound {
		f.Next += " The last answer is kept, and goes first when cadence can take it."
	}
	return f
}
