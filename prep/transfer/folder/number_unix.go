//go:build unix

package folder

import (
	"io/fs"
	"syscall"
)

// fileNumber returns a number that stays with a file and that its copies lack: here, the inode.
func fileNumber(info fs.FileInfo) uint64 { return info.Sys().(*syscall.Stat_t).Ino }
