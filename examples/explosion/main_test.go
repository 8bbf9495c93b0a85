package main

import (
	"math"
	"testing"

	"github.com/scree2d/scree/ecs"
)

func TestImpulseFallsInAStraightLineWithDistance(t *testing.T) {
	crates := scatter(ecs.Explosion{Impulse: 40, Core: 2, Radius: 10})
	if len(crates) != 12 {
		t.Fatalf("%d crates", len(crates))
	}
	for i, crate := range crates {
		start := float64(i + 1)
		want := start + 40/mass*min(1, max(0, (10-start)/8))
		if got := crate.Position.Len(); math.Abs(got-want) > 1e-4 {
			t.Errorf("from %v m: flew to %v m, want %v", start, got, want)
		}
	}
}
