package access

import "fmt"

// The OAuth error codes in use, from RFCs 6749, 6750, 7591 and 8707.
const (
	AccessDenied            = "access_denied"
	InsufficientScope       = "insufficient_scope"
	InvalidClient           = "invalid_client"
	InvalidClientMetadata   = "invalid_client_metadata"
	InvalidGrant            = "invalid_grant"
	InvalidRedirectURI      = "invalid_redirect_uri"
	InvalidRequest          = "invalid_request"
	InvalidScope            = "invalid_scope"
	InvalidTarget           = "invalid_target"
	InvalidToken            = "invalid_token"
	UnsupportedGrantType    = "unsupported_grant_type"
	UnsupportedResponseType = "unsupported_response_type"
)

// A Refusal turns down a credential or an OAuth request. Clients act on its
// code, which is why it is not a fault. Its reason never quotes a secret.
type Refusal struct {
	Code   string `json:"error"`
	Reason string `json:"error_description"`
}

// Refuse returns a Refusal with a formatted reason.
func Refuse(code, format string, args ...any) *Refusal {
	return &Refusal{Code: code, Reason: fmt.Sprintf(format, args...)}
}

func (r *Refusal) Error() string { return r.Reason }
