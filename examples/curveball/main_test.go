package main

import (
	"math"
	"testing"

	"github.com/scree2d/scree/spatial"
)

func TestSpinningBallFollowsACircle(t *testing.T) {
	for _, spin := range []float64{-60, 20, 60} {
		turn := magnus * spin / mass // rad/s
		want := spatial.V(math.Sin(turn), 1-math.Cos(turn)).Scale(speed / turn)
		if got := kick(spin).Position; got.Sub(want).Len() > 0.02 {
			t.Errorf("spin %v: at %v, want %v", spin, got, want)
		}
	}
}
