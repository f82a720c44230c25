//go:build unix

package main

import (
	"context"
	"math/big"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/qtally/qtally/cmd/internal/cli"
	"github.com/qtally/qtally/cmd/internal/cluster"
	"github.com/qtally/qtally/cmd/internal/jobs"
	"github.com/qtally/qtally/parallel"
)

// A test that disturbs a count must not race it. This job has 4,080 parts that
// take no time, and a slow worker pauses before each. So two such workers cannot
// finish within a test's patience, on any machine, until the test lets them hurry.
const (
	slowJob   = "queens 12 --algo bitmask --lease 500ms"
	slowTotal = "14200"
	slowPause = 100 * time.Millisecond
	hurryFile = "hurry"
)

func (s site) workSlowly(url string) *process { return s.startProgram("slow-worker", url) }

func (s site) hurry() { s.must(os.WriteFile(s.path(hurryFile), nil, 0o666)) }

func slowWorkerMain() {
	os.Exit(cli.Main(func(app *cli.App) *cobra.Command {
		return &cobra.Command{Use: "slow-worker URL", RunE: func(cmd *cobra.Command, args []string) error {
			link, err := cluster.Dial(cmd.Context(), cluster.Access{URL: args[0]}, app.Warn)
			if err != nil {
				return err
			}
			defer link.Close()
			return cluster.Work(cmd.Context(), link, cluster.WorkOptions{Restore: restoreSlowJob, Threads: 1, Note: app.Warn})
		}}
	}))
}

func restoreSlowJob(ctx context.Context, d parallel.Description) (*parallel.Job, error) {
	job, err := jobs.Engine{}.Restore(ctx, d)
	if err != nil {
		return nil, err
	}
	spec := job.Spec()
	spec.NewWorker = func() parallel.Worker {
		count := job.Spec().NewWorker()
		return func(ctx context.Context, unit, part int) (*big.Int, error) {
			if _, err := os.Stat(hurryFile); err != nil {
				time.Sleep(slowPause)
			}
			return count(ctx, unit, part)
		}
	}
	return parallel.NewJob(spec), nil
}
