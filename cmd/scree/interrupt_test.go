//go:build unix

package main

import (
	"bytes"
	"os"
	"strings"
	"testing"
	"time"
)

func TestInterruptStopsARunInTheMiddleOfAHugeStep(t *testing.T) {
	t.Chdir(t.TempDir())
	// A quarter of a million pairs of whirling polygons, a thousand times over.
	body := "  - {shapes: [{type: polygon, points: [[0, 0], [1, 0], [0, 1]]}], velocity: [0, 1e6], angular_velocity: 1e6}\n"
	if err := os.WriteFile("huge.yaml", []byte("version: 1\nsubsteps: 1024\nbodies:\n"+strings.Repeat(body, 700)), 0o600); err != nil {
		t.Fatal(err)
	}
	var stderr bytes.Buffer
	run := process(t, "run huge.yaml --workers 1 --series s.csv")
	if run.Stderr = &stderr; run.Start() != nil {
		t.Fatal("the command did not start")
	}
	for files := 1; files == 1; time.Sleep(10 * time.Millisecond) { // an output is claimed just before the first step
		list, _ := os.ReadDir(".")
		files = len(list)
	}
	if err := run.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	if _ = run.Wait(); run.ProcessState.ExitCode() != 1 || !strings.Contains(stderr.String(), "in the middle") {
		t.Errorf("it ended with %v: %s", run.ProcessState, &stderr)
	}
}
