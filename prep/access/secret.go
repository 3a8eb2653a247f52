package access

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/base64"
	"encoding/hex"
)

// Prefixes tell the kinds of secret apart, for this package and for secret scanners.
const (
	TokenPrefix        = "coach_"
	accessPrefix       = TokenPrefix + "access_"
	refreshPrefix      = TokenPrefix + "refresh_"
	codePrefix         = TokenPrefix + "code_"
	clientSecretPrefix = TokenPrefix + "client_"
)

// newSecret returns 256 random bits, in hex so that a double tap selects them all.
func newSecret(prefix string) string {
	var random [32]byte
	_, _ = rand.Read(random[:]) // never fails
	return prefix + hex.EncodeToString(random[:])
}

// derivedSecret returns a secret that is always the same for one parent secret
// and purpose, and that nobody can compute without the parent.
func derivedSecret(prefix, parent, purpose string) string {
	mac := hmac.New(sha256.New, []byte(purpose))
	mac.Write([]byte(parent))
	return prefix + hex.EncodeToString(mac.Sum(nil))
}

// hash is what the store keeps of a secret. Secrets are too random to be found
// by search, so a slow hash would add nothing.
func hash(secret string) []byte {
	sum := sha256.Sum256([]byte(secret))
	return sum[:]
}

func matches(secret string, hashed []byte) bool {
	return subtle.ConstantTimeCompare(hash(secret), hashed) == 1
}

// ValidChallenge reports whether s has the form of an S256 PKCE challenge.
func ValidChallenge(s string) bool {
	sum, err := base64.RawURLEncoding.Strict().DecodeString(s)
	return err == nil && len(sum) == sha256.Size
}

// answers reports whether verifier is of the length that RFC 7636 demands, and
// is the one that challenge was made from.
func answers(verifier, challenge string) bool {
	sum, err := base64.RawURLEncoding.DecodeString(challenge)
	return err == nil && len(verifier) >= 43 && len(verifier) <= 128 && matches(verifier, sum)
}
