package dlx_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/qtally/qtally/dlx"
)

func ExampleRead() {
	const text = `
		| A once, B once or twice, and x at most once or in one color.
		A 1:2|B | x
		A x:red
		B x:red
		x:blue`
	opts := dlx.ReadOptions{Dropped: func(line, _ int) { fmt.Println("line", line, "has no primary item") }}
	problem, err := dlx.Read(context.Background(), strings.NewReader(text), opts)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(problem.NumItems(), "items,", problem.NumOptions(), "options")
	// Output:
	// line 6 has no primary item
	// 3 items, 2 options
}

func ExampleWrite() {
	var problem dlx.Problem
	room, talk := problem.AddSecondary("room"), problem.AddPrimary("talk")
	if err := problem.AddOption(talk, room.With(problem.AddColor("dark"))); err != nil {
		log.Fatal(err)
	}
	if err := dlx.Write(os.Stdout, &problem); err != nil {
		log.Fatal(err)
	}
	// Output:
	// talk | room
	// talk room:dark
}
