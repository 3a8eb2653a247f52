package format

import (
	"net/url"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

var (
	bareURL    = Pattern(`(?i)https?://[^\s<>"]+`)
	schemeless = Pattern(`(?i)^(www\.[a-z0-9-]+\.[a-z]|[a-z0-9.-]+\.(com|org|net|io|dev|edu|be|in|co)/)\S*$`)
	// FillerLink matches the text of a link that says nothing about what is behind it.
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
// in mid-sentence stays in the name too, and one alone gives a name of its own words.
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
	before, after := TrimSeparators(s[:at[0]]), s[at[0]+len(address):]
	switch {
	case !IsWebURL(address):
		return s, ""
	case strings.Trim(after, " )]>.") != "":
		return s, address
	case before == "":
		return nameOfURL(address), address
	}
	return before, address
}

// pagePart matches the parts of an address that do not say what the page is about.
var pagePart = Pattern(`(?i)^(description|solutions?|editorial|submissions?|discuss|problems?|problemset|question|index|readme|view|edit|watch|wiki|blob|main|master|\d*)$`)

// nameOfURL turns "https://leetcode.com/problems/two-sum/description/" into "Two Sum".
// An address with no words in its path, such as a video's, is named by the whole of it.
func nameOfURL(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return address
	}
	parts := strings.Split(u.Path, "/")
	for i, part := range slices.Backward(parts) {
		for _, extension := range []string{".html", ".htm", ".md", ".php", ".pdf"} {
			part = strings.TrimSuffix(part, extension)
		}
		if pagePart().MatchString(part) {
			continue
		}
		words := strings.FieldsFunc(part, func(r rune) bool { return strings.ContainsRune("-_+ ", r) })
		isCode := len(words) < 3 && strings.ContainsAny(part, "0123456789") && part != strings.ToLower(part)
		if isCode || len(words) == 0 || len(part) == 1 || len(words) == 1 && i < len(parts)-1 && parts[i+1] != "" && IsFigure(parts[i+1]) {
			break
		}
		return titled(words)
	}
	_, whole, _ := strings.Cut(address, "://")
	return strings.TrimSuffix(strings.TrimPrefix(whole, "www."), "/")
}

func titled(words []string) string {
	for i, word := range words {
		first, size := utf8.DecodeRuneInString(word)
		switch word {
		case "ii", "iii", "iv", "lru", "lfu", "bst", "sql", "api":
			words[i] = strings.ToUpper(word)
		default:
			words[i] = string(unicode.ToTitle(first)) + word[size:]
		}
	}
	return strings.Join(words, " ")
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
