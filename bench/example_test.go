package bench_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/qtally/qtally/bench"
)

func ExampleRun() {
	opts := bench.Options{Problems: []string{"queens/8"}, Algorithms: []string{"bitmask"}, Rounds: 6}
	report, err := bench.Run(context.Background(), opts)
	if err != nil {
		log.Fatal(err)
	}
	var samples strings.Builder
	if err := bench.Write(&samples, []*bench.Report{report}, bench.WriteOptions{Format: bench.Go}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(strings.Count(samples.String(), "ns/op"), "samples")
	// Output: 6 samples
}

func ExampleRead() {
	_, err := bench.Read(strings.NewReader(`{"format": "qtally-bench", "version": 99}`))
	fmt.Println(err)
	// Output: the report has version 99, and this qtally reads up to version 1; use a newer qtally
}

func ExampleWrite() {
	var page strings.Builder
	if err := bench.Write(&page, []*bench.Report{load("testdata/v1.json")}, bench.WriteOptions{Format: bench.Markdown}); err != nil {
		log.Fatal(err)
	}
	title, _, _ := strings.Cut(page.String(), "\n")
	fmt.Println(title)
	// Output: # qtally benchmarks
}

func ExampleCompare() {
	comparison, err := bench.Compare(load("testdata/v1.json"), load("testdata/v1.json"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("regressions:", comparison.Check(0.05))
	// Output: regressions: <nil>
}

func ExampleRank() {
	ranking, err := bench.Rank([]*bench.Report{load("testdata/v1-ratios.json")}, bench.RankOptions{Algorithms: []string{"auto", "mrv"}, Problems: []string{"sudoku"}})
	if err != nil {
		log.Fatal(err)
	}
	if err := ranking.Write(os.Stdout, bench.Text); err != nil {
		log.Fatal(err)
	}
	// Output: On sudoku/few, auto ran 29.3 ± 4.8 times faster than mrv (nodes: mrv 12,094).
}

func ExampleOptions_Validate() {
	fmt.Println(bench.Options{Rounds: 2}.Validate())
	// Output: cannot run 2 rounds: want from 6, which a 95% interval needs, to 1000
}

func load(path string) *bench.Report {
	file, err := os.Open(path)
	if err != nil {
		log.Fatal(err)
	}
	defer file.Close()
	report, err := bench.Read(file)
	if err != nil {
		log.Fatal(err)
	}
	return report
}
