package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"strings"

	"github.com/qtally/qtally/cmd/internal/cluster"
)

// A shorter token is too easy to guess offline, even if it is random.
const leastSafeToken = 16

// provideToken gives the built-in server a token, if it needs one and has none.
// It returns what a worker's command line must then start with.
func (s *service) provideToken() (prefix string, err error) {
	switch {
	case s.server.Token != "":
		if len(s.server.Token) < leastSafeToken {
			s.printer.Warn(fmt.Sprintf("warning: a token of under %d characters can be guessed; use a long random one, or give none and let serve make it", leastSafeToken))
		}
		return "", nil
	case s.server.IsLoopback():
		return "", nil
	}
	path := s.ledger.Checkpoint + ".token"
	s.server.Token, err = keepToken(path)
	if err != nil {
		return "", err
	}
	s.printer.Warn("the token is in " + path + "; copy that file to each worker's machine, and keep it private")
	return fmt.Sprintf("%s=$(cat %s) ", tokenVariable, fileWord(path)), nil
}

// keepToken returns the token in a file, which it makes if there is none. So the
// token stays out of logs, and workers still have it when a coordinator resumes.
func keepToken(path string) (string, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return readToken(path)
	} else if err != nil {
		return "", err
	}
	token := cluster.NewToken()
	_, err = fmt.Fprintln(file, token)
	err = cmp.Or(err, file.Sync(), file.Close())
	if err != nil {
		os.Remove(path)
	}
	return token, err
}

func readToken(path string) (string, error) {
	info, err := os.Stat(path)
	if err != nil {
		return "", err
	}
	if runtime.GOOS != "windows" && info.Mode().Perm()&0o077 != 0 {
		return "", fmt.Errorf("%s: other users have access to this token: want mode 600. Delete the file for a new token, or set %s", path, tokenVariable)
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	words := strings.Fields(string(text))
	if len(words) != 1 || len(words[0]) < leastSafeToken {
		return "", fmt.Errorf("%s: not a token: want one word of %d characters or more. Delete the file for a new token", path, leastSafeToken)
	}
	return words[0], nil
}
