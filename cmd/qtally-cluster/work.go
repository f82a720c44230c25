package main

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/qtally/qtally/bitboard/queens"
	"github.com/qtally/qtally/bitboard/sudoku"
	"github.com/qtally/qtally/cmd/internal/cli"
	"github.com/qtally/qtally/cmd/internal/cluster"
	"github.com/qtally/qtally/cmd/internal/jobs"
	"github.com/qtally/qtally/dlx"
)

func newWorkCommand(app *cli.App) *cobra.Command {
	var access cluster.Access
	var flags cli.CountFlags
	var host string
	cmd := &cobra.Command{
		Use:   "work --nats URL",
		Short: "Count for a coordinator",
		Long: `Count for a coordinator, which supplies the problem. A worker may join or leave at any time.
It waits while there is no coordinator, and exits when the count is finished.`,
		Example: `  qtally-cluster work --nats nats://127.0.0.1:4222
  QTALLY_TOKEN=$(cat run.ledger.token) qtally-cluster work --nats tls://head:4222 --memory 8GiB`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              func(cmd *cobra.Command, _ []string) error { return work(app, cmd, access, &flags, host) },
	}
	cmd.Flags().SortFlags = false
	registerAccess(cmd, &access, "the server's `URL`, as the coordinator prints it", "use TLS, with the client certificate in `FILE`")
	jobs.HostVar(cmd, &host)

	// A worker prints no result, so it has only the flags about counting.
	flags.RegisterOnly(cmd, allAlgorithms(), "threads", "algo", "kernel", "memory", "timeout")
	return cmd
}

func allAlgorithms() (names []string) {
	for _, name := range slices.Concat(cli.Names(queens.Algorithms()), cli.Names(sudoku.Algorithms()), cli.Names(dlx.Algorithms())) {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

func work(app *cli.App, cmd *cobra.Command, access cluster.Access, flags *cli.CountFlags, host string) error {
	if access.URL == "" {
		return cli.Usage(errors.New("no server: give --nats URL, as the coordinator prints it"))
	}
	if err := checkAccess(cmd, access); err != nil {
		return err
	}
	if _, err := app.Start(cmd, flags); err != nil {
		return err
	}
	link, err := cluster.Dial(cmd.Context(), access, app.Warn)
	if err != nil {
		return err
	}
	defer link.Close()
	return cluster.Work(cmd.Context(), link, cluster.WorkOptions{Restore: jobs.NewEngine(flags).Restore, Threads: flags.Threads, Host: host, Note: app.Warn})
}
