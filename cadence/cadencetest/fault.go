package cadencetest

import (
	"bytes"
	"context"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"time"
)

// Fault stands between one request and the service, as a bad network or proxy would.
type Fault func(w http.ResponseWriter, r *http.Request, service http.Handler)

// Fail queues faults for the next requests to route, one each. A nil fault
// lets its request through.
func (s *Server) Fail(route Route, faults ...Fault) {
	defer s.lock()()
	s.queued[route] = append(s.queued[route], faults...)
}

// SetChaos has choose pick the fault, or nil, for every request that has none
// queued. Calls of choose do not overlap.
func (s *Server) SetChaos(choose func(Route) Fault) {
	defer s.lock()()
	s.chaos = choose
}

// SetDown makes the fake drop every request, or stop doing so. It replaces any chaos.
func (s *Server) SetDown(down bool) {
	if down {
		s.SetChaos(func(Route) Fault { return DropRequest })
	} else {
		s.SetChaos(nil)
	}
}

func (s *Server) faulty(route Route, service http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		defer func(start time.Time) { s.spent.Add(int64(time.Since(start))) }(time.Now())
		id := r.Header.Get("X-Request-ID")
		if s.version == New {
			w.Header().Set("X-Request-ID", id)
		}
		var fault Fault
		unlock := s.lock()
		s.requests = append(s.requests, Request{route, id, r.RemoteAddr})
		if queue := s.queued[route]; len(queue) > 0 {
			fault, s.queued[route] = queue[0], queue[1:]
		} else if s.chaos != nil {
			fault = s.chaos(route)
		}
		unlock()
		if fault == nil {
			service.ServeHTTP(w, r)
		} else {
			fault(w, r, service)
		}
	}
}

// DropRequest closes the connection before the service sees the request.
func DropRequest(http.ResponseWriter, *http.Request, http.Handler) { panic(http.ErrAbortHandler) }

// DropReply lets the service act, then closes the connection.
func DropReply(_ http.ResponseWriter, r *http.Request, service http.Handler) {
	record(r, service)
	panic(http.ErrAbortHandler)
}

// GarbleRequest spoils the request's body or, if it has none, its token.
func GarbleRequest(w http.ResponseWriter, r *http.Request, service http.Handler) {
	if r.ContentLength > 0 {
		r.Body = io.NopCloser(io.LimitReader(r.Body, r.ContentLength/2))
	} else {
		r.Header.Set("Authorization", "Bearer garbled")
	}
	service.ServeHTTP(w, r)
}

// GarbleReply lets the service act, then sends what garble makes of its reply's body.
func GarbleReply(garble func(body []byte) []byte) Fault {
	return func(w http.ResponseWriter, r *http.Request, service http.Handler) {
		reply := record(r, service)
		reply.Body = bytes.NewBuffer(garble(reply.Body.Bytes()))
		replay(w, reply)
	}
}

// Halve is a garbling: the body stops half way.
func Halve(body []byte) []byte { return body[:len(body)/2] }

// DelayRequest holds the request back. The service then acts on it even if the
// client has given up.
func DelayRequest(delay time.Duration) Fault {
	return After(func() { time.Sleep(delay) }, DelayReply(0))
}

// DelayReply lets the service act, then holds its reply back.
func DelayReply(delay time.Duration) Fault {
	return func(w http.ResponseWriter, r *http.Request, service http.Handler) {
		reply := record(r, service)
		select {
		case <-time.After(delay):
			replay(w, reply)
		case <-r.Context().Done():
		}
	}
}

// Reply answers in the service's place. header holds names and values in turn.
func Reply(status int, body string, header ...string) Fault {
	return func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		for i := 0; i < len(header); i += 2 {
			w.Header().Set(header[i], header[i+1])
		}
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body) // the client may have gone
	}
}

// ReplaceReply lets the service act, then has instead answer the client.
func ReplaceReply(instead Fault) Fault {
	return func(w http.ResponseWriter, r *http.Request, service http.Handler) {
		record(r, service)
		instead(w, r, service)
	}
}

// After calls f once the whole request has arrived, and then lets fault have it.
func After(f func(), fault Fault) Fault {
	return func(w http.ResponseWriter, r *http.Request, service http.Handler) {
		body, _ := io.ReadAll(r.Body) // a short body is one more fault
		r.Body = io.NopCloser(bytes.NewReader(body))
		f()
		fault(w, r, service)
	}
}

// record runs the service to the end, whatever the client does.
func record(r *http.Request, service http.Handler) *httptest.ResponseRecorder {
	reply := httptest.NewRecorder()
	service.ServeHTTP(reply, r.WithContext(context.WithoutCancel(r.Context())))
	return reply
}

func replay(w http.ResponseWriter, reply *httptest.ResponseRecorder) {
	maps.Copy(w.Header(), reply.Header())
	w.WriteHeader(reply.Code)
	_, _ = reply.Body.WriteTo(w) // the client may have gone
}
