package access

import (
	"crypto/rand"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coach/coach/store"
)

func (w *world) approve(level Level) string {
	w.t.Helper()
	code, err := w.Approve(w.t.Context(), w.token, Request{
		ID: rand.Text(), ClientID: w.caller.ClientID, ClientName: "App", RedirectURI: callback, Challenge: challenge, Resource: resource, Level: level,
	})
	w.must(err)
	return code
}

func (w *world) connect(level Level) Issued {
	w.t.Helper()
	issued, err := w.Redeem(w.t.Context(), w.caller, w.approve(level), verifier, callback)
	w.must(err)
	return issued
}

func (w *world) refresh(old Issued) Issued {
	w.t.Helper()
	issued, err := w.Refresh(w.t.Context(), w.caller, old.RefreshToken, None)
	w.must(err)
	return issued
}

// ended checks that neither token of a pair works.
func (w *world) ended(issued Issued) {
	w.t.Helper()
	if who := w.holder(issued.AccessToken); who.Level != None {
		w.t.Errorf("the access token still acts as %v", who)
	}
	if _, err := w.Refresh(w.t.Context(), w.caller, issued.RefreshToken, None); refusalCode(err) != InvalidGrant {
		w.t.Errorf("refreshing gives %v, want invalid_grant", err)
	}
}

func TestCodeNeedsItsOwnClientVerifierRedirectAndResource(t *testing.T) {
	w := newWorld(t)
	code, elsewhere := w.approve(Write), w.caller
	elsewhere.Resource = "https://other.example/mcp"
	for name, try := range map[string]struct {
		caller             Caller
		verifier, redirect string
	}{
		"client":   {w.register(false), verifier, callback},
		"resource": {elsewhere, verifier, callback},
		"verifier": {w.caller, strings.Repeat("x", 43), callback},
		"no PKCE":  {w.caller, "", callback},
		"redirect": {w.caller, verifier, callback + "/"},
	} {
		if _, err := w.Redeem(t.Context(), try.caller, code, try.verifier, try.redirect); refusalCode(err) != InvalidGrant {
			t.Errorf("wrong %s: %v, want invalid_grant", name, err)
		}
	}
	w.pass(codeLifetime)
	if _, err := w.Redeem(t.Context(), w.caller, code, verifier, callback); refusalCode(err) != InvalidGrant {
		t.Errorf("expired code: %v, want invalid_grant", err)
	}
}

func TestReusedCodeIsRefusedAndEndsTheGrant(t *testing.T) {
	w := newWorld(t)
	code := w.approve(Write)
	var (
		group    sync.WaitGroup
		accepted atomic.Int32
		first    Issued
	)
	for range 8 {
		group.Go(func() {
			if issued, err := w.Redeem(t.Context(), w.caller, code, verifier, callback); err == nil && accepted.Add(1) == 1 {
				first = issued
			}
		})
	}
	group.Wait()
	if n := accepted.Load(); n != 1 {
		t.Fatalf("one code was redeemed %d times", n)
	}
	w.ended(first)
}

func TestAnyOldRefreshTokenEndsOnlyItsOwnGrant(t *testing.T) {
	w := newWorld(t)
	other, first := w.connect(Write), w.connect(Write)
	latest := w.refresh(first)
	if w.holder(first.AccessToken).Level != Write {
		t.Error("a refresh cut off calls under way")
	}
	for range 10 {
		latest = w.refresh(latest)
	}
	w.pass(refreshGrace)
	if _, err := w.Refresh(t.Context(), w.caller, first.RefreshToken, None); refusalCode(err) != InvalidGrant {
		t.Errorf("an old refresh token: %v, want invalid_grant", err)
	}
	w.ended(first)
	w.ended(latest)
	w.refresh(other)
}

func TestTheClientMayKeepAnyAnswerOfARefreshRace(t *testing.T) {
	for kept := range 4 {
		w := newWorld(t)
		old := w.connect(Write)
		w.pass(AccessLifetime)
		answers := []Issued{w.refresh(old), w.refresh(old)}
		answers[0] = w.refresh(answers[0]) // a slower call, which found the first answer stored
		answers = append(answers, w.refresh(old))
		w.pass(refreshGrace - time.Second)
		answers = append(answers, w.refresh(old))
		for i, answer := range answers {
			if w.holder(answer.AccessToken).Level != Write {
				t.Errorf("the access token of answer %d does not work", i)
			}
		}

		w.pass(AccessLifetime)
		next := w.refresh(answers[kept])
		w.pass(refreshGrace)
		// Whoever still uses another answer is not that client.
		if _, err := w.Refresh(t.Context(), w.caller, answers[(kept+1)%4].RefreshToken, None); refusalCode(err) != InvalidGrant {
			t.Errorf("an answer that was not kept: %v, want invalid_grant", err)
		}
		w.ended(next)
	}
}

