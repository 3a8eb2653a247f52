package store

import (
	"io/fs"
	"syscall"
)

// FileNumber returns a number that stays with a file and that its copies lack: here, when it was made.
func FileNumber(info fs.FileInfo) uint64 {
	return uint64(info.Sys().(*syscall.Win32FileAttributeData).CreationTime.Nanoseconds())
}
