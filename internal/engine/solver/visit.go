package solver

import (
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/law"
	"github.com/scree2d/scree/internal/engine/solver/batch"
)

// visit is a tile's turn in one sweep, for the joints and contacts that it owns.
func (s *Solver) visit(tile, number, worker int) {
	switch t := &s.tiling.Tiles[tile]; {
	case s.model.Law != law.Rigid:
		s.pressTile(t, number, worker)
	case number == batch.Loading:
		s.loadTile(t)
	case s.sweeps.at(number).Warms:
		s.warmTile(t, s.sweeps.at(number), worker)
	case s.sweeps.at(number).Relaxes:
		s.relaxTile(t, s.sweeps.at(number), worker)
	default:
		s.solveTile(t, s.sweeps.at(number), worker)
	}
}

// finish comes when nothing more will write a tile's bodies in a sweep, so that walls have the last word.
func (s *Solver) finish(tile, number, worker int) {
	switch t := &s.tiling.Tiles[tile]; {
	case s.model.Law != law.Rigid:
		s.finishPressing(t, number, worker)
	case number == batch.Loading:
	case s.sweeps.at(number).Warms:
		s.warmWalls(t, s.sweeps.at(number), worker)
	case s.sweeps.at(number).Relaxes:
		s.relaxWalls(t, s.sweeps.at(number))
	default:
		s.solveWalls(t, s.sweeps.at(number), worker)
	}
}

func (s *Solver) loadTile(t *batch.Tile) {
	s.bodies.Load(t)
	if s.joints.Load(t); s.lockstep && s.world.Sleepers.Len() > 0 {
		s.pairs.Back(t)
	}
}

func (s *Solver) warmTile(t *batch.Tile, sw *batch.Sweep, worker int) {
	s.joints.Sweep(t, sw)
	s.joints.SweepDirectly(t, sw, worker)
	s.narrow.Warm(t, batch.Loose, sw, s.scratch[worker])
	s.Kernels.StartDiscs(t.Discs, &sw.Pass)
	s.bridge(t, sw)
	s.drift.Separate(t, batch.Discs)
	s.drift.Separate(t, batch.Loose)
}

func (s *Solver) warmWalls(t *batch.Tile, sw *batch.Sweep, worker int) {
	s.narrow.Warm(t, batch.Walls, sw, s.scratch[worker])
	s.forces.Bridge(t, batch.Walls, sw)
	if s.drift.SeparateWalls(t, worker); !s.lockstep {
		s.bodies.ApplyFieldsTo(t, 0, worker)
	}
}

func (s *Solver) relaxTile(t *batch.Tile, sw *batch.Sweep, worker int) {
	s.narrow.Refresh(t, sw, s.scratch[worker])
	s.bridge(t, sw)
	s.joints.Sweep(t, sw)
	for _, list := range [...]batch.List{batch.Discs, batch.Loose} {
		s.sweep(t, list, sw)
		s.log.Close(t, list, s.impacts.Bounces(t))
	}
	s.joints.SweepDirectly(t, sw, worker)
}

func (s *Solver) relaxWalls(t *batch.Tile, sw *batch.Sweep) {
	s.forces.Bridge(t, batch.Walls, sw)
	s.sweep(t, batch.Walls, sw)
	s.log.Close(t, batch.Walls, s.impacts.Bounces(t))
	s.bodies.Store(t)
}

func (s *Solver) bridge(t *batch.Tile, sw *batch.Sweep) {
	s.forces.Bridge(t, batch.Discs, sw)
	s.forces.Bridge(t, batch.Loose, sw)
}

// sweep solves or relaxes one of a tile's lists of contacts, with the plain kernels if they will do.
func (s *Solver) sweep(t *batch.Tile, list batch.List, sw *batch.Sweep) {
	if t.Batches(list) == 0 {
		return
	}
	k, p, usual := s.Kernels, &sw.Pass, !t.Fancy
	plain := usual && !t.Bouncy && !s.drift.Excusing(t) && (list == batch.Discs || t.Thinnest >= p.Braced && !t.Shares())
	singles, all := int(t.Singles[list]), int(t.Batches(list))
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
		t.Solve(kernel.Set.RelaxPlainPoints, k, list, 0, singles, p)
		t.Solve(kernel.Set.RelaxManifolds, k, list, singles, all, p)
	case sw.Relaxes:
		t.Solve(kernel.Set.RelaxManifolds, k, list, 0, all, p)
	case plain:
		t.Solve(kernel.Set.SolvePlainPoints, k, list, 0, singles, p)
		t.Solve(kernel.Set.SolvePlainManifolds, k, list, singles, all, p)
	case usual:
		t.Solve(kernel.Set.SolveUsualPoints, k, list, 0, singles, p)
		t.Solve(kernel.Set.SolveUsualManifolds, k, list, singles, all, p)
	default:
		t.Solve(kernel.Set.SolveManifolds, k, list, 0, all, p)
	}
	if !sw.Relaxes {
		s.log.NoteLandings(t, list, sw)
	}
}
