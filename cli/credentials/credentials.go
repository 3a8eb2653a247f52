// Package credentials decides which cadence account coach uses.
//
// Start at [Vault.Load], which merges the CADENCE_* variables with the login
// that `coach cadence login` stored. The URL and email of that login are in a
// private file and its password is in the operating system's keychain, which
// nothing touches until [Account.Password] is called.
package credentials

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/adrg/xdg"
)

// The variables that override the stored login.
const (
	EnvURL      = "CADENCE_API_URL"
	EnvEmail    = "CADENCE_EMAIL"
	EnvPassword = "CADENCE_PASSWORD" //nolint:gosec // a variable's name
)

// ErrNotConfigured means that there is no variable and no stored login, which
// is a normal way to run coach. Any other error from Load is a mistake to report.
var ErrNotConfigured = errors.New("cadence is not connected")

// A Vault is the place where a login and its tokens are kept.
type Vault struct {
	LoginFile string              // the stored URL and email
	TokenDir  string              // cached access tokens, one file an account
	Getenv    func(string) string // reads the CADENCE_* variables
}

// Default returns the current user's vault. It touches no file.
func Default() Vault {
	return Vault{
		LoginFile: filepath.Join(xdg.ConfigHome, "coach", "cadence.json"),
		TokenDir:  filepath.Join(xdg.StateHome, "coach", "cadence-tokens"),
		Getenv:    os.Getenv,
	}
}

// An Account is everything needed to log in to cadence.
type Account struct {
	Login
	// Password returns the variable's value, or else reads the keychain.
	Password func(context.Context) (string, error)
	// Keychain reports that Password reads the keychain.
	Keychain bool
}

// Load merges the variables with the stored login, field by field. A variable
// wins, and an empty one counts as unset. The stored password is offered only
// to the URL and email that it was stored for. Whether the URL is acceptable is
// for the cadence client to say.
func (v Vault) Load() (Account, error) {
	login := Login{URL: strings.TrimSpace(v.Getenv(EnvURL)), Email: strings.TrimSpace(v.Getenv(EnvEmail))}
	password := v.Getenv(EnvPassword)

	var stored Login
	if login.URL == "" || login.Email == "" || password == "" {
		var err error
		stored, err = v.Stored()
		if err != nil {
			return Account{}, err
		}
	}
	login = Login{URL: cmp.Or(login.URL, stored.URL), Email: cmp.Or(login.Email, stored.Email)}

	switch {
	case login == Login{} && password == "":
		return Account{}, ErrNotConfigured
	case login.URL == "" || login.Email == "":
		return Account{}, incomplete(login, password)
	case password != "":
		return Account{Login: login, Password: func(context.Context) (string, error) { return password, nil }}, nil
	case stored == Login{}:
		return Account{}, incomplete(login, password)
	case !login.Same(stored):
		differs := EnvURL + " names another server"
		if (Login{URL: login.URL, Email: stored.Email}).Same(stored) {
			differs = EnvEmail + " names another account"
		}
		return Account{}, fmt.Errorf("%s than the stored cadence login, so set %s too or run `coach cadence login`", differs, EnvPassword)
	}
	return Account{Login: login, Password: stored.password, Keychain: true}, nil
}

// Overrides names the variables that are set, and so win over a stored login.
func (v Vault) Overrides() []string {
	var set []string
	for _, name := range []string{EnvURL, EnvEmail, EnvPassword} {
		if v.Getenv(name) != "" {
			set = append(set, name)
		}
	}
	return set
}

func incomplete(login Login, password string) error {
	var missing []string
	for _, field := range [][2]string{{EnvURL, login.URL}, {EnvEmail, login.Email}, {EnvPassword, password}} {
		if field[1] == "" {
			missing = append(missing, field[0])
		}
	}
	return fmt.Errorf("the cadence settings are incomplete: set %s too, or run `coach cadence login`", strings.Join(missing, " and "))
}
