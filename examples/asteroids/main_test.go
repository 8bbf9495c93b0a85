package main

import (
	"math"
	"testing"
)

func TestElasticDiscsKeepEnergyAndMomentum(t *testing.T) {
	before, after, impacts := drift(20)
	if impacts < 200 {
		t.Errorf("only %d impacts", impacts)
	}
	if ratio := after.KineticEnergy() / before.KineticEnergy(); math.Abs(ratio-1) > 1e-3 {
		t.Errorf("energy changed by a factor of %v", ratio)
	}
	if change := after.Momentum.Sub(before.Momentum).Len(); change > 1e-4*before.Mass*3 {
		t.Errorf("momentum changed by %v", change)
	}
}
