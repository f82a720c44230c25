package record

import (
	"fmt"
	"io"
	"math"
	"strings"

	"golang.org/x/perf/benchfmt"
)

// WriteGo writes each sample as a line of Go's benchmark format.
func (r *Report) WriteGo(w io.Writer) error {
	// benchstat compares only results whose configurations agree, so whatever
	// differs between two runs on one machine is left to the JSON.
	result := benchfmt.Result{Config: []benchfmt.Config{
		setting("goos", r.Machine.OS),
		setting("goarch", r.Machine.CPU.Arch),
		setting("pkg", Self),
		setting("cpu", r.Machine.Processor()),
	}}
	writer := benchfmt.NewWriter(w)
	for _, c := range r.Cases {
		result.Name, result.Iters = benchfmt.Name(c.goName()), c.Iterations
		for _, seconds := range c.Seconds {
			result.Values = []benchfmt.Value{{Value: seconds, Unit: "sec/op", OrigValue: math.Round(seconds * 1e9), OrigUnit: "ns/op"}}
			if err := writer.Write(&result); err != nil {
				return err
			}
		}
	}
	return nil
}

func setting(key, value string) benchfmt.Config {
	return benchfmt.Config{Key: key, Value: []byte(strings.Join(strings.Fields(value), " ")), File: true}
}

// goName returns a name such as Queens/problem=8/algo=auto/kernel=auto/threads=1.
func (k Key) goName() string {
	kind, problem, _ := strings.Cut(k.Problem, "/")
	name := strings.ToUpper(kind[:1]) + kind[1:] + "/problem=" + problem
	if k.Program != "" {
		// A dash and a number at the end would be read as GOMAXPROCS.
		name += "/program=" + strings.ReplaceAll(k.Program, "-", "_")
	}
	if !k.Peer() {
		name += fmt.Sprintf("/algo=%s/kernel=%s/threads=%d", k.Algo, k.Kernel, k.Threads)
	}
	return strings.Join(strings.Fields(name), "_")
}
