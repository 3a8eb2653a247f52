package mcpserver

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// duplicateWindow is how soon an identical call is taken for one that the client sent twice.
const duplicateWindow = 10 * time.Second

// always is for a tool whose every repeat is a duplicate.
func always(json.RawMessage) bool { return true }

// recentCalls remembers the calls that would count twice if they ran twice.
type recentCalls struct {
	mu      sync.Mutex
	byOwner map[string]map[callKey]*recentCall
}

// A callKey is the digest of a tool's name and arguments.
type callKey [sha256.Size]byte

type recentCall struct {
	at     time.Time     // by the service's clock
	done   chan struct{} // closed once result is set
	result *mcp.CallToolResult
}

// keyOf is the same however a client orders or spaces the arguments.
func keyOf(c *call) callKey {
	var arguments map[string]any
	_ = json.Unmarshal(c.Params.Arguments, &arguments) // a call without an object fails, and is not remembered
	delete(arguments, addedByClient)
	encoded, _ := json.Marshal([]any{c.Params.Name, arguments}) // it was JSON a moment ago
	return sha256.Sum256(encoded)
}

// once runs a call, unless an identical one is running or has just succeeded.
// Then it returns that one's result, marked as a duplicate.
func (r *recentCalls) once(ctx context.Context, c *call, run func() *mcp.CallToolResult) *mcp.CallToolResult {
	owner, key := c.prep.Owner(), keyOf(c)
	for {
		recent, isFirst := r.claim(owner, key, c.prep.Now())
		if isFirst {
			recent.result = run()
			if recent.result.IsError {
				r.forget(owner, key, recent)
			}
			close(recent.done)
			time.AfterFunc(duplicateWindow, func() { r.forget(owner, key, recent) })
			return recent.result
		}

		select {
		case <-ctx.Done():
			return failed(ctx.Err())
		case <-recent.done:
		}
		if !recent.result.IsError {
			return markedDuplicate(recent.result)
		}
	}
}

// claim returns the identical recent call, or else registers this one as the first.
func (r *recentCalls) claim(owner string, key callKey, now time.Time) (recent *recentCall, isFirst bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	recent = r.byOwner[owner][key]
	if recent != nil && (recent.isRunning() || now.Sub(recent.at).Abs() <= duplicateWindow) {
		return recent, false
	}
	if r.byOwner == nil {
		r.byOwner = map[string]map[callKey]*recentCall{}
	}
	if r.byOwner[owner] == nil {
		r.byOwner[owner] = map[callKey]*recentCall{}
	}
	recent = &recentCall{at: now, done: make(chan struct{})}
	r.byOwner[owner][key] = recent
	return recent, true
}

func (c *recentCall) isRunning() bool {
	select {
	case <-c.done:
		return false
	default:
		return true
	}
}

func (r *recentCalls) forget(owner string, key callKey, recent *recentCall) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.byOwner[owner][key] == recent {
		delete(r.byOwner[owner], key)
	}
	if len(r.byOwner[owner]) == 0 {
		delete(r.byOwner, owner)
	}
}

// forgetFinished follows an undo, a correction or an erasure, after which an identical call is meant.
func (r *recentCalls) forgetFinished(owner string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	maps.DeleteFunc(r.byOwner[owner], func(_ callKey, recent *recentCall) bool { return !recent.isRunning() })
}

func markedDuplicate(first *mcp.CallToolResult) *mcp.CallToolResult {
	object := first.StructuredContent.(json.RawMessage)
	text := first.Content[0].(*mcp.TextContent).Text
	return &mcp.CallToolResult{
		Content:           []mcp.Content{&mcp.TextContent{Text: text + "\nduplicate: true"}},
		StructuredContent: slices.Concat(object[:len(object)-1], json.RawMessage(`,"duplicate":true}`)),
	}
}
