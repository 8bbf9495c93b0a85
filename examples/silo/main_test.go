package main

import (
	"math"
	"testing"
)

func TestWallsAndFloorShareTheWeightAndAllGrainsDrain(t *testing.T) {
	r := pour()
	if math.Abs(r.onWalls+r.onFloor-r.weight) > 0.01*r.weight || r.onWalls <= 0 || r.onFloor <= 0 || r.drained != rows*perRow {
		t.Errorf("%+v", r)
	}
}
