package main

import (
	"cmp"
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/qtally/qtally/cmd/internal/cli"
	"github.com/qtally/qtally/cmd/internal/cluster"
)

// tokenVariable keeps the token out of the list of processes.
const tokenVariable = "QTALLY_TOKEN"

// registerAccess adds the flags that say how to reach a count.
func registerAccess(cmd *cobra.Command, a *cluster.Access, natsUsage string) {
	a.Token = os.Getenv(tokenVariable)
	flags := cmd.Flags()
	flags.Var(cli.Value(&a.URL, cluster.ParseURL), "nats", natsUsage)
	flags.Var(cli.Value(&a.Token, nonEmpty), "token", "the secret `TEXT` that the server asks for (default $"+tokenVariable+")")
	flags.Var(cli.Value(&a.CA, nonEmpty), "tls-ca", "use TLS, and trust the certificates in `FILE`")
	flags.Var(cli.Value(&a.Name, cluster.ParseName), "name", "the count's `NAME`, when several share a server (default \""+cluster.DefaultName+"\")")
}

func nonEmpty(text string) (string, error) {
	if text == "" {
		return "", errors.New("want a value that is not empty")
	}
	return text, nil
}

// joinHint is the command line of a worker, without secrets.
func joinHint(url string, a cluster.Access) string {
	hint := "qtally-cluster work --nats " + url
	if name := cmp.Or(a.Name, cluster.DefaultName); name != cluster.DefaultName {
		hint += " --name " + name
	}
	return hint
}
