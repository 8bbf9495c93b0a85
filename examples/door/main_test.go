package main

import (
	"math"
	"testing"
)

func TestDoorSwingsAsADampedOscillator(t *testing.T) {
	const inertia = mass * (width*width/3 + thickness*thickness/12)
	const decay = damping / (2 * inertia)
	omega := math.Sqrt(stiffness/inertia - decay*decay)
	amplitude := 15 * width / inertia / omega
	for i, got := range shove(15) {
		time := float64(i+1) * dt
		if want := amplitude * math.Exp(-decay*time) * math.Sin(omega*time); math.Abs(got-want) > 0.01*amplitude {
			t.Fatalf("after %.2f s: %v rad, want %v", time, got, want)
		}
	}
}

func TestHardShoveEndsAtTheStop(t *testing.T) {
	widest := 0.0
	for _, angle := range shove(60) {
		widest = max(widest, angle)
	}
	if math.Abs(widest-stop) > 0.02 {
		t.Errorf("opened to %v rad, want %v", widest, stop)
	}
}
