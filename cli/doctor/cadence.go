package doctor

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/coach/coach/cadence"
	"github.com/coach/coach/cli/credentials"
)

// patience is shorter than a working command's: someone is watching this one.
const patience = 10 * time.Second

func checkCadence(ctx context.Context, vault credentials.Vault) []Check {
	const name = "cadence"
	account, err := vault.Load()
	if errors.Is(err, credentials.ErrNotConfigured) {
		return []Check{found(name, Skip, "Not connected; `coach cadence login` adds practice interviews.")}
	}
	var client *cadence.Client
	if err == nil {
		// No cached token, so that the password itself is put to the test.
		client, err = cadence.New(cadence.Config{
			URL: account.URL, Email: account.Email,
			Password: func() (string, error) { return account.Password(ctx) },
			Timeouts: cadence.Timeouts{Call: patience},
		})
	}
	if err != nil {
		return []Check{found(name, Fail, "%s", sentence(err)).then("Correct or unset the CADENCE_* variables, or run `coach cadence login`.")}
	}
	defer client.Close()

	health, err := client.Health(ctx)
	switch {
	case err != nil:
		return []Check{found(name, Fail, "%s", sentence(err)).
			then("Check that cadence and its database are running, and that %s is its API and not its web page.", client.URL())}
	case !health.IsWell():
		return []Check{found(name, Fail, "%s reports that it is %q, and its database %q.", client.URL(), health.Status, health.Database).
			then("Start cadence's database, or tell whoever runs it.")}
	}
	reached := found(name, OK, "%s is up.", client.URL())
	if health.IsScripted() {
		reached.Detail += " It has no model, so its questions are scripted."
	}
	return []Check{reached, checkLogin(ctx, client, account)}
}

func checkLogin(ctx context.Context, client *cadence.Client, account credentials.Account) Check {
	const name = "cadence-login"
	source, fix := credentials.EnvPassword, "Correct "+credentials.EnvEmail+" and "+credentials.EnvPassword+"."
	if account.Keychain {
		source, fix = "the keychain", "Unlock the keychain if it is locked, or run `coach cadence login` again."
	}
	err := client.Login(ctx)
	if err == nil {
		return found(name, OK, "Logged in as %s, with the password from %s.", client.Email(), source)
	}
	if cause := cadence.CauseOf(err); cause == cadence.RateLimited || cause == cadence.Unavailable {
		fix = "Wait a minute, then run `coach doctor` again."
	}
	return found(name, Fail, "%s", sentence(err)).then("%s", fix)
}

// sentence gives an error's text the full stop that it may lack.
func sentence(err error) string { return strings.TrimSuffix(err.Error(), ".") + "." }
