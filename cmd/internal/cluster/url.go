package cluster

import (
	"cmp"
	"errors"
	"net/netip"
	"net/url"
	"strings"
)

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
	server = strings.TrimSpace(server)
	if !strings.Contains(server, "://") {
		server = "nats://" + server
	}
	return url.Parse(server)
}

// servers needs a URL that has passed [ParseURL].
func (a Access) servers() (all []*url.URL) {
	for server := range strings.SplitSeq(a.URL, ",") {
		u, _ := parseServer(server)
		all = append(all, u)
	}
	return all
}

// isLoopback reports whether all servers are on this machine, whatever a resolver would say.
func (a Access) isLoopback() bool {
	for _, u := range a.servers() {
		if u.Hostname() != "localhost" && !isLoopback(u.Hostname()) {
			return false
		}
	}
	return true
}

func isLoopback(host string) bool {
	ip, err := netip.ParseAddr(host)
	return err == nil && ip.IsLoopback()
}

// withBareURL moves a token or a login from the URL into its own fields, where
// the rules for secrets apply to it.
func (a Access) withBareURL() (Access, error) {
	if _, err := ParseURL(a.URL); err != nil {
		return a, err
	}
	var bare []string
	var login *url.Userinfo
	for _, u := range a.servers() {
		if login != nil && u.User != nil && u.User.String() != login.String() {
			return a, errors.New("the addresses have different logins: want one for all servers")
		}
		login = cmp.Or(u.User, login)
		u.User = nil
		bare = append(bare, u.String())
	}
	a.URL = strings.Join(bare, ",")
	if password, ok := login.Password(); ok {
		a.Token, a.User, a.Password = "", login.Username(), password
	} else if login != nil {
		a.Token, a.User = login.Username(), ""
	}
	return a, nil
}
