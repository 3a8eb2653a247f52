package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/coach/coach/cadence"
	"github.com/coach/coach/cli/credentials"
	"github.com/coach/coach/cli/screen"
	"github.com/coach/coach/prep/audit"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/interview/relay"
	"github.com/coach/coach/prep/text"
)

func (a *app) loginCommands() []*cobra.Command {
	return []*cobra.Command{a.loginCommand(), a.logoutCommand()}
}

// loginInput is what the command line says about a login.
type loginInput struct {
	credentials.Login
	Name          string `json:"name,omitempty"`
	Register      bool   `json:"register,omitempty"`
	PasswordStdin bool   `json:"password_stdin,omitempty"`
}

// loginResult is the account that was logged in to, or out of.
type loginResult struct {
	Summary string `json:"summary"`
	credentials.Login
}

func (a *app) loginCommand() *cobra.Command {
	var in loginInput
	cmd := &cobra.Command{
		Use:   "login",
		Short: "Connect to cadence, keeping the password in the system keychain",
		Long: `Connect to cadence. The password is checked, then kept in the system keychain,
and is only ever sent to the URL it was stored for. CADENCE_API_URL,
CADENCE_EMAIL and CADENCE_PASSWORD win over a stored login. Where there is no
keychain, --register still creates the account; use it through those variables.`,
		Example: `  coach cadence login
  coach cadence login --register
  pass cadence | coach cadence login --url https://cadence.example.com --email me@example.com --password-stdin`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx, call := a.auditLog().Begin(cmd.Context(), "cadence login")
			call.Args = audit.Redact(in)
			result, err := a.login(cadence.WithRequestID(ctx, call.RequestID), in)
			call.End(err)
			return a.say(result, result.Summary, err)
		},
	}
	cmd.Flags().StringVar(&in.URL, "url", "", "the `address` of cadence's API")
	cmd.Flags().StringVar(&in.Email, "email", "", "the account's email `address`")
	cmd.Flags().BoolVar(&in.PasswordStdin, "password-stdin", false, "read the password from standard input, and ask nothing")
	cmd.Flags().BoolVar(&in.Register, "register", false, "create the account")
	cmd.Flags().StringVar(&in.Name, "name", "", "the new account's display `name` (default: the email up to its @)")
	return cmd
}

const cadenceVariables = credentials.EnvURL + ", " + credentials.EnvEmail + " and " + credentials.EnvPassword

func (a *app) login(ctx context.Context, in loginInput) (out loginResult, err error) {
	if !in.PasswordStdin && (!a.InTerminal || !a.ErrTerminal) {
		return out, fault.New(fault.Invalid, "There is no terminal to ask on.").Then("Give --url, --email and --password-stdin, or set %s.", cadenceVariables)
	}
	noKeychain := func(err error) error {
		if !errors.Is(err, credentials.ErrKeychain) {
			return err
		}
		next := "coach writes no password to disk, so set %s instead."
		if !in.Register {
			next += " If you have no account yet, add --register, which needs no keychain."
		}
		return fault.New(fault.Unavailable, "The login cannot be stored: %v.", err).Then(next, cadenceVariables)
	}
	if !in.Register { // an account is worth creating even if its password cannot be stored
		if err := credentials.CheckKeychain(ctx); err != nil {
			return out, noKeychain(err)
		}
	}

	vault := credentials.Default()
	in.Login, err = a.askAccount(ctx, vault, in)
	if err != nil {
		return out, err
	}
	var password, token string
	var expires time.Time
	client, err := cadence.New(cadence.Config{
		URL: in.URL, Email: in.Email,
		Password:      func() (string, error) { return password, nil },
		OnAccessToken: func(t string, lifetime time.Duration) { token, expires = t, time.Now().Add(lifetime) },
	})
	if err != nil {
		return out, err
	}
	defer client.Close()

	for tries := 3; ; tries-- {
		password, err = a.askPassword(ctx, in)
		if err != nil {
			return out, err
		}
		if in.Register {
			user, _, _ := strings.Cut(in.Email, "@")
			err = client.Register(ctx, cmp.Or(in.Name, user))
		} else {
			err = client.Login(ctx)
		}
		if cadence.CauseOf(err) != cadence.Unauthorized || in.PasswordStdin || tries == 1 {
			break
		}
		fmt.Fprintln(a.Err, "cadence refused that email and password. Try again.")
	}
	if err != nil {
		return out, loginFault(err)
	}
	err = vault.Save(ctx, in.Login, password)
	if in.Register && errors.Is(err, credentials.ErrKeychain) {
		summary := fmt.Sprintf("Account created on %s for %s. Its password is not stored: %v. To use it, set %s=%s, %s=%s and %s.",
			in.URL, in.Email, err, credentials.EnvURL, in.URL, credentials.EnvEmail, in.Email, credentials.EnvPassword)
		return loginResult{summary, in.Login}, nil
	}
	if err != nil {
		return out, noKeychain(err)
	}
	_ = vault.Tokens(in.Login).Save(token, expires) // the next command can log in again

	summary := fmt.Sprintf("Logged in to %s as %s; the password is in the system keychain.", in.URL, in.Email)
	if in.Register {
		summary = "Account created. " + summary
	}
	next := " Begin with `coach cadence practice`, or restart your assistant to give it the interview tools."
	return loginResult{summary + cmp.Or(stillSet(vault), next), in.Login}, nil
}

