package main

import (
	"math"
	"testing"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
)

// Equal elastic discs in a row hand their velocity on, so each crosses one gap.
func TestInfectionRunsDownARowAtOneGapForEachCase(t *testing.T) {
	const speed = 2.0
	people := make([]ecs.Body, 9)
	for i := range 8 {
		people[i].Position = spatial.V(float64(2*i), 10)
	}
	people[0].Velocity = spatial.V(speed, 0)
	people[8].Position = spatial.V(4, 20) // touches no one
	times := spread(people, 10)
	if len(times) != 8 {
		t.Fatalf("%d cases, want 8", len(times))
	}
	for i, got := range times {
		if want := float64(i) * (2 - 2*radius) / speed; math.Abs(got-want) > 2.0/60 {
			t.Errorf("case %d at %v s, want %v", i, got, want)
		}
	}
}
