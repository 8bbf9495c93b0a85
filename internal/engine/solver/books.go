package solver

import (
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/law"
	"github.com/scree2d/scree/internal/engine/solver/broadphase"
	"github.com/scree2d/scree/internal/engine/solver/report"
)

// open begins a step's books.
func (s *Solver) open(dt float64) {
	w, r := s.world, &s.Report
	*r = Report{Touches: r.Touches[:0], Impacts: r.Impacts[:0], Broken: r.Broken[:0], Snapped: r.Snapped[:0], Strained: r.Strained[:0], Corners: r.Corners[:0], Lost: w.Audit(r.Lost[:0])}
	s.legs, s.until = max(s.Settings.Legs, 1), w.Time+dt
}

// begin takes note of what has changed since the last leg.
func (s *Solver) begin(dt float64) {
	w, m, substeps := s.world, s.model, s.Settings.Substeps
	m.ReadPeriod(dt)
	s.resume()
	if len(s.ended) > 0 { // a field panicked
		s.startFrom(s.held(nil))
	}
	if s.retimed = m.DT != dt || m.Substeps != substeps; s.retimed && m.DT != 0 {
		// A very short step's impulses are mostly impacts, which do not grow with the step.
		s.pairs.Scale(float32(dt/m.DT*(float64(m.Substeps)/float64(substeps))), 8)
	}
	if m.Substeps != substeps {
		s.search.SetValid(false)
	}
	m.Begin(dt, dt*float64(s.legs), substeps, s.Settings.Gravity)
	if len(w.Renumberings) > 0 {
		s.startFrom(s.held(nil))
		s.Report.Renamed, w.Renumberings = s.pairs.Renumber(nil, s.islands.Disturb), nil
	}
	if !s.Settings.Sleep {
		w.WakeAll()
	}
	s.islands.Rouse()
	s.joints.TryTorn()
}

// prepare readies each stage for the sweeps.
func (s *Solver) prepare() {
	s.sweeps.plan(s.model.Step, s.Settings.Threshold, s.model.Law == law.Rigid)
	s.sweeps.bind(s.tiling)
	s.lockstep = !s.pipelined()
	s.model.LoadKinematics()
	s.joints.Outdate(s.retimed || s.model.Deforms || s.search.Flows())
	s.islands.Begin(s.Settings.Sleep)
	s.narrow.Begin()
	s.impacts.Begin()
	s.drift.Begin(s.legs >= s.Settings.Legs && s.Start() && s.model.Law == law.Rigid)
	s.forces.Begin()
	s.bodies.Begin(s.Settings.Fields, s.Settings.Air)
	s.log.Begin(s.Settings.Events)
	s.search.SetValid(false) // until the step is through, in case a field panics
}

// pipelined says that the tiles may run ahead of each other, with no patches until the step is over.
// That pays only in a world too large for the cache, and is right only while nothing is violent. A force law sees to both itself.
func (s *Solver) pipelined() bool {
	local := s.Settings.Fields == nil || s.Settings.Fields.Local()
	violent := s.violent || s.search.Flows() && s.Settings.Fields != nil // a field may stop one body dead
	return local && (s.model.Law != law.Rigid || len(s.model.Shapes) >= broadphase.Large && !violent && !s.search.Brisk())
}

// conclude does what is left of a leg once the dynamic bodies are stored.
func (s *Solver) conclude() {
	w, r := s.world, &s.Report
	s.search.SetValid(true)
	s.search.Charge()
	s.violent = s.drift.Violent()
	for _, key := range s.ended {
		r.Touches = append(r.Touches, report.Touch{Key: key})
	}
	s.ended = s.ended[:0]
	r.Touches, r.Impacts = s.log.End(r.Touches, r.Impacts)
	r.Corners = s.drift.Paths.Append(r.Corners)
	r.Lost = s.bodies.MoveKinematics(r.Lost)
	r.Broken, r.Strained = s.joints.End(r.Broken, r.Strained[:0])
	r.Snapped = s.forces.End(r.Snapped)
	r.Lost = s.bodies.End(r.Lost)
	if s.model.Deforms {
		w.Deform(s.model.DT)
	}
	w.Time, w.Motions = w.Time+s.model.DT, w.Motions+1
	if s.legs--; s.legs == 0 {
		w.EndPartedRules(kernel.Slop)
		w.Steps, w.Time = w.Steps+1, s.until
	}
}

// Rest puts to sleep the islands that are ready.
func (s *Solver) Rest() {
	// A pair from long ago may be all that ties calm bodies to one that has left.
	if slept, waiting := s.islands.Rest(s.Settings.Fields); slept || waiting && s.search.Patched() {
		s.search.SetValid(false)
	}
}
