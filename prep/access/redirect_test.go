package access

import "testing"

func TestRedirects(t *testing.T) {
	client := Client{RedirectURIs: []string{
		"https://app.example/cb", "https://app.example/q?tenant=1",
		"http://localhost/callback", "http://127.0.0.1:3000/callback", "http://[::1]/six",
		"javascript:alert(1)", "http://app.example/plain", // a metadata document may list anything
	}}
	for uri, want := range map[string]bool{
		"https://app.example/cb":          true,
		"https://app.example/q?tenant=1":  true,
		"http://localhost:52163/callback": true,
		"http://127.0.0.1:9/callback":     true,
		"http://127.0.0.1/callback":       true,
		"http://[::1]:9/six":              true,

		"":                                        false,
		"https://app.example/cb/":                 false,
		"https://app.example/cb?x=1":              false,
		"https://app.example/cb#x":                false,
		"https://app.example/x/../cb":             false,
		"https://app.example:8443/cb":             false,
		"https://APP.example/cb":                  false,
		"https://app.example.other.example/cb":    false,
		"https://app.example/q?tenant=2":          false,
		"http://app.example/cb":                   false,
		"http://localhost:9/other":                false,
		"http://localhost:9/six":                  false,
		"https://localhost:9/callback":            false,
		"http://localhost:9@app.example/callback": false,
		"javascript:alert(1)":                     false,
		"http://app.example/plain":                false,
	} {
		if got := client.Redirects(uri); got != want {
			t.Errorf("Redirects(%q) = %v, want %v", uri, got, want)
		}
	}
}

func TestSecureURLRefusesDisguises(t *testing.T) {
	for _, raw := range []string{
		"https://\u0430pp.example/", "https://%D0%B0pp.example/", "https://app.example@other.example/",
		`https://app.example\.other.example/`, "https://app.example/a b", "https:///path", "https://app.example/#",
		"http://localhost.other.example/", "app://callback",
	} {
		if _, ok := SecureURL(raw); ok {
			t.Errorf("SecureURL accepts %q", raw)
		}
	}
}

func TestPKCEMatchesTheRFCExample(t *testing.T) {
	if !ValidChallenge(challenge) || !answers(verifier, challenge) {
		t.Error("the pair of RFC 7636, appendix B, is refused")
	}
	if answers(challenge, challenge) || answers("", challenge) || ValidChallenge("short") || ValidChallenge(challenge+"=") {
		t.Error("a plain, empty or malformed value is accepted")
	}
}

func FuzzRedirectsGoWhereRegistered(f *testing.F) {
	f.Add("http://localhost:1/cb", "http://localhost:2/cb")
	f.Add("http://[::1]/cb?u=[::1]:9", "http://[::1]:9/cb?u=[::1]:9")
	f.Add("https://app.example/cb", "https://app.example:443/cb")
	f.Fuzz(func(t *testing.T, registered, uri string) {
		if !(Client{RedirectURIs: []string{registered}}).Redirects(uri) || uri == registered {
			return
		}
		a, _ := SecureURL(registered)
		b, _ := SecureURL(uri)
		if a.Scheme != "http" || b.Scheme != "http" || a.Hostname() != b.Hostname() || a.RequestURI() != b.RequestURI() {
			t.Errorf("%q matches %q", uri, registered)
		}
	})
}
