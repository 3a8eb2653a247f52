package throttle

import (
	"net/http"
	"net/netip"
	"strings"
	"time"
)

// Address names the network that a request came from. A peer on this machine or
// its private network is taken to be the proxy, and the last X-Forwarded-For
// entry, the one that the proxy wrote itself, is believed. One IPv6 customer
// holds a whole /64, so that counts as one address.
func Address(r *http.Request) string {
	peer, err := netip.ParseAddrPort(r.RemoteAddr)
	if err != nil {
		return r.RemoteAddr
	}
	addr := peer.Addr().Unmap()
	if addr.IsLoopback() || addr.IsPrivate() {
		hops := strings.Join(r.Header.Values("X-Forwarded-For"), ",")
		last := hops[strings.LastIndexByte(hops, ',')+1:]
		if client, err := netip.ParseAddr(strings.TrimSpace(last)); err == nil {
			addr = client.Unmap()
		}
	}
	if addr.Is6() {
		return netip.PrefixFrom(addr, 64).Masked().String()
	}
	return addr.String()
}

// A Gate limits callers who have not signed in: each address on its own, and
// all of them together, because a proxy that passes X-Forwarded-For through
// lets a caller claim any address.
type Gate struct{ each, all *Limiter }

// NewGate returns a Gate with these allowances a minute.
func NewGate(each, all int) Gate { return Gate{each: New(each), all: New(all)} }

// Enter counts the request and returns zero, or returns how long it must wait.
// An address that is over its own allowance spends none of the shared one.
func (g Gate) Enter(r *http.Request, now time.Time) time.Duration {
	if wait := g.each.Take(Address(r), 1, now); wait > 0 {
		return wait
	}
	return g.all.Take("", 1, now)
}

// Forgive gives back what Enter took, for a request that proved to be welcome.
// Counting first and forgiving later leaves no gap for guesses sent in parallel.
func (g Gate) Forgive(r *http.Request, now time.Time) {
	g.each.Take(Address(r), -1, now)
	g.all.Take("", -1, now)
}
