package main

import (
	"math"
	"testing"

	"github.com/scree2d/scree/spatial"
)

func TestBobBouncesHarmonically(t *testing.T) {
	const sag = mass * g / stiffness
	path, _ := release(spatial.V(0, -length), 300)
	for i, p := range path {
		want := -length - sag*(1-math.Cos(math.Sqrt(stiffness/mass)*float64(i+1)*dt))
		if math.Abs(p.Y-want) > 0.01*sag {
			t.Fatalf("step %d: at %v, want %v", i+1, p.Y, want)
		}
	}
}

func TestSwingingBobKeepsItsEnergy(t *testing.T) {
	from := spatial.V(1, -1.5)
	stretch := from.Len() - length
	want := mass*g*from.Y + stiffness*stretch*stretch/2
	_, energy := release(from, 600)
	for i, got := range energy {
		if math.Abs(got-want) > 0.05 { // of some 6 J that change form
			t.Fatalf("step %d: %v J, want %v", i+1, got, want)
		}
	}
}
