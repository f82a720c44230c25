package words_test

import (
	"fmt"
	"testing"

	"github.com/qtally/qtally/bench/words"
)

func Example() {
	fmt.Println(words.Duration(0.01234))
	fmt.Println(words.PreciseDuration(0.01234))
	// Output:
	// 12 ms
	// 12.3 ms
}

func TestDurations(t *testing.T) {
	for _, test := range []struct {
		seconds        float64
		rough, precise string
	}{
		{0, "0.000 ms", "0 ns"},
		{4.2e-7, "0.000 ms", "420 ns"},
		{0.000042, "0.042 ms", "42 µs"},
		{0.0042, "4.2 ms", "4.2 ms"},
		{0.42, "420 ms", "420 ms"},
		{0.9999, "1.0 s", "1 s"},
		{119, "119 s", "119 s"},
		{120, "2.0 min", "2 min"},
		{9000, "2.5 h", "2.5 h"},
		{1e6, "12 days", "11.6 days"},
		{1e8, "3.2 years", "3.17 years"},
		{1e20, "3.2e+12 years", "3,170,000,000,000 years"},
	} {
		rough, precise := words.Duration(test.seconds), words.PreciseDuration(test.seconds)
		if rough != test.rough || precise != test.precise {
			t.Errorf("%v s is %q and %q, want %q and %q", test.seconds, rough, precise, test.rough, test.precise)
		}
	}
}
