package access

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"strings"

	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

// Anyone may register, so what a registration stores is bounded. When there are
// too many that nobody approved, the oldest goes: refusing the newest would let
// a stranger close the door for good.
const (
	maxIdleClients  = 1000
	maxRedirectURIs = 10
	maxClientName   = 80
)

// Client is an application that asks for access.
type Client struct {
	ID           string
	Name         string
	RedirectURIs []string
}

// NewClient returns a client with the name that it claims made fit to show.
func NewClient(id, name string, redirectURIs []string) Client {
	name = cmp.Or(text.Cut(text.Line(name), maxClientName), "Unnamed application")
	return Client{ID: id, Name: name, RedirectURIs: redirectURIs}
}

// HasDocument reports whether a client id is the URL of a metadata document, and so was never registered.
func HasDocument(clientID string) bool { return strings.Contains(clientID, "://") }

// Register stores a new client. A confidential one gets a secret, returned this once.
// Redirect URIs that may not be used are left out, as RFC 7591 allows: Cursor
// lists one with its own scheme beside two that are good.
func (s *Service) Register(ctx context.Context, name string, redirectURIs []string, confidential bool) (client Client, secret string, err error) {
	redirectURIs = slices.DeleteFunc(slices.Clone(redirectURIs), func(uri string) bool {
		_, ok := SecureURL(uri)
		return !ok
	})
	if len(redirectURIs) == 0 || len(redirectURIs) > maxRedirectURIs {
		return Client{}, "", Refuse(InvalidRedirectURI,
			"A client needs from 1 to %d redirect_uris that are https, or http on loopback, with no fragment and at most %d ASCII characters.",
			maxRedirectURIs, maxURL)
	}
	client = NewClient(rand.Text(), name, redirectURIs)
	row := store.Client{ID: client.ID, Name: client.Name, RedirectURIs: strings.Join(redirectURIs, " ")}
	if confidential {
		secret = newSecret(clientSecretPrefix)
		row.SecretHash = hash(secret)
	}
	return client, secret, s.write(ctx, func(a store.Access) error { return a.InsertClient(row, maxIdleClients) })
}

// Client returns a registered client.
func (s *Service) Client(ctx context.Context, id string) (client Client, err error) {
	err = s.read(ctx, func(a store.Access) error {
		row, err := registered(a, id)
		client = Client{ID: row.ID, Name: row.Name, RedirectURIs: strings.Fields(row.RedirectURIs)}
		return err
	})
	return client, err
}

func registered(a store.Access, id string) (store.Client, error) {
	row, err := a.Client(id)
	if errors.Is(err, store.ErrNotFound) {
		err = Refuse(InvalidClient, "The client_id is not registered here. Remove the connector and add it again.")
	}
	return row, err
}

// Caller is a client at the token or revocation endpoint of the server for Resource.
type Caller struct {
	ClientID, Secret string
	Resource         string
}

func (c Caller) authenticate(a store.Access) error {
	if HasDocument(c.ClientID) {
		return nil
	}
	row, err := registered(a, c.ClientID)
	if err == nil && len(row.SecretHash) > 0 && !matches(c.Secret, row.SecretHash) {
		return Refuse(InvalidClient, "The client secret is missing or wrong.")
	}
	return err
}

func (c Caller) holds(g store.Grant) bool {
	return g.ClientID == c.ClientID && g.Resource == c.Resource
}
