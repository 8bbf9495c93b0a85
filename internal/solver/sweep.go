package solver

import (
	"math"

	"github.com/scree2d/scree/internal/kernel"
)

// The springs that stand in for rigid constraints, as radians in a substep and a damping ratio.
// They are as stiff as one sweep for each substep can hold: from a phase of 1, an impulse lags by
// more than its damping leads, and the slow motions of beams and hubs grow without bound.
const (
	contactPhase, contactDamping = 2 * math.Pi / 8, 10
	jointPhase, jointDamping     = 0.97, 2
	// pushRate is the most overlap that is undone in a step, as a part of the shapes' size.
	pushRate = 0.1
)

// Sweeps 0 to Substeps-1 each solve and drift a substep. The sweep numbered Substeps relaxes:
// it leaves the velocities that the step ends with. Two come before them all.
const (
	loading = -2
	warming = -1 // applies the impulses of the last step
)

// A sweep is one visit to every tile.
type sweep struct {
	number        int
	warms, last   bool
	bodies, walls kernel.Pass
	undo          kernel.Pass // takes the warm impulses back
}

func (s *Solver) sweepAt(number int) *sweep { return &s.sweeps[number-warming] }

func (sw *sweep) use(bodies []kernel.Body, facings []kernel.Facing) {
	for _, p := range [...]*kernel.Pass{&sw.bodies, &sw.walls, &sw.undo} {
		p.Bodies, p.Facings = bodies, facings
	}
}

// setStep scales the impulses that are kept, if the step's length has changed.
func (s *Solver) setStep(dt float64) {
	if s.dt != dt && s.dt != 0 {
		// A very short step's impulses are mostly impacts, which do not grow with the step.
		s.scaleImpulses(float32(min(dt/s.dt, 8)))
		s.edited = true
	}
	s.dt, s.h = dt, dt/float64(s.Substeps)
	// Springs stiffen slowly: at once, they would fling apart the overlaps that a longer step left.
	s.pace = max(dt, s.pace-max(float64(dt/10), float64(s.pace/500)))
}

// weight is how much of a substep a sweep's kick lasts.
func (s *Solver) weight(sweep int) float64 {
	if sweep == warming { // whose impulses are those that the last solving sweep kept
		sweep = s.Substeps - 1
	}
	if sweep == 0 || sweep >= s.Substeps {
		return 0.5
	}
	return 1
}

func (s *Solver) planSweeps() {
	if s.planned == (plan{s.dt, s.pace, s.Gravity, s.Threshold, s.Substeps}) {
		return
	}
	s.planned, s.sweeps = plan{s.dt, s.pace, s.Gravity, s.Threshold, s.Substeps}, s.sweeps[:0]
	for number := warming; number <= s.Substeps; number++ {
		s.sweeps = append(s.sweeps, s.newSweep(number))
	}
	for i := range kernel.Lanes {
		s.falling.AccelX[i], s.falling.AccelY[i] = narrow(s.Gravity)
	}
}

// A plan is all that the sweeps depend on.
type plan struct {
	dt, pace  float64
	gravity   vec
	threshold float64
	substeps  int
}

func (s *Solver) newSweep(number int) sweep {
	k := max(number, 0)
	w, next, g := s.weight(k), s.weight(k+1), s.Gravity.Len()
	threshold := s.Threshold
	if threshold < 0 {
		threshold = 2 * g * s.dt
	}
	p := kernel.Pass{
		Bodies: s.bodies, Facings: s.facings,
		H: float32(s.h), InvH: float32(1 / s.h), Substeps: float32(float64(s.Substeps) / s.weight(warming)),
		Kick: float32(w * s.h), Carry: float32(w / s.weight(k-1)), Keep: float32(bit(number != warming)),
		Push: float32(pushRate / s.pace), Backstop: kernel.Breach,
		Threshold: float32(max(threshold, 2*g*s.h)), // anything slower would only chatter
		NextKick:  float32(next * s.h), NextWeight: float32(next), NextCarry: float32(next / w),
		Ahead: float32(s.h * float64(min(2, s.Substeps-k-1))),
	}
	phase := float64(contactPhase * (s.dt / s.pace))
	p.Soft, p.Rate = softness(phase, contactDamping, w, s.h)
	p.Yield = float32(s.h / (phase * phase))
	p.JointSoft, p.JointRate = softness(float64(jointPhase*(s.dt/s.pace)), jointDamping, w, s.h)
	sw := sweep{number, number == warming, number == s.Substeps, p, p, p}
	sw.walls.Backstop, sw.undo.Carry = kernel.Far, -p.Carry
	return sw
}

// softness returns the constants of an implicit spring: see kernel.Pass.
func softness(phase, damping, weight, h float64) (soft, rate float32) {
	a1 := float64(2*damping) + phase
	a2 := float64(weight * phase * a1)
	return float32(a2 / (1 + a2)), float32(phase / (a1 * h))
}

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

func (s *Solver) sweepTile(t *tile, number int, wk *worker) {
	if number == loading {
		s.loadTile(t)
		return
	}
	if wk.sweep = s.sweepAt(number); !t.dormant {
		s.solveTile(t, wk)
	}
	for _, u := range t.finishes {
		if !s.tiles[u].dormant {
			s.finishTile(&s.tiles[u], wk)
		}
	}
}

