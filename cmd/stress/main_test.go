package main

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/scree2d/scree/bench"
	"github.com/scree2d/scree/systems"
)

func stress(args ...string) (status int, stdout, stderr string) {
	var out, errs strings.Builder
	status = command(args, &out, &errs)
	return status, out.String(), errs.String()
}

func reportOf(t *testing.T, args ...string) (r report) {
	t.Helper()
	status, stdout, stderr := stress(append(args, "-json")...)
	if err := json.Unmarshal([]byte(stdout), &r); status != 0 || stderr != "" || err != nil {
		t.Fatalf("%v: status %d, %v, %s", args, status, err, stderr)
	}
	return r
}

func TestReportIsOfTheRunThatTheFlagsAskFor(t *testing.T) {
	workload, err := bench.Find("gas")
	if err != nil {
		t.Fatal(err)
	}
	world, setup, err := workload.Build(100, 7)
	if err != nil {
		t.Fatal(err)
	}
	sim, err := systems.New(world, setup.Config())
	if err != nil {
		t.Fatal(err)
	}
	defer sim.Close()
	for range 30 {
		if err := sim.Step(setup.Dt); err != nil {
			t.Fatal(err)
		}
	}
	r := reportOf(t, strings.Fields("-workload gas -bodies 100 -steps 30 -seed 7 -workers 1 -kernel scalar")...)
	if r.Workload != "gas" || r.Bodies != 104 || r.Steps != 30 || r.Workers != 1 || r.Kernel != "scalar" || r.Hash != fmt.Sprintf("%016x", world.Hash()) ||
		math.Abs(r.EnergyRatio-1) > 1e-3 || r.P50 > r.P99 || len(r.Systems) == 0 || r.MemoryMB <= 0 {
		t.Errorf("the report is %+v", r)
	}
}

func TestDefaultIsAPileOfAHundredThousand(t *testing.T) {
	if r := reportOf(t, "-steps", "1"); r.Workload != "pile" || r.Bodies != 100_004 {
		t.Errorf("the report is %+v", r)
	}
}

func TestEveryWorkloadPrintsEveryFigure(t *testing.T) {
	for _, w := range bench.Workloads() {
		status, stdout, stderr := stress("-workload", w.Name, "-bodies", "60", "-steps", "3")
		if status != 0 || stderr != "" || strings.Contains(stdout, "NaN") {
			t.Errorf("%s: status %d, %s%s", w.Name, status, stdout, stderr)
		}
		for _, word := range []string{w.Name, "mean", "p50", "p99", "broadphase", "solver", "memory", "kernels", "overlap", "energy", "hash"} {
			if !strings.Contains(stdout, word) {
				t.Errorf("no %q in\n%s", word, stdout)
			}
		}
	}
}

func TestProfileIsWritten(t *testing.T) {
	path := filepath.Join(t.TempDir(), "cpu.prof")
	reportOf(t, "-bodies", "10", "-steps", "2", "-cpuprofile", path)
	if data, err := os.ReadFile(path); err != nil || !strings.HasPrefix(string(data), "\x1f\x8b") {
		t.Errorf("the profile is not a gzip file: %v", err)
	}
}

func TestMistakesAreNamedAndFail(t *testing.T) {
	for _, c := range []struct {
		status int
		says   string
		args   []string
	}{
		{0, "-workload", []string{"-help"}},
		{2, "pile", []string{"-workload", "heap"}},
		{2, "negative", []string{"-steps", "-1"}},
		{2, "flags only", []string{"pile"}},
		{2, "-speed", []string{"-speed"}},
		{1, "abacus", []string{"-bodies", "1", "-kernel", "abacus"}},
		{1, "missing", []string{"-bodies", "1", "-cpuprofile", filepath.Join(t.TempDir(), "missing", "cpu.prof")}},
	} {
		if status, stdout, stderr := stress(c.args...); status != c.status || stdout != "" || !strings.Contains(stderr, c.says) {
			t.Errorf("%v: status %d, %s%s", c.args, status, stdout, stderr)
		}
	}
}
