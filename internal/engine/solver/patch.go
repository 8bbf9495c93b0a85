package solver

import "github.com/scree2d/scree/internal/engine/solver/batch"

// patchBeforeStep patches the bodies that the coming step would take off their leashes.
func (s *Solver) patchBeforeStep() error {
	n := s.search.LogStrays(false)
	if s.Report.Patched += n; n == 0 {
		return nil
	}
	return s.patch(func(int32) {}, func(*batch.Tile, [batch.Lists]int32) {})
}

// patchMidStep patches between two sweeps. What it wakes has to be warmed up.
func (s *Solver) patchMidStep(number int) error {
	n, sleepers, sw := s.search.LogStrays(true), s.world.Sleepers, s.sweeps.at(number)
	if s.Report.Patched += n; n == 0 {
		return nil
	}
	err := s.patch(func(slot int32) {
		s.bodies.LoadBody(slot, float32(s.model.H))
		s.tiling.Touch(slot)
	}, func(t *batch.Tile, from [batch.Lists]int32) {
		s.sweeps.bind(s.tiling)
		loose, walls := t.Loose[from[batch.Loose]:], t.Walls[from[batch.Walls]:]
		s.tiling.PlaceGhosts(t, number)
		s.narrow.Collide(loose, batch.Loose, sw, s.workers[0].Scratch)
		s.narrow.Collide(walls, batch.Walls, sw, s.workers[0].Scratch)
		s.impacts.MarkSafe(walls)
		t.Restless = [3]bool{true, true, true}
		s.Kernels.GaugeManifolds(loose, &sw.Pass)
		s.Kernels.GaugeManifolds(walls, &sw.Pass)
	})
	if err != nil || s.world.Sleepers == sleepers {
		return err
	}
	for k := range s.tiling.Tiles {
		t := &s.tiling.Tiles[k]
		s.tiling.PlaceGhosts(t, number)
		for slot := t.First; slot < t.End && !t.Dormant; slot++ {
			b, i := s.tiling.BlockOf(slot)
			m := &s.tiling.Records[slot].Motion
			m.VX, m.VY, m.Spin = b.BaseX[i], b.BaseY[i], b.BaseSpin[i]
		}
	}
	sw.Warms = true
	s.schedule.Run(number, number)
	sw.Warms = false
	return nil
}

// patch finds the new pairs of the bodies that were just logged, wakes what they reach, and packs them.
// It calls woken for each body that wakes, and wakes none if that is nil; and packed for each tile that gains batches.
func (s *Solver) patch(woken func(slot int32), packed func(t *batch.Tile, from [batch.Lists]int32)) error {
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
	if s.search.PackFresh(packed) {
		s.plan()
	}
	if met {
		s.islands.Regroup()
	}
	return nil
}
