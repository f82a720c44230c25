package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestMain puts the test binary on the PATH as qtally.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"qtally": main})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		Cmds:                map[string]func(*testscript.TestScript, bool, []string){"fails": fails},
	})
}

// fails is the script command "fails STATUS PATTERN ARG...". It runs qtally,
// which must exit with STATUS, match PATTERN on stderr and leave stdout empty.
func fails(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: fails STATUS PATTERN ARG...")
	}
	err := ts.Exec("qtally", args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || strconv.Itoa(exit.ExitCode()) != args[0] {
		ts.Fatalf("ended with %v, want exit status %s", err, args[0])
	}
	if stdout := ts.ReadFile("stdout"); stdout != "" {
		ts.Fatalf("unexpected stdout")
	}
	if !regexp.MustCompile(`(?s)^qtally: .*` + args[1]).MatchString(ts.ReadFile("stderr")) {
		ts.Fatalf("stderr does not match %q", args[1])
	}
}

// TestManual runs each "$ qtally" example and compares all that it prints.
func TestManual(t *testing.T) {
	pages, err := filepath.Glob("../../docs/*.md")
	if err != nil {
		t.Fatal(err)
	}
	var manual []byte
	for _, path := range pages {
		page, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		manual = append(manual, page...)
	}
	text := strings.ReplaceAll(string(manual), "\r\n", "\n")
	examples := regexp.MustCompile("(?m)^\\$ qtally (.*)\n((?:[^$`].*\n)*)").FindAllStringSubmatch(text, -1)
	if len(examples) == 0 {
		t.Fatal("the manual has no examples")
	}
	for _, example := range examples {
		args, want := example[1], example[2]
		cmd := exec.Command("qtally", strings.Fields(args)...)
		cmd.Dir = "../.."
		if got, err := cmd.CombinedOutput(); err != nil || string(got) != want {
			t.Errorf("qtally %s: error %v, output\n%swant\n%s", args, err, got, want)
		}
	}
}
