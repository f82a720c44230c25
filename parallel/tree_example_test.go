package parallel_test

import (
	"context"
	"fmt"
	"image"
	"log"
	"slices"

	"github.com/qtally/qtally/parallel"
)

// A trail is a path over a grid that never comes back to a square.
type trail []image.Point

// next appends the four squares around the end of the trail.
func (t *trail) next(squares []image.Point) []image.Point {
	for _, step := range []image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
		squares = append(squares, (*t)[len(*t)-1].Add(step))
	}
	return squares
}

func (t *trail) push(p image.Point) { *t = append(*t, p) }
func (t *trail) pop(image.Point)    { *t = (*t)[:len(*t)-1] }

// letter returns what is at p, or 0 if p is off the grid or on the trail.
func (t *trail) letter(grid []string, p image.Point) byte {
	if !p.In(image.Rect(0, 0, len(grid[0]), len(grid))) || slices.Contains(*t, p) {
		return 0
	}
	return grid[p.Y][p.X]
}

// Every way to spell a word along neighboring letters.
func ExampleTree_wordSearch() {
	const word = "TALLY"
	grid := []string{
		"TALX",
		"ALLY",
		"XYXX",
	}
	search := parallel.Tree[*trail, image.Point]{
		Start: func() *trail { return new(trail) },
		Choices: func(t *trail, squares []image.Point) []image.Point {
			if len(*t) > 0 {
				return t.next(squares)
			}
			for y, row := range grid {
				for x := range row {
					squares = append(squares, image.Pt(x, y))
				}
			}
			return squares
		},
		Valid: func(t *trail, p image.Point) bool { return t.letter(grid, p) == word[len(*t)] },
		Apply: (*trail).push,
		Undo:  (*trail).pop,
		Goal:  func(t *trail) bool { return len(*t) == len(word) },
	}
	for path, err := range search.All(context.Background(), parallel.TreeOptions{}) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(path)
	}
	// Output:
	// [(0,0) (1,0) (2,0) (2,1) (3,1)]
	// [(0,0) (1,0) (1,1) (2,1) (3,1)]
	// [(0,0) (0,1) (1,1) (2,1) (3,1)]
}

// The first way through a maze, and the number of ways.
func ExampleTree_maze() {
	maze := []string{
		"S...#",
		".#.##",
		"....E",
	}
	search := parallel.Tree[*trail, image.Point]{
		Start:   func() *trail { return &trail{{0, 0}} },
		Choices: (*trail).next,
		Valid: func(t *trail, p image.Point) bool {
			letter := t.letter(maze, p)
			return letter == '.' || letter == 'E'
		},
		Apply: (*trail).push,
		Undo:  (*trail).pop,
		Goal:  func(t *trail) bool { return (*t)[len(*t)-1] == image.Pt(4, 2) },
	}
	first, err := search.First(context.Background(), parallel.TreeOptions{})
	if err != nil {
		log.Fatal(err)
	}
	all, err := search.Count(context.Background(), parallel.TreeOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%v after %+v\n%d ways\n", first.First, first.Effort, all.Count)
	// Output:
	// [(1,0) (2,0) (2,1) (2,2) (3,2) (4,2)] after {Tries:12 Nodes:8 Backtracks:1}
	// 2 ways
}

// walks is the tree of the walks of n steps that never cross themselves.
func walks(n int) parallel.Tree[*trail, image.Point] {
	return parallel.Tree[*trail, image.Point]{
		Start:   func() *trail { return &trail{{0, 0}} },
		Choices: (*trail).next,
		Valid:   func(t *trail, p image.Point) bool { return !slices.Contains(*t, p) },
		Apply:   (*trail).push,
		Undo:    (*trail).pop,
		Goal:    func(t *trail) bool { return len(*t) > n },
	}
}

func ExampleTree_Job() {
	ctx := context.Background()
	job, err := walks(8).Job(ctx)
	if err != nil {
		log.Fatal(err)
	}
	result, err := job.Run(ctx, parallel.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Count)
	// Output: 5916
}

func ExampleEffort_Plus() {
	var total parallel.Effort
	for n := range 3 {
		outcome, err := walks(n).Count(context.Background(), parallel.TreeOptions{})
		if err != nil {
			log.Fatal(err)
		}
		total = total.Plus(outcome.Effort)
	}
	fmt.Printf("%+v\n", total)
	// Output: {Tries:24 Nodes:23 Backtracks:20}
}
