package throttle

import (
	"context"
	"sync"
)

// Turns lets each caller do a few things at once, and makes their others wait in
// order. No caller waits for another, and one with nothing under way takes no memory.
type Turns struct {
	atOnce int

	mu      sync.Mutex
	callers map[string]*line
}

// A line is one caller's work, running or waiting.
type line struct {
	running chan struct{}
	length  int
}

// NewTurns returns Turns that run atOnce things for each caller.
func NewTurns(atOnce int) *Turns { return &Turns{atOnce: atOnce, callers: map[string]*line{}} }

// Wait returns when it is the caller's turn, with the function that ends it.
func (t *Turns) Wait(ctx context.Context, caller string) (end func(), err error) {
	l := t.join(caller)
	select {
	case l.running <- struct{}{}:
		return func() {
			<-l.running
			t.leave(caller, l)
		}, nil
	case <-ctx.Done():
		t.leave(caller, l)
		return nil, ctx.Err()
	}
}

func (t *Turns) join(caller string) *line {
	t.mu.Lock()
	defer t.mu.Unlock()
	l := t.callers[caller]
	if l == nil {
		l = &line{running: make(chan struct{}, t.atOnce)}
		t.callers[caller] = l
	}
	l.length++
	return l
}

func (t *Turns) leave(caller string, l *line) {
	t.mu.Lock()
	defer t.mu.Unlock()
	l.length--
	if l.length == 0 {
		delete(t.callers, caller)
	}
}
