package solver

import "github.com/scree2d/scree/internal/engine/solver/batch"

// patchBeforeStep patches the bodies that the coming step would take off their leashes.
func (s *Solver) patchBeforeStep() error {
	n := s.search.LogStrays(nil)
	if s.Report.Patched += n; n == 0 {
		return nil
	}
	return s.patch(func(int32) {}, nil)
}

// patchMidStep patches the bodies that the drift of a sweep would take off their leashes.
func (s *Solver) patchMidStep(sw *batch.Sweep) error {
	n := s.search.LogStrays(sw)
	if s.Report.Patched += n; n == 0 {
		return nil
	}
	s.woken = s.woken[:0]
	if err := s.patch(func(slot int32) { s.woken = append(s.woken, slot) }, sw); err != nil || len(s.woken) == 0 {
		return err
	}
	for k := range s.tiling.Tiles {
		if t := &s.tiling.Tiles[k]; !t.Dormant {
			s.tiling.ClearSleepersTotals(t)
			s.tiling.PlaceGhosts(t, sw.Number)
		}
	}
	for _, slot := range s.woken {
		s.bodies.LoadBody(slot, 0)
		s.tiling.Touch(slot)
	}
	return nil
}

// warmAgain takes all warm impulses back and applies them afresh, so that bodies which have just woken get theirs.
func (s *Solver) warmAgain(sw *batch.Sweep) {
	for k := range s.tiling.Tiles {
		t := &s.tiling.Tiles[k]
		for slot := t.First; slot < t.End && !t.Dormant; slot++ {
			b, i := s.tiling.BlockOf(slot)
			m := &s.tiling.Records[slot].Motion
			m.VX, m.VY, m.Spin = b.BaseX[i], b.BaseY[i], b.BaseSpin[i]
		}
	}
	sw.Warms, sw.Pass.Renew = true, 0
	s.schedule.Run(sw.Number, sw.Number)
	sw.Warms, sw.Pass.Renew = false, sw.Pass.Carry
}

// patch finds the new pairs of the bodies that were just logged, wakes what they reach, and packs them.
// It calls woken for each body that wakes, and wakes none if that is nil. Unless nil, sw is the sweep under way.
func (s *Solver) patch(woken func(slot int32), sw *batch.Sweep) error {
	if err := s.search.Patch(); err != nil {
		s.startFrom(s.pairs.Salvage(false, s.ended))
		return err
	}
	met := false
	for slot := range s.search.Met {
		if met = true; woken != nil && s.model.Asleep(s.tiling.Slots[slot].Row) {
			s.islands.WakeIsland(slot, woken)
		}
	}
	replan := s.search.PackFresh(func(t *batch.Tile, from [batch.Lists]int32) {
		s.narrow.FindSeams(t, from[batch.Walls])
		if s.impacts.Outdate(t); sw != nil {
			s.joinSweep(t, from, sw)
		}
	})
	if replan {
		s.plan()
	}
	if met {
		s.islands.Regroup()
	}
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
	sw, sleepers := s.sweeps.at(n), s.world.Sleepers
	for tries, again := 2, true; again; tries-- {
		if err := s.patchMidStep(sw); err != nil {
			return err
		}
		again = s.drift.Limit(sw, tries > 0)
	}
	if s.drift.AdvanceAll(sw); s.world.Sleepers != sleepers {
		s.warmAgain(s.sweeps.at(n + 1))
	}
	return nil
}
