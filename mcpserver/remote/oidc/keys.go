package oidc

import (
	"bytes"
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

func newKeys(url string, now func() time.Time, log *slog.Logger) *keys {
	return &keys{url: url, now: now, source: &keySource{now: now, log: log, pace: rate.NewLimiter(rate.Every(10*time.Second), 10)}}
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
		if body, err := download(r); err != nil {
			s.log.Warn("cannot fetch the OIDC provider's keys", "error", err)
		} else {
			s.last = body
		}
	}
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(bytes.NewReader(s.last))}, nil
}

func download(r *http.Request) ([]byte, error) {
	resp, err := (&http.Client{Timeout: fetchTimeout}).Do(r)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return nil, errors.New(resp.Status)
	}
	var set json.RawMessage // so that a maintenance page does not replace the last keys
	err = json.NewDecoder(io.LimitReader(resp.Body, maxKeySet)).Decode(&set)
	return set, err
}
