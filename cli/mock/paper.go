package mock

import (
	"cmp"
	"context"
	"strings"
	"sync"

	tea "charm.land/bubbletea/v2"

	"github.com/coach/coach/cli/markup"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/interview"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

// A question is an item as it is asked, answered and scored.
type question struct {
	item     prep.DueItem
	exchange interview.Exchange
	asked    bool // the person has typed an answer or passed on, so it belongs in the record

	rubric  markup.Checklist
	covered []bool // which of its points the answer made, in the person's judgement
}

// A paper is an interview's questions, and its record in the store.
type paper struct {
	ctx       context.Context
	service   *prep.Service
	questions []*question

	mu       sync.Mutex            // of what follows, which a command changes
	heading  interview.RecordInput // without turns; the first record gives it a session id
	recorded map[int64]interview.Exchange
}

func newPaper(ctx context.Context, service *prep.Service, heading interview.RecordInput) *paper {
	heading.Source = interview.SourceMock
	return &paper{
		ctx:     context.WithoutCancel(ctx), // an interrupt must not stop the record
		service: service, heading: heading, recorded: map[int64]interview.Exchange{},
	}
}

func (p *paper) add(item prep.DueItem, exchange interview.Exchange) *question {
	q := &question{item: item, exchange: exchange, rubric: markup.NewChecklist(string(item.Description))}
	q.covered = make([]bool, len(q.rubric.Points))
	p.questions = append(p.questions, q)
	return q
}

// wording is the question as the record has it.
func wording(item prep.DueItem) string {
	return text.Cut(strings.TrimSpace(item.Name+"\n\n"+item.Question), prep.MaxNotes)
}

// reopenPaper returns the questions of a recorded interview that have an item and no score.
func reopenPaper(ctx context.Context, service *prep.Service, transcript interview.Transcript) (*paper, error) {
	if transcript.Source != interview.SourceMock {
		return nil, fault.New(fault.Invalid, "That is a %s interview, and not a mock one.", transcript.Source).Suggest(interview.ListThem)
	}
	return prep.Read(ctx, service, func(tx *prep.Tx) (*paper, error) {
		p := newPaper(ctx, service, interview.RecordInput{SessionID: transcript.SessionID})
		for i, turn := range transcript.Turns {
			if turn.SubtopicID == 0 || turn.Score != 0 || turn.Speaker != store.SpeakerInterviewer {
				continue
			}
			items, err := tx.DueItems([]int64{turn.SubtopicID})
			if fault.Is(err, fault.NotFound) {
				continue
			}
			if err != nil {
				return nil, err
			}
			exchange := interview.Exchange{Question: turn.Content, SubtopicID: turn.SubtopicID}
			if rest := transcript.Turns[i+1:]; len(rest) > 0 && rest[0].Speaker == store.SpeakerCandidate {
				exchange.Answer = rest[0].Content
			}
			p.add(items[0], exchange).asked = true
			p.recorded[turn.SubtopicID] = exchange
		}
		if p.questions == nil {
			return nil, fault.New(fault.Conflict, "That interview has no answer left to score.").Then("Sit a new one.")
		}
		return p, nil
	})
}

// changes returns what the record does not have yet.
func (p *paper) changes() (changed []interview.Exchange) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, q := range p.questions {
		if q.asked && q.exchange != p.recorded[q.item.SubtopicID] {
			changed = append(changed, q.exchange)
		}
	}
	return changed
}

// record stores each exchange by itself, so that one that is refused does not hold up the others.
func (p *paper) record(exchanges []interview.Exchange) (firstErr error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, exchange := range exchanges {
		in := p.heading
		in.Turns = []interview.Exchange{exchange}
		recorded, err := interview.Record(p.ctx, p.service, in)
		if err != nil {
			firstErr = cmp.Or(firstErr, err)
			continue
		}
		p.heading.SessionID = recorded.SessionID
		p.recorded[exchange.SubtopicID] = exchange
	}
	return firstErr
}

type savedMsg struct{ err error }

// save returns the command that brings the record up to date, or nil if it is.
func (p *paper) save() tea.Cmd {
	changed := p.changes()
	if changed == nil {
		return nil
	}
	return func() tea.Msg { return savedMsg{p.record(changed)} }
}
