package oauth

import (
	"math/rand/v2"
	"net/netip"
	"testing"
)

// These addresses are only classified. Nothing connects to them.
func TestIsPublic(t *testing.T) {
	for want, addresses := range map[bool][]string{
		true: {"1.2.3.4", "100.128.0.1", "172.32.0.1", "223.255.255.1", "::ffff:1.2.3.4", "2600::1", "2a00::1"},
		false: {
			"0.0.0.0", "0.1.2.3", "10.0.0.1", "100.64.0.1", "100.100.100.200", "127.0.0.1", "127.9.9.9", "168.63.129.16",
			"169.254.169.254", "172.16.0.1", "192.0.0.192", "192.0.2.1", "192.168.1.1", "198.18.0.1", "224.0.0.1", "240.0.0.1",
			"255.255.255.255", "::", "::1", "::10.0.0.1", "::ffff:127.0.0.1", "64:ff9b::10.0.0.1", "2001::1", "2001:db8::1",
			"2002:a00:1::", "fd00:ec2::254", "fe80::1", "fe80::1%eth0", "2600::1%eth0", "fec0::1", "ff02::1",
		},
	} {
		for _, address := range addresses {
			if got := isPublic(netip.MustParseAddr(address)); got != want {
				t.Errorf("isPublic(%s) = %v, want %v", address, got, want)
			}
		}
	}
}

func TestNoSpellingMakesAnAddressPublic(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 20_000 {
		n := random.Uint32()
		a, b, c, d := byte(n>>24), byte(n>>16), byte(n>>8), byte(n)
		plain := netip.AddrFrom4([4]byte{a, b, c, d})
		for _, spelled := range [][16]byte{
			plain.As16(),
			{12: a, b, c, d},
			{0, 0x64, 0xff, 0x9b, 12: a, b, c, d},
			{0x20, 0x02, a, b, c, d},
		} {
			if addr := netip.AddrFrom16(spelled); isPublic(addr) && !isPublic(plain) {
				t.Fatalf("%s is public, but %s is not", addr, plain)
			}
		}
	}
}
