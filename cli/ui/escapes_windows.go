package ui

import (
	"os"

	"golang.org/x/sys/windows"
)

// enableEscapes turns on escape sequences, which a Windows console ignores until asked.
func enableEscapes(f *os.File) bool {
	console := windows.Handle(f.Fd())
	var mode uint32
	return windows.GetConsoleMode(console, &mode) == nil &&
		windows.SetConsoleMode(console, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
