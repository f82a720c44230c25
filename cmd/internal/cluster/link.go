package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// DefaultName is the name of a count that was given none.
const DefaultName = "default"

// Access is what a client needs to reach a count.
type Access struct {
	URL   string // of one server, or several with commas between
	Name  string // tells apart the counts on one server
	Token string
	CA    string // a file of certificates to trust, in place of the system's
}

// ParseURL checks a list of servers. Left to itself, the client would take an
// empty list or host to mean a server on this machine.
func ParseURL(list string) (string, error) {
	for server := range strings.SplitSeq(list, ",") {
		if u, err := parseServer(server); err != nil || u.Hostname() == "" {
			return "", errors.New("want a server's address, such as nats://head:4222")
		}
	}
	return list, nil
}

func parseServer(server string) (*url.URL, error) {
	if server = strings.TrimSpace(server); !strings.Contains(server, "://") {
		server = "nats://" + server
	}
	return url.Parse(server)
}

// where names the first server, without any password in its URL.
func (a Access) where() string {
	first, _, _ := strings.Cut(a.URL, ",")
	u, _ := parseServer(first) // Dial has checked it
	return u.Host
}

// ParseName checks that a name can be part of a subject and of a stream's name.
func ParseName(name string) (string, error) {
	if !regexp.MustCompile(`^[\w-]{1,64}$`).MatchString(name) {
		return "", errors.New("want 1 to 64 letters, digits, - or _")
	}
	return name, nil
}

// A Link is a connection to the server of one count. It reconnects without limit.
type Link struct {
	conn   *nats.Conn
	js     jetstream.JetStream
	name   string
	closed context.Context // done when the server has turned us away for good
	server *embedded       // nil unless the server runs in this process
}

// Dial connects to a server. If waiting is not nil, it is told once that the
// server is not up, and Dial keeps trying.
func Dial(ctx context.Context, a Access, waiting func(string)) (*Link, error) {
	if _, err := ParseURL(a.URL); err != nil {
		return nil, err
	}
	var opts []nats.Option
	if a.CA != "" {
		opts = append(opts, nats.RootCAs(a.CA))
	}
	for first := true; ; first = false {
		link, err := connect(a, opts...)
		switch {
		case err == nil:
			return link, nil
		case errors.Is(err, nats.ErrAuthorization):
			return nil, fmt.Errorf("%s refused the connection: the token is missing or wrong", a.where())
		case waiting == nil || !isUnreachable(err):
			return nil, fmt.Errorf("cannot connect to %s: %w", a.where(), err)
		case first:
			waiting(fmt.Sprintf("waiting for %s: %v", a.where(), err))
		}
		if !pause(ctx) {
			return nil, context.Cause(ctx)
		}
	}
}

func isUnreachable(err error) bool {
	failure, ok := errors.AsType[*net.OpError](err)
	return errors.Is(err, nats.ErrNoServers) || ok && (failure.Op == "dial" || failure.Op == "read")
}

func connect(a Access, opts ...nats.Option) (*Link, error) {
	closed, onClose := context.WithCancelCause(context.Background())
	conn, err := nats.Connect(a.URL, append(opts,
		nats.Name("qtally-cluster"),
		nats.Token(a.Token),
		nats.MaxReconnects(-1),
		nats.ReconnectWait(retryPause),
		nats.ReconnectBufSize(-1), // we repeat what matters, with fresher news
		nats.PingInterval(10*time.Second),
		nats.ErrorHandler(func(*nats.Conn, *nats.Subscription, error) {}),
		nats.ClosedHandler(func(conn *nats.Conn) {
			onClose(fmt.Errorf("the server ended the connection: %w", cmp.Or(conn.LastError(), nats.ErrConnectionClosed)))
		}),
	)...)
	if err != nil {
		onClose(err)
		return nil, err
	}
	js, err := jetstream.New(conn)
	if err != nil {
		conn.Close()
		return nil, err
	}
	return &Link{conn: conn, js: js, name: cmp.Or(a.Name, DefaultName), closed: closed}, nil
}

// watch returns a context that also ends if the link does.
func (l *Link) watch(ctx context.Context) (context.Context, context.CancelCauseFunc) {
	ctx, stop := context.WithCancelCause(ctx)
	context.AfterFunc(l.closed, func() { stop(context.Cause(l.closed)) })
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

// room is how many bytes to put in a message, with plenty to spare for framing.
func (l *Link) room() int { return int(l.conn.MaxPayload() / 2) }
