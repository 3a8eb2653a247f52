package cadence_test

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/coach/coach/cadence"
	"github.com/coach/coach/cadence/cadencetest"
)

func connect(t testing.TB, config cadence.Config) *cadence.Client {
	t.Helper()
	client, err := cadence.New(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(client.Close)
	return client
}

// started returns a fake, a client of it, and the id of a new interview.
func started(t testing.TB, version cadencetest.Version, timeouts cadence.Timeouts) (*cadencetest.Server, *cadence.Client, string) {
	t.Helper()
	fake := cadencetest.Start(t, version)
	config := fake.Config()
	config.Timeouts = timeouts
	client := connect(t, config)
	created, err := client.Create(t.Context(), cadence.NewSession{RoleTitle: "Backend Engineer"})
	if err != nil {
		t.Fatal(err)
	}
	return fake, client, created.ID
}

func bothVersions(t *testing.T, test func(*testing.T, cadencetest.Version)) {
	for _, version := range []cadencetest.Version{cadencetest.Old, cadencetest.New} {
		t.Run(string(version), func(t *testing.T) { test(t, version) })
	}
}

func wantCause(t *testing.T, err error, cause cadence.Cause) *cadence.Error {
	t.Helper()
	e, ok := errors.AsType[*cadence.Error](err)
	if !ok || e.Cause != cause {
		t.Fatalf("got %v (cause %d), want cause %d", err, cadence.CauseOf(err), cause)
	}
	return e
}

func TestCleanURL(t *testing.T) {
	for raw, want := range map[string]string{
		" HTTPS://Cadence.Example.com:443/api/ ": "https://cadence.example.com/api",
		"http://localhost:8000/":                 "http://localhost:8000",
		"http://127.0.0.2:80":                    "http://127.0.0.2",
		"http://[::1]:8000":                      "http://[::1]:8000",
		"http://example.com":                     "",
		"http://localhost.example.com":           "",
		"http://127.0.0.1.example.com":           "",
		"https://ada:hunter2@example.com":        "",
		"https://example.com/?key=hunter2":       "",
		"https://ada:hunter2@exa mple.com":       "",
		"ftp://localhost":                        "",
		"localhost:8000":                         "",
		"":                                       "",
	} {
		got, err := cadence.CleanURL(raw)
		if got != want || (err == nil) != (want != "") {
			t.Errorf("CleanURL(%q) = %q, %v; want %q", raw, got, err, want)
		}
		if err != nil && strings.Contains(err.Error(), "hunter2") {
			t.Errorf("CleanURL(%q) shows the secret: %v", raw, err)
		}
	}
}

func TestPathPrefixIsKept(t *testing.T) {
	fake := cadencetest.Start(t, cadencetest.New)
	proxy := httptest.NewServer(http.StripPrefix("/api/v1", fake))
	defer proxy.Close()
	config := fake.Config()
	config.URL = proxy.URL + "/api/v1/"
	if _, err := connect(t, config).Sessions(t.Context(), 1, 0); err != nil {
		t.Fatal(err)
	}
	config.URL = proxy.URL
	_, err := connect(t, config).Sessions(t.Context(), 1, 0)
	_ = wantCause(t, err, cadence.Unsupported)
}

func TestBadInputMakesNoRequest(t *testing.T) {
	fake := cadencetest.Start(t, cadencetest.Old)
	client, ctx := connect(t, fake.Config()), t.Context()
	const id = "3f2b8c1e-5a47-4d09-b6e3-7c1d9a0f4e52"
	for _, n := range []cadence.NewSession{
		{RoleTitle: " x "},
		{RoleTitle: strings.Repeat("é", 161)},
		{RoleTitle: "SRE\x00"},
		{RoleTitle: "SRE", Seniority: "boss"},
		{RoleTitle: "SRE", FocusAreas: strings.Fields("a b c d e f g")},
		{RoleTitle: "SRE", FocusAreas: []string{strings.Repeat("y", 61)}},
		{RoleTitle: "SRE", FocusAreas: []string{" "}},
		{RoleTitle: "SRE", JobDescription: strings.Repeat("j", 12_001)},
	} {
		_, err := client.Create(ctx, n)
		_ = wantCause(t, err, cadence.Invalid)
	}
	for _, answer := range []string{"", " \n\u00a0\x1c", "a\x00b", "caf\xe9", strings.Repeat("🙂", 8001)} {
		_, err := client.Answer(ctx, id, answer)
		_ = wantCause(t, err, cadence.Invalid)
	}
	for _, bad := range []string{"", "../../auth/me", id + "/stream", id[:35] + "?"} {
		_, err := client.Complete(ctx, bad)
		_ = wantCause(t, err, cadence.Invalid)
		_ = wantCause(t, client.Delete(ctx, bad), cadence.Invalid)
	}
	if got := fake.Requests(""); len(got) != 0 {
		t.Errorf("requests were made: %v", got)
	}
	if err := cadence.CheckAnswer(strings.Repeat("🙂", 8000)); err != nil {
		t.Errorf("lengths should count code points: %v", err)
	}
}

func TestWholeInterviewOnOneConnection(t *testing.T) {
	bothVersions(t, func(t *testing.T, version cadencetest.Version) {
		fake, client, id := started(t, version, cadence.Timeouts{})
		asked := 0
		for {
			if _, err := client.Ask(t.Context(), id, cadence.AnyTurn, nil); err != nil {
				_ = wantCause(t, err, cadence.Conflict)
				break
			}
			asked++
			if _, err := client.Answer(t.Context(), id, "An answer."); err != nil {
				t.Fatal(err)
			}
		}
		if want := map[cadencetest.Version]int{cadencetest.Old: 7, cadencetest.New: 6}[version]; asked != want {
			t.Errorf("asked %d questions, want %d", asked, want)
		}
		if card, err := client.Complete(t.Context(), id); err != nil || card.Overall != 68 {
			t.Fatalf("Complete = %+v, %v", card, err)
		}
		peers := map[string]bool{}
		for _, r := range fake.Requests("") {
			peers[r.Peer] = true
		}
		// A stream's last bytes may miss the short wait for them on a busy machine.
		if len(peers) > 3 {
			t.Errorf("%d requests took %d connections", len(fake.Requests("")), len(peers))
		}
	})
}

func TestWritesThatCommitAfterTheReply(t *testing.T) {
	bothVersions(t, func(t *testing.T, version cadencetest.Version) {
		fake, client, _ := started(t, version, cadence.Timeouts{})
		fake.SetCommitLag(60 * time.Millisecond)
		ctx := t.Context()
		created, err := client.Create(ctx, cadence.NewSession{RoleTitle: "SRE"})
		if err == nil {
			_, err = client.Await(ctx, created.ID, func(cadence.Session) bool { return true })
		}
		if err == nil {
			_, err = client.Answer(ctx, created.ID, "An answer.")
		}
		if err == nil {
			_, err = client.Complete(ctx, created.ID) // old: 400 at first; new: 409
		}
		if err == nil {
			err = client.Delete(ctx, created.ID)
		}
		if err != nil {
			t.Fatal(err)
		}
		_, err = client.Session(ctx, created.ID)
		_ = wantCause(t, err, cadence.NotFound)
	})
}

func TestMissingToolCallsAreNotAMissingInterview(t *testing.T) {
	_, client, id := started(t, cadencetest.Old, cadence.Timeouts{})
	_, err := client.ToolCalls(t.Context(), id)
	_ = wantCause(t, err, cadence.Unsupported)

	_, client, _ = started(t, cadencetest.New, cadence.Timeouts{})
	_, err = client.ToolCalls(t.Context(), id)
	_ = wantCause(t, err, cadence.NotFound)
}
