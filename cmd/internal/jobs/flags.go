package jobs

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/qtally/qtally/cmd/internal/cli"
	"github.com/qtally/qtally/parallel/ledger"
)

// Flags keep a count in a ledger.
type Flags struct {
	Checkpoint     string // a path, or "" for none
	ledger.Options        // with a zero Shard unless there is --shard
}

// Register adds the flags to a command that counts in this process.
func (f *Flags) Register(cmd *cobra.Command) {
	cmd.Flags().Var(cli.Value(&f.Checkpoint, ParsePath), "checkpoint", "record the work in the ledger `FILE`, and resume from it")
	cmd.Flags().Var(cli.Value(&f.Shard, parseShard), "shard", "count only share `I/K` of the work, with I from 0, for 'qtally merge'")
	LikeVar(cmd, &f.Like)
	HostVar(cmd, &f.Host)
}

// Check refuses flags of such a command that need a ledger, or cannot go with one.
func (f *Flags) Check(cmd *cobra.Command) error {
	notWhole := slices.DeleteFunc([]string{"first", "solve", "list", "trace", "estimate", "limit", "timeout-each"},
		func(name string) bool { return cmd.Flags().Lookup(name) == nil })
	return cmp.Or(
		cli.Needs(cmd, "shard", "checkpoint"),
		cli.Needs(cmd, "like", "checkpoint"),
		cli.Needs(cmd, "host", "checkpoint"),
		cli.Excludes(cmd, "checkpoint", notWhole...),
	)
}

func parseShard(text string) (ledger.Shard, error) {
	index, count, ok := cli.Range(text, "/", math.MaxInt32)
	if !ok || index >= count {
		return ledger.Shard{}, errors.New("want I/K with I from 0 to K-1, such as 0/7")
	}
	return ledger.Shard{Index: index, Count: count}, nil
}

// ParsePath reads the value of --checkpoint.
func ParsePath(path string) (string, error) {
	if path == "" || path == "-" {
		return "", errors.New("want the name of a file")
	}
	return path, nil
}

// ParseHost reads the value of --host.
func ParseHost(name string) (string, error) {
	isUnfit := func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) }
	if name == "" || utf8.RuneCountInString(name) > 253 || strings.ContainsFunc(name, isUnfit) {
		return "", errors.New("want a name of 1 to 253 characters, without spaces")
	}
	return name, nil
}

// HostVar adds --host to a command that counts for a ledger.
func HostVar(cmd *cobra.Command, target *string) {
	cmd.Flags().Var(cli.Value(target, ParseHost), "host", "record the work under the host's `NAME` (default this machine's name)")
}

// LikeVar adds --like to a command that begins ledgers.
func LikeVar(cmd *cobra.Command, target *string) {
	cmd.Flags().Var(cli.Value(target, ParsePath), "like", "give a new ledger the plan and units of `LEDGER`, so that the two merge")
}
