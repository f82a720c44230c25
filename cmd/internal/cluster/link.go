package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// A Link is a connection to the server of one count. It reconnects without limit.
type Link struct {
	conn   *nats.Conn
	js     jetstream.JetStream
	name   string
	server *embedded // nil unless the server runs in this process

	// failed is done when the server has turned us away, or refused a message.
	failed context.Context
	fail   context.CancelCauseFunc

	// maxPayload is the limit that the account had at first. For a moment after
	// each reconnection, the client knows only the server's own.
	maxPayload int64

	farewell farewell // zero unless a resumed count has been finished
}

func newLink(name string) *Link {
	l := &Link{name: cmp.Or(name, DefaultName)}
	l.failed, l.fail = context.WithCancelCause(context.Background())
	return l
}

// connect may be tried again until it works.
func (l *Link) connect(url string, opts ...nats.Option) error {
	conn, err := nats.Connect(url, append(opts,
		nats.Name("qtally-cluster"),
		nats.Timeout(requestTimeout),
		nats.MaxReconnects(-1),
		nats.ReconnectWait(retryPause),
		nats.ReconnectBufSize(-1), // we repeat what matters, with fresher news
		nats.PingInterval(10*time.Second),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { l.check(err) }),
		nats.ReconnectErrHandler(func(_ *nats.Conn, err error) { l.check(err) }),
	)...)
	if err != nil {
		return err
	}
	// The server tells of an account's limits only after it has let us in.
	err = conn.FlushTimeout(requestTimeout)
	if err == nil {
		l.js, err = jetstream.New(conn)
	}
	if err != nil {
		err = cmp.Or(conn.LastError(), err)
		conn.Close()
		return err
	}
	ended := func(*nats.Conn) {
		l.fail(fmt.Errorf("the server ended the connection: %w", cmp.Or(conn.LastError(), nats.ErrConnectionClosed)))
	}
	conn.SetClosedHandler(ended)
	if conn.IsClosed() {
		ended(conn)
	}
	l.conn, l.maxPayload = conn, conn.MaxPayload()
	return nil
}

// forbidden explains an error that no waiting will cure, and returns nil for
// any other. A server drops a forbidden message, so its sender would otherwise
// see only that no answer comes.
func (l *Link) forbidden(err error) error {
	switch {
	case errors.Is(err, nats.ErrPermissionViolation):
		words := strings.TrimPrefix(err.Error(), nats.ErrPermissionViolation.Error()+": ")
		return fmt.Errorf("the server says: %s; this user needs the subjects %s, $JS.API.>, $JS.ACK.> and _INBOX.>", words, l.subject(">"))
	case errors.Is(err, nats.ErrMaxSubscriptionsExceeded):
		return errors.New("the server allows this user too few subscriptions: each process needs 4, so raise max_subscriptions")
	case errors.Is(err, errWrongToken), errors.Is(err, errOwnCertificate), wantsTokenKeys(err):
		return errors.New("the server has come back with another token, or is not this count's")
	case errors.Is(err, nats.ErrMaxPayload):
		return fmt.Errorf("a message does not fit in the %d bytes that the server allows: raise max_payload, of the server or of the account", l.limit())
	}
	return nil
}

// check ends the link on an error that no waiting will cure.
func (l *Link) check(err error) {
	if err := l.forbidden(err); err != nil {
		l.fail(err)
	}
}

// watch returns a context that also ends if the link does.
func (l *Link) watch(ctx context.Context) (context.Context, context.CancelCauseFunc) {
	ctx, stop := context.WithCancelCause(ctx)
	context.AfterFunc(l.failed, func() { stop(context.Cause(l.failed)) })
	return ctx, stop
}

func (l *Link) subject(topic string) string { return "qtally." + l.name + "." + topic }

// Close sends what is waiting, disconnects, and stops an embedded server.
func (l *Link) Close() {
	l.conn.Close()
	if l.server != nil {
		l.server.stop()
	}
}

// limit is the most bytes that a message may have.
func (l *Link) limit() int { return int(min(l.maxPayload, l.conn.MaxPayload())) }
