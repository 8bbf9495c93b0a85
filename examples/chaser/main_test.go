package main

import (
	"math"
	"testing"
)

func TestPursuitLastsAsLongAsBouguersCurve(t *testing.T) {
	for _, v := range []float64{5, 8} {
		want := gap * v / (v*v - runnerSpeed*runnerSpeed)
		if got := chase(v); math.Abs(got/want-1) > 0.01 {
			t.Errorf("at %v m/s: caught after %v s, want %v", v, got, want)
		}
	}
}
