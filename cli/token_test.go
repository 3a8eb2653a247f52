package cli_test

import (
	"strings"
	"testing"

	"github.com/coach/coach/cli/clitest"
)

func TestAnEmptyUserIsNotTheLocalOne(t *testing.T) {
	u := clitest.New(t)
	u.Run("token", "create", "phone")
	for _, args := range [][]string{{"create", "guest"}, {"list"}, {"revoke", "phone"}} {
		if r := u.Try("", append([]string{"token", "--user="}, args...)...); r.Code != 2 || r.Stdout != "" || !strings.Contains(r.Stderr, "--user is empty") {
			t.Errorf("%s: %+v", args[0], r)
		}
	}
	if list := u.Run("token", "list"); strings.Count(list, "\n") != 1 || !strings.Contains(list, "phone") {
		t.Errorf("the tokens changed:\n%s", list)
	}
}
