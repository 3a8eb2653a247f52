package cli

import (
	"syscall"

	"golang.org/x/sys/windows"
)

// detached keeps a process running after its terminal has closed, and out of reach of Ctrl-C.
func detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.DETACHED_PROCESS | windows.CREATE_NEW_PROCESS_GROUP}
}
