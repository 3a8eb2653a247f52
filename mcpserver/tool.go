package mcpserver

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"reflect"
	"runtime/debug"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/audit"
	"github.com/coach/coach/prep/fault"
)

// An effect is what a tool does to the world. Its annotations, and whether a
// read-only server lists it, follow from this.
type effect int

const (
	writes       effect = 1 << iota
	repeatable          // a second identical call changes nothing more
	overwrites          // it replaces or removes something, as opposed to adding
	irreversible        // a person must confirm it
	remote              // it talks to cadence

	reads effect = 0
)

// A tool is a use case with the words that introduce it to a model.
type tool struct {
	name        string
	title       string
	description string
	effect      effect
	pageSize    int    // how many rows it lists unless asked for another number; 0 is [usualPageSize]
	view        string // the address of the page that shows its result, if any
	use

	// once picks the calls that must not count twice if a client sends them twice; nil picks none.
	once func(arguments json.RawMessage) bool
}

// The bounds on a page. No result has room for more rows than the largest.
const (
	usualPageSize   = 50
	largestPageSize = 400
)

// A use is a use case's input schema, and the way to run it.
type use struct {
	input *schema
	run   func(context.Context, *call) (any, error)
}

// A call is one request for a tool.
type call struct {
	*mcp.CallToolRequest
	prep     *prep.Service // acting as the caller
	pageSize int
	dialogs  *dialogs

	ignoredBlanks []string // see [schema.dropBlanks]
}

// handle makes a use of a function. In's struct tags are its schema.
func handle[In, Out any](f func(context.Context, *call, In) (Out, error)) use {
	input := schemaOf(reflect.TypeFor[In]())
	return use{input, func(ctx context.Context, c *call) (any, error) {
		var in In
		ignored, err := input.bind(&in, c.Params.Arguments, audit.From(ctx).Args.Add)
		if err != nil {
			return nil, err
		}
		c.ignoredBlanks = ignored
		if page, ok := any(&in).(interface{ Bound(usual, most int) }); ok { // it embeds prep.Page
			page.Bound(c.pageSize, largestPageSize)
		}
		return f(ctx, c, in)
	}}
}

// method makes a use of a method of [prep.Service].
func method[In, Out any](f func(*prep.Service, context.Context, In) (Out, error)) use {
	return handle(func(ctx context.Context, c *call, in In) (Out, error) { return f(c.prep, ctx, in) })
}

func (t tool) definition() *mcp.Tool {
	def := &mcp.Tool{
		Name: t.name, Title: t.title, Description: t.description, InputSchema: t.input,
		Annotations: &mcp.ToolAnnotations{
			ReadOnlyHint:    t.effect&writes == 0,
			IdempotentHint:  t.effect&writes == 0 || t.effect&repeatable != 0,
			DestructiveHint: new(t.effect&(overwrites|irreversible) != 0),
			OpenWorldHint:   new(t.effect&remote != 0),
		},
	}
	if t.effect&irreversible != 0 {
		def.Meta = mcp.Meta{"anthropic/requiresUserInteraction": true} // Claude Code then always asks
	}
	if t.view != "" {
		def.Meta = mcp.Meta{"ui": map[string]string{"resourceUri": t.view}}
	}
	return def
}

func (s *server) handler(t tool) mcp.ToolHandler {
	return func(ctx context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		c := &call{
			CallToolRequest: req,
			prep:            s.Prep.For(s.owner(req)),
			pageSize:        cmp.Or(t.pageSize, usualPageSize),
			dialogs:         &s.dialogs,
		}
		run := func() *mcp.CallToolResult {
			result := t.answer(ctx, c)
			if t.effect&(overwrites|irreversible) != 0 && !result.IsError {
				s.recent.forgetFinished(c.prep.Owner())
			}
			return result
		}
		if t.once != nil && t.once(req.Params.Arguments) {
			return s.recent.once(ctx, c, run), nil
		}
		return run(), nil
	}
}

// answer runs the tool and words its outcome.
func (t tool) answer(ctx context.Context, c *call) *mcp.CallToolResult {
	out, err := t.guarded(ctx, c)
	if p, ok := errors.AsType[*pause](err); ok {
		return p.result(ctx)
	}
	var remark string
	if t.effect&overwrites != 0 && len(c.ignoredBlanks) > 0 { // no other tool could have meant a blank
		remark = blankRemark(c.ignoredBlanks)
	}
	if err != nil {
		explained := *fault.From(err)
		explained.Next += remark
		return failed(&explained)
	}
	return succeeded(reworded(out, remark))
}

// guarded runs the tool, and keeps a panic from ending the whole server.
func (t tool) guarded(ctx context.Context, c *call) (out any, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			fmt.Fprintf(os.Stderr, "coach: %s panicked: %v\n%s", t.name, cause, debug.Stack())
			err = fault.New(fault.Internal, "coach hit a bug in %s.", t.name).Then("Report it with the server's log.")
		}
	}()
	return t.run(ctx, c)
}

func (s *server) owner(req mcp.Request) string {
	if s.Owner == nil {
		return s.Prep.Owner()
	}
	return s.Owner(req)
}
