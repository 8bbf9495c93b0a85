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
	if s.pipelined() {
		s.schedule.Run(batch.Loading, s.model.Substeps)
	} else if err := s.runInLockstep(); err != nil {
		return err
	}
	s.conclude()
	return nil
}

// runInLockstep brings all tiles together before each sweep, for fields and patches.
func (s *Solver) runInLockstep() error {
	s.schedule.Run(batch.Loading, batch.Warming)
	for n := 0; n <= s.model.Substeps; n++ {
		if s.Settings.Fields != nil {
			s.bodies.ApplyFields(n)
		}
		if n < s.model.Substeps {
			if err := s.patchMidStep(n); err != nil {
				return err
			}
		}
		if s.schedule.Run(n, n); n < s.model.Substeps {
			s.impacts.UndoOvertaking(s.model.Driven())
		}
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
