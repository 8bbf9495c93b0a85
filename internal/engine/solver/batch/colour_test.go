package batch

import (
	"math/rand/v2"
	"testing"

	"github.com/scree2d/scree/internal/engine/kernel"
)

func TestBatchesShareNoBodyAndAreMostlyFull(t *testing.T) {
	const bodies = 300
	random := rand.New(rand.NewPCG(1, 1))
	for name, c := range map[string]struct {
		reach, oneIn, classes int
	}{"a packing": {6, 2, 1}, "a packing of many classes": {6, 2, 9}, "a heap at one point": {bodies, 1, 1}} {
		var links []Link
		for class := range c.classes {
			for a := 1; a <= bodies; a++ {
				for b := a + 1; b <= min(a+c.reach, bodies); b++ {
					if random.IntN(c.oneIn*c.classes) == 0 {
						links = append(links, Link{UA: int32(a), UB: int32(b), Class: uint8(class)})
					}
				}
			}
		}
		p := Packer{used: make([]uint64, bodies+1)}
		openings := p.colour(links, 0)
		taken, has := map[int32]bool{}, map[[2]int32]bool{}
		for _, l := range links {
			k := l.Lane / kernel.Lanes
			if taken[l.Lane] || l.Lane%kernel.Lanes >= openings[k].Count || has[[2]int32{k, l.UA}] || has[[2]int32{k, l.UB}] {
				t.Fatalf("%s: lane %d clashes", name, l.Lane)
			}
			taken[l.Lane], has[[2]int32{k, l.UA}], has[[2]int32{k, l.UB}] = true, true, true
		}
		for _, l := range links {
			if k := l.Lane / kernel.Lanes; openings[k].Apart && (has[[2]int32{k - 1, l.UA}] || has[[2]int32{k - 1, l.UB}]) {
				t.Fatalf("%s: batch %d is not apart from the one before", name, k)
			}
		}
		if fill := float64(len(links)) / float64(len(openings)*kernel.Lanes); fill < 0.85 {
			t.Errorf("%s: %.0f%% of the lanes are in use", name, 100*fill)
		}
	}
}
