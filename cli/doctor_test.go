//go:build unix

package cli_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coach/coach/cadence/cadencetest"
	"github.com/coach/coach/cli/clitest"
	"github.com/coach/coach/cli/credentials/keychaintest"
	"github.com/coach/coach/cli/doctor"
)

func TestDoctorPassesAndMakesNothingForANewUser(t *testing.T) {
	u := withoutAssistants(t)
	out := u.Run("doctor")
	if files, _ := os.ReadDir(u.Home); len(files) > 0 || !strings.Contains(out, "skip\tdatabase\t") {
		t.Errorf("doctor left %v and said\n%s", files, out)
	}
}

func TestDoctor(t *testing.T) {
	type arrange = func(*testing.T, *clitest.User)
	env := func(settings ...string) arrange {
		return func(_ *testing.T, u *clitest.User) { u.Env = append(u.Env, settings...) }
	}
	entry := func(fields string) arrange {
		return func(t *testing.T, u *clitest.User) {
			fields := strings.NewReplacer("$COACH", clitest.Binary(t), "$DB", u.DB()).Replace(fields)
			saveFile(t, filepath.Join(u.Home, ".cursor", "mcp.json"), fmt.Appendf(nil, `{"mcpServers": {"coach": {%s}}}`, fields), 0o644)
		}
	}
	service := func(spoil func(*cadencetest.Server), settings ...string) arrange {
		return func(t *testing.T, u *clitest.User) {
			server := cadencetest.Start(t, cadencetest.New)
			u.Env = slices.Concat(u.Env, server.Env(), settings)
			spoil(server)
		}
	}
	healthy := func(*cadencetest.Server) {}
	studied := func(spoil func(path string) error) arrange {
		return func(t *testing.T, u *clitest.User) {
			u.Run("prep", "add", "Backend", "Databases", "MVCC")
			if err := spoil(u.DB()); err != nil {
				t.Fatal(err)
			}
		}
	}

	for _, c := range []struct {
		check   string
		status  doctor.Status
		says    string
		arrange arrange
	}{
		{"database", doctor.OK, "1 study", studied(func(string) error { return nil })},
		{"database", doctor.Fail, "damaged", studied(func(path string) error { return os.Truncate(path, 3*4096) })},
		{"dates", doctor.Warn, `2 items dated in the future: "Attempted", "Added".`, func(_ *testing.T, u *clitest.User) {
			u.Run("prep", "add", "Backend", "Databases", "Attempted", "Sound")
			u.Setenv("COACH_NOW", time.Now().AddDate(1, 0, 0).Format(time.RFC3339))
			u.Run("prep", "log", "Attempted", "4")
			u.Run("prep", "add", "Backend", "Databases", "Added")
			u.Setenv("COACH_NOW", "")
		}},
		{"permissions", doctor.Fail, "chmod 600", studied(func(path string) error { return os.Chmod(path, 0o644) })},
		{"permissions", doctor.Fail, "not a directory", env("COACH_DB=/dev/null/coach.db")},
		{"study-day", doctor.Warn, "names no zone", env("TZ=Europe/Lisboa")},
		{"study-day", doctor.Warn, "today is 2027-03-01", env("TZ=Asia/Tokyo", "COACH_NOW=2027-02-28T19:00:00Z")},
		{"study-day", doctor.Fail, "RFC 3339", env("COACH_NOW=today")},

		{"cadence-login", doctor.OK, cadencetest.Email, service(healthy)},
		{"cadence-login", doctor.Fail, "CADENCE_PASSWORD", service(healthy, "CADENCE_PASSWORD=s3cret-but-wrong")},
		{"cadence", doctor.Fail, "running", service(func(s *cadencetest.Server) { s.SetDown(true) })},
		{"cadence", doctor.Fail, "degraded", service(func(s *cadencetest.Server) {
			s.Fail(cadencetest.Ready, cadencetest.Reply(200, `{"status": "degraded"}`))
		})},
		{"cadence", doctor.Fail, "CADENCE_EMAIL", service(healthy, "CADENCE_EMAIL=")},
		{"cadence", doctor.Fail, "URL", func(t *testing.T, u *clitest.User) {
			server := cadencetest.Start(t, cadencetest.New)
			u.Env = append(append(u.Env, server.Env()...), "CADENCE_API_URL="+strings.Replace(server.URL, "//", "//me:s3cret@", 1))
		}},

		{"gemini", doctor.Fail, "a trailing comma", func(t *testing.T, u *clitest.User) {
			saveFile(t, filepath.Join(u.Home, ".gemini", "settings.json"), []byte(`{"theme": "dark",}`), 0o600)
			u.Run("setup", "gemini")
		}},
		{"cursor", doctor.OK, "this database", entry(`"command": "$COACH", "args": ["serve", "--db", "~/data/coach/coach.db"]`)},
		{"cursor", doctor.Skip, "cannot follow", entry(`"url": "https://example.com/mcp?key=s3cret"`)},
		{"cursor", doctor.Fail, "line 1", entry(`"env": s3cret`)},
		{"cursor", doctor.Fail, "missing", entry(`"command": "env CADENCE_PASSWORD=s3cret coach serve"`)},
		{"cursor", doctor.Fail, "serve", entry(`"command": "$COACH"`)},
		{"cursor", doctor.Fail, "but this terminal uses", entry(`"command": "$COACH", "args": ["serve"]`)},
		{"cursor", doctor.Fail, "holds the cadence password", entry(`"command": "$COACH", "args": ["serve", "--db=$DB"], "env": {"CADENCE_PASSWORD": "s3cret"}`)},
		{"cursor", doctor.Warn, "switched off", entry(`"command": "$COACH", "args": ["serve", "--db=$DB"], "disabled": true`)},
		{"cursor", doctor.Fail, "missing", entry(`"command": "/gone/coach-1.0", "args": ["serve"]`)},
		{"cursor", doctor.Skip, "a wrapper", entry(`"command": "/bin/sh", "args": ["serve", "--db=$DB"]`)},
		{"cursor", doctor.Warn, "another copy", func(t *testing.T, u *clitest.User) {
			other := filepath.Join(u.Home, "old", "coach")
			saveFile(t, other, nil, 0o700)
			entry(`"command": "`+other+`", "args": ["serve", "--db=$DB"]`)(t, u)
		}},
	} {
		t.Run(c.check+" "+c.says, func(t *testing.T) {
			u := withoutAssistants(t)
			c.arrange(t, u)
			r := u.Try("", "doctor", "--json")
			var report doctor.Report
			if err := json.Unmarshal([]byte(r.Stdout), &report); err != nil {
				t.Fatalf("%v: %+v", err, r)
			}
			i := slices.IndexFunc(report.Checks, func(found doctor.Check) bool { return found.Name == c.check })
			if i < 0 {
				t.Fatalf("no such check in %s", r.Stdout)
			}
			found, failed := report.Checks[i], c.status == doctor.Fail
			if found.Status != c.status || !strings.Contains(found.Detail+found.Fix, c.says) || (found.Fix != "") != (failed || c.status == doctor.Warn) {
				t.Errorf("%+v, want %s", found, c.status)
			}
			if report.OK == failed || (r.Code == 1) != failed {
				t.Errorf("exit %d for %s", r.Code, r.Stdout)
			}
			if all := r.Stdout + r.Stderr; strings.Contains(all, "s3cret") || strings.Contains(all, cadencetest.Password) {
				t.Errorf("a secret is in %s", all)
			}
		})
	}
}

func TestDoctorTriesTheStoredPasswordAndNotACachedToken(t *testing.T) {
	u, server := withKeychain(t)
	u.Setenv("PATH", "")
	if r := scriptedLogin(u, server.URL, cadencetest.Password); r.Code != 0 {
		t.Fatalf("%+v", r)
	}
	if out := u.Run("doctor"); !strings.Contains(out, "ok\tcadence-login\t") {
		t.Errorf("after a login:\n%s", out)
	}
	u.Setenv(keychaintest.EnvBus, keychaintest.Absent(t))
	if r := u.Try("", "doctor"); r.Code != 1 || !strings.Contains(r.Stdout, "fail\tcadence-login\t") || !strings.Contains(r.Stdout, "Unlock the keychain") {
		t.Errorf("without the keychain: %+v", r)
	}
}
