package solver

// Solve takes the bodies through the step, and stores them. On an error they are as they were.
func (s *Solver) Solve() error {
	for t := range s.allTiles {
		o := &t.outcome
		*o, t.held = outcome{o.strays[:0], o.bounces[:0], o.began[:0], o.impacts[:0], o.broken[:0], o.lost[:0]}, false
	}
	s.planSweeps()
	s.stale = true // until the step is through, in case a field panics
	if s.calm() {
		s.run(loading, s.Substeps)
	} else if err := s.runInStep(); err != nil {
		return err
	}
	s.stale, s.roused, s.resumed = false, false, false
	s.conclude()
	return nil
}

// calm says that the tiles may run ahead of each other, with no patches until the step is over.
// That pays only in a world too large for the cache, and is right only while nothing is violent.
func (s *Solver) calm() bool {
	if len(s.members) < sortFrom || s.Fields != nil || s.tense {
		return false
	}
	for k := range s.drivers {
		if d := &s.drivers[k]; d.sweep(d.velocity.Len()*s.dt, d.spin*s.dt) > brisk*s.typical {
			return false
		}
	}
	for t := range s.allTiles {
		if t.brisk {
			return false
		}
	}
	return true
}

// runInStep brings all tiles together before each sweep, for fields and patches.
func (s *Solver) runInStep() error {
	s.run(loading, warming)
	for s.now = 0; s.now <= s.Substeps; s.now++ {
		if s.Fields != nil {
			s.applyFields()
		}
		if s.now < s.Substeps {
			if err := s.patchMidStep(); err != nil {
				return err
			}
		}
		if s.run(s.now, s.now); s.now < s.Substeps {
			s.undoOvertaking()
		}
	}
	return nil
}

// conclude does what is left of a step once the dynamic bodies are stored.
func (s *Solver) conclude() {
	w := s.world
	s.storeDrivers()
	s.tense = false
	for t := range s.allTiles {
		s.tense = s.tense || t.held
		s.Touches, s.Impacts = append(s.Touches, t.began...), append(s.Impacts, t.impacts...)
		for _, b := range t.broken {
			s.Broken = append(s.Broken, b)
			w.RemoveJoint(w.JointIndex(b.Joint))
		}
		for _, row := range t.lost {
			s.Lost = append(s.Lost, w.Entity[row])
			w.SetAside(int(row))
		}
	}
	if w.Forced {
		clear(w.Force)
		clear(w.Torque)
		w.Forced = false
	}
	s.debt += s.patchBatches
	w.Steps, w.Time, w.Edits = w.Steps+1, w.Time+s.dt, w.Edits+1
	s.edits = w.Edits
}
