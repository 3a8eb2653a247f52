// Package interview relays practice interviews to cadence.
package interview

// Service runs the interview use cases.
type Service struct{}
