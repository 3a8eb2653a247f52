package ui

import "net/url"

// IsWebAddress reports whether an address is http or https. Only those are
// made into hyperlinks or opened, since another scheme can run a program.
func IsWebAddress(address string) bool {
	u, err := url.Parse(address)
	return err == nil && u.Host != "" && (u.Scheme == "https" || u.Scheme == "http")
}
