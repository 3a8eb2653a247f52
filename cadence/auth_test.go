package cadence_test

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coach/coach/cadence"
	"github.com/coach/coach/cadence/cadencetest"
)

func TestFiftyCallsCauseOneRotation(t *testing.T) {
	fake, client, id := started(t, cadencetest.New, cadence.Timeouts{})
	fake.ExpireAccessTokens()
	fake.Fail(cadencetest.Refresh, cadencetest.DelayReply(20*time.Millisecond))
	var calls sync.WaitGroup
	for range 50 {
		calls.Go(func() {
			if _, err := client.Cost(t.Context(), id); err != nil {
				t.Error(err)
			}
		})
	}
	calls.Wait()
	if refreshes, logins := len(fake.Requests(cadencetest.Refresh)), len(fake.Requests(cadencetest.Login)); refreshes != 1 || logins != 1 {
		t.Errorf("%d refreshes and %d logins, want 1 and the first", refreshes, logins)
	}
}

func TestRefreshTokenIsNeverResent(t *testing.T) {
	for name, fault := range map[string]cadencetest.Fault{
		"refused": cadencetest.Reply(401, `{"detail":"Invalid refresh token"}`),
		"lost":    cadencetest.DropReply,
		"garbled": cadencetest.GarbleReply(cadencetest.Halve),
	} {
		t.Run(name, func(t *testing.T) {
			fake, client, id := started(t, cadencetest.New, cadence.Timeouts{})
			fake.ExpireAccessTokens()
			fake.Fail(cadencetest.Refresh, fault)
			fake.Fail(cadencetest.Login, cadencetest.DropRequest)
			if _, err := client.Answer(t.Context(), id, "Once."); wantCause(t, err, cadence.Unavailable).InDoubt {
				t.Error("an answer that was refused for its token is in doubt")
			}
			if _, err := client.Answer(t.Context(), id, "Once."); err != nil {
				t.Fatal(err)
			}
			if n := len(fake.Requests(cadencetest.Refresh)); n != 1 || fake.RefreshReuses() != 0 {
				t.Errorf("%d refreshes, %d reuses", n, fake.RefreshReuses())
			}
			if turns := fake.Session(id).Turns; len(turns) != 1 {
				t.Errorf("retrying after 401 stored %d answers", len(turns))
			}
		})
	}
}

func TestCancelledCallDoesNotSpoilTheRotation(t *testing.T) {
	fake, client, id := started(t, cadencetest.New, cadence.Timeouts{})
	fake.ExpireAccessTokens()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	release := make(chan struct{})
	fake.Fail(cadencetest.Refresh, func(w http.ResponseWriter, r *http.Request, service http.Handler) {
		cancel()
		<-release
		service.ServeHTTP(w, r)
	})
	if _, err := client.Cost(ctx, id); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want a cancellation", err)
	}
	close(release)
	if _, err := client.Cost(t.Context(), id); err != nil || len(fake.Requests(cadencetest.Login)) != 1 {
		t.Errorf("got %v after %d logins", err, len(fake.Requests(cadencetest.Login)))
	}
}

func TestProcessesShareOnlyTheAccessToken(t *testing.T) {
	fake := cadencetest.Start(t, cadencetest.New)
	cached, asked := "", 0
	for run := range 30 {
		if run == 15 {
			fake.ExpireAccessTokens()
		}
		client := connect(t, cadence.Config{
			URL: fake.URL, Email: cadencetest.Email, AccessToken: cached,
			Password:      func() (string, error) { asked++; return cadencetest.Password, nil },
			OnAccessToken: func(token string, _ time.Duration) { cached = token },
		})
		if _, err := client.Sessions(t.Context(), 1, 0); err != nil {
			t.Fatal(err)
		}
	}
	if asked != 2 || !strings.HasPrefix(cached, "access-") {
		t.Errorf("the password was read %d times, and the cache holds %q", asked, cached)
	}
}

func TestRegisterAndLogin(t *testing.T) {
	fake := cadencetest.Start(t, cadencetest.New)
	as := func(email, password string) *cadence.Client {
		return connect(t, cadence.Config{URL: fake.URL, Email: email, Password: func() (string, error) { return password, nil }})
	}
	_ = wantCause(t, as("bo@example.com", "a long secret").Login(t.Context()), cadence.Unauthorized)
	_ = wantCause(t, as("bo@example.com", "short").Register(t.Context(), "Bo"), cadence.Invalid)
	if err := as("bo@example.com", "a long secret").Register(t.Context(), "Bo"); err != nil {
		t.Fatal(err)
	}
	_ = wantCause(t, as("bo@example.com", "a long secret").Register(t.Context(), "Bo"), cadence.Conflict)
	if err := as("bo@example.com", "a long secret").Login(t.Context()); err != nil {
		t.Fatal(err)
	}

	// The fake's 422 echoes the whole body, as cadence's does.
	err := as("not an address", "a long secret").Login(t.Context())
	if got := wantCause(t, err, cadence.Invalid).Detail; got != "email: value is not a valid email address" {
		t.Errorf("detail = %q", got)
	}
	fake.Fail(cadencetest.Login, cadencetest.Reply(500, `{"detail":"cannot hash a long secret"}`))
	if err := as("bo@example.com", "a long secret").Login(t.Context()); strings.Contains(err.Error(), "secret") {
		t.Errorf("the password shows: %v", err)
	}
}
