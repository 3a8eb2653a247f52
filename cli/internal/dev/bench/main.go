// Bench times coach's tools and commands beside the servers that it replaces,
// and prints Markdown tables. docs/performance.md explains the method.
//
// Start at [bench.run]. What is timed is listed in tools.go and commands.go.
//
//	go run ./cli/internal/dev/bench -stores 200,10000 -parts tools -match log_attempt
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/adrg/xdg"

	"github.com/coach/coach/cli/internal/dev/synthetic"
)

const module = "github.com/coach/coach"

// A bench is one run: its settings and what it has measured.
type bench struct {
	coach, floor          string   // binaries
	prepPeer, cadencePeer []string // command lines, or nothing
	cache, work           string   // folders; work is removed afterwards
	shapes                []synthetic.Shape
	parts                 []string
	match                 *regexp.Regexp
	budget                time.Duration

	stages  []*stage // one for each shape
	results results
}

func main() {
	log.SetFlags(log.Ltime)
	b, err := configure(os.Args[1:])
	if err == nil {
		err = b.run(context.Background())
	}
	if err != nil {
		log.Fatal(err)
	}
	b.report(os.Stdout)
	if b.results.coachFailed() {
		os.Exit(1)
	}
}

func configure(args []string) (*bench, error) {
	b := &bench{}
	parts := []string{"start", "tools", "commands", "bulk"}
	flags := flag.NewFlagSet("bench", flag.ExitOnError)
	flags.StringVar(&b.coach, "coach", "", "the binary to measure (default: built from this checkout)")
	prepPeer := flags.String("prep-peer", "", "the command that starts Interview Prep MCP")
	cadencePeer := flags.String("cadence-peer", "", "the command that starts cadence-mcp")
	flags.StringVar(&b.cache, "cache", filepath.Join(xdg.CacheHome, "coach-bench"), "the folder for generated stores, on the disk to be measured")
	stores := flags.String("stores", "200,10000,100000,"+strings.Join(oddShapeNames(), ","), "numbers of subtopics, and odd shapes")
	chosen := flags.String("parts", strings.Join(parts, ","), "what to measure")
	match := flags.String("match", "", "play only the scenes whose name matches this regular expression")
	flags.DurationVar(&b.budget, "budget", 150*time.Millisecond, "the time for each scene on each store; scenes with a target get more")
	_ = flags.Parse(args) // exits on an error

	b.prepPeer, b.cadencePeer, b.parts = strings.Fields(*prepPeer), strings.Fields(*cadencePeer), strings.Split(*chosen, ",")
	for _, part := range b.parts {
		if !slices.Contains(parts, part) {
			return nil, fmt.Errorf("there is no part %q: choose from %s", part, strings.Join(parts, ", "))
		}
	}
	for name := range strings.SplitSeq(*stores, ",") {
		shape, err := shapeNamed(name)
		if err != nil {
			return nil, err
		}
		b.shapes = append(b.shapes, shape)
	}
	var err error
	b.cache, err = filepath.Abs(b.cache)
	if err != nil {
		return nil, err
	}
	b.match, err = regexp.Compile(*match)
	return b, err
}

func (b *bench) run(ctx context.Context) (err error) {
	if err := os.MkdirAll(b.cache, 0o700); err != nil {
		return err
	}
	b.work, err = os.MkdirTemp(b.cache, "run-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(b.work)
	if b.coach == "" {
		b.coach, err = b.build("coach", module)
	} else {
		b.coach, err = filepath.Abs(b.coach)
	}
	if err != nil {
		return err
	}
	b.floor, err = b.build("floor", module+"/cli/internal/dev/bench/floor")
	if err != nil {
		return err
	}
	for _, shape := range b.shapes {
		s, err := b.newStage(shape)
		if err != nil {
			return err
		}
		defer s.close()
		if err := s.copyStores(ctx); err != nil {
			return fmt.Errorf("store %s: %w", shape.Name, err)
		}
		b.stages = append(b.stages, s)
	}
	for _, part := range []struct {
		name string
		run  func() error
	}{
		{"start", b.timeStarts},
		{"tools", b.timeTools},
		{"commands", b.timeCommands},
		{"bulk", b.timeBulk}, // last, since it erases the stores
	} {
		if !slices.Contains(b.parts, part.name) {
			continue
		}
		log.Println("timing", part.name)
		if err := part.run(); err != nil {
			return err
		}
	}
	return nil
}

// build compiles a command as a release is compiled.
func (b *bench) build(name, pkg string) (string, error) {
	path := filepath.Join(b.work, name)
	if runtime.GOOS == "windows" {
		path += ".exe"
	}
	cmd := exec.Command("go", "build", "-ldflags=-s -w", "-o", path, pkg)
	cmd.Env, cmd.Stderr = append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
	return path, cmd.Run()
}
