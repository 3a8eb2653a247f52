package store

import (
	"database/sql"
	"time"
)

// Queries are prepared once per connection, keyed by their text. So a query is
// a constant without a closing semicolon, and is not run again from inside its own loop.

// Four spellings in the queries steer SQLite's planner, and change no result:
//
//   - "+owner_id = ?" checks the owner without using its index, which would lead
//     through all of the owner's rows where a narrower index is at hand.
//   - "CROSS JOIN" is a plain join whose tables are visited in the order written.
//   - "is_new = 0" can use a key that has the column, which "NOT is_new" cannot.
//   - "LIMIT +?" hides the limit's value from the planner, which would otherwise
//     plan the prepared query again on every call.

// exec runs a statement.
func (tx *Tx) exec(query string, args ...any) (sql.Result, error) {
	if err := tx.ctx.Err(); err != nil {
		return nil, err
	}
	return tx.conn.exec(tx.statementCtx, query, args...)
}

// insert runs an INSERT and returns the new row's id.
func (tx *Tx) insert(query string, args ...any) (int64, error) {
	result, err := tx.exec(query, args...)
	if err != nil {
		return 0, err
	}
	return result.LastInsertId()
}

// update runs a statement that must change a row, and else returns [ErrNotFound].
func (tx *Tx) update(query string, args ...any) error {
	result, err := tx.exec(query, args...)
	if err != nil {
		return err
	}
	if n, err := result.RowsAffected(); err != nil || n > 0 {
		return err
	}
	return ErrNotFound
}

// each scans every row into the pointers in into, and calls f after each.
func (tx *Tx) each(into []any, f func() error, query string, args ...any) error {
	stmt, err := tx.conn.prepared(query)
	if err != nil {
		return err
	}
	rows, err := stmt.QueryContext(tx.statementCtx, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := tx.ctx.Err(); err != nil {
			return err
		}
		if err := rows.Scan(into...); err != nil {
			return err
		}
		if err := f(); err != nil {
			return err
		}
	}
	return rows.Err()
}

// get scans a query's only row, or returns [ErrNotFound].
func (tx *Tx) get(into []any, query string, args ...any) error {
	found := false
	err := tx.each(into, func() error {
		found = true
		return nil
	}, query, args...)
	if err == nil && !found {
		return ErrNotFound
	}
	return err
}

// A row is a struct that lists its fields in the order of its query's columns.
type row[T any] interface {
	*T
	fields() []any
}

// one returns a query's only row, or [ErrNotFound].
func one[T any, R row[T]](tx *Tx, query string, args ...any) (T, error) {
	var v T
	err := tx.get(R(&v).fields(), query, args...)
	return v, err
}

// all returns a query's rows.
func all[T any, R row[T]](tx *Tx, query string, args ...any) ([]T, error) {
	var v T
	var list []T
	err := tx.each(R(&v).fields(), func() error {
		list = append(list, v)
		return nil
	}, query, args...)
	return list, err
}

// count returns a query's one number.
func (tx *Tx) count(query string, args ...any) (n int, err error) {
	err = tx.get([]any{&n}, query, args...)
	return n, err
}

// Range is a slice of a listing.
type Range struct{ Offset, Limit int }

// Unix is an instant in seconds, as the database keeps it.
type Unix int64

// Time returns the instant in UTC.
func (u Unix) Time() time.Time { return time.Unix(int64(u), 0).UTC() }
