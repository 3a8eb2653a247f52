package cadencetest

import (
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
	"uuid"

	"github.com/coach/coach/cadence"
)

// What the fake charges.
const (
	QuestionUSD = 0.0015
	ScoringUSD  = 0.002
)

type session struct {
	cadence.Session
	email          string
	jobDescription string
	operations     int // streams running and writes not yet committed
}

func (s *session) count(speaker string) (n int) {
	for _, turn := range s.Turns {
		if turn.Speaker == speaker {
			n++
		}
	}
	return n
}

func (s *Server) find(id string) *session {
	if i := slices.IndexFunc(s.sessions, func(session *session) bool { return session.ID == id }); i >= 0 {
		return s.sessions[i]
	}
	return nil
}

// Session returns what the fake holds of an interview; the zero value if nothing.
func (s *Server) Session(id string) cadence.Session {
	defer s.lock()()
	session := s.find(id)
	if session == nil {
		return cadence.Session{}
	}
	held := session.Session
	held.Turns = slices.Clone(held.Turns)
	return held
}

// JobDescription returns the one that an interview was created with.
func (s *Server) JobDescription(id string) string {
	defer s.lock()()
	return s.find(id).jobDescription
}

// Edit changes an interview behind the client's back.
func (s *Server) Edit(id string, edit func(*cadence.Session)) {
	defer s.lock()()
	edit(&s.find(id).Session)
}

func (s *Server) onSession(handler func(http.ResponseWriter, *http.Request, *session)) http.HandlerFunc {
	return s.asUser(func(w http.ResponseWriter, r *http.Request, email string) {
		session := s.find(r.PathValue("id"))
		if session == nil || session.email != email {
			refuse(w, http.StatusNotFound, "Session not found")
			return
		}
		handler(w, r, session)
	})
}

// free refuses to let operations overlap, as the new version does.
func (s *Server) free(w http.ResponseWriter, session *session) bool {
	if s.version == New && session.operations > 0 {
		refuse(w, http.StatusConflict, "Another operation is already running for this session.")
		return false
	}
	return true
}

func open(w http.ResponseWriter, session *session) bool {
	if session.Status != cadence.Active {
		refuse(w, http.StatusConflict, "This session is already closed")
	}
	return session.Status == cadence.Active
}

func (s *Server) list(w http.ResponseWriter, r *http.Request, email string) {
	limit, _ := strconv.Atoi(r.FormValue("limit"))
	offset, _ := strconv.Atoi(r.FormValue("offset"))
	page := []cadence.Summary{}
	for _, session := range slices.Backward(s.sessions) {
		if session.email == email {
			page = append(page, session.Summary)
		}
	}
	page = page[min(offset, len(page)):]
	reply(w, http.StatusOK, page[:min(max(1, limit), len(page))])
}

func (s *Server) create(w http.ResponseWriter, r *http.Request, email string) {
	var given cadence.NewSession
	switch ok := readBody(w, r, &given); {
	case !ok:
	case given.FocusAreas == nil:
		reject(w, "focus_areas", "Input should be a valid list", nil)
	case len(given.FocusAreas) > 6 || slices.ContainsFunc(given.FocusAreas, func(a string) bool { return utf8.RuneCountInString(a) > 60 }):
		reject(w, "focus_areas", "at most 6 focus areas of 60 characters", given.FocusAreas)
	default:
		created := &session{email: email}
		created.Turns = []cadence.Turn{}
		created.Summary = cadence.Summary{
			ID: uuid.NewV4().String(), RoleTitle: given.RoleTitle, Seniority: given.Seniority,
			FocusAreas: given.FocusAreas, Status: cadence.Active, CreatedAt: now(),
		}
		if s.version == New {
			created.jobDescription = given.JobDescription
		}
		s.commit(created, func() { s.sessions = append(s.sessions, created) })
		reply(w, http.StatusCreated, created.Summary)
	}
}

func (s *Server) get(w http.ResponseWriter, _ *http.Request, session *session) {
	reply(w, http.StatusOK, session.Session)
}

func (s *Server) answer(w http.ResponseWriter, r *http.Request, session *session) {
	var given struct{ Content string }
	switch ok := readBody(w, r, &given); {
	case !ok:
	case given.Content == "" || s.version == New && strings.TrimSpace(given.Content) == "":
		reject(w, "content", "String should have at least 1 character", given.Content)
	case strings.ContainsRune(given.Content, 0):
		refuse(w, http.StatusInternalServerError, "Something went wrong on our side.")
	case s.free(w, session) && open(w, session):
		turn := cadence.Turn{Index: len(session.Turns), Speaker: cadence.Candidate, Content: given.Content, CreatedAt: now()}
		s.commit(session, func() {
			turn.Index = len(session.Turns)
			session.Turns = append(session.Turns, turn)
		})
		reply(w, http.StatusCreated, turn)
	}
}

func (s *Server) complete(w http.ResponseWriter, _ *http.Request, session *session) {
	switch {
	case !s.free(w, session):
	case session.Scorecard != nil:
		reply(w, http.StatusOK, session.Scorecard)
	case session.count(cadence.Candidate) == 0:
		refuse(w, http.StatusBadRequest, "Answer at least one question before ending the session.")
	default:
		card := s.script.Scorecard
		card.CreatedAt = now()
		s.commit(session, func() {
			session.Scorecard, session.Status, session.CompletedAt = &card, cadence.Completed, &card.CreatedAt
			session.CostUSD += ScoringUSD
		})
		reply(w, http.StatusOK, card)
	}
}

func (s *Server) cost(w http.ResponseWriter, _ *http.Request, session *session) {
	ceiling := s.script.CeilingUSD
	reply(w, http.StatusOK, cadence.Cost{SpentUSD: session.CostUSD, CeilingUSD: ceiling, RemainingUSD: max(0, ceiling-session.CostUSD)})
}

func (s *Server) toolCalls(w http.ResponseWriter, r *http.Request) {
	if s.version == Old {
		refuse(w, http.StatusNotFound, "Not Found")
		return
	}
	s.onSession(func(w http.ResponseWriter, _ *http.Request, session *session) {
		calls := []cadence.ToolCall{}
		for _, turn := range session.Turns {
			if turn.Speaker != cadence.Interviewer {
				continue
			}
			for _, call := range s.script.ToolCalls {
				call.TurnIndex, call.CreatedAt = turn.Index, turn.CreatedAt
				calls = append(calls, call)
			}
		}
		reply(w, http.StatusOK, calls)
	})(w, r)
}

func (s *Server) delete(w http.ResponseWriter, _ *http.Request, doomed *session) {
	if s.free(w, doomed) {
		s.commit(doomed, func() {
			s.sessions = slices.DeleteFunc(s.sessions, func(session *session) bool { return session == doomed })
		})
		w.WriteHeader(http.StatusNoContent)
	}
}

// now has the precision of cadence's database.
func now() time.Time { return time.Now().UTC().Truncate(time.Microsecond) }
