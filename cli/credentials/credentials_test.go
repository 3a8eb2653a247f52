package credentials

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/godbus/dbus/v5"

	"github.com/coach/coach/cli/credentials/keychaintest"
)

type env map[string]string

var ada = Login{URL: "https://cadence.test/api", Email: "ada@example.test"}

func newVault(t *testing.T, vars env) Vault {
	dir := t.TempDir()
	return Vault{
		LoginFile: filepath.Join(dir, "coach", "cadence.json"),
		TokenDir:  filepath.Join(dir, "tokens"),
		Getenv:    func(name string) string { return vars[name] },
	}
}

// useBus points this process at a keychain until the test ends.
func useBus(t *testing.T, address string) {
	t.Setenv(keychaintest.EnvBus, address)
	t.Cleanup(func() {
		if shared, err := dbus.SessionBus(); err == nil {
			_ = shared.Close()
		}
	})
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestLoadMerges(t *testing.T) {
	const other = "https://other.test"
	for _, tt := range []struct {
		name     string
		stored   bool
		vars     env
		want     Login
		keychain bool
		err      string
	}{
		{name: "nothing", err: ErrNotConfigured.Error()},
		{name: "empty variables", vars: env{EnvURL: "", EnvEmail: " "}, err: ErrNotConfigured.Error()},
		{name: "variables", vars: env{EnvURL: other, EnvEmail: "b@x", EnvPassword: "pw"}, want: Login{other, "b@x"}},
		{name: "only a URL", vars: env{EnvURL: other}, err: "set CADENCE_EMAIL and CADENCE_PASSWORD too"},
		{name: "only a password", vars: env{EnvPassword: "pw"}, err: "set CADENCE_API_URL and CADENCE_EMAIL too"},
		{name: "no password", vars: env{EnvURL: other, EnvEmail: "b@x"}, err: "set CADENCE_PASSWORD too"},
		{name: "stored", stored: true, want: ada, keychain: true},
		{name: "variables win", stored: true, vars: env{EnvURL: other, EnvEmail: "b@x", EnvPassword: "pw"}, want: Login{other, "b@x"}},
		{name: "password wins", stored: true, vars: env{EnvPassword: "pw"}, want: ada},
		{name: "respelled", stored: true, vars: env{EnvURL: "HTTPS://Cadence.test/api/"}, want: Login{"HTTPS://Cadence.test/api/", ada.Email}, keychain: true},
		{name: "another host", stored: true, vars: env{EnvURL: other}, err: "another server"},
		{name: "another port", stored: true, vars: env{EnvURL: "https://cadence.test:8443/api"}, err: "another server"},
		{name: "another path", stored: true, vars: env{EnvURL: "https://cadence.test/API"}, err: "another server"},
		{name: "another email", stored: true, vars: env{EnvEmail: "b@x"}, err: "another account"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			vault := newVault(t, tt.vars)
			if tt.stored {
				must(t, writePrivate(vault.LoginFile, ada))
			}
			got, err := vault.Load()
			if tt.err != "" {
				if err == nil || !strings.Contains(err.Error(), tt.err) {
					t.Fatalf("error = %v, want %q", err, tt.err)
				}
				return
			}
			must(t, err)
			if got.Login != tt.want || got.Keychain != tt.keychain {
				t.Fatalf("got %v, keychain %v", got.Login, got.Keychain)
			}
			if !tt.keychain {
				if password, _ := got.Password(t.Context()); password != "pw" {
					t.Errorf("password = %q", password)
				}
			}
		})
	}
}

func TestDamagedLoginFile(t *testing.T) {
	vars := env{}
	vault := newVault(t, vars)
	must(t, writePrivate(vault.LoginFile, "not a login"))
	if _, err := vault.Load(); err == nil || !strings.Contains(err.Error(), "damaged") {
		t.Errorf("error = %v", err)
	}
	vars[EnvURL], vars[EnvEmail], vars[EnvPassword] = ada.URL, ada.Email, "pw"
	_, err := vault.Load()
	must(t, err)

	clear(vars)
	_, err = vault.Forget(t.Context())
	must(t, err)
	if _, err := vault.Load(); !errors.Is(err, ErrNotConfigured) {
		t.Errorf("after Forget: %v", err)
	}
}

