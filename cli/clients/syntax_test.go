package clients

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// checkEdits installs into src and removes again, and checks that each step
// does its job and changes the meaning of nothing else. It returns both texts.
func checkEdits(t *testing.T, c Client, src string) (installed, removed string) {
	t.Helper()
	others := func(text string) string {
		doc, err := c.syntax.decode(text)
		if err != nil {
			t.Fatalf("%q became %q: %v", src, text, err)
		}
		servers, _ := doc[c.table].(map[string]any)
		delete(servers, serverName)
		delete(doc, c.table)
		return fmt.Sprint(doc, servers)
	}
	before, err := c.entryIn(src)
	if err != nil {
		t.Fatalf("%q: %v", src, err)
	}
	if installed, err = c.apply(src, c.edits(before, launch)); err != nil {
		t.Fatalf("%q: %v", src, err)
	}
	if after, _ := c.entryIn(installed); others(installed) != others(src) || len(c.edits(after, launch)) > 0 {
		t.Fatalf("installing into %q gave %q", src, installed)
	}
	if removed, err = c.syntax.remove(installed, []string{c.table, serverName}); err != nil {
		t.Fatalf("%q: %v", installed, err)
	}
	if after, _ := c.entryIn(removed); others(removed) != others(src) || after != nil {
		t.Fatalf("removing from %q gave %q", installed, removed)
	}
	return installed, removed
}

func TestJSONEditsKeepEveryComment(t *testing.T) {
	c, random := client(t, "vscode"), rand.New(rand.NewPCG(1, 2))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	gap := func() string { return pick("", "", " ", "\n", "\n\t", "\r\n  ", "/*§,}*/", " //§,\n", "\n/*§\n*/") }
	object := func(members ...[2]string) string {
		random.Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
		var written []string
		for _, m := range members[:random.IntN(len(members)+1)] {
			written = append(written, gap()+`"`+m[0]+`":`+pick("", " ")+m[1]+gap())
		}
		if len(written) > 0 && random.IntN(2) == 0 {
			written = append(written, "")
		}
		return "{" + strings.Join(written, ",") + gap() + "}"
	}
	for range 3000 {
		entry := pick(`{"command":"coach"}`, `{"command":"coach","env":{},}`, "{\n\"env\":null,\"command\":\"coach\"}")
		servers := object([2]string{"a", "{}"}, [2]string{"coach", entry}, [2]string{`co\u0061ch`, entry}, [2]string{"z", `"},"`})
		src := gap() + object([2]string{"n", "1"}, [2]string{"servers", servers}, [2]string{"Servers", "[]"}) + gap()
		installed, removed := checkEdits(t, c, src)
		if n := strings.Count(src, "§"); strings.Count(installed, "§") != n || strings.Count(removed, "§") != n {
			t.Fatalf("a comment was lost from %q:\n%q\n%q", src, installed, removed)
		}
	}
}

var tomlSpellings = []string{
	"[mcp_servers]\n",
	"mcp_servers = {}\n",
	"mcp_servers.a.command = 'a'\n[t]\n",
	"mcp_servers.coach.command = 'coach'\n[t]\nk = 1",
	"mcp_servers = { a = {}, coach = { command = 'coach' } }",
	"mcp_servers = { a = {}, coach.command = 'coach', coach.env.A = '', z = {} }",
	"mcp_servers = {\n  a = {}, # a\n  coach = { command = 'coach' }\n}\n",
	"[mcp_servers]\ncoach = { command = 'coach', env = {} }\nz = {}\n",
	"[mcp_servers]\ncoach.command = 'coach'\ncoach.env.A = 'a'",
	"[ mcp_servers . 'coach' ]\ncommand = '''\ncoach'''\nenv = { COACH_DB = 'x', A = 'a' }",
	"[mcp_servers.coach.env]\n[[list]]\n[mcp_servers.coach]\ncommand='coach'\n[mcp_servers.coach.tools.x]\nk = 1\n",
}

func TestTOMLEditsUnderstandEverySpelling(t *testing.T) {
	c := client(t, "codex")
	for _, src := range tomlSpellings {
		checkEdits(t, c, src)
		checkEdits(t, c, crlf("# top\n"+src))
	}
}

func FuzzEdits(f *testing.F) {
	for _, src := range append(tomlSpellings, freshTOML, freshJSON, "{/**/\"mcpServers\":{\"a\":1,//\n},}") {
		f.Add(src)
	}
	all := locate("linux", "/h", func(string) string { return "" })
	f.Fuzz(func(t *testing.T, src string) {
		for _, c := range all {
			if entry, err := c.entryIn(src); err == nil && (entry == nil || entry.Direct()) {
				checkEdits(t, c, src)
			}
		}
	})
}
