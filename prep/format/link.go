package format

import (
	"net/url"
	"strings"
)

var (
	bareURL    = pattern(`(?i)https?://[^\s<>"]+`)
	schemeless = pattern(`(?i)^(www\.[a-z0-9-]+\.[a-z]|[a-z0-9.-]+\.(com|org|net|io|dev|edu|be|in|co)/)\S*$`)
	// The text of a link that says nothing about what is behind it.
	fillerLink = pattern(`(?i)^[^\pL\pN]*((problem|question|leetcode|practice) )?(link|url|here|click here|open|view|solve|practice|problem|solution|video|leetcode|lc|neetcode|gfg)?[^\pL\pN]*$`)
)

// isWebURL reports whether s is one http or https address and nothing else.
func isWebURL(s string) bool {
	if len(s) < len("http://a") || !strings.EqualFold(s[:4], "http") || strings.ContainsAny(s, " \t\r\n") {
		return false
	}
	u, err := url.Parse(s)
	return err == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Host != ""
}

// asWebURL returns s as an address, adding the scheme that people leave off, or "".
func asWebURL(s string) string {
	if !isWebURL(s) && strings.Contains(s, ".") && !strings.Contains(s, " ") && schemeless().MatchString(s) {
		s = "https://" + s
	}
	if isWebURL(s) {
		return s
	}
	return ""
}

// cutURL splits "Two Sum - https://…" into a name and an address. An address
// in mid-sentence stays in the name too, and one alone is both.
func cutURL(s string) (name, address string) {
	if !strings.Contains(s, "://") {
		return s, ""
	}
	at := bareURL().FindStringIndex(s)
	if at == nil {
		return s, ""
	}
	address = strings.TrimRight(s[at[0]:at[1]], ".,;:]")
	if strings.Count(address, ")") > strings.Count(address, "(") {
		address = strings.TrimSuffix(address, ")")
	}
	if !isWebURL(address) {
		return s, ""
	}
	before, after := s[:at[0]], s[at[0]+len(address):]
	if name = trimSeparators(before); name == "" || strings.Trim(after, " )]>.") != "" {
		return s, address
	}
	return name, address
}

// trimSeparators drops the punctuation that led up to a link.
func trimSeparators(s string) string {
	s = strings.TrimRight(s, " \t\u00a0([<:,|–—→")
	for _, dash := range []string{" -", " ->", " =>"} {
		s = strings.TrimSuffix(s, dash)
	}
	return strings.TrimSpace(s)
}
