package schedule

import (
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/scree2d/scree/internal/engine/pool"
)

// chainWithHubs returns what each of n tiles writes: its own bodies, the next tile's, and for a few, a long stretch.
func chainWithHubs(n int, r *rand.Rand) [][]int32 {
	writes := make([][]int32, n)
	for k := range n {
		first, end := k, min(k+2, n)
		if r.IntN(8) == 0 {
			first, end = r.IntN(k+1), k+1+r.IntN(n-k)
		}
		for u := first; u < end; u++ {
			writes[k] = append(writes[k], int32(u))
		}
	}
	return writes
}

func TestEachTileIsFinishedOnceInASweepAfterAllItsWriters(t *testing.T) {
	const sweeps = 5
	workers := pool.New(4, nil)
	defer workers.Close()
	var writes [][]int32
	var turns, finished []atomic.Int32
	writers := func(u int) (n int32) {
		for _, w := range writes {
			if slices.Contains(w, int32(u)) {
				n++
			}
		}
		return n
	}
	s := New(workers, func(tile, sweep, _ int) {
		for _, u := range writes[tile] {
			if turns[u].Add(1); int(finished[u].Load()) != sweep {
				t.Errorf("tile %d writes %d in sweep %d, when that has finished %d", tile, u, sweep, finished[u].Load())
			}
		}
	}, func(tile, sweep, _ int) {
		if got, want := turns[tile].Swap(0), writers(tile); got != want {
			t.Errorf("tile %d is finished in sweep %d after %d of its %d writers", tile, sweep, got, want)
		}
		finished[tile].Add(1)
	})
	r := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		n := 1 + r.IntN(30)
		writes, turns, finished = chainWithHubs(n, r), make([]atomic.Int32, n), make([]atomic.Int32, n)
		s.Plan(n, func(tile int) []int32 { return writes[tile] })
		s.Run(0, sweeps-1)
		for u := range finished {
			if got := finished[u].Load(); got != sweeps {
				t.Fatalf("tile %d of %d was finished %d times", u, n, got)
			}
		}
		for u := range s.tiles {
			if got := len(s.tiles[u].finishes); got > mostFinishes {
				t.Fatalf("one task finishes %d tiles", got)
			}
		}
	}
}

type tally []atomic.Int32

func (t tally) Do(part int) { t[part].Add(1) }

func TestEachPartOfASharedJobIsDoneOnceBeforeTheTurnGoesOn(t *testing.T) {
	const tiles, parts = 6, 9
	workers := pool.New(4, nil)
	defer workers.Close()
	var s *Schedule
	s = New(workers, func(tile, _, _ int) {
		job := make(tally, parts)
		s.Share(job, parts)
		for part := range job {
			if n := job[part].Load(); n != 1 {
				t.Errorf("part %d of tile %d was done %d times", part, tile, n)
			}
		}
	}, func(_, _, _ int) {})
	writes := chainWithHubs(tiles, rand.New(rand.NewPCG(3, 4)))
	s.Plan(tiles, func(tile int) []int32 { return writes[tile] })
	s.Run(0, 2000)
}
