package format

import (
	"net/url"
	"strings"
)

var (
	bareURL    = Pattern(`(?i)https?://[^\s<>"]+`)
	schemeless = Pattern(`(?i)^(www\.[a-z0-9-]+\.[a-z]|[a-z0-9.-]+\.(com|org|net|io|dev|edu|be|in|co)/)\S*$`)
	// The text of a link that says nothing about what is behind it.
	FillerLink = Pattern(`(?i)^[^\pL\pN]*((problem|question|leetcode|practice) )?(link|url|here|click here|open|view|solve|practice|problem|solution|video|leetcode|lc|neetcode|gfg)?[^\pL\pN]*$`)
)

// IsWebURL reports whether s is one http or https address and nothing else.
func IsWebURL(s string) bool {
	if len(s) < len("http://a") || !strings.EqualFold(s[:4], "http") || strings.ContainsAny(s, " \t\r\n") {
		return false
	}
	u, err := url.Parse(s)
	return err == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Host != ""
}

// AsWebURL returns s as an address, adding the scheme that people leave off, or "".
func AsWebURL(s string) string {
	if !IsWebURL(s) && strings.Contains(s, ".") && !strings.Contains(s, " ") && schemeless().MatchString(s) {
		s = "https://" + s
	}
	if IsWebURL(s) {
		return s
	}
	return ""
}

// CutURL splits "Two Sum - https://…" into a name and an address. An address
// in mid-sentence stays in the name too, and one alone is both.
func CutURL(s string) (name, address string) {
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
	if !IsWebURL(address) {
		return s, ""
	}
	before, after := s[:at[0]], s[at[0]+len(address):]
	if name = TrimSeparators(before); name == "" || strings.Trim(after, " )]>.") != "" {
		return s, address
	}
	return name, address
}

// TrimSeparators drops the punctuation that led up to a link.
func TrimSeparators(s string) string {
	s = strings.TrimRight(s, " \t\u00a0([<:,|–—→")
	for _, dash := range []string{" -", " ->", " =>"} {
		s = strings.TrimSuffix(s, dash)
	}
	return strings.TrimSpace(s)
}

// WithLink spells out the address behind a cell's text, unless it is the item's own.
func WithLink(value, link, own string) string {
	switch {
	case link == "" || link == own || link == value:
		return value
	case value == "":
		return link
	}
	return value + " (" + link + ")"
}
