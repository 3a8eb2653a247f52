package relay_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"sync"
	"testing"
	"time"

	"github.com/coach/coach/cadence"
	"github.com/coach/coach/cadence/cadencetest"
	"github.com/coach/coach/prep/interview/relay"
)

// TestInterviewsOnABadNetwork sits seeded interviews in which any request or
// reply may be dropped, delayed or garbled. COACH_TEST_FULL=1 runs all 200.
func TestInterviewsOnABadNetwork(t *testing.T) {
	seeds := 12
	if os.Getenv("COACH_TEST_FULL") != "" {
		seeds = 200
	}
	// The interviews mostly wait, so more run at once than t.Parallel would allow.
	slots := make(chan struct{}, 12)
	var running sync.WaitGroup
	for seed := range seeds {
		slots <- struct{}{}
		running.Go(func() {
			defer func() { <-slots }()
			t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { sitOnABadNetwork(t, uint64(seed)) })
		})
	}
	running.Wait()
}

// The time-outs are scaled down. A late request lands after its caller gave up,
// within the settling time, as one must for anybody to tell it from a lost one.
const (
	chaosTimeout = 150 * time.Millisecond
	chaosSettle  = 300 * time.Millisecond
	chaosLate    = chaosTimeout + 30*time.Millisecond
)

func chaos(seed uint64) func(cadencetest.Route) cadencetest.Fault {
	faults := []cadencetest.Fault{
		cadencetest.DropRequest,
		cadencetest.DropReply,
		cadencetest.GarbleRequest,
		cadencetest.GarbleReply(cadencetest.Halve),
		cadencetest.GarbleReply(func([]byte) []byte { return []byte("{}") }),
		cadencetest.GarbleReply(func(body []byte) []byte { return append([]byte("\x00\xff<html>"), body...) }),
		cadencetest.DelayRequest(chaosTimeout / 5),
		cadencetest.DelayRequest(chaosLate),
		cadencetest.DelayReply(chaosLate),
		cadencetest.Reply(503, "<html>"),
		cadencetest.ReplaceReply(cadencetest.Reply(502, "<html>")),
		cadencetest.Reply(429, `{"detail":"Too many requests."}`, "Retry-After", "1"),
	}
	random := rand.New(rand.NewPCG(seed, 1))
	return func(cadencetest.Route) cadencetest.Fault {
		if random.IntN(10) < 3 {
			return faults[random.IntN(len(faults))]
		}
		return nil
	}
}

func sitOnABadNetwork(t *testing.T, seed uint64) {
	ctx, random := t.Context(), rand.New(rand.NewPCG(seed, 2))
	s := sit(t, []cadencetest.Version{cadencetest.Old, cadencetest.New}[seed%2])
	study, _, _ := s.store.Add("Backend", "Databases", "MVCC")
	s.config.Timeouts = cadence.Timeouts{Call: chaosTimeout, Model: chaosTimeout, Settle: chaosSettle}
	processes := []*relay.Service{s.process(), s.process()}
	s.fake.SetLoginLimit(math.MaxInt)
	s.fake.SetCommitLag(time.Duration(random.IntN(3)) * 10 * time.Millisecond)
	s.fake.SetChaos(chaos(seed))

	// The person simply tries again, from either process, until a call succeeds.
	persist := func(call func(*relay.Service) error) {
		var err error
		for range 50 {
			if random.IntN(20) == 0 {
				s.fake.ExpireAccessTokens()
			}
			if err = call(processes[random.IntN(len(processes))]); err == nil {
				return
			}
		}
		t.Fatalf("stuck: %v", err)
	}
	persist(func(p *relay.Service) error {
		started, err := p.Start(ctx, relay.StartInput{RoleTitle: "SRE", StudyID: study})
		s.ref.SessionID = started.SessionID
		return err
	})
	var want []string
	for n := 1; n <= cadence.Questions; n++ {
		answer := []string{"I do not know.", fmt.Sprint("Answer ", n)}[random.IntN(2)]
		want = append(want, "?", answer)
		for range 1 + random.IntN(2) { // and sometimes repeats one that did
			persist(func(p *relay.Service) error {
				q, err := p.Ask(ctx, s.ref, nil)
				if err == nil && q.Number != n {
					t.Fatalf("got question %d, want %d", q.Number, n)
				}
				return err
			})
		}
		for range 1 + random.IntN(2) {
			persist(func(p *relay.Service) error {
				_, err := p.Answer(ctx, relay.AnswerInput{Ref: s.ref, Answer: answer})
				return err
			})
		}
	}
	persist(func(p *relay.Service) error {
		_, err := p.Finish(ctx, s.ref)
		return err
	})

	s.fake.SetChaos(nil)
	time.Sleep(chaosLate) // for anything still on its way
	s.wantTurns(want...)
	if cost := s.fake.Session(s.ref.SessionID).CostUSD; math.Abs(cost-cadence.Questions*cadencetest.QuestionUSD-cadencetest.ScoringUSD) > 1e-9 {
		t.Errorf("charged $%g", cost)
	}
	if got := s.get(); got.Undelivered != 0 || s.rowCounts().Subtopics != 3 || s.fake.RefreshReuses() != 0 {
		t.Errorf("%d undelivered, %+v, %d refresh tokens resent", got.Undelivered, s.rowCounts(), s.fake.RefreshReuses())
	}
}
