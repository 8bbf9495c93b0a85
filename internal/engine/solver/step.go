package solver

import "github.com/scree2d/scree/internal/engine/solver/batch"

// Broadphase finds the pairs that may touch in a step of dt. On an error the world's bodies are as they were.
func (s *Solver) Broadphase(dt float64) error {
	s.begin(dt)
	if m := s.model; !s.search.Valid() || dt > m.Horizon || dt < m.Horizon/2 || !m.LoadKinematics() {
		return s.searchAll()
	}
	if s.islands.WakeIslands(s.Settings.Sleep); s.islands.Roused() {
		s.search.Inspect()
	}
	if !s.search.Affordable() {
		return s.searchAll()
	}
	return s.patchBeforeStep()
}

// Solve takes the bodies through the step, and stores them. On an error they are as they were.
func (s *Solver) Solve() error {
	s.prepare()
	if !s.lockstep {
		s.schedule.Run(batch.Loading, s.model.Substeps)
	} else if err := s.runInLockstep(); err != nil {
		return err
	}
	s.conclude()
	return nil
}

// runInLockstep brings all tiles together in each substep, for fields, patches and fast pairs.
func (s *Solver) runInLockstep() error {
	s.schedule.Run(batch.Loading, batch.Warming)
	for n := range s.model.Substeps {
		s.bodies.ApplyFields(n)
		s.schedule.Run(n, n)
		if err := s.driftAll(n); err != nil {
			return err
		}
	}
	s.bodies.ApplyFields(s.model.Substeps)
	s.schedule.Run(s.model.Substeps, s.model.Substeps)
	return nil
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

// Rest puts to sleep the islands that are ready.
func (s *Solver) Rest() {
	// A pair from long ago may be all that ties calm bodies to one that has left.
	if s.islands.Rest() && s.search.Patched() {
		s.search.SetValid(false)
	}
}