// askAccount completes the flags from the terminal, offering what is already configured.
func (a *app) askAccount(ctx context.Context, vault credentials.Vault, in loginInput) (login credentials.Login, err error) {
	stored, _ := vault.Stored() // a damaged login offers nothing
	ask := func(flag, label, value, offer string, clean func(string) (string, error)) (string, error) {
		if value != "" || in.PasswordStdin {
			value, err := clean(cmp.Or(value, offer))
			if err != nil {
				return "", fault.New(fault.Invalid, "Cannot log in: %v.", err).Then("Give it with --%s.", flag)
			}
			return value, nil
		}
		offer, _ = clean(offer)
		if offer != "" {
			label += " [" + offer + "]"
		}
		for {
			typed, err := a.Ask(ctx, label+": ")
			if err != nil {
				return "", err
			}
			if typed == "" && offer == "" { // also the end of input
				return "", fault.New(fault.Invalid, "Nothing was entered, so nothing was done.")
			}
			value, err := clean(cmp.Or(typed, offer))
			if err == nil {
				return value, nil
			}
			fmt.Fprintf(a.Err, "Try again: %v.\n", err)
		}
	}
	login.URL, err = ask("url", "cadence URL", in.URL, cmp.Or(os.Getenv(credentials.EnvURL), stored.URL), typedURL)
	if err != nil {
		return login, err
	}
	login.Email, err = ask("email", "Email", in.Email, cmp.Or(os.Getenv(credentials.EnvEmail), stored.Email), typedEmail)
	return login, err
}

// typedURL accepts an address without its scheme, which is http only for this machine.
func typedURL(typed string) (string, error) {
	typed = strings.TrimSpace(typed)
	if strings.Contains(typed, "://") {
		return cadence.CleanURL(typed)
	}
	if local, err := cadence.CleanURL("http://" + typed); err == nil {
		return local, nil
	}
	return cadence.CleanURL("https://" + typed)
}

func typedEmail(typed string) (string, error) {
	typed = strings.TrimSpace(typed)
	if user, host, _ := strings.Cut(typed, "@"); user == "" || host == "" || typed != text.Line(typed) {
		return "", errors.New("the email is not an address such as me@example.com")
	}
	return typed, nil
}

func (a *app) askPassword(ctx context.Context, in loginInput) (string, error) {
	if !a.InTerminal {
		return readPassword(ctx, a.In)
	}
	if !in.Register {
		return screen.Secret(ctx, a.Streams, "Password: ")
	}
	for {
		password, err := screen.Secret(ctx, a.Streams, fmt.Sprintf("New password (%d to %d characters): ", cadence.MinPassword, cadence.MaxPassword))
		if err != nil {
			return "", err
		}
		if n := text.Len(password); n < cadence.MinPassword || n > cadence.MaxPassword {
			fmt.Fprintf(a.Err, "That has %s.\n", text.Count(n, "character"))
			continue
		}
		if again, err := screen.Secret(ctx, a.Streams, "Repeat it: "); err != nil || again == password {
			return password, err
		}
		fmt.Fprintln(a.Err, "The two differ. Try again.")
	}
}

// readPassword takes the first line, as password managers print it. Spaces are part of a password.
func readPassword(ctx context.Context, stdin io.Reader) (string, error) {
	const limit = 1024
	read := make(chan []byte, 1)
	go func() { // a read cannot be interrupted, and Ctrl-C must end the wait
		line, _ := bufio.NewReader(io.LimitReader(stdin, limit+1)).ReadBytes('\n')
		read <- line
	}()
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case line := <-read:
		password := strings.TrimRight(strings.TrimPrefix(string(line), "\ufeff"), "\r\n")
		if password == "" || len(line) > limit {
			return "", fault.New(fault.Invalid, "The first line of standard input must be the password, of 1 to %d bytes.", limit)
		}
		return password, nil
	}
}

// loginFault replaces the next steps that assume a login is configured already.
func loginFault(err error) error {
	f := fault.From(relay.Explain(err))
	switch cadence.CauseOf(err) {
	case cadence.Unauthorized:
		return f.Then("Check the email and password, or add --register to create the account.")
	case cadence.Conflict:
		return f.Then("Log in without --register, or set %s.", cadenceVariables)
	case cadence.Unsupported:
		return f.Then("Check that the URL is that of cadence's API, not its web page.")
	}
	return f
}

// stillSet warns of the variables that win over whatever is stored.
func stillSet(vault credentials.Vault) string {
	if set := vault.Overrides(); set != nil {
		return " Variables win over a stored login, and this shell sets " + strings.Join(set, ", ") + "."
	}
	return ""
}

func (a *app) logoutCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "logout",
		Short:   "Forget the stored cadence login",
		Long:    "Forget the stored URL, email, password and tokens. Interviews stay, on cadence and in the local archive.",
		Example: `  coach cadence logout`,
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx, call := a.auditLog().Begin(cmd.Context(), "cadence logout")
			vault := credentials.Default()
			was, err := vault.Forget(ctx)
			if errors.Is(err, credentials.ErrKeychain) {
				err = fault.New(fault.Unavailable, "The password could not be removed: %v.", err).
					Then("Unlock the keychain and log out again, or delete %s to stop using it.", vault.LoginFile)
			}
			call.End(err)
			summary := "No cadence login was stored."
			if was != (credentials.Login{}) {
				summary = fmt.Sprintf("Logged out of %s; the password of %s is no longer stored.", was.URL, was.Email)
			}
			summary += stillSet(vault)
			return a.say(loginResult{summary, was}, summary, err)
		},
	}
}
