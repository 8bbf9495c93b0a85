package bench

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/scree2d/scree/systems"
)

var update = flag.Bool("update", false, "record this build's hashes, after a change that is meant to alter trajectories")

// The recorded hashes are the engine's own output. They show only that every platform and
// instruction set agrees with the one that recorded them: `make platforms` runs this on each.
func TestHashesAreTheSameOnEveryPlatform(t *testing.T) {
	const path = "testdata/hashes.txt"
	for _, kernel := range systems.Kernels() {
		var got strings.Builder
		note := func(w Workload, bodies, steps int) {
			r := start(t, w, bodies, systems.Config{Workers: 2, Kernel: kernel}).step(steps)
			fmt.Fprintf(&got, "%s %d %d %016x\n", w.Name, bodies, steps, r.world.Hash())
		}
		for _, w := range Workloads() {
			switch {
			case w.Name == "gravel":
				note(w, 700, 90) // the fewest that have a plough
			case costly(w):
				note(w, 160, 120)
			default:
				note(w, 400, 150)
			}
		}
		note(must(Find("pile")), 8500, 25) // large enough for tiles to run ahead of each other
		if *update {
			if err := os.WriteFile(path, []byte(got.String()), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		if want := strings.ReplaceAll(string(must(os.ReadFile(path))), "\r", ""); got.String() != want {
			t.Errorf("with %s kernels the hashes are\n%swant\n%s", kernel, &got, want)
		}
	}
}
