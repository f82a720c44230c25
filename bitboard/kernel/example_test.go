package kernel_test

import (
	"fmt"
	"log"
	"runtime"

	"github.com/qtally/qtally/bitboard/kernel"
)

func ExampleParse() {
	level, err := kernel.Parse("avx2")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(level == kernel.AVX2)
	// Output: true
}

func ExampleSupported() {
	levels := kernel.Supported()
	fmt.Println("the slowest is", levels[len(levels)-1])
	// Output: the slowest is portable
}

func ExampleLevel_Resolve() {
	level, err := kernel.Auto.Resolve()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(level == kernel.Supported()[0])
	// Output: true
}

func ExampleHost() {
	cpu := kernel.Host()
	fmt.Println(cpu.Arch == runtime.GOARCH, cpu.LogicalCores > 0)
	// Output: true true
}
