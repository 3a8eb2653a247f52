package cli

import "github.com/spf13/cobra"

func (a *app) practiceCommands() []*cobra.Command { return nil }
