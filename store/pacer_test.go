package store

import (
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func TestPacerRestsBetweenRunsButNotAfterAFailure(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var p pacer
		var began []time.Duration
		start := time.Now()
		for _, result := range []error{nil, nil, ErrBusy, nil} {
			err := p.share(func() error {
				began = append(began, time.Since(start)/time.Second)
				time.Sleep(time.Second)
				return result
			})
			if !errors.Is(err, result) {
				t.Errorf("share returned %v, want %v", err, result)
			}
		}
		if want := []time.Duration{0, 4, 8, 9}; !slices.Equal(began, want) {
			t.Errorf("runs began at seconds %d, want %d", began, want)
		}
	})
}
