package oidc

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"sync"
	"time"

	gooidc "github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/time/rate"
)

const (
	keyLifetime = 10 * time.Minute
	maxKeySet   = 1 << 20
)

// keys adds two things to the library's key set, which fetches whenever a
// signature fails and at no other time. A key that the provider has withdrawn
// stops working within keyLifetime, and bad tokens cannot make this server
// flood the provider.
type keys struct {
	url    string
	now    func() time.Time
	source *keySource

	mu      sync.Mutex
	set     *gooidc.RemoteKeySet
	expires time.Time
}

// newKeys fetches the keys at once. With none to fall back on, an outage would
// make good tokens look forged, and clients would throw them away.
func newKeys(ctx context.Context, url string, now func() time.Time, log *slog.Logger) (*keys, error) {
	first, err := download(ctx, url)
	if err != nil {
		return nil, err
	}
	source := &keySource{now: now, log: log, pace: rate.NewLimiter(rate.Every(10*time.Second), 10), last: first}
	return &keys{url: url, now: now, source: source}, nil
}

// VerifySignature implements [gooidc.KeySet].
func (k *keys) VerifySignature(ctx context.Context, jwt string) ([]byte, error) {
	k.mu.Lock()
	if now := k.now(); now.After(k.expires) {
		k.set = gooidc.NewRemoteKeySet(gooidc.ClientContext(context.Background(), &http.Client{Transport: k.source}), k.url)
		k.expires = now.Add(keyLifetime)
	}
	set := k.set
	k.mu.Unlock()
	return set.VerifySignature(ctx, jwt)
}

// keySource is the key set's transport. When asked too often, or while the
// provider is down, it repeats the provider's last answer.
type keySource struct {
	now  func() time.Time
	log  *slog.Logger
	pace *rate.Limiter

	mu   sync.Mutex
	last []byte
}

func (s *keySource) RoundTrip(r *http.Request) (*http.Response, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.pace.AllowN(s.now(), 1) {
		if body, err := download(r.Context(), r.URL.String()); err != nil {
			s.log.Warn("cannot fetch the OIDC provider's keys", "error", err)
		} else {
			s.last = body
		}
	}
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(bytes.NewReader(s.last))}, nil
}

func download(ctx context.Context, url string) ([]byte, error) {
	r, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	r.Header.Set("Cache-Control", "no-cache")
	resp, err := (&http.Client{Timeout: fetchTimeout}).Do(r)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return nil, errors.New(resp.Status)
	}
	// A maintenance page, even one in JSON, must not replace the last keys.
	var set struct {
		Keys []json.RawMessage `json:"keys"`
	}
	if err := json.NewDecoder(io.LimitReader(resp.Body, maxKeySet)).Decode(&set); err != nil || set.Keys == nil {
		return nil, cmp.Or(err, errors.New("the answer is not a key set"))
	}
	return json.Marshal(set)
}
