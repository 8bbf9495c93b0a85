package main

import "testing"

// At 4 m/s, the car passes the last gate within 8 s, and only the first if it brakes after 2.5 s.
func TestTheScoreRollsBackWithTheBodies(t *testing.T) {
	guessed, replayed, onTime := compare()
	if guessed.score != 3 || onTime.score != 1 || replayed != onTime {
		t.Errorf("guessed %+v, replayed %+v, on time %+v", guessed, replayed, onTime)
	}
}
