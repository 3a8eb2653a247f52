package store

import "context"

// Access is a transaction on the tokens and OAuth tables. It belongs to no
// owner, because these tables are how a request's owner is found.
type Access struct{ tx *Tx }

// ReadAccess runs f on a consistent snapshot.
func (db *DB) ReadAccess(ctx context.Context, f func(Access) error) error {
	return db.read(ctx, func(tx *Tx) error { return f(Access{tx}) })
}

// WriteAccess runs f with the write lock, and commits unless f fails.
func (db *DB) WriteAccess(ctx context.Context, f func(Access) error) error {
	return db.write(ctx, func(tx *Tx) error { return f(Access{tx}) })
}

// Token is a token that the operator made, without its secret.
type Token struct {
	ID        int64
	Owner     string
	Name, Key string
	Level     int
	CreatedAt Unix
}

func (t *Token) fields() []any {
	return []any{&t.ID, &t.Owner, &t.Name, &t.Key, &t.Level, &t.CreatedAt}
}

const selectTokens = `SELECT id, owner, name, name_key, level, created_at FROM tokens `

// Tokens lists every token, oldest first.
func (a Access) Tokens() ([]Token, error) { return all[Token](a.tx, selectTokens+`ORDER BY id`) }

// HasTokens reports whether there is any token.
func (a Access) HasTokens() (bool, error) {
	n, err := a.tx.count(`SELECT EXISTS (SELECT 1 FROM tokens)`)
	return n > 0, err
}

// TokenByHash returns the token with this secret.
func (a Access) TokenByHash(hash []byte) (Token, error) {
	return one[Token](a.tx, selectTokens+`WHERE hash = ?`, hash)
}

// TokenByName returns an owner's token by the key of its name.
func (a Access) TokenByName(owner, key string) (Token, error) {
	return one[Token](a.tx, selectTokens+`WHERE owner = ? AND name_key = ?`, owner, key)
}

// InsertToken adds a token and returns its id.
func (a Access) InsertToken(t Token, hash []byte) (int64, error) {
	return a.tx.insert(`INSERT INTO tokens (owner, name, name_key, level, hash, created_at) VALUES (?, ?, ?, ?, ?, ?)`,
		t.Owner, t.Name, t.Key, t.Level, hash, t.CreatedAt)
}

// DeleteToken deletes a token, and every grant approved with it.
func (a Access) DeleteToken(id int64) error {
	return a.tx.update(`DELETE FROM tokens WHERE id = ?`, id)
}
