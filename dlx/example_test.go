package dlx_test

import (
	"context"
	"fmt"
	"log"

	"github.com/qtally/qtally/dlx"
)

// strip asks for the ways to tile a strip of n cells with squares and dominoes.
func strip(n int) *dlx.Problem {
	p := new(dlx.Problem)
	var cells []dlx.Item
	for i := range n {
		cells = append(cells, p.AddPrimary(fmt.Sprint(i)))
		for start := max(0, i-1); start <= i; start++ {
			if err := p.AddOption(cells[start:]...); err != nil {
				log.Fatal(err)
			}
		}
	}
	return p
}

func ExampleCount() {
	result, err := dlx.Count(context.Background(), strip(100), dlx.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Count)
	// Output: 573147844013817084101
}

func ExampleEstimate() {
	guess, err := dlx.Estimate(context.Background(), strip(30), dlx.EstimateOptions{Samples: 1000})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("about %.0e\n", guess.Count.Mean)
	// Output: about 1e+06
}

func ExampleSolutions() {
	// Two of three talks must be held, and on the same day.
	var p dlx.Problem
	talks, err := p.AddBounded("talks", 2, 2)
	if err != nil {
		log.Fatal(err)
	}
	day, monday, friday := p.AddSecondary("day"), p.AddColor("Monday"), p.AddColor("Friday")
	for _, when := range []dlx.Color{friday, monday, friday} {
		if err := p.AddOption(talks, day.With(when)); err != nil {
			log.Fatal(err)
		}
	}
	for solution, err := range dlx.Solutions(context.Background(), &p, dlx.Options{}) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(solution)
	}
	// Output: [0 2]
}

func ExampleProblem_Obstacle() {
	p := strip(3)
	p.AddPrimary("corner")
	fmt.Println(p.Obstacle())
	// Output: item "corner" is in no option
}

func ExampleParseAlgorithm() {
	fmt.Println(dlx.ParseAlgorithm("Bitset"))
	// Output: bitset <nil>
}

func ExampleParseBranch() {
	fmt.Println(dlx.ParseBranch("last"))
	// Output: mrv unknown branch rule "last"; choose from mrv, first
}

func ExampleAlgorithms() {
	fmt.Println(dlx.Algorithms())
	// Output: [auto links bitset frontier components]
}

func ExampleProblem_Option() {
	p := strip(3)
	fmt.Println(p.NumItems(), "items,", p.NumOptions(), "options")
	for item := range p.Option(3) {
		fmt.Println("option 3 covers cell", item)
	}
	// Output:
	// 3 items, 5 options
	// option 3 covers cell 1
	// option 3 covers cell 2
}

// The domino tilings of a long board are far too many to search. Auto finds an
// order with a narrow boundary, and counts along it.
func ExampleCount_tilings() {
	const rows, columns = 8, 40
	var problem dlx.Problem
	var cells [rows][columns]dlx.Item
	for r := range rows {
		for c := range columns {
			cells[r][c] = problem.AddPrimary("")
			if r > 0 {
				problem.AddOption(cells[r-1][c], cells[r][c])
			}
			if c > 0 {
				problem.AddOption(cells[r][c-1], cells[r][c])
			}
		}
	}
	result, err := dlx.Count(context.Background(), &problem, dlx.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Count, "by", result.Algorithm, "of width", result.Width)
	// Output: 43778578308070520454643930160388065413 by frontier of width 8
}

func ExampleProblem_Item() {
	var p dlx.Problem
	p.AddPrimary("cell")
	p.AddSecondary("diagonal")
	if _, err := p.AddBounded("talks", 2, 3); err != nil {
		log.Fatal(err)
	}
	for i := range p.NumItems() {
		fmt.Println(p.Item(i))
	}
	// Output:
	// cell true 1 1
	// diagonal false 0 0
	// talks true 2 3
}
