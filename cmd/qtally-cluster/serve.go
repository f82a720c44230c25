package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/qtally/qtally/cmd/internal/cli"
	"github.com/qtally/qtally/cmd/internal/cluster"
	"github.com/qtally/qtally/cmd/internal/jobs"
	"github.com/qtally/qtally/cmd/internal/output"
	"github.com/qtally/qtally/parallel"
	"github.com/qtally/qtally/parallel/ledger"
)

const minLease = 500 * time.Millisecond

func newServeCommand(app *cli.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Coordinate a count, and print its total",
		Long: `Coordinate a count, and print its total. Only workers count: start them with 'qtally-cluster work'.
The same command resumes a count that was stopped or killed.`,
		Example: `  qtally-cluster serve queens 24 --checkpoint run.ledger
  qtally-cluster serve queens 24 --checkpoint run.ledger --listen 0.0.0.0:4222
  qtally-cluster serve cover big.dlx --checkpoint big.ledger --nats nats://queue:4222 --name big`,
		RunE: func(*cobra.Command, []string) error {
			return cli.Usage(errors.New("name what to count: queens, sudoku or cover"))
		},
	}
	cmd.AddCommand(newQueensCommand(app), newSudokuCommand(app), newCoverCommand(app))
	return cmd
}

// A service is the coordination of one count, whatever its problem.
type service struct {
	cli.CountFlags
	ledger jobs.Flags
	access cluster.Access
	server cluster.Server
	lease  time.Duration

	printer *cli.Printer
	link    *cluster.Link // nil until it has connected
}

// withService gives a command the common flags, and runs count once they are in force.
func withService(app *cli.App, cmd *cobra.Command, algorithms []string, count func(context.Context, *jobs.Run, []string) error) *cobra.Command {
	var s service
	s.server.Address = cluster.Address{Host: "127.0.0.1", Port: 4222}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.Var(cli.Value(&s.ledger.Checkpoint, jobs.ParsePath), "checkpoint", "record the work in the ledger `FILE`, and resume from it (required)")
	jobs.LikeVar(cmd, &s.ledger.Like)
	flags.Var(cli.Value(&s.server.Address, cluster.ParseAddress), "listen", "run a server on `HOST:PORT`; beyond loopback it makes a token if it has none (default 127.0.0.1:4222)")
	flags.Var(cli.Value(&s.server.Store, nonEmpty), "store", "that server's folder `DIR` (default the ledger's name and .store)")
	registerAccess(cmd, &s.access, "use the JetStream server at `URL`, and run none",
		"give the server the certificate in `FILE`, in place of one made from the token; with --nats, the client certificate")
	flags.Var(cli.Value(&s.lease, parseLease), "lease", fmt.Sprintf("give a worker's units to others after `D` of silence (default %v)", cluster.DefaultLease))
	s.Register(cmd, algorithms)

	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if err := s.check(cmd); err != nil {
			return err
		}
		s.printer, err = app.Start(cmd, &s.CountFlags)
		if err != nil {
			return err
		}
		run := s.ledger.NewRun(s.printer, &s.CountFlags)
		run.Finish = s.coordinate
		err = count(cmd.Context(), run, args)
		if s.link == nil {
			return err
		}
		defer s.link.Close()
		if err == nil { // the total is printed, whereas an error would have to wait
			s.link.Linger(cmd.Context(), s.printer.Warn)
		}
		return err
	}
	return cmd
}

func parseLease(text string) (time.Duration, error) {
	lease, err := cli.Duration(text)
	if err == nil && lease < minLease {
		err = fmt.Errorf("want at least %v", minLease)
	}
	return lease, err
}

func (s *service) check(cmd *cobra.Command) error {
	if s.ledger.Checkpoint == "" {
		return cli.Usage(errors.New("no ledger: give --checkpoint FILE"))
	}
	s.server.Token = s.access.Token
	s.server.Store = cmp.Or(s.server.Store, s.ledger.Checkpoint+".store")
	s.server.Cert, s.server.Key = s.access.Cert, s.access.Key
	return cmp.Or(
		cli.Excludes(cmd, "nats", "listen", "store"),
		checkAccess(cmd, s.access),
		cli.Needs(cmd, "user", "nats"),
		cli.Needs(cmd, "creds", "nats"),
		cli.Needs(cmd, "tls-ca", "nats"),
		cli.Needs(cmd, "plaintext", "nats"),
	)
}

// coordinate has workers finish a ledger.
func (s *service) coordinate(ctx context.Context, l *ledger.Ledger) (jobs.Total, error) {
	link, greeting, err := s.connect(ctx)
	if err != nil {
		return jobs.Total{}, err
	}
	s.link = link

	opts := cluster.ServeOptions{Lease: s.lease, Note: s.printer.Warn, Ready: func() { s.printer.Warn(greeting) }}
	if line := s.printer.Progress; line != nil {
		opts.Progress = func(workers int, p parallel.Progress) { line.Job(output.Plural(workers, "worker"))(p) }
	}
	total, workforce, err := cluster.Serve(ctx, link, l, opts)
	list := func(names []string) string { return cmp.Or(strings.Join(names, " and "), "none") }
	run := output.Run{Algo: list(workforce.Algorithms), Kernel: list(workforce.Kernels), Threads: workforce.Threads}
	return jobs.Total{Count: total, Run: run, Workers: &workforce.Workers}, err
}

func (s *service) connect(ctx context.Context) (_ *cluster.Link, greeting string, _ error) {
	if s.access.URL != "" {
		link, err := cluster.Dial(ctx, s.access, nil)
		return link, "ready for workers", err
	}
	prefix, err := s.provideToken()
	if err != nil {
		return nil, "", err
	}
	link, url, err := cluster.Embed(ctx, s.server, s.access.Name)
	hint := prefix + joinHint(url, s.access)
	if cluster.IsMadeToken(s.server.Token) && s.server.Cert != "" {
		hint += " --tls-ca " + fileWord(s.server.Cert) // a made token goes only to a server that the user names
	}
	return link, "ready for workers: " + hint, err
}
