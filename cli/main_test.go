package cli_test

import (
	"testing"

	"github.com/coach/coach/cli/clitest"
)

func TestMain(m *testing.M) { clitest.Main(m) }
