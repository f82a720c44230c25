package referee

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/qtally/qtally/bench/internal/published"
	"github.com/qtally/qtally/parallel"
)

// A Check is the outcome of one test of a total.
type Check struct {
	// Name says what the total must do. "published": equal a confirmed value.
	// "claimed": equal one that is not confirmed. "modulo-8": add up to a multiple
	// of 8 with the solutions that a half turn keeps.
	Name string

	Passed bool
	Value  *big.Int // what the total was tested against: another total, or a half-turn count
	Source string   // of that value
}

// ErrWrongTotal is wrapped by the error for a total that cannot be right.
var ErrWrongTotal = errors.New("check failed")

// CheckTotal tests the total of a whole job, and returns the checks that ran.
// There are none but for a symmetric queens board. If one of them proves the total
// wrong, the error wraps [ErrWrongTotal]. A failed "claimed" check proves nothing.
func CheckTotal(ctx context.Context, d parallel.Description, total *big.Int) ([]Check, error) {
	if total == nil {
		return nil, errors.New("the total is nil")
	}
	b, ok := parseBoard(d.Problem)
	if !ok {
		return nil, nil
	}
	n := len(b)
	if b.isOpen() && n < len(published.Confirmed) {
		want := new(big.Int).SetUint64(published.Confirmed[n])
		checks := []Check{{"published", total.Cmp(want) == 0, want, "OEIS A000170"}}
		if !checks[0].Passed {
			return checks, fmt.Errorf("%w: the subtotals add up to %v, but Q(%d) is %v (OEIS A000170)", ErrWrongTotal, total, n, want)
		}
		return checks, nil
	}
	checks, err := checkClasses(ctx, b, total)
	if claim, ok := published.Claimed[n]; ok && b.isOpen() {
		want, _ := new(big.Int).SetString(claim.Total, 10)
		checks = append(checks, Check{"claimed", total.Cmp(want) == 0, want, claim.Source})
	}
	return checks, err
}

// checkClasses tests a total modulo 8. On a board with all eight symmetries,
// Burnside's lemma makes Q + H + 2T a multiple of 8, where H solutions are kept
// by a half turn and T by a quarter turn. From n = 6 on, T is a multiple of 4: it
// is 0 unless n is 4k or 4k + 1, and then each of the k sets of four queens can
// be replaced by its mirror image.
func checkClasses(ctx context.Context, b board, total *big.Int) ([]Check, error) {
	const leastSize, mostCounted = 6, 22 // H takes about a second there, and 3 times as long for each further row
	half := new(big.Int)
	source := "OEIS A032522"
	switch n := len(b); {
	case b.isOpen() && published.HalfTurns[n] != 0:
		half.SetUint64(published.HalfTurns[n])
	case n >= leastSize && n <= mostCounted && b.isSymmetric():
		half.SetUint64(b.halfTurns(ctx, 0, 0, 0, 0))
		source = "counted"
	default:
		return nil, nil
	}
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	sum := new(big.Int).Add(total, half)
	checks := []Check{{"modulo-8", sum.Mod(sum, big.NewInt(8)).Sign() == 0, half, source}}
	if !checks[0].Passed {
		return checks, fmt.Errorf("%w: the subtotals add up to %v, but the total and the %v solutions that a half turn keeps must add up to a multiple of 8",
			ErrWrongTotal, total, half)
	}
	return checks, nil
}
