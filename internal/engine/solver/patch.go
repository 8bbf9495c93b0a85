package solver

import (
	"errors"

	"github.com/scree2d/scree/internal/engine/solver/batch"
)

// errWoken means that a patch within a step has reached sleepers. They have no records, so the step must begin again.
var errWoken = errors.New("sleepers have woken")

// patchBeforeStep patches the bodies that have come or gone, and those that the coming step would take off their leashes.
// It goes on while that wakes others, and gives way to a search when that is cheaper.
func (s *Solver) patchBeforeStep() error {
	s.model.Steer()
	s.islands.WakeBesideScenery()
	for woken, all := true, s.retimed; woken; all = false {
		if !s.search.Review(all) {
			return s.searchAll()
		}
		n := s.search.LogEdits()
		if s.Report.Patched += n; n == 0 {
			break
		}
		if err := s.patch(nil); err != nil {
			return err
		}
		woken = s.islands.Wake(s.search.ReachedByRound())
	}
	if s.pairs.Orphaned() { // of sleepers that were removed
		s.pairs.Register()
		s.ended = s.pairs.Forget(s.ended)
	}
	s.world.Unflag()
	return nil
}

// patchMidStep patches the bodies that the drift of a sweep would take off their leashes.
func (s *Solver) patchMidStep(sw *batch.Sweep) error {
	n := s.search.LogStrays(sw)
	if s.Report.Patched += n; n == 0 {
		return nil
	}
	if err := s.patch(sw); err != nil || !s.islands.Wake(s.search.ReachedByRound()) {
		return err
	}
	return errWoken
}

// patch finds the new pairs of the bodies that were just logged, and packs them. Unless nil, sw is the sweep under way.
func (s *Solver) patch(sw *batch.Sweep) error {
	tiles := len(s.tiling.Tiles)
	if err := s.search.Patch(); err != nil {
		s.startFrom(s.pairs.Salvage(s.ended))
		return err
	}
	if len(s.tiling.Tiles) > tiles {
		s.joints.Extend()
		s.forces.Extend()
		s.plan()
	}
	amendment := s.search.Amendment()
	for _, k := range amendment.Tiles {
		s.impacts.Outdate(&s.tiling.Tiles[k])
		s.forces.Outdate(&s.tiling.Tiles[k])
	}
	for k := 0; amendment.Joined && k < len(s.tiling.Tiles); k++ {
		s.narrow.FindSeams(&s.tiling.Tiles[k])
	}
	s.pairs.Register()
	if s.search.PackFresh(func(t *batch.Tile, from [batch.Lists]int32) {
		s.pairs.Adopt(t, from)
		if t.Batches(batch.Walls) > from[batch.Walls] {
			s.narrow.FindSeams(t)
		}
		if s.impacts.Outdate(t); sw != nil {
			s.joinSweep(t, from, sw)
		}
	}) {
		s.plan()
	}
	s.ended = s.pairs.Forget(s.ended)
	s.islands.Regroup()
	return nil
}

// joinSweep gives a tile's new batches their geometry, so that they can limit the coming drift.
func (s *Solver) joinSweep(t *batch.Tile, from [batch.Lists]int32, sw *batch.Sweep) {
	s.sweeps.bind(s.tiling)
	s.tiling.PlaceGhosts(t, sw.Number)
	for _, list := range [...]batch.List{batch.Loose, batch.Walls} {
		s.narrow.Add(t, list, int(from[list]), sw, s.scratch[0])
	}
}

// driftAll ends a substep in lockstep. Limiting a drift may lead a body elsewhere, and so call for another patch.
func (s *Solver) driftAll(n int) error {
	sw := s.sweeps.at(n)
	for tries, again := 2, true; again; tries-- {
		if err := s.patchMidStep(sw); err != nil {
			return err
		}
		again = s.drift.Limit(sw, tries > 0)
	}
	s.drift.AdvanceAll(sw)
	return nil
}
