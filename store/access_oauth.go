package store

// Client is a registered OAuth client.
type Client struct {
	ID, Name     string
	RedirectURIs string // separated by spaces
	SecretHash   []byte // empty for a public client
}

func (c *Client) fields() []any { return []any{&c.ID, &c.Name, &c.RedirectURIs, &c.SecretHash} }

// Client returns a registered client.
func (a Access) Client(id string) (Client, error) {
	return one[Client](a.tx, `SELECT id, name, redirect_uris, secret_hash FROM oauth_clients WHERE id = ?`, id)
}

// InsertClient adds a client. Of the clients that hold no grant, only the newest keepIdle stay.
func (a Access) InsertClient(c Client, keepIdle int) error {
	_, err := a.tx.exec(`INSERT INTO oauth_clients (id, name, redirect_uris, secret_hash) VALUES (?, ?, ?, ?)`,
		c.ID, c.Name, c.RedirectURIs, c.SecretHash)
	if err != nil {
		return err
	}
	_, err = a.tx.exec(`DELETE FROM oauth_clients WHERE seq IN (SELECT seq FROM oauth_clients c
		WHERE NOT EXISTS (SELECT 1 FROM oauth_grants WHERE client_id = c.id) ORDER BY seq DESC LIMIT -1 OFFSET ?)`, keepIdle)
	return err
}

// Grant is one approval of a client.
type Grant struct {
	ID, TokenID                      int64
	ClientID, ClientName             string
	RedirectURI, Challenge, Resource string
	Level                            int
	Redeemed                         bool // the code has been used
	ExpiresAt                        Unix
}

func (g *Grant) fields() []any {
	return []any{&g.ID, &g.TokenID, &g.ClientID, &g.ClientName, &g.RedirectURI, &g.Challenge, &g.Resource, &g.Level, &g.Redeemed, &g.ExpiresAt}
}

const selectGrants = `SELECT id, token_id, client_id, client_name, redirect_uri, challenge, resource, level, family_hash IS NOT NULL, expires_at
	FROM oauth_grants `

// Connections lists the live grants whose code was used, oldest first.
func (a Access) Connections(now Unix) ([]Grant, error) {
	return all[Grant](a.tx, selectGrants+`WHERE family_hash IS NOT NULL AND expires_at > ? ORDER BY id`, now)
}

// GrantByCode returns the live grant with this code, used or not.
func (a Access) GrantByCode(hash []byte, now Unix) (Grant, error) {
	return one[Grant](a.tx, selectGrants+`WHERE code_hash = ? AND expires_at > ?`, hash, now)
}

// GrantByFamily returns the live grant whose refresh tokens share this part.
func (a Access) GrantByFamily(hash []byte, now Unix) (Grant, error) {
	return one[Grant](a.tx, selectGrants+`WHERE family_hash = ? AND expires_at > ?`, hash, now)
}

// GrantByAccess returns the grant that issued an access token, expired or not.
func (a Access) GrantByAccess(hash []byte) (Grant, error) {
	return one[Grant](a.tx, selectGrants+`WHERE id = (SELECT grant_id FROM oauth_access WHERE hash = ?)`, hash)
}

// InsertGrant adds a grant. To make room it deletes expired grants, and those
// of the same token that would expire soonest, so that the token has at most keep.
func (a Access) InsertGrant(g Grant, codeHash []byte, now Unix, keep int) error {
	_, err := a.tx.exec(`DELETE FROM oauth_grants WHERE expires_at <= ? OR id IN
		(SELECT id FROM oauth_grants WHERE token_id = ? ORDER BY expires_at DESC, id DESC LIMIT -1 OFFSET ?)`, now, g.TokenID, keep-1)
	if err != nil {
		return err
	}
	_, err = a.tx.exec(`INSERT INTO oauth_grants (token_id, client_id, client_name, redirect_uri, challenge, resource, level, code_hash, expires_at)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		g.TokenID, g.ClientID, g.ClientName, g.RedirectURI, g.Challenge, g.Resource, g.Level, codeHash, g.ExpiresAt)
	return err
}

// RenewGrant marks a grant as redeemed, and puts off its expiry.
func (a Access) RenewGrant(id int64, familyHash []byte, expiresAt Unix) error {
	return a.tx.update(`UPDATE oauth_grants SET family_hash = ?, expires_at = ? WHERE id = ?`, familyHash, expiresAt, id)
}

// InsertRefreshToken adds a refresh token. Of the grant's earlier ones, only the newest that still work stay, keep in all.
func (a Access) InsertRefreshToken(grantID int64, hash []byte, now Unix, keep int) error {
	_, err := a.tx.exec(`INSERT INTO oauth_refresh (grant_id, hash, issued_at) VALUES (?, ?, ?)`, grantID, hash, now)
	if err != nil {
		return err
	}
	_, err = a.tx.exec(`DELETE FROM oauth_refresh WHERE grant_id = ?1 AND (retires_at <= ?2 OR seq IN
		(SELECT seq FROM oauth_refresh WHERE grant_id = ?1 ORDER BY seq DESC LIMIT -1 OFFSET ?3))`, grantID, now, keep)
	return err
}

// RefreshTokenWorks reports whether the grant has this refresh token, and has not retired it.
func (a Access) RefreshTokenWorks(grantID int64, hash []byte, now Unix) (bool, error) {
	n, err := a.tx.count(`SELECT count(*) FROM oauth_refresh WHERE grant_id = ? AND hash = ? AND (retires_at IS NULL OR retires_at > ?)`,
		grantID, hash, now)
	return n > 0, err
}

// RetireRefreshTokens sets when the used token, and the grant's tokens from
// before issuedBefore, stop working. A time that is set already stays.
func (a Access) RetireRefreshTokens(grantID int64, usedHash []byte, issuedBefore, at Unix) error {
	_, err := a.tx.exec(`UPDATE oauth_refresh SET retires_at = ? WHERE grant_id = ? AND retires_at IS NULL AND (hash = ? OR issued_at < ?)`,
		at, grantID, usedHash, issuedBefore)
	return err
}

// DeleteGrant deletes a grant and its access tokens.
func (a Access) DeleteGrant(id int64) error {
	return a.tx.update(`DELETE FROM oauth_grants WHERE id = ?`, id)
}

// InsertAccessToken adds an access token. Only the grant's newest keep stay.
func (a Access) InsertAccessToken(grantID int64, hash []byte, level int, expiresAt Unix, keep int) error {
	_, err := a.tx.exec(`INSERT INTO oauth_access (grant_id, hash, level, expires_at) VALUES (?, ?, ?, ?)`, grantID, hash, level, expiresAt)
	if err != nil {
		return err
	}
	_, err = a.tx.exec(`DELETE FROM oauth_access WHERE seq IN
		(SELECT seq FROM oauth_access WHERE grant_id = ? ORDER BY seq DESC LIMIT -1 OFFSET ?)`, grantID, keep)
	return err
}

// AccessTokenHolder returns the owner and level of a live access token for this resource.
func (a Access) AccessTokenHolder(hash []byte, resource string, now Unix) (owner string, level int, err error) {
	err = a.tx.get([]any{&owner, &level}, `SELECT t.owner, a.level
		FROM oauth_access a JOIN oauth_grants g ON g.id = a.grant_id JOIN tokens t ON t.id = g.token_id
		WHERE a.hash = ? AND g.resource = ? AND a.expires_at > ?`, hash, resource, now)
	return owner, level, err
}
