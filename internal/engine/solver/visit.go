package solver

import (
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/solver/batch"
)

// visit is one task: a tile's part in one sweep. It first takes the joints and contacts that it owns.
// Then it finishes the tiles that nothing more will write in this sweep, while their bodies are in cache:
// walls come last, so that they have the last word.
func (s *Solver) visit(tile, number, worker int) {
	t := &s.tiling.Tiles[tile]
	if number == batch.Loading {
		s.loadTile(t)
		return
	}
	sw, own, finish := s.sweeps.at(number), (*Solver).solveTile, (*Solver).solveWalls
	if sw.Warms {
		own, finish = (*Solver).warmTile, (*Solver).warmWalls
	} else if sw.Relaxes {
		own, finish = (*Solver).relaxTile, (*Solver).relaxWalls
	}
	if !t.Dormant {
		own(s, t, sw, worker)
	}
	for _, u := range s.schedule.Finishes(tile) {
		if t := &s.tiling.Tiles[u]; !t.Dormant {
			finish(s, t, sw, worker)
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

func (s *Solver) warmTile(t *batch.Tile, sw *batch.Sweep, worker int) {
	s.joints.Sweep(t, sw)
	s.narrow.Warm(t, batch.Loose, sw, s.scratch[worker])
	if sw.Number != batch.Warming {
		s.Kernels.WarmDiscs(t.Discs, &sw.Pass)
		return
	}
	s.Kernels.StartDiscs(t.Discs, &sw.Pass)
	s.drift.Separate(t, batch.Discs)
	s.drift.Separate(t, batch.Loose)
}

func (s *Solver) warmWalls(t *batch.Tile, sw *batch.Sweep, worker int) {
	s.narrow.Warm(t, batch.Walls, sw, s.scratch[worker])
	if sw.Number == batch.Warming {
		s.drift.SeparateWalls(t, worker)
	}
}

func (s *Solver) relaxTile(t *batch.Tile, sw *batch.Sweep, worker int) {
	s.narrow.Refresh(t, sw, s.scratch[worker])
	s.joints.Sweep(t, sw)
	for _, list := range [...]batch.List{batch.Discs, batch.Loose} {
		s.sweep(t, list, sw)
		s.log.Close(t, list, s.impacts.Bounces(t))
	}
}

func (s *Solver) relaxWalls(t *batch.Tile, sw *batch.Sweep, _ int) {
	s.sweep(t, batch.Walls, sw)
	s.log.Close(t, batch.Walls, s.impacts.Bounces(t))
	s.bodies.Store(t)
}

// sweep solves or relaxes one of a tile's lists of contacts, with the plain kernels if they will do.
func (s *Solver) sweep(t *batch.Tile, list batch.List, sw *batch.Sweep) {
	if t.Batches(list) == 0 {
		return
	}
	k, p, usual := s.Kernels, &sw.Pass, !t.Fancy && s.world.Sleepers == 0
	plain := usual && !t.Bouncy && !s.drift.Excusing(t) && (list == batch.Discs || t.Thinnest >= p.Braced && !t.Shares())
	singles, pairs := t.Manifolds(list)[:t.Singles[list]], t.Manifolds(list)[t.Singles[list]:]
	switch {
	case list == batch.Discs && sw.Relaxes && plain:
		k.RelaxPlainDiscs(t.Discs, p)
	case list == batch.Discs && sw.Relaxes:
		k.RelaxDiscs(t.Discs, p)
	case list == batch.Discs && plain:
		k.SolvePlainDiscs(t.Discs, p)
	case list == batch.Discs:
		k.SolveDiscs(t.Discs, p)
	case sw.Relaxes && plain:
		t.Apply(kernel.Set.RelaxPlainPoints, k, singles, p)
		t.Apply(kernel.Set.RelaxManifolds, k, pairs, p)
	case sw.Relaxes:
		t.Apply(kernel.Set.RelaxManifolds, k, t.Manifolds(list), p)
	case plain:
		t.Apply(kernel.Set.SolvePlainPoints, k, singles, p)
		t.Apply(kernel.Set.SolvePlainManifolds, k, pairs, p)
	case usual:
		t.Apply(kernel.Set.SolveUsualPoints, k, singles, p)
		t.Apply(kernel.Set.SolveUsualManifolds, k, pairs, p)
	default:
		t.Apply(kernel.Set.SolveManifolds, k, t.Manifolds(list), p)
	}
	if !sw.Relaxes {
		s.log.NoteLandings(t, list, sw)
	}
}