func TestKeychain(t *testing.T) {
	useBus(t, keychaintest.Start(t))
	ctx, vault := t.Context(), newVault(t, nil)
	const secret = "pässword with 'quotes' "
	must(t, CheckKeychain(ctx))
	must(t, vault.Save(ctx, ada, secret))
	account, err := vault.Load()
	must(t, err)
	if got, err := account.Password(ctx); got != secret {
		t.Fatalf("password = %q, %v", got, err)
	}
	if data, _ := os.ReadFile(vault.LoginFile); strings.Contains(string(data), "quotes") {
		t.Errorf("the login file holds the password: %s", data)
	}

	moved := Login{"https://other.test", ada.Email}
	must(t, writePrivate(vault.LoginFile, moved))
	edited, err := vault.Load()
	must(t, err)
	if got, err := edited.Password(ctx); err == nil {
		t.Errorf("an edited login file got the password %q", got)
	}
	must(t, writePrivate(vault.LoginFile, ada))

	must(t, vault.Save(ctx, moved, "second"))
	if _, err := ada.password(ctx); err == nil {
		t.Error("the replaced login's password is still stored")
	}

	must(t, vault.Tokens(moved).Save("token", time.Now().Add(time.Hour)))
	if was, err := vault.Forget(ctx); was != moved || err != nil {
		t.Fatalf("Forget = %v, %v", was, err)
	}
	if _, err := moved.password(ctx); err == nil {
		t.Error("the password outlived Forget")
	}
	for _, path := range []string{vault.LoginFile, vault.TokenDir} {
		if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%s outlived Forget", path)
		}
	}
}

func TestLockedKeychain(t *testing.T) {
	useBus(t, keychaintest.Start(t))
	vault := newVault(t, nil)
	must(t, vault.Save(t.Context(), ada, "pw"))
	bus, err := dbus.SessionBus()
	must(t, err)
	must(t, bus.Object("org.freedesktop.secrets", "/org/freedesktop/secrets").
		Call("org.freedesktop.Secret.Service.Lock", 0, []dbus.ObjectPath{"/org/freedesktop/secrets/collection/login"}).Err)

	if _, err := ada.password(t.Context()); !errors.Is(err, ErrKeychain) {
		t.Errorf("password: %v", err)
	}
	if _, err := vault.Forget(t.Context()); !errors.Is(err, ErrKeychain) {
		t.Errorf("Forget: %v", err)
	}
	if stored, _ := vault.Stored(); stored != ada {
		t.Error("the login is gone, so its password can no longer be removed")
	}
}

func TestNoKeychain(t *testing.T) {
	useBus(t, keychaintest.Absent(t))
	ctx, vault := t.Context(), newVault(t, nil)
	if err := vault.Save(ctx, ada, "pw"); !errors.Is(err, ErrKeychain) {
		t.Fatalf("Save: %v", err)
	}
	if _, err := vault.Load(); !errors.Is(err, ErrNotConfigured) {
		t.Fatalf("a failed Save left something: %v", err)
	}

	must(t, writePrivate(vault.LoginFile, ada))
	account, err := vault.Load()
	must(t, err) // Load does not need the keychain
	if _, err := account.Password(ctx); !errors.Is(err, ErrKeychain) || !strings.Contains(err.Error(), EnvPassword) {
		t.Errorf("Password: %v", err)
	}
}

func TestTokenCache(t *testing.T) {
	vault := newVault(t, nil)
	cache, later := vault.Tokens(ada), time.Now().Add(time.Hour)
	must(t, cache.Save("abc", later))
	if token, expires := cache.Load(); token != "abc" || !expires.Equal(later) {
		t.Errorf("Load = %q, %v", token, expires)
	}
	for _, other := range []Login{{"https://other.test", ada.Email}, {ada.URL, "b@x"}} {
		if token, _ := vault.Tokens(other).Load(); token != "" {
			t.Errorf("%v got another account's token", other)
		}
	}

	must(t, os.Chmod(cache.path, 0o644))
	must(t, cache.Save("old", time.Now().Add(-time.Second)))
	if token, _ := cache.Load(); token != "" {
		t.Errorf("got the expired token %q", token)
	}
	for path, want := range map[string]fs.FileMode{cache.path: 0o600, vault.TokenDir: 0o700} {
		info, err := os.Stat(path)
		must(t, err)
		if got := info.Mode().Perm(); got != want && runtime.GOOS != "windows" {
			t.Errorf("%s has mode %o, want %o", path, got, want)
		}
	}
}
