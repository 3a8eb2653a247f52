package relay

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/gofrs/flock"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/interview"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

// A visit is one use case's hold on one interview. It changes the local copy in
// memory. The use case saves it before anything that cannot be repeated, and
// before it words its result.
type visit struct {
	service *Service
	ctx     context.Context
	lock    *flock.Flock // nil if another holds it, and then nothing is saved

	copy      store.Interview
	saved     store.Interview // the copy as the database has it
	saveErr   error
	elsewhere *store.Interview // a copy that was made under another account or address
	stranded  int              // answers that this visit found can no longer be delivered
}

var errNotCadences = errors.New("the interview is not one of cadence's")

// hold waits until no other call or process is working on the interview.
func (s *Service) hold(ctx context.Context, id string) (*visit, error) {
	v, err := s.newVisit(ctx, id)
	if err != nil {
		return nil, err
	}
	v.lock, err = s.waitForLock(v.ctx, v.copy.SessionID)
	if err != nil {
		return nil, err
	}
	if err := v.load(); err != nil {
		v.unlock()
		return nil, err
	}
	return v, nil
}

// look is hold for use cases that only read. They wait for no one, and go on
// without the local copy if it fails.
func (s *Service) look(ctx context.Context, id string) (*visit, error) {
	v, err := s.newVisit(ctx, id)
	if err != nil {
		return nil, err
	}
	v.lock, err = s.tryLock(v.copy.SessionID)
	err = errors.Join(v.load(), err)
	if err != nil {
		v.unlock()
	}
	if errors.Is(err, errNotCadences) {
		return nil, err
	}
	v.saveErr = err
	return v, nil
}

func (s *Service) newVisit(ctx context.Context, id string) (*visit, error) {
	id, err := interview.CleanID(id)
	blank := store.Interview{SessionID: id, Source: store.SourceCadence, Account: s.account}
	return &visit{service: s, ctx: traced(ctx), copy: blank}, err
}

func (v *visit) load() error {
	held, err := prep.Read(v.ctx, v.service.prep, func(tx *prep.Tx) (store.Interview, error) { return tx.Store.Interview(v.copy.SessionID) })
	switch {
	case errors.Is(err, store.ErrNotFound):
	case err != nil:
		return err
	case held.Source != store.SourceCadence:
		return fault.New(fault.Conflict, "That is a %s interview, which cadence has no part in.", held.Source).
			Then("Record it again with its id to add to it or correct it.").Because(errNotCadences)
	case held.Account != v.service.account:
		v.elsewhere = &held
	default:
		v.copy = held
		v.markSaved()
	}
	return nil
}

func (v *visit) markSaved() {
	v.saved, v.saveErr = v.copy, nil
	v.saved.Unsent = slices.Clone(v.copy.Unsent) // the one list that is changed in place
}

// known reports whether the visit has the interview, from cadence or from the archive.
func (v *visit) known() bool { return v.copy.Status != "" }

// save stores the copy if it changed. A failure does not stop the interview:
// it is reported in the summary.
func (v *visit) save() {
	if v.lock == nil || v.saveErr != nil || !v.known() || reflect.DeepEqual(&v.copy, &v.saved) {
		return
	}
	v.saveErr = v.service.write(v.ctx, func(tx *prep.Tx) error { return tx.Store.SaveInterview(v.copy) })
	if v.saveErr == nil {
		v.markSaved()
	}
}

func (v *visit) end() {
	v.save()
	v.unlock()
}

func (v *visit) unlock() {
	if v.lock != nil {
		_ = v.lock.Unlock() // at worst it is released when the process ends
		v.lock = nil
	}
}

// summary words the outcome, with whatever else the person should know.
func (v *visit) summary(format string, args ...any) string {
	summary := fmt.Sprintf(format, args...)
	if v.stranded > 0 {
		summary += fmt.Sprintf(" Not delivered: %s kept earlier, because the interview had moved on. The transcript still shows the text.", text.Count(v.stranded, "answer"))
	}
	return summary + notSaved(v.saveErr)
}

// notSaved is the sentence, if any, that says why the local copy is behind.
func notSaved(err error) string {
	switch {
	case err == nil:
		return ""
	case errors.Is(err, store.ErrErased):
		return " Its local copy was erased, and none is kept."
	}
	return " The local copy was not updated: " + text.Line(err.Error())
}

// last returns the latest turn, with the index -1 if there is none.
func (v *visit) last() store.Turn {
	if len(v.copy.Turns) == 0 {
		return store.Turn{Index: -1}
	}
	return v.copy.Turns[len(v.copy.Turns)-1]
}

// question returns the index of the latest question, or -1, and how many have been asked.
func (v *visit) question() (index, asked int) { return interview.LatestQuestion(v.copy.Turns) }
