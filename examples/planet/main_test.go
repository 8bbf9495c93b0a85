package main

import (
	"math"
	"testing"
)

func TestYearFollowsKeplersThirdLaw(t *testing.T) {
	const mu = sunMass + planetMass
	for _, v := range []float64{8, 10, 12} {
		a := 1 / (2/distance - v*v/mu)
		want := 2 * math.Pi * math.Sqrt(a*a*a/mu)
		if got := year(v); math.Abs(got-want) > 2*dt {
			t.Errorf("at %v m/s: a year of %v s, want %v", v, got, want)
		}
	}
}
