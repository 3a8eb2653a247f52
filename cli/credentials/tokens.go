package credentials

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"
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

// Clear removes the cached token.
func (c TokenCache) Clear() error {
	if err := os.Remove(c.path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
