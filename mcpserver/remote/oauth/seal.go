package oauth

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"net/http"
	"strings"
	"time"
)

// formLifetime leaves time to go and find a token.
const formLifetime = 30 * time.Minute

type sealedRequest struct {
	Request request
	Expires int64
}

// seal binds a request to the browser that it is shown in. What is approved is
// then what was shown, and no other site can make the form or post one that it fetched.
func (s *Server) seal(w http.ResponseWriter, r *http.Request, req request) string {
	browser := rand.Text()
	if cookie, err := r.Cookie(s.cookieName()); err == nil && len(cookie.Value) == len(browser) {
		browser = cookie.Value // another tab may hold a form
	}
	http.SetCookie(w, &http.Cookie{
		Name: s.cookieName(), Value: browser, Path: "/", MaxAge: int(formLifetime.Seconds()),
		HttpOnly: true, Secure: s.Issuer.Scheme == "https", SameSite: http.SameSiteLaxMode,
	})
	encoded, _ := json.Marshal(sealedRequest{req, s.Now().Add(formLifetime).Unix()}) // strings and numbers cannot fail
	payload := base64.RawURLEncoding.EncodeToString(encoded)
	return payload + "." + s.sign(payload, browser)
}

// unseal returns the request in a form that seal made lately for this browser.
func (s *Server) unseal(r *http.Request, form string) (request, bool) {
	payload, signature, _ := strings.Cut(form, ".")
	cookie, err := r.Cookie(s.cookieName())
	if err != nil || !hmac.Equal([]byte(signature), []byte(s.sign(payload, cookie.Value))) {
		return request{}, false
	}
	var sealed sealedRequest
	err = json.NewDecoder(base64.NewDecoder(base64.RawURLEncoding, strings.NewReader(payload))).Decode(&sealed)
	return sealed.Request, err == nil && s.Now().Unix() < sealed.Expires
}

func (s *Server) sign(payload, browser string) string {
	mac := hmac.New(sha256.New, s.formKey)
	mac.Write([]byte(payload + "." + browser))
	return base64.RawURLEncoding.EncodeToString(mac.Sum(nil))
}

// cookieName has the prefix that keeps a sibling domain from planting the
// cookie, which matters on a tunnel service's shared domain. It needs https.
func (s *Server) cookieName() string {
	if s.Issuer.Scheme == "https" {
		return "__Host-coach-approval"
	}
	return "coach-approval"
}
