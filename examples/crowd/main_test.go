package main

import (
	"math"
	"testing"
)

// evacuate returns when the last agent left, and the world's hash five seconds in.
func evacuate(t *testing.T, agents, workers int) (seconds float64, hash uint64) {
	t.Helper()
	sim := hall(agents, workers)
	defer sim.Close()
	for inside(sim) > 0 {
		if err := sim.Step(dt); err != nil || sim.World().Time() > 200 {
			t.Fatalf("%d still inside: %v", inside(sim), err)
		}
		if sim.World().Steps() == 150 {
			hash = sim.World().Hash()
		}
	}
	return sim.World().Time(), hash
}

func TestLoneAgentLagsAWalkerByItsReactionTime(t *testing.T) {
	got, _ := evacuate(t, 1, 1)
	if want := 3/pace + reaction; math.Abs(got-want) > 2*dt {
		t.Errorf("left after %v s, want %v", got, want)
	}
}

func TestCrowdLeavesAlikeOnAnyNumberOfWorkers(t *testing.T) {
	seconds, hash := evacuate(t, 200, 1)
	if again, other := evacuate(t, 200, 3); again != seconds || other != hash {
		t.Errorf("left after %v s and %v s, with hashes %x and %x", seconds, again, hash, other)
	}
}
