package access

import (
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

const maxURL = 1000

// IsLoopback reports whether a host, given without a port, is this machine.
func IsLoopback(host string) bool {
	addr, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && addr.IsLoopback()
}

// SecureURL parses a URL that secrets may be sent to: https, or http on
// loopback, with neither a user nor a fragment. It must be plain ASCII, so that
// a look-alike letter cannot disguise its host.
func SecureURL(raw string) (*url.URL, bool) {
	odd := func(r rune) bool { return r <= ' ' || r > '~' || r == '#' || r == '\\' }
	u, err := url.Parse(raw)
	if err != nil || len(raw) > maxURL || strings.ContainsFunc(raw+u.Host, odd) || u.User != nil || u.Hostname() == "" {
		return nil, false
	}
	return u, u.Scheme == "https" || u.Scheme == "http" && IsLoopback(u.Hostname())
}

// Redirects reports whether uri is exactly one of the client's redirect URIs.
// Only the port of a loopback URI may differ, because a native application
// listens wherever it can (RFC 8252, section 7.3).
func (c Client) Redirects(uri string) bool {
	wanted, ok := redirectKey(uri)
	return ok && slices.ContainsFunc(c.RedirectURIs, func(registered string) bool {
		key, ok := redirectKey(registered)
		return ok && key == wanted
	})
}

// redirectKey returns the text by which a redirect URI is compared.
func redirectKey(uri string) (string, bool) {
	u, ok := SecureURL(uri)
	if ok && u.Scheme == "http" && u.Port() != "" {
		uri = strings.Replace(uri, u.Host, strings.TrimSuffix(u.Host, ":"+u.Port()), 1)
	}
	return uri, ok
}
