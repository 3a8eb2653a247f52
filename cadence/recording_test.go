package cadence_test

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path"
	"strings"
	"testing"

	"github.com/coach/coach/cadence"
	"github.com/coach/coach/cadence/cadencetest"
)

// TestRecordedReplies plays replies in the wire format to the client, so that the
// client and the fake cannot agree on something that the service does not say.
func TestRecordedReplies(t *testing.T) {
	for _, file := range []string{"testdata/exchanges.json", "../../shared/data/cadence-exchanges.json"} {
		t.Run(path.Base(file), func(t *testing.T) {
			data, err := os.ReadFile(file)
			if errors.Is(err, fs.ErrNotExist) && !strings.HasPrefix(file, "testdata") {
				t.Skip("no recording")
			}
			var recording struct {
				Exchanges []struct {
					Name     string
					Request  struct{ Method, Path string }
					Response struct {
						Status int
						Body   string
					}
				}
			}
			if err := json.Unmarshal(data, &recording); err != nil {
				t.Fatal(err)
			}
			fake, client, id := started(t, cadencetest.Old, cadence.Timeouts{Settle: 1})
			played := 0
			for _, x := range recording.Exchanges {
				if !strings.HasPrefix(x.Request.Path, "/sessions") {
					continue
				}
				played++
				fake.SetChaos(func(route cadencetest.Route) cadencetest.Fault {
					if route == cadencetest.Refresh {
						return nil
					}
					return cadencetest.Reply(x.Response.Status, x.Response.Body)
				})
				err := callFor(t, client, id, x.Request.Method, x.Request.Path)
				unfinished := strings.HasSuffix(x.Request.Path, "/stream") && !strings.Contains(x.Response.Body, "event: done")
				if (err != nil) != (x.Response.Status >= 300 || unfinished) {
					t.Errorf("%s: HTTP %d gave %v", x.Name, x.Response.Status, err)
				}
				if err != nil && strings.Contains(err.Error(), "proxy") {
					t.Errorf("%s: cadence's own error was not understood: %v", x.Name, err)
				}
			}
			if played < 8 {
				t.Errorf("only %d exchanges were played", played)
			}
		})
	}
}

func callFor(t *testing.T, client *cadence.Client, id, method, target string) (err error) {
	ctx := t.Context()
	target, _, _ = strings.Cut(target, "?")
	switch method + " " + path.Base(target) {
	case "GET sessions":
		_, err = client.Sessions(ctx, 20, 0)
	case "POST sessions":
		_, err = client.Create(ctx, cadence.NewSession{RoleTitle: "SRE"})
	case "GET stream":
		_, err = client.Ask(ctx, id, cadence.AnyTurn, nil)
	case "POST answers":
		_, err = client.Answer(ctx, id, "An answer.")
	case "POST complete":
		_, err = client.Complete(ctx, id)
	case "GET cost":
		_, err = client.Cost(ctx, id)
	case "GET tool-calls":
		_, err = client.ToolCalls(ctx, id)
	default:
		if method == "DELETE" {
			return client.Delete(ctx, id)
		}
		_, err = client.Session(ctx, id)
	}
	return err
}
