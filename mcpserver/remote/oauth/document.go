package oauth

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"path"
	"strconv"
	"strings"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/coach/coach/mcpserver/remote/throttle"
	"github.com/coach/coach/prep/access"
)

const (
	maxDocument     = 16 << 10
	maxDocuments    = 128
	documentTimeout = 5 * time.Second
	defaultFresh    = 5 * time.Minute
	maxFresh        = time.Hour
)

// documents fetches client ID metadata documents: a client whose id is a URL
// describes itself there. Anyone can make the server fetch one, so it connects
// only to public addresses, uses no proxy and follows no redirect.
type documents struct {
	client  *http.Client
	now     func() time.Time
	fetches throttle.Gate
	cache   *lru.Cache[string, document]
}

type document struct {
	client  access.Client
	expires time.Time
}

func newDocuments(now func() time.Time) *documents {
	cache, _ := lru.New[string, document](maxDocuments) // fails only for a size below 1
	return &documents{now: now, cache: cache, fetches: throttle.NewGate(20, 100), client: &http.Client{
		Timeout:       documentTimeout,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		Transport: &http.Transport{
			DialContext:            (&net.Dialer{Control: dialOnlyPublic}).DialContext,
			DisableKeepAlives:      true,
			MaxResponseHeaderBytes: maxDocument,
		},
	}}
}

// find returns the client that the document at id describes. r is the request that needs it.
func (d *documents) find(r *http.Request, id string) (access.Client, error) {
	u, ok := access.SecureURL(id)
	if !ok || u.Scheme != "https" || len(u.Path) < 2 || path.Clean(u.Path) != strings.TrimSuffix(u.Path, "/") {
		return access.Client{}, access.Refuse(access.InvalidClient, "A client id that is a URL must be https, with a path and no dot segments.")
	}
	if cached, ok := d.cache.Get(id); ok && d.now().Before(cached.expires) {
		return cached.client, nil
	}
	if wait := d.fetches.Enter(r, d.now()); wait > 0 {
		return access.Client{}, tooSoon(wait)
	}
	fetched, err := d.fetch(r.Context(), id)
	if err != nil {
		return access.Client{}, access.Refuse(access.InvalidClient, "The application's metadata document at %s %v.", u.Host, err)
	}
	d.cache.Add(id, fetched)
	return fetched.client, nil
}

func (d *documents) fetch(ctx context.Context, id string) (document, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, id, nil)
	if err != nil {
		return document{}, err
	}
	req.Header.Set("Accept", "application/json")
	req.Header.Set("User-Agent", "coach")
	resp, err := d.client.Do(req)
	if err != nil {
		// The cause would tell a stranger which names exist on the server's own network.
		return document{}, errors.New("cannot be reached at a public address")
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return document{}, fmt.Errorf("answers with status %d", resp.StatusCode)
	}
	var described clientMetadata
	if err := json.NewDecoder(io.LimitReader(resp.Body, maxDocument)).Decode(&described); err != nil {
		return document{}, fmt.Errorf("is not a JSON object of client metadata within %d KiB", maxDocument>>10)
	}
	if described.ID != id {
		return document{}, errors.New("names a client_id other than its own URL")
	}
	if described.Name == "" || len(described.RedirectURIs) == 0 {
		return document{}, errors.New("lacks a client_name or redirect_uris")
	}
	// Whatever method it prefers, such a client is public here, the only kind advertised that needs no registration.
	client := access.NewClient(id, described.Name, described.RedirectURIs)
	return document{client: client, expires: d.now().Add(freshness(resp.Header.Get("Cache-Control")))}, nil
}

// freshness returns how long a document may be reused.
func freshness(cacheControl string) time.Duration {
	fresh := defaultFresh
	for directive := range strings.SplitSeq(strings.ToLower(cacheControl), ",") {
		name, value, _ := strings.Cut(strings.TrimSpace(directive), "=")
		switch name {
		case "no-store", "no-cache":
			return 0
		case "max-age":
			seconds, _ := strconv.ParseInt(value, 10, 32) // 0 if malformed, the largest if too large
			fresh = time.Duration(seconds) * time.Second
		}
	}
	return min(fresh, maxFresh)
}
