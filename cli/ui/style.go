package ui

import "github.com/coach/coach/sm2"

// Style is a terminal text attribute. The colours are the terminal's own, so
// they suit light and dark themes.
type Style string

// The styles that commands use.
const (
	Plain   Style = ""
	Bold    Style = "1"
	Dim     Style = "2"
	Italic  Style = "3"
	Red     Style = "31"
	Green   Style = "32"
	Yellow  Style = "33"
	Blue    Style = "34"
	Magenta Style = "35"
	Cyan    Style = "36"
)

// Paint styles text that is already safe, if colour is on.
func (s *Streams) Paint(style Style, safe string) string {
	if !s.Color || style == Plain || safe == "" {
		return safe
	}
	return "\x1b[" + string(style) + "m" + safe + "\x1b[0m"
}

// ScoreStyle colours a score from 1 to 5.
func ScoreStyle(score int) Style {
	switch {
	case score < sm2.PassScore:
		return Red
	case score == sm2.PassScore:
		return Yellow
	}
	return Green
}
