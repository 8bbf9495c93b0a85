package main

import "testing"

func TestBothEnginesLetThePileFallAndKeepItInTheRoom(t *testing.T) {
	scree, peer, err := race(100)
	if err != nil {
		t.Fatal(err)
	}
	// A hundred discs of at most 1 m start in a column 105 m tall, so they fall by metres.
	for name, r := range map[string]result{"scree": scree, "peer": peer} {
		if r.Escaped > 0 || r.Travel < 2 {
			t.Errorf("%s: %v, after a mean travel of %.1f m", name, r, r.Travel)
		}
	}
}
