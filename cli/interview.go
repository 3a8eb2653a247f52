package cli

import (
	"github.com/spf13/cobra"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/interview"
)

func (a *app) interviewCommands() []*cobra.Command { return nil }

// serverInterviews returns the interview service for a server, or nil if no cadence is configured.
func (a *app) serverInterviews(*prep.Service) (*interview.Service, error) { return nil, nil }
