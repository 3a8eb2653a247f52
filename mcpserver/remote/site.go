package remote

import (
	"net"
	"net/url"
	"strconv"
	"strings"

	"github.com/coach/coach/mcpserver/remote/oidc"
	"github.com/coach/coach/prep/access"
	"github.com/coach/coach/prep/fault"
)

const endpointPath = "/mcp"

// A site is where the server is reached from.
type site struct {
	origin  *url.URL // nil until the port is known, if there is no public URL
	allowed []string // other origins whose pages may call it
	open    bool     // nobody signs in
}

// newSite checks the options that say where to listen and under which name.
func newSite(o Options) (site, error) {
	host, port, err := net.SplitHostPort(o.Addr)
	if err == nil {
		_, err = strconv.ParseUint(port, 10, 16)
	}
	switch {
	case err != nil:
		return site{}, fault.New(fault.Invalid, "%q is not an address to listen on.", o.Addr).Then("Give a host and a port, such as 127.0.0.1:8080.")
	case o.NoAuth && (o.PublicURL != "" || o.Provider.Issuer != "" || !access.IsLoopback(host)):
		return site{}, fault.New(fault.Invalid, "--insecure-no-auth needs a loopback address, and cannot go with --public-url or --oidc-issuer.").
			Then("To be reached from elsewhere, drop it and run coach token create NAME.")
	case o.PublicURL == "" && !access.IsLoopback(host):
		return site{}, fault.New(fault.Invalid, "%q is not a loopback address, so the server needs its public URL.", o.Addr).
			Then("Add --public-url with the https address of your proxy or tunnel, or listen on 127.0.0.1:%s.", port)
	case o.RateLimit < 0 || o.StorageMiB < 0:
		return site{}, fault.New(fault.Invalid, "--rate-limit and --storage-limit cannot be negative.").Then("Give 0 for no limit.")
	case o.Provider.Issuer == "" && o.Provider != (oidc.Config{}):
		return site{}, fault.New(fault.Invalid, "An OIDC audience or local subject is set, but no issuer.").Then("Add --oidc-issuer.")
	}
	s := site{open: o.NoAuth}
	if o.PublicURL != "" {
		s.origin, err = parseOrigin(o.PublicURL)
		if err != nil {
			return site{}, err
		}
	}
	for _, raw := range o.AllowedOrigins {
		origin, err := parseOrigin(raw)
		if err != nil {
			return site{}, err
		}
		s.allowed = append(s.allowed, origin.String())
	}
	return s, nil
}

// parseOrigin returns a URL's origin as browsers and OAuth clients spell it. It
// takes the endpoint's URL too, since that is the one people have at hand.
func parseOrigin(raw string) (*url.URL, error) {
	u, ok := access.SecureURL(raw)
	if !ok {
		return nil, fault.New(fault.Invalid, "%q is neither an https URL nor an http one on loopback.", raw).
			Then("Give an address such as https://coach.example.com.")
	}
	if path := strings.TrimSuffix(u.Path, "/"); path != "" && path != endpointPath || u.RawQuery != "" {
		return nil, fault.New(fault.Invalid, "%q has a path or a query, but OAuth discovery needs the root of a host.", raw).
			Then("Give only %s://%s.", u.Scheme, u.Host)
	}
	defaultPort := map[string]string{"http": ":80", "https": ":443"}[u.Scheme]
	return &url.URL{Scheme: u.Scheme, Host: strings.TrimSuffix(strings.ToLower(u.Host), defaultPort)}, nil
}
