package cadencetest

import (
	"crypto/rand"
	"maps"
	"net/http"
	"strings"
	"time"
)

type accounts struct {
	passwords  map[string]string // by email
	access     map[string]grant
	refresh    map[string]grant
	spent      map[string]bool // refresh tokens already used
	reuses     int
	logins     []time.Time
	loginLimit int // a minute
}

// grant is what a token stands for. All that descend from one login share a family.
type grant struct{ email, family string }

func newAccounts() accounts {
	return accounts{
		loginLimit: 10,
		passwords:  map[string]string{Email: Password},
		access:     map[string]grant{}, refresh: map[string]grant{}, spent: map[string]bool{},
	}
}

// AddAccount creates another account.
func (s *Server) AddAccount(email, password string) {
	defer s.lock()()
	s.accounts.passwords[email] = password
}

// SetLoginLimit replaces cadence's limit of ten logins a minute.
func (s *Server) SetLoginLimit(perMinute int) {
	defer s.lock()()
	s.accounts.loginLimit = perMinute
}

// ExpireAccessTokens makes every access token issued so far too old.
func (s *Server) ExpireAccessTokens() {
	defer s.lock()()
	clear(s.accounts.access)
}

// RefreshReuses counts the times that a refresh token was sent again.
func (s *Server) RefreshReuses() int {
	defer s.lock()()
	return s.accounts.reuses
}

type credentials struct {
	Email    string `json:"email"`
	Password string `json:"password"`
}

func readCredentials(w http.ResponseWriter, r *http.Request) (given credentials, ok bool) {
	if !readBody(w, r, &given) {
		return given, false
	}
	if !strings.Contains(given.Email, "@") {
		reject(w, "email", "value is not a valid email address", given)
		return given, false
	}
	given.Email = strings.ToLower(given.Email)
	return given, true
}

func (s *Server) register(w http.ResponseWriter, r *http.Request) {
	switch given, ok := readCredentials(w, r); {
	case !ok:
	case len(given.Password) < 10:
		reject(w, "password", "String should have at least 10 characters", given.Password)
	case s.accounts.passwords[given.Email] != "":
		refuse(w, http.StatusConflict, "Could not create that account")
	default:
		s.accounts.passwords[given.Email] = given.Password
		s.issue(w, http.StatusCreated, grant{given.Email, rand.Text()})
	}
}

func (s *Server) login(w http.ResponseWriter, r *http.Request) {
	logins, limit := s.accounts.logins, s.accounts.loginLimit
	if n := len(logins); n >= limit && time.Since(logins[n-limit]) < time.Minute {
		w.Header().Set("Retry-After", "60")
		refuse(w, http.StatusTooManyRequests, "Too many requests. Try again shortly.")
		return
	}
	s.accounts.logins = append(s.accounts.logins, time.Now())
	switch given, ok := readCredentials(w, r); {
	case !ok:
	case given.Password == "" || s.accounts.passwords[given.Email] != given.Password:
		refuse(w, http.StatusUnauthorized, "Incorrect email or password")
	default:
		s.issue(w, http.StatusOK, grant{given.Email, rand.Text()})
	}
}

func (s *Server) refresh(w http.ResponseWriter, r *http.Request) {
	var given struct {
		Token string `json:"refresh_token"`
	}
	if !readBody(w, r, &given) {
		return
	}
	held, ok := s.accounts.refresh[given.Token]
	if s.accounts.spent[given.Token] {
		s.accounts.reuses++
		if s.version == New {
			maps.DeleteFunc(s.accounts.refresh, func(_ string, g grant) bool { return g.family == held.family })
			ok = false
		}
	}
	if !ok {
		refuse(w, http.StatusUnauthorized, "Invalid refresh token")
		return
	}
	s.accounts.spent[given.Token] = true
	s.issue(w, http.StatusOK, held)
}

func (s *Server) issue(w http.ResponseWriter, status int, g grant) {
	access, refresh := "access-"+rand.Text(), "refresh-"+rand.Text()
	s.accounts.access[access], s.accounts.refresh[refresh] = g, g
	reply(w, status, struct {
		Access    string `json:"access_token"`
		Refresh   string `json:"refresh_token"`
		Type      string `json:"token_type"`
		ExpiresIn int    `json:"expires_in"`
	}{access, refresh, "bearer", 1800})
}

func (s *Server) asUser(handler func(http.ResponseWriter, *http.Request, string)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		g, ok := s.accounts.access[strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")]
		if !ok {
			refuse(w, http.StatusUnauthorized, "Not authenticated")
			return
		}
		handler(w, r, g.email)
	}
}
