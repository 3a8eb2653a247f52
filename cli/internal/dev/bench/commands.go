package main

import (
	"fmt"
	"strings"

	"github.com/coach/coach/cli/internal/dev/synthetic"
)

func (b *bench) timeCommands() error {
	if err := b.timeFloor(); err != nil {
		return err
	}
	var players []*player
	for _, s := range b.stages {
		players = append(players, &player{stage: s, who: coach, table: "commands"})
	}
	b.perform(commandScenes(), players)
	return nil
}

// oneCommand is a scene of one command, named after its arguments.
func oneCommand(g growth, args ...string) scene {
	name := "coach " + strings.Join(args, " ")
	return scene{name: name, growth: g, play: func(p *player) { p.run(name, args...) }}
}

func commandScenes() []scene {
	return []scene{
		oneCommand(flat, "--version"),
		oneCommand(linear, "prep", "due"),
		oneCommand(linear, "prep", "due", "--all"),
		oneCommand(linear, "prep", "ls"),
		oneCommand(flat, "prep", "ls", "1", "1"),
		oneCommand(linear, "prep", "ls", "--deleted"),
		oneCommand(linear, "prep", "search", "quorum"),
		oneCommand(linear, "prep", "stats"),
		{name: "coach prep history log undo", growth: flat, play: func(p *player) {
			name := synthetic.SubtopicName(p.due())
			p.run("coach prep history", "prep", "history", name)
			p.run("coach prep log", "prep", "log", name, "4", "--notes", notes)
			p.run("coach prep undo", "prep", "undo")
		}},
		{name: "coach prep add edit rm restore settings", growth: flat, play: func(p *player) {
			name := p.newName()
			p.run("coach prep add", "prep", "add", "Study 1", "Topic 1", name)
			p.run("coach prep edit", "prep", "edit", "subtopic", name, "--description", notes)
			p.run("coach prep rm", "prep", "rm", "subtopic", name)
			p.run("coach prep restore", "prep", "restore", "subtopic", name)
			p.run("", "prep", "rm", "subtopic", name)
			p.run("coach prep settings", "prep", "settings", "--day-start", fmt.Sprint(3+p.turn%2))
		}},
		{name: "coach prep goal", growth: linear, play: func(p *player) {
			p.run("coach prep goal", "prep", "goal", "1", "--on", inThreeWeeks(), "--per-day", "40")
			p.run("", "prep", "goal", "1", "--clear")
		}},
		{name: "coach cadence", growth: flat, play: playInterviewCommands},
		{name: "coach cadence delete", growth: flat, play: func(p *player) {
			id := p.session(p.run("", "cadence", "start", "Backend Engineer", "--json"))
			p.run("coach cadence delete", "cadence", "delete", id, "--yes")
		}},
		{name: "coach token setup", growth: flat, play: func(p *player) {
			name := fmt.Sprint("phone-", p.turn)
			p.run("coach token create", "token", "create", name)
			p.run("coach token list", "token", "list")
			p.run("coach token revoke", "token", "revoke", name)
			p.run("coach setup --print", "setup", "cursor", "--print")
		}},
	}
}

func playInterviewCommands(p *player) {
	id := p.session(p.run("coach cadence start", "cadence", "start", "Backend Engineer", "--json"))
	for _, step := range [][]string{
		{"ask", id}, {"answer", id, answer}, {"show", id}, {"budget", id}, {"tool-calls", id}, {"list"},
		{"finish", id, "--yes"}, {"debrief", id, "--study", "1"},
	} {
		p.run("coach cadence "+step[0], append([]string{"cadence"}, step...)...)
	}
}
