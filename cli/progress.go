package cli

import "github.com/spf13/cobra"

func (a *app) progressCommands() []*cobra.Command { return nil }
