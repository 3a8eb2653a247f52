package mcpserver

import "github.com/coach/coach/prep/interview"

func interviewTools(*interview.Service) []tool { return nil }
