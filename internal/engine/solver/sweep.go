package solver

import (
	"math"

	"github.com/scree2d/scree/internal/engine/kernel"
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
