package access

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

const maxName = 100 // of a token or a user

// The next steps when a token is not found, or several are.
const (
	ListTokens  fault.Step = "List the tokens to see them."
	NarrowToken fault.Step = "Name its user, or give it as id:%d."
)

// Token describes a token, without its secret.
type Token struct {
	ID          int64     `json:"id"`
	Name        string    `json:"name"`
	User        string    `json:"user"`
	Scopes      []string  `json:"scopes"`
	CreatedAt   time.Time `json:"created_at"`
	Connections []string  `json:"connections"` // the names of the clients approved with it
}

func describe(t store.Token, connections []string) Token {
	return Token{
		ID: t.ID, Name: t.Name, User: t.Owner, Scopes: Level(t.Level).Scopes(),
		CreatedAt: t.CreatedAt.Time(), Connections: append([]string{}, connections...),
	}
}

// NewToken is the input of [Service.CreateToken].
type NewToken struct {
	Name     string
	User     string // empty for the local user
	ReadOnly bool
}

// CreatedToken holds the only copy of a token's secret.
type CreatedToken struct {
	Summary string `json:"summary"`
	Secret  string `json:"token"`
	Token
}

// CreateToken makes a token and stores its hash.
func (s *Service) CreateToken(ctx context.Context, in NewToken) (CreatedToken, error) {
	row := store.Token{Name: text.Line(in.Name), Level: int(Write), CreatedAt: s.in(0)}
	if row.Name == "" || text.Len(row.Name) > maxName {
		return CreatedToken{}, fault.New(fault.Invalid, "A token's name has from 1 to %d characters.", maxName).
			Then("Name it after where it will be used, such as phone.")
	}
	owner, err := userOwner(cmp.Or(in.User, prep.Local))
	if err != nil {
		return CreatedToken{}, err
	}
	row.Owner, row.Key = owner, text.Key(row.Name)
	if in.ReadOnly {
		row.Level = int(Read)
	}
	secret := newSecret(TokenPrefix)
	err = s.write(ctx, func(a store.Access) error {
		_, err := a.TokenByName(row.Owner, row.Key)
		if err == nil {
			return fault.New(fault.Conflict, "The user %q already has a token named %q.", row.Owner, row.Name).
				Then("Choose another name, or revoke that one first.")
		}
		if errors.Is(err, store.ErrNotFound) {
			row.ID, err = a.InsertToken(row, hash(secret))
		}
		return err
	})
	if err != nil {
		return CreatedToken{}, err
	}
	summary := fmt.Sprintf("Created token %q for the user %s. Copy it now: it cannot be shown again.", row.Name, row.Owner)
	return CreatedToken{Summary: summary, Secret: secret, Token: describe(row, nil)}, nil
}

// userOwner returns the owner for a user's name, which ignores case.
func userOwner(user string) (string, error) {
	owner := text.Key(user)
	odd := func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit) && !strings.ContainsRune("._-+@", r)
	}
	if owner == "" || text.Len(owner) > maxName || strings.ContainsFunc(owner, odd) {
		return "", fault.New(fault.Invalid, "%q cannot be a user's name.", text.Cut(user, maxName)).
			Then("Use up to %d letters, digits and the signs . _ - + @.", maxName)
	}
	return owner, nil
}

// TokenList is the result of [Service.ListTokens].
type TokenList struct {
	Summary string  `json:"summary"`
	Items   []Token `json:"items"`
	Total   int     `json:"total"`
}

// ListTokens lists one user's tokens, or everyone's if user is empty.
func (s *Service) ListTokens(ctx context.Context, user string) (list TokenList, err error) {
	err = s.read(ctx, func(a store.Access) (err error) {
		list.Items, err = s.tokens(a, user)
		return err
	})
	list.Total = len(list.Items)
	list.Summary = text.Count(list.Total, "token") + "."
	return list, err
}

func (s *Service) tokens(a store.Access, user string) ([]Token, error) {
	rows, err := a.Tokens()
	if err != nil {
		return nil, err
	}
	grants, err := a.Connections(s.in(0))
	clients := map[int64][]string{}
	for _, g := range grants {
		clients[g.TokenID] = append(clients[g.TokenID], g.ClientName)
	}
	tokens := []Token{}
	for _, row := range rows {
		if user == "" || row.Owner == text.Key(user) {
			tokens = append(tokens, describe(row, clients[row.ID]))
		}
	}
	return tokens, err
}

// RevokedToken is the result of [Service.RevokeToken].
type RevokedToken struct {
	Summary string `json:"summary"`
	Token
}

// RevokeToken deletes the token with this name or id, and every grant approved
// with it. A user, if given, narrows the search. The user's data stays.
func (s *Service) RevokeToken(ctx context.Context, ref, user string) (revoked RevokedToken, err error) {
	err = s.write(ctx, func(a store.Access) error {
		tokens, err := s.tokens(a, user)
		if err == nil {
			revoked.Token, err = pick(tokens, ref)
		}
		if err != nil {
			return err
		}
		return a.DeleteToken(revoked.ID)
	})
	revoked.Summary = fmt.Sprintf("Revoked token %q of the user %s", revoked.Name, revoked.User)
	if n := len(revoked.Connections); n > 0 {
		revoked.Summary += ", and ended " + text.Count(n, "connection") + " approved with it"
	}
	revoked.Summary += "."
	return revoked, err
}

// pick finds the one token that ref names. "id:3" is an id even where a token is named 3.
func pick(tokens []Token, ref string) (Token, error) {
	tokens = slices.DeleteFunc(tokens, func(t Token) bool {
		return text.Key(t.Name) != text.Key(ref) && strconv.FormatInt(t.ID, 10) != strings.TrimPrefix(ref, "id:")
	})
	switch {
	case len(tokens) == 1:
		return tokens[0], nil
	case len(tokens) == 0 && strings.HasPrefix(ref, TokenPrefix):
		return Token{}, fault.New(fault.NotFound, "A token is revoked by its name or id, not by its secret.").Suggest(ListTokens)
	case len(tokens) == 0:
		return Token{}, fault.New(fault.NotFound, "There is no token %q.", text.Cut(ref, maxName)).Suggest(ListTokens)
	}
	candidates := make([]string, len(tokens))
	for i, t := range tokens {
		candidates[i] = fmt.Sprintf("id:%d %q of %s", t.ID, t.Name, t.User)
	}
	return Token{}, fault.New(fault.Invalid, "%q could be %s.", ref, strings.Join(candidates, " or ")).
		Suggest(NarrowToken, tokens[0].ID)
}
