//go:build linux || darwin

package cli_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/coach/coach/cadence/cadencetest"
	"github.com/coach/coach/cli/clitest"
	"github.com/coach/coach/cli/credentials/keychaintest"
)

func withKeychain(t *testing.T) (*clitest.User, *cadencetest.Server) {
	t.Parallel()
	u := clitest.New(t)
	u.Setenv(keychaintest.EnvBus, keychaintest.Start(t))
	return u, cadencetest.Start(t, cadencetest.New)
}

func scriptedLogin(u *clitest.User, url, stdin string, flags ...string) clitest.Result {
	return u.Try(stdin, append([]string{"cadence", "login", "--url", url, "--email", cadencetest.Email, "--password-stdin"}, flags...)...)
}

// wantInNoFile checks every file in the user's home.
func wantInNoFile(t *testing.T, u *clitest.User, secret string) {
	t.Helper()
	err := filepath.WalkDir(u.Home, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		if strings.Contains(string(data), secret) {
			t.Errorf("%s holds %q", path, secret)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestLoginAtATerminal(t *testing.T) {
	u, server := withKeychain(t)
	w := atTerminal(t, u, "cadence", "login")
	w.See("cadence URL:")
	w.Type("http://cadence.invalid\r")
	w.See("must use https")
	w.Type(strings.TrimPrefix(server.URL, "http://") + "/\r")
	w.See("Email:")
	w.Type(cadencetest.Email + "\r")
	w.See("Password:")
	w.Type("mistyped\r")
	w.See("password. Try again. Password:")
	w.Type(cadencetest.Password + "\r")
	w.Exit(0)
	w.See("Logged in to " + server.URL + " as " + cadencetest.Email)
	if raw := w.Raw(); strings.Contains(raw, "mistyped") || strings.Contains(raw, cadencetest.Password) {
		t.Errorf("a password was shown: %q", raw)
	}
	wantInNoFile(t, u, cadencetest.Password)

	server.ExpireAccessTokens() // so that the keychain's password is needed
	u.Run("cadence", "list")

	w = atTerminal(t, u, "cadence", "login")
	w.See("[" + server.URL + "]")
	w.Type("\r\r")
	w.See("Password:")
	w.Type("half\x03")
	w.Exit(130)

	if out := u.Run("cadence", "logout"); !strings.Contains(out, "Logged out") {
		t.Errorf("logout: %s", out)
	}
	wantInNoFile(t, u, cadencetest.Email)
	wantInNoFile(t, u, "access_token")
	if out := u.Run("cadence", "logout"); !strings.Contains(out, "No cadence login") {
		t.Errorf("second logout: %s", out)
	}
}

func TestLoginRegisters(t *testing.T) {
	u, server := withKeychain(t)
	w := atTerminal(t, u, "cadence", "login", "--register", "--url", server.URL, "--email", "new@example.com")
	w.See("New password")
	w.Type("short\r")
	w.See("That has 5 characters. New password")
	w.Type("a long password\r")
	w.See("Repeat it:")
	w.Type("a long passwrod\r")
	w.See("The two differ. Try again. New password")
	w.Type("a long password\ra long password\r")
	w.Exit(0)
	w.See("Account created.")
	if r := u.Try("a long password", "cadence", "login", "--password-stdin"); r.Code != 0 {
		t.Errorf("logging in to the new account: %+v", r)
	}
}

func TestStoredPasswordGoesNowhereElse(t *testing.T) {
	u, server := withKeychain(t)
	if r := scriptedLogin(u, server.URL, cadencetest.Password+"\r\nnotes: a second line\n"); r.Code != 0 {
		t.Fatalf("login: %+v", r)
	}
	other := cadencetest.Start(t, cadencetest.New)
	u.Setenv("CADENCE_API_URL", other.URL)
	if r := u.Try("", "cadence", "list"); r.Code != 1 || !strings.Contains(r.Stderr, "another server") || len(other.Requests("")) > 0 {
		t.Errorf("got %+v after %v", r, other.Requests(""))
	}
	u.Setenv("CADENCE_PASSWORD", cadencetest.Password)
	if u.Run("cadence", "list"); len(other.Requests(cadencetest.Login)) != 1 {
		t.Errorf("the variables did not win: %v", other.Requests(""))
	}
}

func TestLoginRefusals(t *testing.T) {
	u, server := withKeychain(t)
	for want, r := range map[string]clitest.Result{
		"add --register":     scriptedLogin(u, server.URL, "not the password"),
		"without --register": scriptedLogin(u, server.URL, cadencetest.Password, "--register"),
		"first line":         scriptedLogin(u, server.URL, ""),
		"1024 bytes":         scriptedLogin(u, server.URL, strings.Repeat("x", 5000)),
		"not its web page":   scriptedLogin(u, server.URL+"/app", cadencetest.Password),
		"with --url":         u.Try(cadencetest.Password, "cadence", "login", "--password-stdin"),
		"no terminal":        u.Try(cadencetest.Password, "cadence", "login"),
	} {
		if r.Code != 1 || r.Stdout != "" || !strings.Contains(r.Stderr, want) || strings.Contains(r.Stderr, cadencetest.Password) {
			t.Errorf("want %q, got %+v", want, r)
		}
	}
	wantInNoFile(t, u, cadencetest.Email)
}

func TestLoginSendsTheAuditedRequestID(t *testing.T) {
	u, server := withKeychain(t)
	scriptedLogin(u, server.URL, cadencetest.Password)
	log, _ := os.ReadFile(u.AuditLog())
	if sent := server.Requests(cadencetest.Login)[0].RequestID; !strings.Contains(string(log), `"request_id":"`+sent+`"`) {
		t.Errorf("cadence received %s, and the log has %s", sent, log)
	}
}

func TestLoginWithoutAKeychain(t *testing.T) {
	t.Parallel()
	u, server := clitest.New(t), cadencetest.Start(t, cadencetest.New)
	u.Setenv(keychaintest.EnvBus, keychaintest.Absent(t))
	r := scriptedLogin(u, server.URL, cadencetest.Password)
	if r.Code != 1 || !strings.Contains(r.Stderr, "keychain") || !strings.Contains(r.Stderr, "CADENCE_PASSWORD") {
		t.Errorf("got %+v", r)
	}
	if requests := server.Requests(""); len(requests) > 0 {
		t.Errorf("cadence was called: %v", requests)
	}
	wantInNoFile(t, u, cadencetest.Password)
}

func TestRegisteringNeedsNoKeychain(t *testing.T) {
	t.Parallel()
	u, server := clitest.New(t), cadencetest.Start(t, cadencetest.New)
	u.Setenv(keychaintest.EnvBus, keychaintest.Absent(t))
	const email, password = "new@example.com", "a long password"
	login := []string{"cadence", "login", "--url", server.URL, "--email", email, "--password-stdin"}
	says(t, u.Try(password, login...).Stderr, "add --register")
	says(t, u.Try(password, append(login, "--register")...).Stdout, "Account created", "CADENCE_EMAIL="+email)
	wantInNoFile(t, u, password)

	u.Env = append(u.Env, "CADENCE_API_URL="+server.URL, "CADENCE_EMAIL="+email, "CADENCE_PASSWORD="+password)
	u.Run("cadence", "list")
}
