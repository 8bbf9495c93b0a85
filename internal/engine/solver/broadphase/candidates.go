package broadphase

import (
	"github.com/scree2d/scree/internal/engine/grid"
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/solver/batch"
)

// A candidate is a pair that the last search did not find, though an earlier patch may have.
type candidate struct {
	batch.Link
	kind batch.Kind
}

// patchChunk is how many patches one task looks round for.
const patchChunk = 32

// seenLimit allows for each pair being seen from both sides.
func (s *Search) seenLimit() int64 { return 2 * int64(s.pairLimit()) }

// findFresh lists the pairs of the round's bodies that have no lane yet.
func (s *Search) findFresh() {
	s.candidates, s.fresh = grid.Resize(s.candidates, (len(s.round)+patchChunk-1)/patchChunk), s.fresh[:0]
	s.seen.Store(0)
	if s.pool.Run(len(s.candidates), s.tasks.lookRound); s.seen.Load() > s.seenLimit() {
		s.found.Add(int64(s.pairLimit()) + 1)
		return
	}
	for _, candidates := range s.candidates {
		for i := range candidates {
			if s.table.Patch(&candidates[i].Link) {
				s.fresh = append(s.fresh, candidates[i])
			}
		}
	}
	s.found.Add(int64(len(s.fresh)))
}

// lookRound lists what a chunk of the round's bodies may meet.
func (s *Search) lookRound(c, worker int) {
	g, wk, seen := s.tiling, s.workers[worker], s.candidates[c][:0]
	for _, p := range s.round[c*patchChunk : min((c+1)*patchChunk, len(s.round))] {
		for i, end := g.SolidsOf(p.slot); i < end && s.seen.Load() <= s.seenLimit(); i++ {
			before := len(seen)
			seen = s.lookForShapes(seen, g.SlotOf[i], s.circles[i], wk)
			if seen = s.lookForWalls(seen, g.SlotOf[i], s.circles[i], wk); len(seen) > before {
				s.seen.Add(int64(len(seen) - before))
			}
		}
	}
	s.candidates[c] = seen
}

func (s *Search) lookForShapes(seen []candidate, slot int32, c grid.Circle, wk *Worker) []candidate {
	wk.search.Pairs = wk.search.Pairs[:0]
	s.grid.Query(c, slot, &wk.search)
	unmoved := len(wk.search.Pairs)
	s.movers.Query(c, slot, &wk.search)
	found := wk.search.Pairs[:0]
	for k, pair := range wk.search.Pairs {
		other := pair.B
		if k >= unmoved {
			other = s.moved[s.movers.Order[pair.B]]
		} else if s.latest[other] > 0 {
			continue // it is no longer where the grid has it
		}
		found = append(found, kernel.Pair{A: min(slot, other), B: max(slot, other)})
	}
	s.eachLink(found, wk, func(l *batch.Link, kind batch.Kind) {
		if !s.table.Searched(l) {
			seen = append(seen, candidate{*l, kind})
		}
	})
	return seen
}

func (s *Search) lookForWalls(seen []candidate, slot int32, c grid.Circle, wk *Worker) []candidate {
	if len(s.model.ObstaclesIn(boxOf(c), s.pairLimit(), wk.scratch)) == 0 {
		return seen
	}
	wk.Begin(s.tiling)
	s.linkWalls(slot, c, wk)
	for kind := batch.WallKinds; kind < batch.Kinds; kind++ {
		for _, l := range wk.Links[kind] {
			if !s.table.Searched(&l) {
				seen = append(seen, candidate{l, kind})
			}
		}
	}
	return seen
}
