// Package throttle limits how often each of many callers may act, in bounded
// memory. Start at [New]; [Address] names a caller who has not signed in.
package throttle

import (
	"math"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"golang.org/x/time/rate"
)

// maxCallers bounds a Limiter at a few megabytes. The caller who has been
// quiet for longest is forgotten first; their allowance has most likely refilled.
const maxCallers = 20_000

// A Limiter gives each caller an allowance that refills evenly over a minute.
type Limiter struct {
	perMinute int

	mu      sync.Mutex
	callers *simplelru.LRU[string, *rate.Limiter]
}

// New returns a Limiter that allows each caller perMinute actions a minute.
func New(perMinute int) *Limiter {
	callers, _ := simplelru.NewLRU[string, *rate.Limiter](maxCallers, nil) // fails only for a size below 1
	return &Limiter{perMinute: perMinute, callers: callers}
}

// Take spends n of the caller's allowance and returns zero, or spends nothing
// and returns how long the caller must wait.
func (l *Limiter) Take(caller string, n int, now time.Time) time.Duration {
	l.mu.Lock()
	defer l.mu.Unlock()
	bucket, ok := l.callers.Get(caller)
	if !ok {
		bucket = rate.NewLimiter(rate.Limit(l.perMinute)/60, l.perMinute)
		l.callers.Add(caller, bucket)
	}
	if bucket.AllowN(now, n) {
		return 0
	}
	missing := float64(n) - bucket.TokensAt(now)
	return time.Duration(math.Ceil(missing / float64(bucket.Limit()) * float64(time.Second)))
}

// RetryAfter sets the header of that name, rounding up so that a caller who
// obeys it gets in, and returns the seconds it states.
func RetryAfter(h http.Header, wait time.Duration) int {
	seconds := int(math.Ceil(wait.Seconds()))
	h.Set("Retry-After", strconv.Itoa(seconds))
	return seconds
}
