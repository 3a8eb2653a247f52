// Package preptest gives tests a real study store on a clock of their own. Start at [New].
package preptest

import (
	"context"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coach/coach/prep"
)

// Start is where a new store's clock stands: noon on a Monday.
var Start = time.Date(2027, 1, 4, 12, 0, 0, 0, time.Local)

// Store is a service on a SQLite file that is removed after the test.
type Store struct {
	*prep.Service
	Path string

	t   testing.TB
	now atomic.Int64
}

// emptyDatabase is made once, since running the migrations takes longer than most tests do.
var emptyDatabase = sync.OnceValues(func() ([]byte, error) {
	dir, err := os.MkdirTemp("", "coach-test-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "coach.db")
	service, err := prep.Open(context.Background(), path, time.Now)
	if err != nil {
		return nil, err
	}
	if err := service.Close(); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
})

// New opens an empty store.
func New(t testing.TB) *Store {
	t.Helper()
	s := &Store{Path: filepath.Join(t.TempDir(), "coach.db"), t: t}
	s.SetNow(Start)
	empty, err := emptyDatabase()
	if err == nil {
		err = os.WriteFile(s.Path, empty, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	service, err := prep.Open(t.Context(), s.Path, func() time.Time { return time.Unix(s.now.Load(), 0) })
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = service.Close() })
	s.Service = service
	return s
}

// SetNow sets the clock.
func (s *Store) SetNow(now time.Time) { s.now.Store(now.Unix()) }

// Wait moves the clock on by whole days.
func (s *Store) Wait(days int) { s.SetNow(s.Now().AddDate(0, 0, days)) }

// Add puts subtopics in a topic of a study, and returns their ids.
func (s *Store) Add(study, topic string, subtopics ...string) (studyID, topicID int64, ids []int64) {
	s.t.Helper()
	in := prep.NewTopic{Name: topic}
	for _, name := range subtopics {
		in.Subtopics = append(in.Subtopics, prep.NewSubtopic{Name: name})
	}
	plan, err := s.AddStudyPlan(s.t.Context(), prep.StudyPlanInput{Name: study, Topics: []prep.NewTopic{in}})
	if err != nil {
		s.t.Fatal(err)
	}
	for _, entry := range plan.Topics[0].Subtopics {
		ids = append(ids, entry.ID)
	}
	return plan.ID, plan.Topics[0].ID, ids
}

// Log logs an attempt without notes.
func (s *Store) Log(subtopicID int64, score int) prep.Logged {
	s.t.Helper()
	logged, err := s.LogAttempt(s.t.Context(), prep.AttemptInput{SubtopicID: subtopicID, Score: score})
	if err != nil {
		s.t.Fatal(err)
	}
	return logged
}
