package parallel_test

import (
	"context"
	"fmt"
	"log"
	"math/big"

	"github.com/qtally/qtally/parallel"
)

// subsets counts the subsets of n things. Unit k counts those of size k.
func subsets(n int) parallel.Spec {
	return parallel.Spec{
		Units: n + 1,
		NewWorker: func() parallel.Worker {
			count := new(big.Int)
			return func(_ context.Context, k, _ int) (*big.Int, error) {
				return count.Binomial(int64(n), int64(k)), nil
			}
		},
	}
}

func ExampleNewJob() {
	job := parallel.NewJob(subsets(100))
	result, err := job.Run(context.Background(), parallel.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Count)
	// Output: 1267650600228229401496703205376
}

func ExampleJob_Run() {
	var last parallel.Progress
	result, err := parallel.NewJob(subsets(10)).Run(context.Background(), parallel.Options{
		Threads:  3,
		Progress: func(p parallel.Progress) { last = p },
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%v, from %d units on %d threads\n", result.Count, last.UnitsDone, result.Threads)
	// Output: 1024, from 11 units on 3 threads
}

func ExampleJob_Estimate() {
	job := parallel.NewJob(subsets(10))
	estimate, err := job.Estimate(context.Background(), parallel.EstimateOptions{Samples: 10000, Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(estimate.Count.Low < 1024 && 1024 < estimate.Count.High)
	// Output: true
}

// A caller that schedules the units itself takes a worker from the spec.
func ExampleJob_Spec() {
	spec := parallel.NewJob(subsets(10)).Spec()
	count, err := spec.NewWorker()(context.Background(), 3, 0)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("unit 3 of %d has %d part, which counts %v\n", spec.Units, spec.Parts(3), count)
	// Output: unit 3 of 11 has 1 part, which counts 120
}
