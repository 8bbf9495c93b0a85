package main

import (
	"math"
	"testing"

	"github.com/scree2d/scree/spatial"
)

func TestShellsHitWhenTheParabolaSays(t *testing.T) {
	places := []spatial.Vec{{X: 30}, {X: 15, Y: 12}, {X: -40, Y: -5}}
	flights := shoot(places)
	if len(flights) != len(places) {
		t.Fatalf("%d hits of %d", len(flights), len(places))
	}
	for i, p := range places {
		// The later root of x² + (y + gt²/2)² = v²t².
		b := muzzleSpeed*muzzleSpeed - g*p.Y
		want := math.Sqrt(2*(b+math.Sqrt(b*b-g*g*p.Dot(p)))) / g
		if math.Abs(flights[i]-want) > dt {
			t.Errorf("hit %v after %v s, want %v", p, flights[i], want)
		}
	}
}
