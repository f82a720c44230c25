package stress

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/qtally/qtally/bench/stress/internal/affinity"
)

// Serve is the life of a pinned worker. The program of [Options.WorkerCommand]
// calls it with its standard input and output, and must be of the same build as
// the one that calls [Run]. It returns when ctx is done, a trial fails or the
// run is gone.
func Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	var (
		worker int
		j      job
	)
	decoder, encoder := json.NewDecoder(in), json.NewEncoder(out)
	if err := cmp.Or(decoder.Decode(&worker), decoder.Decode(&j)); err != nil {
		return fmt.Errorf("want the job of a stress run: %w", err)
	}
	if len(j.Sources) == 0 || j.Puzzles <= 0 || j.UpdateEvery <= 0 {
		return errors.New("want the job of a stress run")
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	j.work(ctx, worker, func(u update) {
		if err := encoder.Encode(u); err != nil {
			stop(err)
		}
	})
	return context.Cause(ctx)
}

// signalSpread is how much later than a worker the run may get a signal that
// was sent to all their processes, as Ctrl-C is.
const signalSpread = time.Second

// workPinned is [job.work] in a process on the worker's CPU. A process that
// ends before ctx does is an error.
func (r *run) workPinned(ctx context.Context, worker int, encodedJob []byte, send func(update)) error {
	cmd := exec.CommandContext(ctx, r.WorkerCommand[0], r.WorkerCommand[1:]...)
	cmd.Env = append(os.Environ(), "GOMAXPROCS=1")
	cmd.Stdin = io.MultiReader(strings.NewReader(fmt.Sprintln(worker)), bytes.NewReader(encodedJob))
	var stderr strings.Builder
	cmd.Stderr = &stderr
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	var garbled error
	err = affinity.Run(r.CPUs[worker], cmd, func() {
		garbled = relay(stdout, send)
		if garbled != nil {
			cmd.Process.Kill()
		}
	})
	select {
	case <-ctx.Done():
		return nil
	case <-time.After(signalSpread):
	}
	err = fmt.Errorf("worker %d died%s: %w", worker, onCPU(r.cpuOf(worker)), cmp.Or(garbled, err, errors.New("exit status 0")))
	if reason, _, _ := strings.Cut(stderr.String(), "\n"); reason != "" { // a stack trace may follow
		err = fmt.Errorf("%w: %s", err, reason)
	}
	return err
}

// relay passes on a process's updates until they end.
func relay(stdout io.Reader, send func(update)) error {
	for decoder := json.NewDecoder(stdout); ; {
		var u update
		switch err := decoder.Decode(&u); err {
		case nil:
			send(u)
		case io.EOF, io.ErrUnexpectedEOF:
			return nil
		default:
			return fmt.Errorf("its output is garbled: %w", err)
		}
	}
}
