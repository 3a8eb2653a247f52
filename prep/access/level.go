package access

import "slices"

// The OAuth scopes. Writing includes reading, since every write answers with stored data.
const (
	ScopeRead  = "study:read"
	ScopeWrite = "study:write"
)

// Level is how much a credential allows. Levels are ordered, so min narrows one by another.
type Level int

// The levels. The store keeps them as these numbers.
const (
	None Level = iota
	Read
	Write
)

// LevelOf returns what a list of scopes allows, ignoring those of other services.
func LevelOf(scopes []string) Level {
	switch {
	case slices.Contains(scopes, ScopeWrite):
		return Write
	case slices.Contains(scopes, ScopeRead):
		return Read
	}
	return None
}

// Scopes lists the scopes that the level holds.
func (l Level) Scopes() []string { return []string{ScopeRead, ScopeWrite}[:l] }

// Identity is whom a verified credential acts as, and what it may do.
type Identity struct {
	Owner string
	Level Level
}

// ProviderOwner is the owner for a subject of an outside provider. No token's
// user has a colon in its name and no issuer has a fragment, so two people
// never share an owner.
func ProviderOwner(issuer, subject string) string { return "oidc:" + issuer + "#" + subject }