func TestReuseDoesNotProlongTheGrace(t *testing.T) {
	w := newWorld(t)
	old := w.connect(Write)
	w.refresh(old)
	w.pass(refreshGrace - time.Second)
	latest := w.refresh(old)
	w.pass(time.Second)
	if _, err := w.Refresh(t.Context(), w.caller, old.RefreshToken, None); refusalCode(err) != InvalidGrant {
		t.Errorf("two minutes after its first use: %v, want invalid_grant", err)
	}
	w.ended(latest)
}

func TestExpiry(t *testing.T) {
	w := newWorld(t)
	issued := w.connect(Write)
	w.pass(AccessLifetime - time.Second)
	if w.holder(issued.AccessToken).Level != Write {
		t.Error("the access token expired early")
	}
	w.pass(time.Second)
	if w.holder(issued.AccessToken).Level != None {
		t.Error("an expired access token works")
	}
	for range 3 {
		w.pass(refreshLifetime - 2*AccessLifetime)
		issued = w.refresh(issued)
	}
	w.pass(refreshLifetime)
	w.ended(issued)
}

func TestOnlyAccessTokensAreBearersAndOnlyForTheirResource(t *testing.T) {
	w := newWorld(t)
	issued := w.connect(Write)
	if w.holder(issued.RefreshToken).Level != None || w.holder(w.approve(Write)).Level != None {
		t.Error("a refresh token or a code works as a bearer")
	}
	if _, err := w.Authenticate(t.Context(), issued.AccessToken, "https://other.example/mcp"); refusalCode(err) != InvalidToken {
		t.Errorf("at another resource: %v", err)
	}
	if _, err := w.Approve(t.Context(), issued.AccessToken, Request{}); refusalCode(err) != AccessDenied {
		t.Errorf("approving with an access token: %v", err)
	}
}

func TestLevelsOnlyNarrow(t *testing.T) {
	w := newWorld(t)
	widened, err := w.Refresh(t.Context(), w.caller, w.connect(Read).RefreshToken, Write)
	w.must(err)
	narrowed, err := w.Refresh(t.Context(), w.caller, w.connect(Write).RefreshToken, Read)
	w.must(err)
	w.token = w.create(NewToken{Name: "tv", User: "ada", ReadOnly: true})
	for name, issued := range map[string]Issued{"widened": widened, "narrowed": narrowed, "read-only token": w.connect(Write)} {
		if who := w.holder(issued.AccessToken); who != (Identity{"ada", Read}) || issued.Level != Read {
			t.Errorf("%s: acts as %v and reports level %d", name, who, issued.Level)
		}
	}
}

func TestGrantDiesWithItsToken(t *testing.T) {
	w := newWorld(t)
	issued := w.connect(Write)
	w.approve(Write) // never redeemed, so not a connection
	revoked, err := w.RevokeToken(t.Context(), "phone", "")
	w.must(err)
	if !slices.Equal(revoked.Connections, []string{"App"}) {
		t.Errorf("connections = %q", revoked.Connections)
	}
	w.create(NewToken{Name: "phone", User: "ada"})
	w.ended(issued)
}

func TestDisconnect(t *testing.T) {
	w := newWorld(t)
	a, b := w.connect(Write), w.connect(Write)
	w.must(w.Disconnect(t.Context(), w.register(false), a.AccessToken))
	w.must(w.Disconnect(t.Context(), w.caller, w.token))
	if w.holder(a.AccessToken).Level != Write || w.holder(w.token).Level != Write {
		t.Fatal("a client revoked what was not issued to it")
	}
	w.must(w.Disconnect(t.Context(), w.caller, a.AccessToken))
	w.must(w.Disconnect(t.Context(), w.caller, b.RefreshToken))
	w.ended(a)
	w.ended(b)
}

func TestConfidentialClientNeedsItsSecret(t *testing.T) {
	w := newWorld(t)
	w.caller = w.register(true)
	issued := w.connect(Write)
	for _, caller := range []Caller{{w.caller.ClientID, "", resource}, {w.caller.ClientID, "wrong", resource}, {"unknown", "", resource}} {
		if _, err := w.Refresh(t.Context(), caller, issued.RefreshToken, None); refusalCode(err) != InvalidClient {
			t.Errorf("%+v: %v, want invalid_client", caller, err)
		}
	}
	w.refresh(issued)
}

func TestRegistrationsAndGrantsAreBounded(t *testing.T) {
	w := newWorld(t)
	oldest := w.connect(Write)
	w.pass(time.Second)
	for range maxGrants {
		w.connect(Write)
	}
	w.ended(oldest)

	idle := w.register(false)
	w.must(w.write(t.Context(), func(a store.Access) (err error) {
		for i := 1; i < maxIdleClients && err == nil; i++ {
			err = a.InsertClient(store.Client{ID: newSecret("")}, maxIdleClients)
		}
		return err
	}))
	_, err := w.Client(t.Context(), idle.ClientID)
	w.must(err)
	w.register(false)
	if _, err := w.Client(t.Context(), idle.ClientID); refusalCode(err) != InvalidClient {
		t.Errorf("the oldest idle client is kept: %v", err)
	}
	w.connect(Write) // the older client that is in use stays
}
