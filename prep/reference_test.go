package prep_test

import (
	"testing"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/preptest"
)

func TestATopicCanBeGivenWithItsStudy(t *testing.T) {
	t.Parallel()
	s := preptest.New(t)
	_, coding, _ := s.Add("Coding", "Graphs", "BFS")
	_, pipelines, _ := s.Add("CI/CD", "Graphs", "Build order")
	_, slashed, _ := s.Add("Coding", "I/O", "Buffers")
	for path, want := range map[string]int64{"coding/graphs": coding, "CI/CD/Graphs": pipelines, "I/O": slashed, "Coding/I/O": slashed, "CI/CD/I/O": 0} {
		if got, err := s.Resolve(t.Context(), prep.Reference{Kind: prep.KindTopic, Text: path}); got != want {
			t.Errorf("%s is topic %d, not %d (%v)", path, got, want, err)
		}
	}
}
