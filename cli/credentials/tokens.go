package credentials

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// A TokenCache keeps one account's short-lived access token between commands,
// because cadence allows only ten logins a minute. It never holds the refresh
// token, which works once and so cannot be shared between processes.
type TokenCache struct{ path string }

type cachedToken struct {
	Token   string    `json:"access_token"`
	Expires time.Time `json:"expires_at"`
}

// Tokens returns the cache of the given account.
func (v Vault) Tokens(login Login) TokenCache {
	sum := sha256.Sum256([]byte(login.key()))
	return TokenCache{filepath.Join(v.TokenDir, fmt.Sprintf("%x.json", sum[:16]))}
}

// Load returns the cached token, or "" if it is missing, damaged or expired.
func (c TokenCache) Load() (token string, expires time.Time) {
	var cached cachedToken
	data, err := os.ReadFile(c.path)
	if err != nil || json.Unmarshal(data, &cached) != nil || !time.Now().Before(cached.Expires) {
		return "", time.Time{}
	}
	return cached.Token, cached.Expires
}

// Save replaces the cached token. A failure costs the next command one login.
func (c TokenCache) Save(token string, expires time.Time) error {
	return writePrivate(c.path, cachedToken{token, expires})
}

// TakeTurn waits until no other process is logging in, and returns the token that
// is cached by then. If the lock fails or stays held, the cost is one more login.
func (c TokenCache) TakeTurn(ctx context.Context) (token string, done func()) {
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	lock := flock.New(c.path+".lock", flock.SetPermissions(0o600))
	if os.MkdirAll(filepath.Dir(c.path), 0o700) == nil {
		_, _ = lock.TryLockContext(ctx, 10*time.Millisecond)
	}
	token, _ = c.Load()
	return token, func() { _ = lock.Unlock() }
}

// Clear removes the cached token.
func (c TokenCache) Clear() error {
	if err := os.Remove(c.path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
