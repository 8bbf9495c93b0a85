package main

import (
	"math"
	"testing"
)

func TestCarSagsByHookesLawAndCruisesAtItsRimSpeed(t *testing.T) {
	sag, cruise := drive()
	if want := chassisMass * g / (2 * stiffness); math.Abs(sag/want-1) > 0.01 {
		t.Errorf("sags by %v m, want %v", sag, want)
	}
	if cruise.Position.X < 55 || math.Abs(cruise.Angle) > 0.05 {
		t.Errorf("not level beyond the hills: %+v", cruise)
	}
	if want := wheelSpeed * radius; math.Abs(cruise.Velocity.X/want-1) > 0.01 {
		t.Errorf("cruises at %v m/s, want %v", cruise.Velocity.X, want)
	}
}
