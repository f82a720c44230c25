// Qtally-cluster spreads one count of qtally over many machines, through NATS
// JetStream.
//
// Run "qtally-cluster --help", or see docs/cluster.md.
package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/qtally/qtally/cmd/internal/cli"
)

func main() {
	os.Exit(cli.Main(newRoot))
}

func newRoot(app *cli.App) *cobra.Command {
	return cli.NewRoot("qtally-cluster", "qtally-cluster spreads one count over many machines",
		newServeCommand(app),
		newWorkCommand(app),
	)
}
