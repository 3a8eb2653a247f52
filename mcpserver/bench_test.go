package mcpserver_test

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/coach/coach/mcpserver"
	"github.com/coach/coach/prep/audit"
	"github.com/coach/coach/prep/preptest"
)

// BenchmarkCall runs whole calls in this process, where they can be profiled.
func BenchmarkCall(b *testing.B) {
	s := preptest.New(b)
	names := make([]string, 50)
	for i := range names {
		names[i] = fmt.Sprint("Subtopic number ", i)
	}
	_, _, ids := s.Add("Study", "Topic", names...)
	for i := range 10 * len(ids) {
		s.Log(ids[i%len(ids)], 1+i%5)
	}
	s.Wait(1)

	requests, toServer := io.Pipe()
	fromServer, replies := io.Pipe()
	server := mcpserver.New(mcpserver.Options{Prep: s.Service, Audit: audit.New(filepath.Join(b.TempDir(), "audit"), os.Stderr)})
	go func() { replies.CloseWithError(mcpserver.ServeStdio(b.Context(), server, requests, replies)) }()
	lines := bufio.NewReaderSize(fromServer, 1<<20)
	call := func(b *testing.B, request string) {
		_, _ = io.WriteString(toServer, request)
		if reply, err := lines.ReadSlice('\n'); err != nil || bytes.Contains(reply, []byte(`"error"`)) {
			b.Fatalf("%s, %v", reply, err)
		}
	}
	call(b, handshake("2025-11-25", "{}"))

	for _, c := range [][2]string{
		{"get_due_subtopics", `{"limit":10}`}, {"get_subtopic_history", `{"subtopic_id":1}`}, {"list_subtopics", `{"topic_id":1}`},
		{"log_attempt", `{"subtopic_id":2,"score":4,"model_notes":"Right, but slow."}`},
	} {
		b.Run(c[0], func(b *testing.B) {
			for request := toolCall(1, c[0], c[1]) + "\n"; b.Loop(); {
				call(b, request)
			}
		})
	}
}
