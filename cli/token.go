package cli

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/coach/coach/cli/ui"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/access"
)

func (a *app) tokenCommands() []*cobra.Command {
	return []*cobra.Command{group(&cobra.Command{
		Use:   "token",
		Short: "Decide who may reach `coach serve --http`",
		Example: `  coach token create phone
  coach token revoke phone`,
	}, []*cobra.Command{a.createTokenCommand(), a.listTokensCommand(), a.revokeTokenCommand()})}
}

// namedUser refuses an empty --user. It is a script's unset variable, and would
// otherwise mean the operator's own data, or everyone's tokens.
func namedUser(cmd *cobra.Command, _ []string) error {
	if flag := cmd.Flag("user"); flag.Changed && flag.Value.String() == "" {
		return usagef("--user is empty; name a user, or leave the flag out")
	}
	return nil
}

func (a *app) createTokenCommand() *cobra.Command {
	var in access.NewToken
	cmd := &cobra.Command{
		Use:   "create NAME",
		Short: "Make a token and print it, once",
		Long: "Make a token and print it, once; only its hash is kept.\n" +
			"Paste it into the approval page when you add a connector, or send it as a bearer token.",
		Example: `  coach token create phone
  coach token create laptop --user ada`,
		Args:    cobra.ExactArgs(1),
		PreRunE: namedUser,
		RunE: a.withStore(func(ctx context.Context, s *prep.Service, args []string) error {
			in.Name = args[0]
			created, err := access.New(s, time.Now).CreateToken(ctx, in)
			return show(a, created, err, func(access.CreatedToken) error {
				fmt.Fprintln(a.Err, created.Summary)
				_, err := fmt.Fprintln(a.Out, created.Secret)
				return err
			})
		}),
	}
	cmd.Flags().StringVar(&in.User, "user", prep.Local, "the `user` that it acts as; local shares the terminal's history")
	cmd.Flags().BoolVar(&in.ReadOnly, "read-only", false, "let it change nothing")
	return cmd
}

func (a *app) listTokensCommand() *cobra.Command {
	var user string
	cmd := &cobra.Command{
		Use:     "list",
		Aliases: []string{"ls"},
		Short:   "List tokens, and the applications approved with them",
		Example: `  coach token list`,
		Args:    cobra.NoArgs,
		PreRunE: namedUser,
		RunE: a.withStore(func(ctx context.Context, s *prep.Service, _ []string) error {
			list, err := access.New(s, time.Now).ListTokens(ctx, user)
			return show(a, list, err, a.drawTokens)
		}),
	}
	cmd.Flags().StringVar(&user, "user", "", "list only this `user`'s")
	return cmd
}

func (a *app) drawTokens(list access.TokenList) error {
	if list.Total == 0 {
		a.Note("No tokens. Make one with `coach token create NAME`.")
	}
	table := a.Table(idColumn, ui.Column{Title: "NAME", Style: ui.Bold}, ui.Column{Title: "USER"}, ui.Column{Title: "SCOPES"},
		ui.Column{Title: "CREATED"}, ui.Column{Title: "CONNECTED"})
	for _, t := range list.Items {
		table.Row(itoa(t.ID), t.Name, t.User, strings.Join(t.Scopes, " "), t.CreatedAt.Local().Format(time.DateOnly), strings.Join(t.Connections, ", "))
	}
	return table.Flush()
}

func (a *app) revokeTokenCommand() *cobra.Command {
	var user string
	cmd := &cobra.Command{
		Use:   "revoke NAME|ID",
		Short: "End a token, and every connection approved with it",
		Long:  "End a token, and every connection approved with it. A running server refuses them at once. The user's data stays.",
		Example: `  coach token revoke phone
  coach token revoke laptop --user ada`,
		Args:    cobra.ExactArgs(1),
		PreRunE: namedUser,
		RunE: a.withStore(func(ctx context.Context, s *prep.Service, args []string) error {
			revoked, err := access.New(s, time.Now).RevokeToken(ctx, args[0], user)
			return a.say(revoked, revoked.Summary, err)
		}),
	}
	cmd.Flags().StringVar(&user, "user", "", "look only among this `user`'s")
	return cmd
}
