package cluster

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"

	"github.com/nats-io/nats.go"
)

// Dial connects to a server. If waiting is not nil, it is told once that the
// server is down or full, and Dial keeps trying.
func Dial(ctx context.Context, a Access, waiting func(string)) (*Link, error) {
	a, err := a.withBareURL()
	if err != nil {
		return nil, err
	}
	host := a.servers()[0].Host
	l := newLink(a.Name)
	tokenTLS := workerTLS(a.Token) // it remembers its keys from try to try
	for first := true; ; first = false {
		err := l.negotiate(a, tokenTLS)
		switch {
		case err == nil:
			return l, nil
		case errors.Is(err, errWrongToken):
			return nil, fmt.Errorf("cannot connect to %s: %w", host, errWrongToken)
		case errors.Is(err, errOwnCertificate):
			return nil, fmt.Errorf("cannot connect to %s: %w", host, errOwnCertificate)
		case errors.Is(err, nats.ErrAuthorization):
			return nil, fmt.Errorf("%s refused the connection: %s", host, a.refusal())
		case errors.Is(err, nats.ErrSecureConnWanted):
			return nil, fmt.Errorf("%s has no TLS, %s", host, a.whyTLS())
		case waiting == nil || !isUnavailable(err):
			return nil, fmt.Errorf("cannot connect to %s: %w", host, err)
		case first:
			waiting(fmt.Sprintf("waiting for %s: %v", host, err))
		}
		if !pause(ctx) {
			return nil, context.Cause(ctx)
		}
	}
}

// negotiate finds out what kind of server is there. The way that works is kept
// for every reconnection, so no later server can talk the link down.
func (l *Link) negotiate(a Access, tokenTLS *tls.Config) error {
	byToken := func() error { return l.connect(a.URL, nats.Secure(tokenTLS), nats.IgnoreDiscoveredServers()) }
	if IsMadeToken(a.Token) && a.CA == "" {
		return byToken()
	}
	err := l.connect(a.URL, a.options()...)
	switch {
	case wantsTokenKeys(err) && a.Token == "":
		return errWrongToken
	case wantsTokenKeys(err):
		return byToken()
	case isSilence(err):
		// A server with handshake_first says nothing until TLS is under way.
		second := l.connect(a.URL, append(a.options(), nats.TLSHandshakeFirst())...)
		if second == nil || !isUnavailable(second) {
			return second
		}
	}
	return err
}

// isSilence reports whether a connection was made, but no server greeted it.
func isSilence(err error) bool {
	if failure, ok := errors.AsType[*net.OpError](err); ok {
		return failure.Op == "read"
	}
	return errors.Is(err, io.EOF)
}

// isUnavailable reports whether a later try to connect may do better.
func isUnavailable(err error) bool {
	if failure, ok := errors.AsType[*net.OpError](err); ok {
		return failure.Op == "dial" || failure.Op == "read" || failure.Op == "write" // but no TLS alert
	}
	// The client has no error values for what a server says in place of a welcome.
	says := func(words string) bool { return strings.Contains(strings.ToLower(err.Error()), words) }
	return errors.Is(err, nats.ErrNoServers) ||
		errors.Is(err, nats.ErrTimeout) || errors.Is(err, nats.ErrConnectionClosed) || // it went just after its welcome
		errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || // a proxy with no server behind it
		says(nats.MAX_CONNECTIONS_ERR) || says(nats.MAX_ACCOUNT_CONNECTIONS_ERR) || says("authentication timeout") ||
		errors.As(err, new(tls.RecordHeaderError)) // a full server says so in plain text, even with TLS
}
