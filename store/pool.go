package store

import (
	"context"
	"database/sql"
	"errors"
	"sync"
)

// A conn is a connection with its prepared statements, which database/sql's
// own pool would prepare again in each transaction.
type conn struct {
	*sql.Conn
	statements map[string]*sql.Stmt
}

func (c *conn) prepared(query string) (*sql.Stmt, error) {
	if stmt, ok := c.statements[query]; ok {
		return stmt, nil
	}
	stmt, err := c.PrepareContext(context.Background(), query)
	if err == nil {
		c.statements[query] = stmt
	}
	return stmt, err
}

func (c *conn) exec(ctx context.Context, query string, args ...any) (sql.Result, error) {
	stmt, err := c.prepared(query)
	if err != nil {
		return nil, err
	}
	return stmt.ExecContext(ctx, args...)
}

// A pool lends a bounded number of connections, opened on demand. The latest
// one returned is lent first, because its cache is warm.
type pool struct {
	sql   *sql.DB
	turns chan struct{}
	mu    sync.Mutex
	idle  []*conn
}

func newPool(handle *sql.DB, size int) *pool {
	return &pool{sql: handle, turns: make(chan struct{}, size)}
}

// with runs f on a connection of its own.
func (p *pool) with(ctx context.Context, f func(*conn) error) error {
	select {
	case p.turns <- struct{}{}:
		defer func() { <-p.turns }()
	case <-ctx.Done():
		return ctx.Err()
	}
	c, err := p.take(ctx)
	if err != nil {
		return err
	}
	defer func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.idle = append(p.idle, c)
	}()
	return f(c)
}

func (p *pool) take(ctx context.Context) (*conn, error) {
	p.mu.Lock()
	if last := len(p.idle) - 1; last >= 0 {
		defer p.mu.Unlock()
		c := p.idle[last]
		p.idle = p.idle[:last]
		return c, nil
	}
	p.mu.Unlock()
	c, err := p.sql.Conn(ctx)
	return &conn{Conn: c, statements: map[string]*sql.Stmt{}}, err
}

func (p *pool) close() (err error) {
	for range cap(p.turns) {
		p.turns <- struct{}{}
		defer func() { <-p.turns }()
	}
	for _, c := range p.idle {
		for _, stmt := range c.statements {
			err = errors.Join(err, stmt.Close())
		}
		err = errors.Join(err, c.Close())
	}
	p.idle = nil
	return err
}
