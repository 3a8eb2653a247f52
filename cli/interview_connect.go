package cli

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/coach/coach/cadence"
	"github.com/coach/coach/cli/credentials"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/audit"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/interview/relay"
	"github.com/coach/coach/store"
)

// cadenceClient returns a client for the configured account, without making a
// request. Commands share their access token through a file, to stay under
// cadence's login limit; a server keeps its own in memory.
func cadenceClient(shareToken bool) (*cadence.Client, error) {
	vault := credentials.Default()
	account, err := vault.Load()
	if errors.Is(err, credentials.ErrNotConfigured) {
		return nil, fault.New(fault.Invalid, "cadence is not connected.").
			Then("Run `coach cadence login`, or set CADENCE_API_URL, CADENCE_EMAIL and CADENCE_PASSWORD.").Because(err)
	}
	if err != nil {
		return nil, errSettings(err)
	}
	config := cadence.Config{
		URL: account.URL, Email: account.Email,
		Password: func() (string, error) { return account.Password(context.Background()) },
	}
	if shareToken {
		cache := vault.Tokens(account.Login)
		config.AccessToken, _ = cache.Load()
		config.TakeTurn = cache.TakeTurn
		config.OnAccessToken = func(token string, lifetime time.Duration) {
			_ = cache.Save(token, time.Now().Add(lifetime)) // without it the next command logs in
		}
	}
	client, err := cadence.New(config)
	if err != nil && vault.Getenv(credentials.EnvURL) != "" {
		return nil, fault.New(fault.Invalid, "%s is not usable: %v.", credentials.EnvURL, err)
	}
	if err != nil {
		return nil, errSettings(err)
	}
	return client, nil
}

func errSettings(err error) error {
	sentence := strings.TrimSuffix(err.Error(), ".")
	return fault.New(fault.Invalid, "%s%s.", strings.ToUpper(sentence[:1]), sentence[1:]).Because(err)
}

// connectedAccount names the archive to show beside the studies. With no usable
// settings it is the zero account, which stands for all.
func connectedAccount() store.Account {
	client, err := cadenceClient(false)
	if err != nil {
		return store.Account{}
	}
	return relay.AccountOf(client)
}

// serverInterviews returns the interview service for a server, or nil if no cadence is configured.
func (a *app) serverInterviews(s *prep.Service) (*relay.Service, error) {
	client, err := cadenceClient(false)
	if errors.Is(err, credentials.ErrNotConfigured) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return relay.New(s, client), nil
}

// An interviewAction is the body of a command that talks to cadence.
type interviewAction func(ctx context.Context, s *relay.Service, args []string) error

// withInterviews connects to cadence for an action.
func (a *app) withInterviews(act interviewAction) func(*cobra.Command, []string) error {
	return a.withAudit(func(ctx context.Context, args []string) error {
		client, err := cadenceClient(true)
		if err != nil {
			return err
		}
		s, err := a.open(ctx)
		if err != nil {
			return err
		}
		return act(ctx, relay.New(s, client), args)
	})
}

// withAudit writes an action's line in the audit log. The action records its arguments with [audited].
func (a *app) withAudit(act func(ctx context.Context, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) (err error) {
		ctx, call := a.auditLog().Begin(cmd.Context(), strings.TrimPrefix(cmd.CommandPath(), "coach "))
		call.Owner = prep.Local
		defer func() { call.End(err) }()
		return act(ctx, args)
	}
}

// audited records a use case's input as the command's arguments, and returns it.
func audited[In any](ctx context.Context, in In) In {
	audit.From(ctx).Args = audit.Redact(in)
	return in
}
