package mcpserver

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// MaxMessage is the most bytes in one MCP message.
const MaxMessage = 4 << 20

// ServeStdio serves one client, a message a line, until in ends and all that
// it asked is answered, or until ctx ends.
func ServeStdio(ctx context.Context, server *mcp.Server, in io.Reader, out io.Writer) error {
	c := &stdio{
		in: bufio.NewReaderSize(in, 64<<10), out: out,
		incoming: make(chan jsonrpc.Message), closed: make(chan struct{}), changed: make(chan struct{}, 1),
		owed: map[jsonrpc.ID]*batch{}, cancelled: map[jsonrpc.ID]bool{}, awaited: map[jsonrpc.ID]bool{},
	}
	go c.pump()
	defer context.AfterFunc(ctx, func() { _ = c.Close() })() // which cancels the calls under way
	if err := server.Run(context.WithoutCancel(ctx), c); err != nil && !errors.Is(err, io.EOF) && ctx.Err() == nil {
		return err
	}
	return nil
}

// stdio stands in for the SDK's transport, which ends the session at the first
// bad line and drops the replies in flight when its input closes.
type stdio struct {
	in       *bufio.Reader
	incoming chan jsonrpc.Message
	changed  chan struct{} // owed or awaited did
	closed   chan struct{}
	closing  sync.Once

	mu        sync.Mutex
	out       io.Writer
	owed      map[jsonrpc.ID]*batch // the client's requests without a reply; nil unless batched
	cancelled map[jsonrpc.ID]bool   // those of owed that the client has given up, and that get no reply
	awaited   map[jsonrpc.ID]bool   // our requests without a reply
}

// A batch is an array of requests, which protocol 2025-03-26 answers with one array.
type batch struct {
	replies [][]byte
	open    int
}

func (c *stdio) Connect(context.Context) (mcp.Connection, error) { return c, nil }

func (c *stdio) SessionID() string { return "" }

func (c *stdio) Close() error {
	c.closing.Do(func() { close(c.closed) })
	return nil
}

func (c *stdio) Read(ctx context.Context) (jsonrpc.Message, error) {
	select {
	case message := <-c.incoming:
		return message, nil
	case <-c.closed:
		return nil, io.EOF
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (c *stdio) Write(_ context.Context, message jsonrpc.Message) error {
	line, err := encodeMessage(message)
	if err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	var group *batch
	switch m := message.(type) {
	case *jsonrpc.Request:
		if m.IsCall() {
			c.awaited[m.ID] = true
		}
	case *jsonrpc.Response:
		group = c.owed[m.ID]
		if c.cancelled[m.ID] {
			line = nil
		}
		delete(c.owed, m.ID)
		delete(c.cancelled, m.ID)
	}
	select {
	case c.changed <- struct{}{}:
	default:
	}
	return c.send(line, group)
}

// send writes a line, or holds it until its batch is complete. c.mu is held.
func (c *stdio) send(line []byte, group *batch) error {
	if group != nil {
		if line != nil {
			group.replies = append(group.replies, line)
		}
		group.open--
		if group.open > 0 || len(group.replies) == 0 {
			return nil
		}
		line = fmt.Appendf(nil, "[%s]", bytes.Join(group.replies, []byte(",")))
	}
	if line == nil {
		return nil
	}
	_, err := c.out.Write(append(line, '\n'))
	return err
}

func (c *stdio) pump() {
	defer c.Close()
	for {
		line, whole, err := readLine(c.in)
		var elements []json.RawMessage
		switch {
		case !whole:
			c.answer(refusal(idAtEdge(line), jsonrpc.CodeInvalidRequest, "The message is over the limit of 4 MiB. Send less at a time."), nil)
		case len(line) == 0:
		case line[0] == '[' && json.Unmarshal(line, &elements) == nil && len(elements) > 0:
			group := &batch{open: len(elements)}
			for _, element := range elements {
				c.receive(element, group)
			}
		default:
			c.receive(line, nil)
		}
		if err != nil {
			c.drain()
			return
		}
	}
}

// answer sends a reply that the SDK has no part in, or with nil counts a message that gets none.
func (c *stdio) answer(line []byte, group *batch) {
	c.mu.Lock()
	defer c.mu.Unlock()
	_ = c.send(line, group) // a broken output fails the SDK's next write too
}

func (c *stdio) receive(data []byte, group *batch) {
	message, reply := decodeMessage(data)
	if message == nil {
		c.answer(reply, group)
		return
	}

	c.mu.Lock()
	// A subscription is answered only when it ends, so it must not hold up the drain.
	if m, ok := message.(*jsonrpc.Request); ok && m.IsCall() && m.Method != "subscriptions/listen" {
		if _, taken := c.owed[m.ID]; taken {
			c.mu.Unlock()
			c.answer(refusal(nil, jsonrpc.CodeInvalidRequest, "That id belongs to a request that is still running."), group)
			return
		}
		c.owed[m.ID] = group
	} else {
		if m, ok := message.(*jsonrpc.Response); ok {
			delete(c.awaited, m.ID)
		}
		c.noteCancellation(message)
		_ = c.send(nil, group)
	}
	c.mu.Unlock()
	c.deliver(message)
}

// noteCancellation marks the request that a message cancels, if it cancels one. c.mu is held.
func (c *stdio) noteCancellation(message jsonrpc.Message) {
	notification, ok := message.(*jsonrpc.Request)
	var params mcp.CancelledParams
	if !ok || notification.Method != "notifications/cancelled" || json.Unmarshal(notification.Params, &params) != nil {
		return
	}
	id, err := jsonrpc.MakeID(params.RequestID)
	if _, running := c.owed[id]; err == nil && running {
		c.cancelled[id] = true
	}
}

func (c *stdio) deliver(message jsonrpc.Message) {
	select {
	case c.incoming <- message:
	case <-c.closed:
	}
}

// drain waits for the replies still owed. Nobody is left to answer a dialog, so it fails each one.
func (c *stdio) drain() {
	for {
		c.mu.Lock()
		unanswerable, done := c.awaited, len(c.owed) == 0
		c.awaited = map[jsonrpc.ID]bool{}
		c.mu.Unlock()
		if done {
			return
		}
		for id := range unanswerable {
			c.deliver(&jsonrpc.Response{ID: id, Error: &jsonrpc.Error{Code: jsonrpc.CodeInternalError, Message: "the client closed its input"}})
		}
		select {
		case <-c.changed:
		case <-c.closed:
			return
		}
	}
}
