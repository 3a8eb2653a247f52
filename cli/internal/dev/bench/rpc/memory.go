package rpc

import (
	"fmt"
	"os"
	"strings"
)

// Memory is a process's resident memory in MiB.
type Memory struct {
	Now, Peak float64
	Private   float64 // the part of Now that is no file's, so that no other process can share it
}

// MemoryOf reads a running process's memory. It is zero on systems other than
// Linux. The peak that wait4 reports would not do: it includes the parent's.
func MemoryOf(pid int) (m Memory) {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	for line := range strings.Lines(string(status)) {
		var name string
		var kib float64
		_, _ = fmt.Sscan(line, &name, &kib) // most lines hold no number
		switch name {
		case "VmRSS:":
			m.Now = kib / 1024
		case "RssAnon:":
			m.Private = kib / 1024
		case "VmHWM:":
			m.Peak = kib / 1024
		}
	}
	return m
}
