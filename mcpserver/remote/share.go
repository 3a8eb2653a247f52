package remote

import (
	"context"
	"runtime"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/coach/coach/mcpserver/remote/throttle"
	"github.com/coach/coach/prep"
)

// shares keeps one guest from taking the whole server. The rate limit counts
// calls, but one call may cost a thousand times another, and a minute's
// allowance may be spent at once. So each guest runs few calls at a time, and
// their others wait without holding a processor or a database connection.
type shares struct{ turns *throttle.Turns }

// newShares gives a guest a quarter of the processors, and at least one.
func newShares() shares { return shares{throttle.NewTurns(max(1, runtime.GOMAXPROCS(0)/4))} }

type endTurnKey struct{}

// take is receiving middleware that runs each tool call in a turn of its owner.
func (s shares) take(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		_, isCall := req.(*mcp.CallToolRequest)
		if !isCall || ownerOf(req) == prep.Local { // the machine is theirs, and their calls may wait on cadence
			return next(ctx, method, req)
		}
		endTurn, err := s.turns.Wait(ctx, ownerOf(req))
		if err != nil {
			return nil, err
		}
		endTurn = sync.OnceFunc(endTurn)
		defer endTurn()
		return next(context.WithValue(ctx, endTurnKey{}, endTurn), method, req)
	}
}

// endTurnAtDialog is sending middleware. An older client's call stays open
// while its person thinks, and their other calls must not wait for that.
func endTurnAtDialog(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		if endTurn, ok := ctx.Value(endTurnKey{}).(func()); ok && method == "elicitation/create" {
			endTurn()
		}
		return next(ctx, method, req)
	}
}
