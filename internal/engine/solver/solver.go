// Package solver moves a world's bodies through a step. It holds the sequence, in step.go, and leaves each
// job to a package below it that owns the state of that job. docs/architecture.md has the picture.
package solver

import (
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/law"
	"github.com/scree2d/scree/internal/engine/pool"
	"github.com/scree2d/scree/internal/engine/query"
	"github.com/scree2d/scree/internal/engine/solver/batch"
	"github.com/scree2d/scree/internal/engine/solver/broadphase"
	"github.com/scree2d/scree/internal/engine/solver/drift"
	"github.com/scree2d/scree/internal/engine/solver/force"
	"github.com/scree2d/scree/internal/engine/solver/impact"
	"github.com/scree2d/scree/internal/engine/solver/island"
	"github.com/scree2d/scree/internal/engine/solver/joint"
	"github.com/scree2d/scree/internal/engine/solver/model"
	"github.com/scree2d/scree/internal/engine/solver/motion"
	"github.com/scree2d/scree/internal/engine/solver/narrowphase"
	"github.com/scree2d/scree/internal/engine/solver/pairs"
	"github.com/scree2d/scree/internal/engine/solver/report"
	"github.com/scree2d/scree/internal/engine/solver/schedule"
	"github.com/scree2d/scree/internal/engine/store"
	"github.com/scree2d/scree/spatial"
)

// The names that callers need, from the packages that own them.
type (
	Key     = model.Key
	Contact = report.Contact
	Flight  = motion.Flight
	Kick    = motion.Kick
	Air     = motion.Air
	Poise   = motion.Poise
)

// ErrLimit means a world that is more than a step can take on.
var ErrLimit = model.ErrLimit

// The lengths of a step, in seconds, that float32 can work with.
const MinStep, MaxStep = 1e-12, 1e12

// Settings are what a solver is told between steps.
type Settings struct {
	Gravity        spatial.Vec
	Law            law.Law
	Legs, Substeps int     // a step is taken in so many legs of so many substeps. To the packages below, each leg is a step.
	Threshold      float64 // slower impacts do not bounce; negative for 2·g·dt
	Sleep          bool
	Events         report.Kinds
	Fields         motion.Fields // or nil
	Air            *motion.Air   // in their place, or nil
}

// A Report is what the last step did. Its slices last until the next.
type Report struct {
	Searched bool
	Patched  int              // bodies searched alone
	Renamed  []pairs.Renaming // before any of the touches
	Touches  []report.Touch
	Impacts  []report.Impact
	Broken   []joint.Broken
	Snapped  []force.Broken
	Strained []uint64 // joints
	Corners  []store.Corner
	Lost     []store.Entity // set aside as not finite
}

// A Solver holds the caches of one world.
type Solver struct {
	Settings Settings
	// Start is called when it is settled who is awake, and before any body moves. It may be called again.
	// It returns whether the corners of the bodies' paths are to be reported.
	Start   func() (paths bool)
	Report  Report
	Kernels kernel.Set

	world    *store.World
	index    *query.Index
	pool     *pool.Pool
	model    *model.Model
	tiling   *batch.Tiling
	schedule *schedule.Schedule
	pairs    *pairs.Table
	search   *broadphase.Search
	narrow   *narrowphase.Phase
	joints   *joint.Set
	impacts  *impact.Solver
	drift    *drift.Drifter
	islands  *island.Islands
	bodies   *motion.Bodies
	log      *report.Log
	forces   *force.Forces

	sweeps   sweeps
	stretch  stretch
	legs     int                    // that are still to come in this step
	until    float64                // the time when it ends
	scratch  []*model.Scratch       // by worker: see kit
	packTask func(tile, worker int) // bound once, since binding allocates
	ended    []Key

	retimed  bool   // this step has another length than the last
	violent  bool   // a body outran its leash in the last step
	lockstep bool   // all tiles meet in each substep of this step
	pending  *State // to resume from
	resumeAt uint64 // the world's layout then
}

// New returns a solver for a world.
func New(w *store.World, index *query.Index, workers *pool.Pool, kernels kernel.Set) *Solver {
	return &Solver{Kernels: kernels, Start: func() bool { return false }, world: w, index: index, pool: workers, pending: &State{unit: 1}}
}

// makeStages waits for the first step, which a clone that is kept to go back to never takes. Until then a state is pending.
func (s *Solver) makeStages() {
	m := model.New(s.world)
	s.schedule, s.packTask = schedule.New(s.pool, s.visit, s.finish), s.packTile
	g, workers, kernels, index := batch.New(m, s.schedule), s.pool, s.Kernels, s.index
	s.model, s.tiling = m, g
	s.pairs = pairs.New(m, g, workers)
	s.search = broadphase.New(m, g, s.pairs, index, workers, kernels)
	s.narrow = narrowphase.New(m, g, kernels)
	s.drift = drift.New(m, g, s.search, s.narrow, workers, kernels)
	s.joints = joint.New(m, g, s.drift, kernels)
	s.impacts = impact.New(m, g, s.narrow, s.joints, s.drift, kernels)
	s.islands = island.New(m, g, s.joints, s.pairs, index)
	s.bodies = motion.New(m, g, s.search, s.islands, workers, kernels)
	s.forces = force.New(m, g, s.narrow, kernels)
	s.log = report.New(m, g, s.narrow, &s.pairs.Shelf, kernels)
}

// Pairs returns how many pairs of shapes are near enough to be solved, and how many joints are.
func (s *Solver) Pairs() (pairs, joints int) {
	if s.pending != nil {
		return 0, 0
	}
	for k := range s.tiling.Tiles {
		pairs += s.tiling.Tiles[k].Pairs
	}
	return pairs, len(s.model.Joints)
}

// Contacts yields the pairs that touched, or pushed each other, in the last step, and those that sleep touching.
// Their bodies may have been removed since.
func (s *Solver) Contacts(yield func(Contact) bool) {
	if s.pending == nil {
		s.log.Contacts(yield)
	}
}

// AppendContactsOf appends those of one body, in the same order, and returns how many batches it looked through.
func (s *Solver) AppendContactsOf(dst []Contact, e store.Entity) (_ []Contact, looks int) {
	if s.pending != nil {
		return dst, 0
	}
	return s.log.AppendContactsOf(dst, e)
}

// ContactEnergy returns that of a force law's contacts and of liquid bridges, as the last step left them.
func (s *Solver) ContactEnergy() float64 {
	g := force.Gauge{World: s.world, Law: s.Settings.Law}
	if st := s.pending; st != nil {
		g.PerImpulse = st.unit * float64(st.substeps) / st.dt
		for _, held := range st.saved {
			g.Add(held)
		}
	} else {
		g.PerImpulse = s.model.Unit * float64(s.model.Substeps) / s.model.DT
		s.pairs.Holding(g.Add)
	}
	return g.Energy
}

// Virial returns that of Contacts, just after a step: see report.Log.Virial.
func (s *Solver) Virial() spatial.Vec { return s.log.Virial(s.pool) }

// PoiseOf returns that of a body which a field is being lent, for a kick of some length.
func (s *Solver) PoiseOf(e store.Entity, kick float64) Poise { return s.bodies.PoiseOf(e, kick) }

// WayOf returns how far a kinematic body's centre of mass has come, at some time into the step under way.
func (s *Solver) WayOf(e store.Entity, t float64) spatial.Vec {
	return s.model.Kinematics[s.model.KinematicOf(e)].WayAt(t)
}
