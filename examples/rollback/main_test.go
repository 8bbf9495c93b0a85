package main

import (
	"testing"
)

func TestReplayEqualsTheRunThatHadTheInputOnTime(t *testing.T) {
	guessed, replayed, onTime := compare()
	if replayed != onTime || guessed == onTime {
		t.Errorf("guessed %x, replayed %x, on time %x", guessed, replayed, onTime)
	}
}
