package throttle

import (
	"math/rand/v2"
	"net/http"
	"strconv"
	"testing"
	"time"
)

var start = time.Date(2027, 1, 4, 12, 0, 0, 0, time.UTC)

func TestAllowanceIsPerCallerAndRefills(t *testing.T) {
	l := New(120)
	if wait := l.Take("ada", 120, start); wait != 0 {
		t.Fatalf("a full minute's allowance waits %v", wait)
	}
	if wait := l.Take("ada", 1, start); wait != 500*time.Millisecond {
		t.Errorf("call 121 waits %v, want 500ms", wait)
	}
	if wait := l.Take("bob", 1, start); wait != 0 {
		t.Errorf("another caller waits %v", wait)
	}
	if wait := l.Take("ada", 60, start.Add(30*time.Second)); wait != 0 {
		t.Errorf("half an allowance after half a minute waits %v", wait)
	}
}

func TestWaitingAsToldIsEnough(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		perMinute := 1 + random.IntN(200)
		l, now := New(perMinute), start
		for range 50 {
			n := 1 + random.IntN(perMinute)
			if wait := l.Take("ada", n, now); wait > 0 {
				now = now.Add(time.Duration(RetryAfter(http.Header{}, wait)) * time.Second)
				if again := l.Take("ada", n, now); again > 0 {
					t.Fatalf("%d of %d a minute: told to wait %v, then %v more", n, perMinute, wait, again)
				}
			}
		}
	}
}

func TestMemoryIsBoundedAndABusyCallerIsRemembered(t *testing.T) {
	l := New(1)
	l.Take("busy", 1, start)
	for i := range 2 * maxCallers {
		l.Take(strconv.Itoa(i), 1, start)
		if i%1000 == 0 && l.Take("busy", 1, start) == 0 {
			t.Fatalf("the busy caller was forgotten after %d others", i)
		}
	}
	if n := l.callers.Len(); n != maxCallers {
		t.Errorf("%d callers kept, want %d", n, maxCallers)
	}
}

func from(peer string, forwarded ...string) *http.Request {
	return &http.Request{RemoteAddr: peer, Header: http.Header{"X-Forwarded-For": forwarded}}
}

func TestAddress(t *testing.T) {
	for want, r := range map[string]*http.Request{
		"127.0.0.1":         from("127.0.0.1:9", "nonsense"),
		"192.0.2.1":         from("192.0.2.1:9", "198.51.100.7"),
		"192.0.2.2":         from("127.0.0.1:9", "198.51.100.7, 192.0.2.2"),
		"192.0.2.3":         from("172.17.0.1:9", "198.51.100.7", "192.0.2.3"),
		"192.0.2.4":         from("[::ffff:192.0.2.4]:9"),
		"2001:db8:1:2::/64": from("[::1]:9", "2001:db8:1:2:3:4:5:6"),
	} {
		if got := Address(r); got != want {
			t.Errorf("Address(%s, %v) = %s, want %s", r.RemoteAddr, r.Header, got, want)
		}
	}
}

func TestGate(t *testing.T) {
	g := NewGate(2, 3)
	for i, step := range []struct {
		peer   string
		enters bool
	}{
		{"192.0.2.1:9", true},
		{"192.0.2.1:9", true},
		{"192.0.2.1:9", false},
		{"192.0.2.2:9", true},
		{"192.0.2.3:9", false},
	} {
		if wait := g.Enter(from(step.peer), start); (wait == 0) != step.enters {
			t.Errorf("request %d from %s waits %v", i, step.peer, wait)
		}
	}
}

func TestForgivenRequestsDoNotCount(t *testing.T) {
	g, r := NewGate(1, 1), from("192.0.2.1:9")
	for range 5 {
		if wait := g.Enter(r, start); wait > 0 {
			t.Fatalf("waits %v after forgiven requests only", wait)
		}
		g.Forgive(r, start)
	}
	if g.Enter(r, start) > 0 || g.Enter(r, start) == 0 {
		t.Error("forgiving changed the size of the allowance")
	}
}
