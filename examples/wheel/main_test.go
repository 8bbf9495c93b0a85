package main

import (
	"math"
	"testing"
)

func TestSlidingDiscRollsAtTwoThirdsOfItsSpeed(t *testing.T) {
	for _, speed := range []float64{3, 6, 12} {
		state, want := roll(speed), speed*2/3
		if math.Abs(state.Velocity.X/want-1) > 0.005 || math.Abs(-state.AngularVelocity*radius/want-1) > 0.005 {
			t.Errorf("thrown at %v: %v m/s and %v rad/s", speed, state.Velocity.X, state.AngularVelocity)
		}
	}
}
