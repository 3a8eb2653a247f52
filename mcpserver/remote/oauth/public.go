package oauth

import (
	"fmt"
	"net/netip"
	"slices"
	"sync"
	"syscall"
)

// specialRanges are the blocks of IANA's special-purpose registries that
// package netip counts as global and not private.
var specialRanges = sync.OnceValue(func() []netip.Prefix {
	return []netip.Prefix{
		netip.MustParsePrefix("0.0.0.0/8"),       // this network
		netip.MustParsePrefix("100.64.0.0/10"),   // carrier NAT, and mesh VPNs
		netip.MustParsePrefix("192.0.0.0/24"),    // protocol assignments
		netip.MustParsePrefix("192.0.2.0/24"),    // documentation
		netip.MustParsePrefix("192.88.99.0/24"),  // 6to4 relays
		netip.MustParsePrefix("198.18.0.0/15"),   // benchmarking
		netip.MustParsePrefix("198.51.100.0/24"), // documentation
		netip.MustParsePrefix("203.0.113.0/24"),  // documentation
		netip.MustParsePrefix("240.0.0.0/4"),     // reserved
		netip.MustParsePrefix("2001::/23"),       // protocol assignments, with Teredo
		netip.MustParsePrefix("2001:db8::/32"),   // documentation
		netip.MustParsePrefix("2002::/16"),       // 6to4, which embeds any IPv4 address
		netip.MustParsePrefix("3fff::/20"),       // documentation

		// Azure's host agent has a public number but answers only from inside.
		netip.MustParsePrefix("168.63.129.16/32"),
	}
})

// isPublic reports whether addr is an ordinary address on the internet.
func isPublic(addr netip.Addr) bool {
	addr = addr.Unmap()
	// Only 2000::/3 is allocated. The rest of IPv6 holds NAT64 and other ways to spell a private address.
	if addr.Is6() && !netip.MustParsePrefix("2000::/3").Contains(addr) {
		return false
	}
	return addr.IsGlobalUnicast() && !addr.IsPrivate() &&
		!slices.ContainsFunc(specialRanges(), func(p netip.Prefix) bool { return p.Contains(addr) })
}

// dialOnlyPublic is a [net.Dialer] control function. It sees the very address
// that is about to be connected to, so a name cannot resolve one way for the
// check and another for the connection.
func dialOnlyPublic(_, address string, _ syscall.RawConn) error {
	if target, err := netip.ParseAddrPort(address); err != nil || !isPublic(target.Addr()) {
		return fmt.Errorf("%s is not a public address", address)
	}
	return nil
}
