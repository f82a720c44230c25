package main

import (
	"context"
	"strings"
	"testing"

	"github.com/qtally/qtally/bitboard/queens"
)

func TestSelftestReportsAWrongCountAndGoesOn(t *testing.T) {
	expect := func(count string) check {
		return check{"is it " + count, func(ctx context.Context) error {
			return checkCounts(ctx, []knownCount{{queens.Board{N: 8}, false, count}}, queens.Options{})
		}}
	}
	var out strings.Builder
	err := runChecks(t.Context(), &out, []check{expect("93"), expect("92")}, false)
	if err == nil || !strings.HasPrefix(err.Error(), "1 of 2 checks failed") {
		t.Errorf("error %v, want one failure", err)
	}
	if got := out.String(); !strings.HasPrefix(got, "FAIL  is it 93: ") || !strings.HasSuffix(got, "counted 92, want 93\nok    is it 92\n") {
		t.Errorf("output:\n%s", got)
	}
}
