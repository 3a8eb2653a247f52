// Package rpc drives an MCP server process over stdio, one request at a time.
// It decodes a reply only after the clock has stopped, so that what it times is
// the server.
//
// Start at [Start].
package rpc

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"time"
)

// Args are a tool's arguments.
type Args map[string]any

// Server is a running server that has been initialized.
type Server struct {
	Tools []string
	Ready time.Duration // from starting the process to its reply to tools/list

	cmd    *exec.Cmd
	in     io.WriteCloser
	out    *bufio.Reader
	lastID int
	readAt time.Time
}

// Start runs cmd and lists its tools.
func Start(cmd *exec.Cmd) (*Server, error) {
	in, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	out, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	s := &Server{cmd: cmd, in: in, out: bufio.NewReaderSize(out, 1<<16)}
	began := time.Now()
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	if err := s.greet(); err != nil {
		return nil, errors.Join(fmt.Errorf("%s did not start: %w", cmd, err), s.Close())
	}
	s.Ready = s.readAt.Sub(began)
	return s, nil
}

func (s *Server) greet() error {
	hello := json.RawMessage(`{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"bench","version":"1"}}`)
	if _, err := s.request("initialize", hello, &struct{}{}); err != nil {
		return err
	}
	if _, err := io.WriteString(s.in, `{"jsonrpc":"2.0","method":"notifications/initialized"}`+"\n"); err != nil {
		return err
	}
	var list struct{ Tools []struct{ Name string } }
	_, err := s.request("tools/list", struct{}{}, &list)
	for _, tool := range list.Tools {
		s.Tools = append(s.Tools, tool.Name)
	}
	return err
}

// Result is a tool's answer.
type Result struct {
	Content           []struct{ Text string }
	StructuredContent json.RawMessage
	IsError           bool
	Took              time.Duration `json:"-"`
}

// Text returns the result's first block of text.
func (r Result) Text() string {
	if len(r.Content) == 0 {
		return ""
	}
	return r.Content[0].Text
}

// Decode reads the result's object, which some servers send only as text.
func (r Result) Decode(v any) error {
	if r.StructuredContent == nil {
		return json.Unmarshal([]byte(r.Text()), v)
	}
	return json.Unmarshal(r.StructuredContent, v)
}

// Call calls a tool. A result that is marked as an error comes with one.
func (s *Server) Call(tool string, args Args) (r Result, err error) {
	if args == nil {
		args = Args{}
	}
	r.Took, err = s.request("tools/call", Args{"name": tool, "arguments": args}, &r)
	if err == nil && r.IsError {
		err = errors.New(r.Text())
	}
	if err != nil {
		return r, fmt.Errorf("%s: %w", tool, err)
	}
	return r, nil
}

func (s *Server) request(method string, params, result any) (time.Duration, error) {
	s.lastID++
	line, err := json.Marshal(Args{"jsonrpc": "2.0", "id": s.lastID, "method": method, "params": params})
	if err != nil {
		return 0, err
	}
	line = append(line, '\n')
	sent := time.Now()
	if _, err := s.in.Write(line); err != nil {
		return 0, err
	}
	for {
		line, err = s.out.ReadBytes('\n')
		if err != nil {
			return 0, err
		}
		s.readAt = time.Now()
		reply := struct {
			ID     int
			Result any
			Error  *struct{ Message string }
		}{Result: result}
		switch err := json.Unmarshal(line, &reply); {
		case err != nil:
			return 0, err
		case reply.Error != nil:
			return 0, errors.New(reply.Error.Message)
		case reply.ID == s.lastID: // anything else is a notification
			return s.readAt.Sub(sent), nil
		}
	}
}

// Pid returns the server's process id.
func (s *Server) Pid() int { return s.cmd.Process.Pid }

// Close ends the server's input and waits for it to exit.
func (s *Server) Close() error {
	_ = s.in.Close() // a server that has died has closed it already
	return s.cmd.Wait()
}
