//go:build unix

package main

import (
	"bytes"
	"io"
	"os"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/qtally/qtally/cmd/internal/cli"
	"github.com/qtally/qtally/cmd/internal/cluster"
	"github.com/qtally/qtally/cmd/internal/console"
	"github.com/qtally/qtally/cmd/internal/jobs"
)

func TestATokenAloneGivesTLS(t *testing.T) {
	if testing.Short() {
		t.Skip("deriving keys is slow on purpose")
	}
	t.Parallel()
	const token = "--token feeble"
	s := newSite(t)
	first, url := s.serve("queens 12 " + token)
	first.says("can be guessed")
	address, isTLS := strings.CutPrefix(url, "tls://")
	if !isTLS {
		t.Fatalf("the address is %s", url)
	}
	s.work(url, "").ends(1, "", "the token is missing or wrong")
	s.work(url, "--token other").ends(1, "", "the token is missing or wrong")

	// This worker waits for another count, so it is still there when the server comes back.
	var readable atomic.Bool
	proxy := s.proxy(address, func(data []byte) {
		if bytes.Contains(data, []byte("feeble")) || bytes.Contains(data, []byte("qtally.")) {
			readable.Store(true)
		}
	})
	worker := s.work("nats://"+proxy, token+" --name next")
	worker.says("waiting for the coordinator")
	first.signal(syscall.SIGKILL)
	first.ends(killed, "", "")
	s.start("serve queens 12 --checkpoint ledger --name next --listen "+address+" "+token).ends(0, "14200", "")
	worker.ends(0, "", finished)
	if readable.Load() {
		t.Error("the proxy could read the traffic")
	}
}

func TestAMadeTokenIsKeptAndNeverSent(t *testing.T) {
	if testing.Short() {
		t.Skip("deriving keys is slow on purpose")
	}
	t.Parallel()
	s := newSite(t)
	path := s.path("ledger.token")
	provide := func() (token, prefix string, err error) {
		app := &cli.App{Console: console.New(os.Stdout, io.Discard, func(error) {})}
		exposed := service{ledger: jobs.Flags{Checkpoint: s.path("ledger")}, printer: &cli.Printer{App: app}} // it does not listen
		exposed.server.Address = cluster.Address{Host: "0.0.0.0"}
		prefix, err = exposed.provideToken()
		return exposed.server.Token, prefix, err
	}
	token, prefix, err := provide()
	s.must(err)
	again, _, err := provide()
	s.must(err)
	if len(token) < 30 || again != token || read(path) != token+"\n" || prefix != "QTALLY_TOKEN=$(cat "+path+") " {
		t.Errorf("tokens %q and %q, file %q, prefix %q", token, again, read(path), prefix)
	}
	s.must(os.Chmod(path, 0o644))
	if _, _, err := provide(); err == nil || !strings.Contains(err.Error(), "other users have access") {
		t.Errorf("with a public file: %v", err)
	}

	// Not even to a server on this machine that has it.
	s.work(s.existingServer("authorization: {token: "+token+"}"), "--plaintext --token "+token).ends(1, "", "not the server that this token is for")

	coordinator, url := s.serve("queens 8 --token " + token)
	stranded := s.work(url, "--name other --token "+token)
	stranded.says("waiting for the coordinator")
	s.work(url, "--token "+token)
	coordinator.ends(0, "92", "")

	s.start("serve queens 9 --checkpoint other --token other --listen " + strings.TrimPrefix(url, "tls://"))
	stranded.ends(1, "", "come back with another token")
}

func TestAMadeTokenWithACertificate(t *testing.T) {
	t.Parallel()
	s, token := newSite(t), cluster.NewToken()
	s.writeCertificate()
	coordinator, url := s.serve("queens 8 --tls-cert cert.pem --tls-key key.pem --token " + token)
	coordinator.says("work --nats .* --tls-ca cert.pem")
	s.work(url, "--token "+token).ends(1, "", "name it with --tls-ca")
	s.start("work --tls-ca cert.pem --nats "+url, tokenVariable+"="+token+"\r\n")
	coordinator.ends(0, "92", "")
}
