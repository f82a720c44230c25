package bench

import (
	"regexp"
	"strings"

	"github.com/kballard/go-shellquote"
)

// splitWords splits a command as a Unix shell does. On Windows a backslash is part
// of a path, so there it escapes nothing.
func splitWords(command, goos string) ([]string, error) {
	if goos == "windows" {
		quotedOrNot := regexp.MustCompile(`'[^']*'|"[^"]*"|[^'"]+`)
		command = quotedOrNot.ReplaceAllStringFunc(command, func(part string) string {
			if part[0] == '\'' {
				return part
			}
			return strings.ReplaceAll(part, `\`, `\\`)
		})
	}
	return shellquote.Split(command)
}

// joinWords quotes words for a system's shell.
func joinWords(words []string, goos string) string {
	if goos != "windows" {
		return shellquote.Join(words...)
	}
	plain := regexp.MustCompile(`^[\w./\\:=+-]+$`)
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = word
		if !plain.MatchString(word) {
			quoted[i] = `"` + strings.ReplaceAll(word, `"`, `\"`) + `"`
		}
	}
	return strings.Join(quoted, " ")
}
