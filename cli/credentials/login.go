package credentials

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/natefinch/atomic"
)

// A Login names one account on one cadence server.
type Login struct {
	URL   string `json:"url"`
	Email string `json:"email"`
}

// Same reports whether both name the same account on the same server.
func (l Login) Same(other Login) bool { return l.key() == other.key() }

// key is what the password and the token are filed under. The URL is part of
// it, so even an edited login file cannot send either to another server.
func (l Login) key() string {
	server := l.URL
	if u, err := url.Parse(server); err == nil {
		u.Host = strings.ToLower(u.Host)
		server = u.String()
	}
	return strings.ToLower(l.Email) + " at " + strings.TrimRight(server, "/")
}

// Stored returns the stored login, or the zero Login if there is none.
func (v Vault) Stored() (Login, error) {
	data, err := os.ReadFile(v.LoginFile)
	if errors.Is(err, fs.ErrNotExist) {
		return Login{}, nil
	}
	if err != nil {
		return Login{}, fmt.Errorf("the stored cadence login cannot be read: %w", err)
	}
	var login Login
	if json.Unmarshal(data, &login) != nil || login.URL == "" || login.Email == "" {
		return Login{}, fmt.Errorf("the stored cadence login in %s is damaged, so run `coach cadence login` or `coach cadence logout`", v.LoginFile)
	}
	return login, nil
}

// Save makes login the stored one, and forgets the one that it replaces. If the
// keychain does not take the password, nothing changes.
func (v Vault) Save(ctx context.Context, login Login, password string) error {
	previous, _ := v.Stored() // a damaged file is about to be replaced
	if err := login.setPassword(ctx, password); err != nil {
		return err
	}
	if err := writePrivate(v.LoginFile, login); err != nil {
		if !login.Same(previous) {
			_ = login.deletePassword(ctx) // the write's error is the one to report
		}
		return fmt.Errorf("the cadence login cannot be stored: %w", err)
	}
	if previous == (Login{}) || previous.Same(login) {
		return nil
	}
	return errors.Join(v.Tokens(previous).Clear(), previous.deletePassword(ctx))
}

// Forget removes every cached token, the stored password and the stored login,
// and returns that login, which is zero if there was none. If the keychain
// cannot be reached the login file stays, so that Forget can be tried again.
func (v Vault) Forget(ctx context.Context) (Login, error) {
	if err := os.RemoveAll(v.TokenDir); err != nil {
		return Login{}, err
	}
	login, _ := v.Stored() // a damaged file is removed all the same
	if login != (Login{}) {
		if err := login.deletePassword(ctx); err != nil {
			return login, err
		}
	}
	if err := os.Remove(v.LoginFile); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return login, err
	}
	return login, nil
}

// writePrivate replaces path with value as JSON, readable by its owner alone.
func writePrivate(path string, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	// A new file is 0600, but a replaced one would keep a looser mode.
	if err := os.Chmod(path, 0o600); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return atomic.WriteFile(path, bytes.NewReader(append(data, '\n')))
}
