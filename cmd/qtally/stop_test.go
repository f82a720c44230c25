//go:build unix

package main

import (
	"bufio"
	"context"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"
)

// A process is a running qtally whose three streams are pipes to the test.
type process struct {
	t      *testing.T
	cmd    *exec.Cmd
	stdin  io.WriteCloser
	stdout io.ReadCloser
	stderr *bufio.Reader
}

// start runs qtally, with stdout on the file if there is one. The tests give it
// hours of work, so one that fails to stop is killed and has the wrong status.
func start(t *testing.T, args string, stdout *os.File) *process {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	p := &process{t: t, cmd: exec.CommandContext(ctx, "qtally", strings.Fields(args)...)}
	var err error
	p.stdin, err = p.cmd.StdinPipe()
	p.must(err)
	if stdout != nil {
		p.cmd.Stdout = stdout
	} else {
		p.stdout, err = p.cmd.StdoutPipe()
		p.must(err)
	}
	stderr, err := p.cmd.StderrPipe()
	p.must(err)
	p.stderr = bufio.NewReader(stderr)
	p.must(p.cmd.Start())
	return p
}

func (p *process) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

// expect checks the next text that r holds.
func (p *process) expect(r io.Reader, want string) {
	p.t.Helper()
	got := make([]byte, len(want))
	if _, err := io.ReadFull(r, got); string(got) != want {
		p.t.Fatalf("read %q, error %v; want %q", got, err, want)
	}
}

// ends checks the exit status, and the last line of stderr.
func (p *process) ends(wantStatus int, wantMessage string) {
	p.t.Helper()
	stderr, _ := io.ReadAll(p.stderr)
	lines := strings.Split(strings.TrimSpace(string(stderr)), "\n")
	err := p.cmd.Wait()
	if p.cmd.ProcessState.ExitCode() != wantStatus || lines[len(lines)-1] != wantMessage {
		p.t.Errorf("ended with %v and stderr %q; want status %d and %q", err, stderr, wantStatus, wantMessage)
	}
}

func TestSignalStopsACountWithoutANumber(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		args    string
		signal  syscall.Signal
		status  int
		message string
	}{
		{"queens 24", syscall.SIGINT, 130, "qtally: interrupted"},
		{"queens 32 --algo bitmask", syscall.SIGTERM, 143, "qtally: terminated"},
		{"queens 24 --estimate --samples 1000000000", syscall.SIGINT, 130, "qtally: interrupted"},
	} {
		t.Run(test.args, func(t *testing.T) {
			t.Parallel()
			p := start(t, test.args+" --progress --threads 1", nil)
			if line, _ := p.stderr.ReadString('\n'); !strings.Contains(line, "% done") {
				t.Fatalf("stderr starts with %q, want a progress line", line)
			}
			p.must(p.cmd.Process.Signal(test.signal))
			if stdout, _ := io.ReadAll(p.stdout); len(stdout) > 0 {
				t.Errorf("stdout %q, want none", stdout)
			}
			p.ends(test.status, test.message)
		})
	}
}

func TestEarlyAnswersArriveWhileARangeRuns(t *testing.T) {
	t.Parallel()
	p := start(t, "queens 7..32", nil)
	p.expect(p.stdout, "7 40\n8 92\n")
	p.must(p.cmd.Process.Signal(syscall.SIGINT))
	p.ends(130, "qtally: interrupted")
}

func TestSignalStopsABlockedRead(t *testing.T) {
	t.Parallel()
	p := start(t, "queens --board -", nil)
	// More than a pipe holds, so the write returns only once qtally is reading.
	_, err := io.WriteString(p.stdin, strings.Repeat("\n", 1<<19))
	p.must(err)
	p.must(p.cmd.Process.Signal(syscall.SIGTERM))
	p.ends(143, "qtally: terminated")
}

func TestTimeoutStopsABlockedReadOrWrite(t *testing.T) {
	t.Parallel()
	for _, args := range []string{"queens --board -", "queens 18 --list --format board"} {
		start(t, args+" --timeout 200ms", nil).ends(1, "qtally: timeout: not finished after 200ms")
	}
}

func TestClosedPipeEndsQuietly(t *testing.T) {
	t.Parallel()
	for args, first := range map[string]string{"queens 22 --list": "0 2 4 ", "queens 8..32": "8 92\n"} {
		p := start(t, args, nil)
		p.expect(p.stdout, first)
		p.must(p.stdout.Close())
		p.ends(0, "")
	}
}

func TestFullDiskIsAnError(t *testing.T) {
	t.Parallel()
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	if err != nil {
		t.Skip(err)
	}
	defer full.Close()
	for _, args := range []string{
		"queens 8", "queens 8 --json", "queens 8..32", "queens 22 --list", "queens 8 --list --format svg",
		"cpu", "selftest", "version", "completion bash", "--help",
	} {
		start(t, args, full).ends(1, "qtally: cannot write the results: no space left on device")
	}
}
