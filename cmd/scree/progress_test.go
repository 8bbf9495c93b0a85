package main

import (
	"testing"
	"time"
)

func TestProgressFitsTheTerminal(t *testing.T) {
	for room, want := range map[int]string{
		79: "[===============               ] 50/100, 1m5s left",
		30: "[=====     ] 50/100, 1m5s left",
		20: "50/100, 1m5s left",
		6:  "50/100",
	} {
		if got := progressLine(50, 100, 65*time.Second, room); got != want {
			t.Errorf("in %d columns: got %q, want %q", room, got, want)
		}
	}
}
