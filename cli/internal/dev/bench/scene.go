package main

import (
	"bytes"
	"fmt"
	"log"
	"slices"
	"strings"
	"time"

	"github.com/coach/coach/cli/internal/dev/bench/rpc"
)

// A scene is a few steps that can be repeated without changing the store's shape.
type scene struct {
	name   string
	growth growth
	peer   string // who plays it too, if anyone
	target bool   // it gets more time, since a verdict rests on it
	slow   bool   // it mostly waits, so the budget would leave it one sample
	once   bool   // it cannot be repeated, so has no warm-up either
	play   func(p *player)
}

// A player is one program going through scenes. After a step fails it skips the
// rest of the scene, so scenes need no error handling.
type player struct {
	*stage
	who, table string
	server     *rpc.Server // nil for commands

	scene   scene
	turn    int // counts up through all scenes, for picking items and making names
	spent   time.Duration
	warming bool
	err     error
}

// perform has the players of every store take short turns at each scene, so
// that all of them meet the same noise. Round 0 is the warm-up.
func (b *bench) perform(scenes []scene, players []*player) {
	const rounds = 10
	for _, sc := range scenes {
		if !b.match.MatchString(sc.name) {
			continue
		}
		cast := slices.DeleteFunc(slices.Clone(players), func(p *player) bool { return p.who != coach && p.who != sc.peer })
		turn := b.budget / rounds
		if sc.target {
			turn *= 5
		}
		if sc.slow {
			turn = 2 * b.budget
		}
		for _, p := range cast {
			p.err = p.warmCache(p.who)
		}
		for round := range rounds + 1 {
			for _, p := range cast {
				if round <= 1 {
					p.scene, p.spent, p.warming = sc, 0, round == 0
				}
				p.playUntil(turn * time.Duration(max(round, 1)))
			}
		}
		for _, p := range cast {
			if p.err != nil {
				log.Printf("%s failed at %s on store %s: %v", p.who, sc.name, p.shape.Name, p.err)
				b.results.failures = append(b.results.failures, failure{key{sc.name, p.shape.Name, p.who}, p.err})
			}
		}
	}
}

// playUntil repeats the scene until the player has spent its allowance. One
// that overspends sits out the next rounds.
func (p *player) playUntil(allowance time.Duration) {
	const mostPerTurn = 50 // so that quick writes do not swell a small store
	for range mostPerTurn {
		if p.err != nil || p.spent >= allowance || p.scene.once && (p.warming || p.spent > 0) {
			return
		}
		began := time.Now()
		p.turn++
		p.scene.play(p)
		p.spent += time.Since(began)
	}
}

// record keeps a sample. A step with no row only prepares or tidies up.
func (p *player) record(name string, value float64) {
	if name != "" && p.err == nil && !p.warming && value > 0 {
		p.results.add(row{name, p.table, p.scene.growth}, p.shape.Name, p.who, value)
	}
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

// call times the tool that a row is named for.
func (p *player) call(name string, args rpc.Args) rpc.Result {
	result := p.prepare(toolOf(name), args)
	p.record(name, milliseconds(result.Took))
	return result
}

// prepare calls a tool without timing it.
func (p *player) prepare(tool string, args rpc.Args) (result rpc.Result) {
	if p.err == nil {
		result, p.err = p.server.Call(tool, args)
	}
	return result
}

// run times a coach command as a whole process, and returns its output.
func (p *player) run(name string, args ...string) string {
	var out bytes.Buffer
	if p.err != nil {
		return ""
	}
	cmd := p.command(p.coach, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = p.home, &out, &out
	began := time.Now()
	p.err = cmd.Start()
	if p.err != nil {
		return ""
	}
	peak := func() float64 { return 0 }
	if p.scene.once {
		peak = watchMemory(cmd.Process.Pid)
	}
	if err := cmd.Wait(); err != nil {
		p.err = fmt.Errorf("coach %s: %w: %s", strings.Join(args, " "), err, out.Bytes())
	}
	p.record(name, milliseconds(time.Since(began)))
	if mib := peak(); name != "" {
		p.record(memoryRow(name), mib)
	}
	return out.String()
}

// watchMemory follows a process's peak until the function that it returns is called.
func watchMemory(pid int) (stop func() float64) {
	result := make(chan float64)
	go func() {
		for peak := 0.0; ; {
			select {
			case result <- peak:
				return
			case <-time.After(5 * time.Millisecond):
				peak = max(peak, rpc.MemoryOf(pid).Peak)
			}
		}
	}()
	return func() float64 { return <-result }
}

// expect fails the scene unless a step did the work that it is timed for.
func (p *player) expect(ok bool, what string) {
	if p.err == nil && !ok {
		p.err = fmt.Errorf("expected %s", what)
	}
}

// newName returns a name that has not been used.
func (p *player) newName() string { return fmt.Sprintf("New %s %d", p.table, p.turn) }

// due returns a due subtopic's id, a different one on each turn.
func (p *player) due() int64 { return p.shape.Due(p.turn) }
