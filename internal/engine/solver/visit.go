package solver

import (
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/solver/batch"
	"github.com/scree2d/scree/internal/engine/solver/impact"
	"github.com/scree2d/scree/internal/engine/solver/lane"
)

// visit is one task: a tile's part in one sweep.
func (s *Solver) visit(tile, number, worker int) {
	t, wk := &s.tiling.Tiles[tile], s.workers[worker]
	if number == batch.Loading {
		s.loadTile(t)
		return
	}
	if wk.Sweep = s.sweeps.at(number); !t.Dormant {
		s.solveTile(t, wk)
	}
	for _, u := range s.schedule.Finishes(tile) {
		if t := &s.tiling.Tiles[u]; !t.Dormant {
			s.finishTile(t, wk)
		}
	}
}

func (s *Solver) loadTile(t *batch.Tile) {
	if t.Dormant && !s.islands.Roused() {
		return
	}
	// Sleepers' lanes are swept once after a search, which gives them their forces.
	if t.Dormant = !s.bodies.Load(t) && !s.repacked; !t.Dormant || s.reload {
		s.joints.Load(t, s.reload)
	}
}

// plain says that the tile's contacts need none of what the fuller kernels add.
func (s *Solver) plain(t *batch.Tile) bool { return !t.Fancy && s.world.Sleepers == 0 }

// solveTile solves the joints and contacts among dynamic bodies that a tile owns.
func (s *Solver) solveTile(t *batch.Tile, wk *impact.Worker) {
	k, p := s.Kernels, &wk.Sweep.Pass
	s.joints.Sweep(t, wk.Sweep)
	if len(t.Discs) > 0 {
		switch last := wk.Sweep.Relaxes; {
		case wk.Sweep.Warms:
			k.WarmDiscs(t.Discs, p)
		case last && s.plain(t):
			k.RelaxPlainDiscs(t.Discs, p)
		case last:
			k.RelaxDiscs(t.Discs, p)
		case s.plain(t):
			k.SolvePlainDiscs(t.Discs, p)
		case !t.Bouncy || s.impacts.BounceDiscs(t, wk):
			k.SolveDiscs(t.Discs, p)
		}
	}
	s.sweepManifolds(t, batch.Loose, p, wk)
	if wk.Sweep.Number == batch.Warming {
		if discs, loose := s.impacts.Unwedge(t, batch.Discs), s.impacts.Unwedge(t, batch.Loose); discs || loose {
			k.SurveyDiscs(t.Discs, p)
			k.SurveyManifolds(t.Loose, p)
		}
	}
	if wk.Sweep.Relaxes {
		s.log.Close(t, batch.Discs, s.impacts.Bounces[t.Index])
		s.log.Close(t, batch.Loose, s.impacts.Bounces[t.Index])
	}
}

// finishTile runs when nothing more will write a tile's bodies in this sweep. Walls come last,
// so that they have the last word, and the bodies move on while they are still in cache.
func (s *Solver) finishTile(t *batch.Tile, wk *impact.Worker) {
	s.sweepManifolds(t, batch.Walls, &wk.Sweep.Walls, wk)
	switch {
	case wk.Sweep.Warms:
		if wk.Sweep.Number == batch.Warming && s.impacts.Unwedge(t, batch.Walls) {
			s.Kernels.SurveyManifolds(t.Walls, &wk.Sweep.Walls)
		}
	case wk.Sweep.Relaxes:
		s.log.Close(t, batch.Walls, s.impacts.Bounces[t.Index])
		s.bodies.Store(t)
	default:
		if len(t.Walls) > 0 {
			s.impacts.Guard(t.Walls, wk)
		}
		blocks := s.tiling.BlocksOf(t)
		s.tiling.PlaceGhosts(t, wk.Sweep.Number+1)
		s.Kernels.AdvanceBodies(blocks, &wk.Sweep.Pass)
		s.impacts.Unguard(wk)
		for k := range blocks {
			t.Held = t.Held || blocks[k].Held != 0
			for i := range lane.Each(blocks[k].Strays) {
				s.search.AddStray(t, blocks[k].First+i)
			}
		}
		s.impacts.Fence(t, s.search.BriskIn(t), wk)
	}
}

func (s *Solver) sweepManifolds(t *batch.Tile, list batch.List, p *kernel.Pass, wk *impact.Worker) {
	batches := t.Manifolds(list)
	if len(batches) == 0 {
		return
	}
	if wk.Sweep.Warms {
		// A few at a time, so that they are still in the nearest cache for the second kernel.
		for k := 0; k < len(batches); k += 8 {
			some := batches[k:min(k+8, len(batches))]
			for k := 0; k < len(some) && wk.Sweep.Number == batch.Warming; k++ {
				some[k].Racing, some[k].Fenced = 0, false
			}
			t.Restless[list] = true
			s.narrow.Collide(some, list, wk.Sweep, wk.Scratch)
			s.Kernels.WarmManifolds(some, p)
		}
		return
	}
	s.narrow.Refresh(t, list, wk.Sweep, wk.Scratch)
	switch singles := t.Singles[list]; {
	case wk.Sweep.Relaxes && s.plain(t):
		s.Kernels.RelaxPlainPoints(batches[:singles], p)
		s.Kernels.RelaxManifolds(batches[singles:], p)
	case wk.Sweep.Relaxes:
		s.Kernels.RelaxManifolds(batches, p)
	case s.plain(t):
		s.Kernels.SolvePlainPoints(batches[:singles], p)
		s.Kernels.SolvePlainManifolds(batches[singles:], p)
	default:
		if t.Bouncy {
			s.impacts.BounceManifolds(t, list, wk)
		}
		s.Kernels.SolveManifolds(batches, p)
	}
}
