// Package page renders the server's few HTML pages. They load nothing, run no
// script and cannot be framed. Each page is a type here, shown with [Write].
package page

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"html/template"
	"net/http"
	"sync"
)

var (
	//go:embed templates/*.html
	files embed.FS
	//go:embed templates/style.css
	style string
)

var templates = sync.OnceValue(func() *template.Template {
	functions := template.FuncMap{"style": func() template.CSS { return template.CSS(style) }}
	return template.Must(template.New("").Funcs(functions).ParseFS(files, "templates/*.html"))
})

// policy has no form-action, because browsers apply that to every redirect
// after a form, and a client's callback may redirect anywhere.
var policy = sync.OnceValue(func() string {
	sum := sha256.Sum256([]byte(style))
	return "default-src 'none'; style-src 'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'; base-uri 'none'; frame-ancestors 'none'"
})

// A Page is an [About], an [Approval], an [Approved] or a [Problem].
type Page interface{ file() string }

// About is one of the pages that describe this server.
type About struct {
	Name     string // home, privacy, terms, support or missing
	Endpoint string
	Contact  string

	Open   bool   // nobody signs in, and all act as the local user
	Tokens bool   // the operator's tokens are a way in
	Issuer string // the outside provider, if there is one

	ReadOnly   bool
	Studies    bool // the study tools are offered, export and erasing among them
	Cadence    bool // the local user has cadence's tools
	Audited    bool
	RateLimit  int
	StorageMiB int
}

// Saves reports whether an assistant can change study data here.
func (a About) Saves() bool { return a.Studies && !a.ReadOnly }

// LimitsStorage reports whether anyone can run into the storage limit, which the local user does not have.
func (a About) LimitsStorage() bool { return a.StorageMiB > 0 && a.Saves() && !a.Open }

// Approval asks a person to let a client in.
type Approval struct {
	Server       string
	Client       string
	Publisher    string // the host of the client's metadata document, if it has one
	RedirectURI  string
	RedirectHost string
	Loopback     bool
	Write        bool // the client asks to write
	ReadOnly     bool // the person has chosen not to let it
	Request      string
	Mistake      string
}

// Approved answers a form that is sent again after its client has connected.
type Approved struct{ Client string }

// Problem says why an approval cannot go ahead.
type Problem struct {
	Reason     string
	ReturnURL  string // takes the error to the client, if its redirect URI is known to be its own
	ReturnHost string
}

func (a About) file() string  { return a.Name + ".html" }
func (Approval) file() string { return "approval.html" }
func (Approved) file() string { return "approved.html" }
func (Problem) file() string  { return "problem.html" }

// Write sends a page.
func Write(w http.ResponseWriter, status int, p Page) {
	h := w.Header()
	h.Set("Content-Type", "text/html; charset=utf-8")
	h.Set("Content-Security-Policy", policy())
	h.Set("X-Frame-Options", "DENY")
	h.Set("Referrer-Policy", "same-origin") // no-referrer would make the form's Origin "null"
	h.Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_ = templates().ExecuteTemplate(w, p.file(), p) // fails only when the browser has gone
}
