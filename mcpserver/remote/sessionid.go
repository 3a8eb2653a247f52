package remote

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/coach/coach/mcpserver"
)

// A sessionID holds what coach uses of a client's handshake, so that any run of
// the server can take the session up. It needs no signature: it grants nothing,
// and a client could have said the same things in a handshake.
type sessionID struct {
	random  string
	owner   string // a digest of random and the owner's name
	version string
	dialogs *mcp.ElicitationCapabilities // nil if the client shows none
}

const maxSessionID = 128

// parseInitialize returns the parameters of a body that is an initialize request.
func parseInitialize(body []byte) (mcp.InitializeParams, bool) {
	var request struct {
		Method string
		Params mcp.InitializeParams
	}
	err := json.Unmarshal(body, &request)
	return request.Params, err == nil && request.Method == "initialize"
}

func newSessionID(owner string, hello mcp.InitializeParams) sessionID {
	id := sessionID{random: rand.Text(), version: hello.ProtocolVersion}
	id.owner = id.digest(owner)
	if hello.Capabilities != nil {
		id.dialogs = hello.Capabilities.Elicitation
	}
	if !hasHandshake(id.version) {
		id.version = mcpserver.LastWithHandshake
	}
	return id
}

func hasHandshake(version string) bool {
	return version <= mcpserver.LastWithHandshake && slices.Contains(mcp.SupportedProtocolVersions(), version)
}

func (id sessionID) String() string {
	dialogs, _ := json.Marshal(id.dialogs) // empty structs cannot fail
	return strings.Join([]string{id.random, id.owner, id.version, base64.RawURLEncoding.EncodeToString(dialogs)}, ".")
}

func parseSessionID(s string) (sessionID, bool) {
	parts := strings.Split(s, ".")
	if len(parts) != 4 || len(s) > maxSessionID {
		return sessionID{}, false
	}
	id := sessionID{random: parts[0], owner: parts[1], version: parts[2]}
	dialogs, err := base64.RawURLEncoding.DecodeString(parts[3])
	if err == nil {
		err = json.Unmarshal(dialogs, &id.dialogs)
	}
	return id, err == nil && hasHandshake(id.version)
}

func (id sessionID) digest(owner string) string {
	sum := sha256.Sum256([]byte(id.random + "." + owner))
	return hex.EncodeToString(sum[:8])
}

func (id sessionID) belongsTo(owner string) bool { return id.owner == id.digest(owner) }

// state is the session as its handshake left it.
func (id sessionID) state() *mcp.ServerSessionState {
	client := &mcp.ClientCapabilities{Elicitation: id.dialogs}
	return &mcp.ServerSessionState{
		InitializeParams:          &mcp.InitializeParams{ProtocolVersion: id.version, Capabilities: client},
		InitializedParams:         &mcp.InitializedParams{},
		NegotiatedProtocolVersion: id.version,
	}
}
