package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// startEndless starts the command, and returns once a file has something in it.
func startEndless(t *testing.T, line, pattern string) (kill func()) {
	t.Helper()
	c := process(t, line+" --steps 2000000000 --workers 1")
	if err := c.Start(); err != nil {
		t.Fatal(err)
	}
	kill = func() {
		_ = c.Process.Kill()
		_ = c.Wait()
	}
	t.Cleanup(kill)
	await(t, pattern, func() bool {
		paths, _ := filepath.Glob(pattern)
		return len(paths) > 0 && len(contents(paths[0])) > 0
	})
	return kill
}

func contents(path string) string {
	data, _ := os.ReadFile(path)
	return string(data)
}

func wantNothingHidden(t *testing.T, folders ...string) {
	t.Helper()
	for _, folder := range folders {
		if left, _ := filepath.Glob(filepath.Join(folder, ".*")); left != nil {
			t.Errorf("it left %v", left)
		}
	}
}

func TestSecondRunIsRefusedAnOutputUntilTheFirstIsKilled(t *testing.T) {
	t.Chdir(t.TempDir())
	const outputs = "--out=o.csv --save=o.scree --picture=o.png --trajectory=t.parquet --trajectory=t.pvd --contacts=c.csv" +
		" --film=f.png --plot=p.svg --checkpoint=ck --series=s.csv"
	kill := startEndless(t, "run orbit --every 2000000000 --size 200 "+outputs, "f_000000.png") // the series has its row by then
	before := contents("s.csv")
	for output := range strings.FieldsSeq(outputs) {
		_, name, _ := strings.Cut(output, "=")
		if _, message := invoke(t, 1, "run cannon --trajectory a.csv "+output); !strings.Contains(message, name+": another run") {
			t.Error(message)
		}
	}
	if _, err := os.Stat("a.csv"); err == nil || contents("s.csv") != before {
		t.Error("a refused run wrote")
	}
	kill()
	invoke(t, 0, "run cannon --steps 1 --size 200 "+outputs)
	wantNothingHidden(t, ".")
}

func TestSecondSweepIsRefusedAFolderUntilTheFirstIsKilled(t *testing.T) {
	t.Chdir(t.TempDir())
	kill := startEndless(t, "sweep orbit --checkpoint-every 1ms", "orbit.sweep/runs/*.checkpoint")
	plan := contents("orbit.sweep/sweep.json")
	for _, line := range []string{"sweep orbit.sweep", "sweep orbit --steps 2000000000 --seeds 2 --plan", "sweep orbit.sweep --shards 1 --shard 0"} {
		if _, message := invoke(t, 1, line); !strings.Contains(message, "another") || contents("orbit.sweep/sweep.json") != plan {
			t.Errorf("%s: %s", line, message)
		}
	}
	kill()
	saved, _ := filepath.Glob("orbit.sweep/runs/*.checkpoint")
	if err := os.Remove(saved[0]); err != nil { // so that the folder takes a sweep that ends
		t.Fatal(err)
	}
	invoke(t, 0, "sweep orbit --steps 1")
	wantNothingHidden(t, "orbit.sweep", "orbit.sweep/runs")
}
