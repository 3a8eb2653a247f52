package credentials

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/zalando/go-keyring"
)

const (
	service = "coach"
	// keychainWait leaves time for a person to answer an unlock dialog.
	keychainWait = time.Minute
)

// ErrKeychain means that the operating system's keychain is missing, locked or silent.
var ErrKeychain = errors.New("the system keychain is not available")

// CheckKeychain returns an error wrapping [ErrKeychain] if no password could be
// stored, so that a person is not asked to type one in vain.
func CheckKeychain(ctx context.Context) error {
	_, err := askKeychain(ctx, func() (string, error) { return keyring.Get(service, "availability check") })
	if errors.Is(err, keyring.ErrNotFound) {
		return nil
	}
	return err
}

// password reads the keychain on every call. Logins are rare, and a running
// server then sees a changed password or a logout.
func (l Login) password(ctx context.Context) (string, error) {
	password, err := askKeychain(ctx, func() (string, error) { return keyring.Get(service, l.key()) })
	switch {
	case errors.Is(err, keyring.ErrNotFound):
		return "", errors.New("the keychain holds no password for this cadence login, so run `coach cadence login`")
	case errors.Is(err, ErrKeychain):
		return "", fmt.Errorf("%w, so unlock it or set %s", err, EnvPassword)
	}
	return password, err
}

func (l Login) setPassword(ctx context.Context, password string) error {
	_, err := askKeychain(ctx, func() (string, error) { return "", keyring.Set(service, l.key(), password) })
	return err
}

func (l Login) deletePassword(ctx context.Context) error {
	_, err := askKeychain(ctx, func() (string, error) { return "", keyring.Delete(service, l.key()) })
	if errors.Is(err, keyring.ErrNotFound) {
		return nil
	}
	return err
}

// askKeychain bounds a call that takes no context, and that never returns if an
// unlock dialog goes unanswered.
func askKeychain(ctx context.Context, call func() (string, error)) (string, error) {
	type reply struct {
		secret string
		err    error
	}
	done := make(chan reply, 1)
	go func() {
		secret, err := call()
		done <- reply{secret, err}
	}()
	select {
	case r := <-done:
		if r.err != nil && !errors.Is(r.err, keyring.ErrNotFound) {
			return "", fmt.Errorf("%w (%w)", ErrKeychain, r.err)
		}
		return r.secret, r.err
	case <-time.After(keychainWait):
		return "", fmt.Errorf("%w (no answer within a minute)", ErrKeychain)
	case <-ctx.Done():
		return "", ctx.Err()
	}
}
