//go:build unix

package main

import (
	"context"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/rogpeppe/go-internal/testscript"
)

// TestMain puts the test binary on the PATH under these names.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"qtally-cluster": main, "slow-worker": slowWorkerMain})
}

const patience = 2 * time.Minute // only a failing test needs it

// A site is a folder in which a test runs its processes.
type site struct {
	*testing.T
	dir string
}

func newSite(t *testing.T) site { return site{t, t.TempDir()} }

func (s site) path(name string) string { return filepath.Join(s.dir, name) }

func (s site) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s site) until(what string, holds func() bool) {
	s.Helper()
	for end := time.Now().Add(patience); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(end) {
			s.Fatal("gave up waiting for " + what)
		}
	}
}

func read(path string) string {
	text, _ := os.ReadFile(path) // empty until it is made
	return string(text)
}

func (s site) records() int { return strings.Count(read(s.path("ledger")), "\nunit ") }

// advance waits until the ledger has grown.
func (s site) advance() {
	s.Helper()
	before := s.records()
	s.until("a record", func() bool { return s.records() > before })
}

// natsServer runs a JetStream server on loopback, apart from any coordinator.
// The settings are in the language of its configuration file.
func (s site) natsServer(port int, settings string) *server.Server {
	opts := &server.Options{Host: "127.0.0.1", Port: port, JetStream: true, StoreDir: s.path("store"), NoSigs: true}
	s.must(opts.ProcessConfigString("server_name: existing\n" + settings))
	opts.AuthTimeout = patience.Seconds()
	if !opts.TLSHandshakeFirst { // whose timeout is what a client waits out
		opts.TLSTimeout = patience.Seconds()
	}
	ns, err := server.NewServer(opts)
	s.must(err)
	ns.Start()
	s.Cleanup(ns.Shutdown)
	if !ns.ReadyForConnections(patience) {
		s.Fatal("the server did not start")
	}
	return ns
}

// proxy returns an address that leads to a server's. It shows what the clients
// send to inspect, which may change it.
func (s site) proxy(server string, inspect func([]byte)) (address string) {
	return s.accept(func(client net.Conn) { forward(client, server, inspect) })
}

// accept handles each connection to a new address on loopback.
func (s site) accept(handle func(net.Conn)) (address string) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	s.must(err)
	s.Cleanup(func() { listener.Close() })
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			go func() {
				defer client.Close()
				handle(client)
			}()
		}
	}()
	return listener.Addr().String()
}

func forward(client net.Conn, address string, inspect func([]byte)) {
	server, err := net.Dial("tcp", address)
	if err != nil {
		return
	}
	go func() {
		defer server.Close()
		data := make([]byte, 1<<16)
		for n, err := client.Read(data); err == nil; n, err = client.Read(data) {
			inspect(data[:n])
			server.Write(data[:n])
		}
	}()
	io.Copy(client, server)
}

type process struct {
	site
	cmd            *exec.Cmd
	stdout, stderr string // paths
}

// start runs the command, with more variables of the form NAME=VALUE.
func (s site) start(args string, variables ...string) *process {
	return s.startProgram("qtally-cluster", args, variables...)
}

func (s site) startProgram(program, args string, variables ...string) *process {
	ctx, cancel := context.WithTimeout(s.Context(), patience)
	p := &process{site: s, cmd: exec.CommandContext(ctx, program, strings.Fields(args)...)}
	stdout, err := os.CreateTemp(s.dir, "stdout")
	s.must(err)
	defer stdout.Close()
	stderr, err := os.CreateTemp(s.dir, "stderr")
	s.must(err)
	defer stderr.Close()
	p.stdout, p.stderr = stdout.Name(), stderr.Name()
	p.cmd.Dir, p.cmd.Stdout, p.cmd.Stderr = s.dir, stdout, stderr
	p.cmd.Env = slices.Concat(os.Environ(), []string{tokenVariable + "=", passwordVariable + "="}, variables)
	s.must(p.cmd.Start())
	s.Cleanup(func() {
		cancel()
		p.cmd.Wait()
	})
	return p
}

// serve starts a coordinator on a free port, and returns its URL.
func (s site) serve(args string) (_ *process, url string) {
	p := s.start("serve " + args + " --checkpoint ledger --listen 127.0.0.1:0")
	return p, p.url()
}

// url waits for a coordinator to say where its server is.
func (p *process) url() string { return p.says(`(nats|tls)://127\.0\.0\.1:\d+`) }

func (s site) work(url, args string) *process {
	return s.start("work --threads 1 --nats " + url + " " + args)
}

// says waits for a pattern on stderr, and returns its match.
func (p *process) says(pattern string) (match string) {
	p.Helper()
	re := regexp.MustCompile(pattern)
	p.until(pattern, func() bool {
		match = re.FindString(read(p.stderr))
		return match != ""
	})
	return match
}

func (p *process) signal(signal syscall.Signal) { p.must(p.cmd.Process.Signal(signal)) }

// ends checks the exit status, all of stdout, and a pattern on stderr.
func (p *process) ends(status int, stdout, pattern string) {
	p.Helper()
	p.cmd.Wait()
	got, out, notes := p.cmd.ProcessState.ExitCode(), strings.TrimSpace(read(p.stdout)), read(p.stderr)
	if got != status || out != stdout || !regexp.MustCompile(pattern).MatchString(notes) {
		p.Fatalf("%v: status %d, stdout %q, stderr %q; want %d, %q, %q", p.cmd.Args, got, out, notes, status, stdout, pattern)
	}
}
