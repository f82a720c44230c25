package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/qtally/qtally/bitboard/queens"
	"github.com/qtally/qtally/bitboard/sudoku"
	"github.com/qtally/qtally/cmd/internal/cli"
	"github.com/qtally/qtally/cmd/internal/jobs"
	"github.com/qtally/qtally/cmd/internal/problem"
	"github.com/qtally/qtally/dlx"
)

func newQueensCommand(app *cli.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:               "queens {N | --board FILE} --checkpoint FILE",
		Short:             "Count the ways to place N queens",
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	var boardFlags problem.BoardFlags
	boardFlags.Register(cmd)
	return withService(app, cmd, cli.Names(queens.Algorithms()), func(ctx context.Context, run *jobs.Run, args []string) error {
		if err := boardFlags.Check(cmd); err != nil {
			return err
		}
		return run.Queens(ctx, &boardFlags, args)
	})
}

func newSudokuCommand(app *cli.App) *cobra.Command {
	cmd := &cobra.Command{Use: "sudoku {FILE | - | PUZZLE} --checkpoint FILE", Short: "Count the solutions of one Sudoku puzzle"}
	var puzzleFlags problem.SudokuFlags
	puzzleFlags.Register(cmd)
	return withService(app, cmd, cli.Names(sudoku.Algorithms()), func(ctx context.Context, run *jobs.Run, args []string) error {
		if len(args) == 0 {
			return cli.Usage(errors.New("name a file, - for stdin, or a puzzle"))
		}
		if err := puzzleFlags.Check(sudoku.Auto); err != nil {
			return err
		}
		return run.Sudoku(ctx, &puzzleFlags, args)
	})
}

func newCoverCommand(app *cli.App) *cobra.Command {
	cmd := &cobra.Command{Use: "cover {FILE | -} --checkpoint FILE", Short: "Count the solutions of an exact-cover problem"}
	return withService(app, cmd, cli.Names(dlx.Algorithms()), func(ctx context.Context, run *jobs.Run, args []string) error {
		if len(args) != 1 {
			return cli.Usage(errors.New("name one file, or - for stdin"))
		}
		return run.Cover(ctx, args[0])
	})
}