// plain says that the tile's contacts need none of what the fuller kernels add.
func (s *Solver) plain(t *tile) bool { return !t.fancy && s.world.Sleepers == 0 }

// solveTile solves the joints and contacts among dynamic bodies that a tile owns.
func (s *Solver) solveTile(t *tile, wk *worker) {
	k, p := s.Kernels, &wk.sweep.bodies
	s.sweepJoints(t, wk.sweep)
	if len(t.discs) > 0 {
		switch last := wk.sweep.last; {
		case wk.sweep.warms:
			k.WarmDiscs(t.discs, p)
		case last && s.plain(t):
			k.RelaxPlainDiscs(t.discs, p)
		case last:
			k.RelaxDiscs(t.discs, p)
		case s.plain(t):
			k.SolvePlainDiscs(t.discs, p)
		case !t.bouncy || s.bounceDiscs(t, wk):
			k.SolveDiscs(t.discs, p)
		}
	}
	s.sweepManifolds(t, looseList, p, wk)
	if wk.sweep.number == warming {
		if discs, loose := s.unwedge(t, discList), s.unwedge(t, looseList); discs || loose {
			k.SurveyDiscs(t.discs, p)
			k.SurveyManifolds(t.loose, p)
		}
	}
	if wk.sweep.last {
		s.reportContacts(t, discList)
		s.reportContacts(t, looseList)
	}
}

// finishTile runs when nothing more will write a tile's bodies in this sweep. Walls come last,
// so that they have the last word, and the bodies move on while they are still in cache.
func (s *Solver) finishTile(t *tile, wk *worker) {
	s.sweepManifolds(t, wallList, &wk.sweep.walls, wk)
	switch {
	case wk.sweep.warms:
		if wk.sweep.number == warming && s.unwedge(t, wallList) {
			s.Kernels.SurveyManifolds(t.walls, &wk.sweep.walls)
		}
	case wk.sweep.last:
		s.reportContacts(t, wallList)
		s.storeTile(t)
	default:
		if len(t.walls) > 0 {
			s.guard(t.walls, wk)
		}
		blocks := s.blocksOf(t)
		s.placeGhosts(t, wk.sweep.number+1)
		s.Kernels.AdvanceBodies(blocks, &wk.sweep.bodies)
		s.unguard(wk)
		for k := range blocks {
			t.held = t.held || blocks[k].Held != 0
			for i := range lanesOf(blocks[k].Strays) {
				t.strays = append(t.strays, blocks[k].First+i)
			}
		}
	}
}

func (s *Solver) sweepManifolds(t *tile, list listID, p *kernel.Pass, wk *worker) {
	batches := t.manifolds(list)
	if len(batches) == 0 {
		return
	}
	if wk.sweep.warms {
		// A few at a time, so that they are still in the nearest cache for the second kernel.
		for k := 0; k < len(batches); k += 8 {
			some := batches[k:min(k+8, len(batches))]
			s.collide(some, list, wk)
			s.Kernels.WarmManifolds(some, p)
		}
		return
	}
	s.refresh(batches, list, wk)
	switch {
	case wk.sweep.last:
		s.Kernels.RelaxManifolds(batches, p)
	case s.plain(t):
		s.Kernels.SolvePlainManifolds(batches, p)
	default:
		if t.bouncy {
			s.bounceManifolds(t, list, wk)
		}
		s.Kernels.SolveManifolds(batches, p)
	}
}

// refresh works out again the manifolds that are out of date, and moves their impulses with them.
func (s *Solver) refresh(batches []kernel.ManifoldBatch, list listID, wk *worker) {
	n := wk.sweep.number
	due := func(b *kernel.ManifoldBatch) bool {
		switch {
		case n == 0:
			return b.Swept != 0
		case n == s.Substeps:
			return b.Every1|b.Racing != 0
		}
		return b.Every1|b.Racing != 0 || b.Every2 != 0 && n%2 == 0 || b.Every4 != 0 && n%4 == 0 || n%8 == 0
	}
	for first := 0; first < len(batches); first++ {
		end := first
		for end < len(batches) && end < first+8 && due(&batches[end]) {
			end++
		}
		if some := batches[first:end]; len(some) > 0 {
			s.Kernels.WarmManifolds(some, &wk.sweep.undo)
			s.collide(some, list, wk)
			s.Kernels.WarmManifolds(some, &wk.sweep.bodies)
			if first = end - 1; n > 0 && n < s.Substeps {
				s.Kernels.GaugeManifolds(some, &wk.sweep.bodies)
			}
		}
	}
	if n == 0 {
		s.Kernels.GaugeManifolds(batches, &wk.sweep.bodies)
	}
}

func (s *Solver) collide(batches []kernel.ManifoldBatch, list listID, wk *worker) {
	for first := 0; first < len(batches); first++ {
		if batches[first].Exact != 0 {
			s.collideExactly(&batches[first], wk)
			continue
		}
		end := first + 1
		for end < len(batches) && batches[end].Exact == 0 {
			end++
		}
		s.Kernels.CollideBoxes(batches[first:end], &wk.sweep.bodies)
		for k := first; k < end && wk.sweep.number == warming; k++ {
			batches[k].Racing = 0
		}
		first = end - 1
	}
	for k := 0; list == wallList && k < len(batches); k++ {
		if batches[k].Exact == 0 {
			s.hideSeams(&batches[k], wk)
		}
	}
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
