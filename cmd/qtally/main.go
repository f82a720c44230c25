// Qtally counts the solutions of N-Queens, Sudoku and exact-cover problems,
// exactly and on all cores.
//
// Run "qtally --help", or see docs/commands.md.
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
	return cli.NewRoot("qtally", "qtally counts the solutions of N-Queens, Sudoku and exact-cover problems, exactly and on all cores",
		newQueensCommand(app),
		newSudokuCommand(app),
		newCoverCommand(app),
		newStatusCommand(app),
		newMergeCommand(app),
		newAuditCommand(app),
		newRetractCommand(app),
		newGenerateCommand(app),
		newStressCommand(app),
		newBenchCommand(app),
		newCPUCommand(),
		newSelftestCommand(),
	)
}
