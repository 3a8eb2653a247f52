package interview

import (
	"context"
	"errors"
	"slices"
	"strings"
	"uuid"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

// Last is the reference to the newest interview.
const Last = "last"

// The steps after an interview was not found.
const (
	ListThem fault.Step = "List the interviews to find the right one."
	BeginOne fault.Step = "Start or record one first."
)

// CleanID returns a session id as it is stored.
func CleanID(id string) (string, error) {
	parsed, err := uuid.Parse(strings.TrimSpace(id))
	if err != nil {
		return "", fault.New(fault.Invalid, "An interview's id is a UUID, such as 3f2b8c1e-5a47-4d09-b6e3-7c1d9a0f4e52.").Suggest(ListThem)
	}
	return parsed.String(), nil
}

// find returns an interview, unless it is of another cadence account than the connected one.
func find(tx *prep.Tx, id string) (store.Interview, error) {
	id, err := CleanID(id)
	if err != nil {
		return store.Interview{}, err
	}
	iv, err := tx.Store.Interview(id)
	otherAccount := iv.Source == SourceCadence && tx.Account != (store.Account{}) && iv.Account != tx.Account
	if errors.Is(err, store.ErrNotFound) || otherAccount {
		return store.Interview{}, fault.New(fault.NotFound, "There is no interview with the id %s.", id).Suggest(ListThem)
	}
	return iv, err
}

// Resolve returns the interview that a person means by an id, the start of one, or [Last].
func (a Archive) Resolve(ctx context.Context, ref string) (Ref, error) {
	return prep.Read(ctx, a.prep, func(tx *prep.Tx) (Ref, error) {
		stored, err := tx.Store.Interviews(store.InterviewFilter{Account: tx.Account}, store.Range{Limit: prep.Everything})
		if err != nil {
			return Ref{}, err
		}
		ids := make([]string, len(stored))
		for i, iv := range stored {
			ids[i] = iv.SessionID
		}
		chosen, err := Choose(ref, ids)
		if err == nil && strings.EqualFold(strings.TrimSpace(ref), Last) {
			err = checkLastIsPlain(tx, stored)
		}
		return chosen, err
	})
}

// checkLastIsPlain refuses [Last] if a real interview was written down after a newer one, since it could mean either.
func checkLastIsPlain(tx *prep.Tx, newestFirst []store.Interview) error {
	id, err := tx.Store.LastStoredInterview()
	i := slices.IndexFunc(newestFirst, func(iv store.Interview) bool { return iv.SessionID == id })
	if err != nil || i <= 0 || newestFirst[i].Source != SourceReal {
		return err
	}
	return fault.New(fault.Conflict, "%q could mean the newest interview, %s, or the one recorded last, %s.", Last, newestFirst[0].SessionID, id).
		Then("Give the start of one of those ids.")
}

// Choose returns the interview that a reference means, given all ids, newest first.
func Choose(ref string, ids []string) (Ref, error) {
	ref = strings.ToLower(strings.TrimSpace(ref))
	if id, err := CleanID(ref); err == nil {
		return Ref{id}, nil
	}
	switch {
	case ref == Last && len(ids) == 0:
		return Ref{}, fault.New(fault.NotFound, "There is no interview yet.").Suggest(BeginOne)
	case ref == Last:
		return Ref{ids[0]}, nil
	case ref == "" || strings.Trim(ref, "0123456789abcdef-") != "":
		return Ref{}, fault.New(fault.Invalid, "%q is not an interview's id.", text.Cut(ref, 40)).Then("Give an id, the start of one, or `last`.")
	}

	var matches []string
	for _, id := range ids {
		if strings.HasPrefix(id, ref) {
			matches = append(matches, id)
		}
	}
	switch len(matches) {
	case 0:
		return Ref{}, fault.New(fault.NotFound, "No interview's id starts with %q.", ref).Suggest(ListThem)
	case 1:
		return Ref{matches[0]}, nil
	}
	some := strings.Join(matches[:min(10, len(matches))], ", ")
	return Ref{}, fault.New(fault.Conflict, "%q could mean %s: %s.", ref, text.Count(len(matches), "interview"), some).Then("Give more of the id.")
}
