package folder

import (
	"io/fs"
	"syscall"
)

// fileNumber returns a number that stays with a file and that its copies lack: here, when it was made.
func fileNumber(info fs.FileInfo) uint64 {
	return uint64(info.Sys().(*syscall.Win32FileAttributeData).CreationTime.Nanoseconds())
}
