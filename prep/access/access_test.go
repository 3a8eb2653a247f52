package access

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
)

const (
	resource = "https://coach.example/mcp"
	callback = "https://app.example/cb"

	// From RFC 7636, appendix B.
	verifier  = "dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk"
	challenge = "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM"
)

// A world has one token of the user ada, and one registered client.
type world struct {
	*Service
	t      *testing.T
	prep   *prep.Service
	path   string
	clock  time.Time
	token  string
	caller Caller
}

func newWorld(t *testing.T) *world {
	w := &world{t: t, path: filepath.Join(t.TempDir(), "coach.db"), clock: time.Date(2027, 1, 4, 12, 0, 0, 0, time.UTC)}
	w.open()
	t.Cleanup(func() { w.must(w.prep.Close()) })
	w.token = w.create(NewToken{Name: "phone", User: "ada"})
	w.caller = w.register(false)
	return w
}

func (w *world) open() {
	now := func() time.Time { return w.clock }
	p, err := prep.Open(w.t.Context(), w.path, now)
	w.must(err)
	w.prep, w.Service = p, New(p, now)
}

func (w *world) pass(d time.Duration) { w.clock = w.clock.Add(d) }

func (w *world) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func (w *world) create(in NewToken) string {
	w.t.Helper()
	created, err := w.CreateToken(w.t.Context(), in)
	w.must(err)
	return created.Secret
}

func (w *world) register(confidential bool) Caller {
	w.t.Helper()
	client, secret, err := w.Register(w.t.Context(), "App", []string{callback}, confidential)
	w.must(err)
	return Caller{ClientID: client.ID, Secret: secret, Resource: resource}
}

// holder returns whom a secret acts as, or the zero identity if it is refused.
func (w *world) holder(secret string) Identity {
	w.t.Helper()
	who, err := w.Authenticate(w.t.Context(), secret, resource)
	if refusalCode(err) != InvalidToken {
		w.must(err)
	}
	return who
}

func refusalCode(err error) string {
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		return refusal.Code
	}
	return ""
}

func TestTokenActsAsItsUser(t *testing.T) {
	w := newWorld(t)
	for secret, want := range map[string]Identity{
		w.token:                           {"ada", Write},
		w.create(NewToken{Name: "phone"}): {prep.Local, Write},
		w.create(NewToken{Name: "tv", User: "Ada", ReadOnly: true}): {"ada", Read},
		w.token + "0": {},
		"":            {},
	} {
		if got := w.holder(secret); got != want {
			t.Errorf("%q acts as %v, want %v", secret, got, want)
		}
	}
}

func TestBadTokensAreNotCreated(t *testing.T) {
	w := newWorld(t)
	for in, want := range map[NewToken]fault.Code{
		{Name: " "}:                      fault.Invalid,
		{Name: strings.Repeat("n", 101)}: fault.Invalid,
		{Name: "a", User: " "}:           fault.Invalid,
		{Name: "a", User: ProviderOwner("https://id.example/", "ada")}: fault.Invalid,
		{Name: " PHONE", User: "ada"}:                                  fault.Conflict,
	} {
		if _, err := w.CreateToken(t.Context(), in); !fault.Is(err, want) {
			t.Errorf("CreateToken(%+v) = %v, want %s", in, err, want)
		}
	}
}

func TestRevokeNeverGuesses(t *testing.T) {
	w := newWorld(t)
	bobs, numbered := w.create(NewToken{Name: "phone", User: "bob"}), w.create(NewToken{Name: "1"})
	for ref, want := range map[string]fault.Code{"phone": fault.Invalid, "1": fault.Invalid, "tv": fault.NotFound, bobs: fault.NotFound} {
		if _, err := w.RevokeToken(t.Context(), ref, ""); !fault.Is(err, want) || strings.Contains(err.Error(), bobs) {
			t.Errorf("RevokeToken(%q) = %v, want %s", ref, err, want)
		}
	}
	_, err := w.RevokeToken(t.Context(), "Phone", "BOB")
	w.must(err)
	_, err = w.RevokeToken(t.Context(), "id:1", "")
	w.must(err)
	if w.holder(bobs).Level != None || w.holder(w.token).Level != None || w.holder(numbered).Level != Write {
		t.Error("the wrong tokens were revoked")
	}
}

func TestCredentialsAreHashedAndOutliveARestartAndAWipe(t *testing.T) {
	w := newWorld(t)
	w.caller = w.register(true)
	code := w.approve(Write)
	issued, err := w.Redeem(t.Context(), w.caller, code, verifier, callback)
	w.must(err)
	_, err = w.prep.For("ada").Wipe(t.Context(), prep.WipeInput{Confirmation: prep.WipePhrase})
	w.must(err)
	w.must(w.prep.Close())

	file, err := os.ReadFile(w.path)
	w.must(err)
	if !bytes.Contains(file, hash(w.token)) {
		t.Fatal("this is not the file that holds the tokens")
	}
	for _, secret := range []string{w.token, w.caller.Secret, code, issued.AccessToken, issued.RefreshToken, family(issued.RefreshToken)} {
		if bytes.Contains(file, []byte(secret[len(secret)-32:])) {
			t.Errorf("the database holds %s", secret)
		}
	}

	w.open()
	if w.holder(w.token).Owner != "ada" || w.holder(issued.AccessToken).Owner != "ada" {
		t.Error("a token was lost")
	}
	w.refresh(issued)
}
