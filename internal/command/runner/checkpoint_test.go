package runner

import (
	"bytes"
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/scree2d/scree/internal/format/atomicfile"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// fall is the job that testdata/v1.checkpoint and v1.csv were left by, after three steps.
func fall(name string) Job {
	return Job{
		Scene: "fall.yaml", Checkpoint: name + ".checkpoint", Average: true,
		Outputs: Outputs{Every: 1, Trajectories: []string{name + ".csv"}},
	}
}

// stored goes to a copy of testdata, and returns the stored checkpoint with today's digest of its job,
// since that may differ between releases.
func stored(t *testing.T) []byte {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
	old, rows := must(os.ReadFile("v1.checkpoint")), must(os.ReadFile("v1.csv"))
	if err := os.Remove("v1.checkpoint"); err != nil {
		t.Fatal(err)
	}
	if _, err := Run(stopped(t), fall("v1")); !errors.Is(err, ErrStopped) {
		t.Fatal(err)
	}
	digest := regexp.MustCompile(`"job":"\w+"`)
	write(t, "v1.csv", rows)
	return digest.ReplaceAll(old, digest.Find(must(os.ReadFile("v1.checkpoint"))))
}

// stopped ends a run after one step.
func stopped(t *testing.T) context.Context {
	ctx, stop := context.WithCancel(t.Context())
	stop()
	return ctx
}

func write(t *testing.T, path string, data []byte) {
	t.Helper()
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestStoredCheckpointGoesOn(t *testing.T) {
	write(t, "v1.checkpoint", stored(t))
	asSnapshot := must(Run(t.Context(), Job{Scene: "v1.checkpoint"}))
	job, steps := fall("v1"), 0
	job.Progress = func(int, int) { steps++ }
	result := must(Run(t.Context(), job))
	for what, pair := range map[string][2]float64{
		"steps taken":                   {float64(steps), 3},
		"momentum":                      {result.Final["momentum_y"], -6},
		"mean momentum":                 {result.Mean["momentum_y"], -3.5},
		"lines of the trajectory":       {float64(bytes.Count(must(os.ReadFile("v1.csv")), []byte("\n"))), 1 + 7},
		"momentum after six steps more": {asSnapshot.Final["momentum_y"], -9},
	} {
		if math.Abs(pair[0]-pair[1]) > 1e-4 {
			t.Errorf("%s: got %g, want %g", what, pair[0], pair[1])
		}
	}
}

func TestNewerOrDamagedCheckpointIsRefusedAndChangesNothing(t *testing.T) {
	good := stored(t)
	rows := must(os.ReadFile("v1.csv"))
	for _, c := range [][3]string{
		{`{"version":1`, `{"version":2`, "version 2"},
		{`{"version":1,`, `{`, "damaged"},
		{`"samples":3`, `"samples":0`, "damaged"},
		{`"done":3`, `"done":6`, "another"},
	} {
		write(t, "v1.checkpoint", bytes.Replace(good, []byte(c[0]), []byte(c[1]), 1))
		if _, err := Run(t.Context(), fall("v1")); !errors.Is(err, ErrCheckpoint) || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s gives %v, want %q", c[1], err, c[2])
		}
	}
	if !bytes.Equal(must(os.ReadFile("v1.csv")), rows) {
		t.Error("the trajectory was changed")
	}
}

func TestResumedRunRemovesTheDraftsOfAKilledOne(t *testing.T) {
	stored(t)
	job := fall("new")
	job.Snapshot = "end.scree"
	if _, err := Run(stopped(t), job); !errors.Is(err, ErrStopped) {
		t.Fatal(err)
	}
	defer must(atomicfile.Create(job.Snapshot)).Discard()
	must(Run(t.Context(), job))
	if left := must(filepath.Glob(".end.scree*")); left != nil && runtime.GOOS != "windows" { // which keeps open files
		t.Errorf("it left %v", left)
	}
}
