package jobs

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/spf13/cobra"

	"github.com/qtally/qtally/cmd/internal/cli"
	"github.com/qtally/qtally/cmd/internal/console"
)

// A slowWriter takes an hour for each write.
type slowWriter struct{ written []byte }

func (w *slowWriter) Write(text []byte) (int, error) {
	time.Sleep(time.Hour)
	w.written = append(w.written, text...)
	return len(text), nil
}

// The last option earns a warning, whose writing makes the reading slow.
func TestSecondsLeaveOutTheReading(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "problem.dlx")
	if err := os.WriteFile(path, []byte("a | x\na\nx\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	synctest.Test(t, func(t *testing.T) {
		var stdout bytes.Buffer
		var stderr slowWriter
		app := &cli.App{Console: console.New(&stdout, &stderr, func(error) {})}
		flags := new(cli.CountFlags)
		flags.JSON = true
		printer, err := app.Start(new(cobra.Command), flags)
		if err != nil {
			t.Fatal(err)
		}
		run := Flags{Checkpoint: filepath.Join(dir, "ledger")}.NewRun(printer, flags)
		if err := run.Cover(t.Context(), path); err != nil {
			t.Fatal(err)
		}
		if err := app.Console.Flush(); err != nil {
			t.Fatal(err)
		}
		var got struct {
			Count   string
			Seconds float64
		}
		err = json.Unmarshal(stdout.Bytes(), &got)
		if err != nil || got.Count != "1" || got.Seconds >= time.Hour.Seconds() || len(stderr.written) == 0 {
			t.Errorf("printed %q after the warning %q; error %v", &stdout, stderr.written, err)
		}
	})
}
