package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"sync"
	"time"
)

// This pool is here for the target of 2,000 HTTP calls a second, which fails when
// each transaction prepares its statements again, as with database/sql's own
// pool. Statements shared through that pool are nearly as quick, but are prepared
// on a second connection, which does not see what a migration has just made.

// A conn is a connection with its prepared statements.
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

// setLockWait sets how long the connection waits for another's lock.
func (c *conn) setLockWait(wait time.Duration) error {
	_, err := c.ExecContext(context.Background(), fmt.Sprintf("PRAGMA busy_timeout = %d", wait.Milliseconds()))
	return err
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

// close waits for the connections that are lent, and closes all. The pool can be used again.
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
