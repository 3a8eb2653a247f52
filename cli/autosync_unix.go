//go:build unix

package cli

import "syscall"

// detached keeps a process running after its terminal has closed, and out of reach of Ctrl-C.
func detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }
