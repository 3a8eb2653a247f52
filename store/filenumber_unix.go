//go:build unix

package store

import (
	"io/fs"
	"syscall"
)

// FileNumber returns a number that stays with a file and that its copies lack: here, the inode.
func FileNumber(info fs.FileInfo) uint64 { return info.Sys().(*syscall.Stat_t).Ino }
