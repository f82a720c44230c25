package dlx_test

import (
	"context"
	"fmt"
	"log"

	"github.com/qtally/qtally/dlx"
	"github.com/qtally/qtally/parallel"
)

func ExampleNewJob() {
	ctx := context.Background()
	job, err := dlx.NewJob(ctx, strip(10), dlx.Options{})
	if err != nil {
		log.Fatal(err)
	}
	result, err := job.Run(ctx, parallel.Options{}) // or give it to ledger.Open
	fmt.Println(job.Spec().Description.Plan, result.Count, err)
	// Output: cover-steps/1 89 <nil>
}

func ExampleRestoreJob() {
	ctx := context.Background()
	stored := parallel.Description{
		Problem:  "cover\nitems 1:1 1:1\noption 0\noption 1\noption 0 1",
		Plan:     "cover-steps/1",
		Prefixes: [][]int{{0, 0, 0}, {0, 0, 2}},
	}
	job, err := dlx.RestoreJob(ctx, stored, dlx.Options{})
	if err != nil {
		log.Fatal(err)
	}
	result, err := job.Run(ctx, parallel.Options{})
	fmt.Println(result.Count, err)
	// Output: 2 <nil>
}
