package solver

import (
	"cmp"
	"math"

	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/store"
)

// A jointLane puts one joint in the kernels' terms. Each kind of joint is one method.
type jointLane struct {
	solver *Solver
	batch  *kernel.JointBatch
	i      int32
	joint  *store.Joint
	a, b   jointEnd
}

// hinge: anchor B − anchor A = 0, with a drive on the angle.
func (l *jointLane) hinge() {
	l.limit(l.angle())
	l.motor()
	if j := l.joint; j.Stiffness+j.Damping+j.Hertz == 0 {
		return
	}
	l.batch.Drive.Stiffness[l.i], l.batch.Drive.Damping[l.i] = l.springOn(store.HingeMobility(
		l.a.arm.Rotate(l.a.angle), l.b.arm.Rotate(l.b.angle), l.a.invMass+l.b.invMass, l.a.invInertia, l.b.invInertia))
}

// fixed: a hinge whose angle is held at zero.
func (l *jointLane) fixed() {
	d := &l.batch.Drive
	d.Offset[l.i], d.Low[l.i], d.High[l.i] = float32(l.angle()), 0, 0
}

// distance: |anchor B − anchor A| is the length, or for a rope lies within the limits.
func (l *jointLane) distance() {
	if d := &l.batch.Drive; l.joint.Limited {
		l.limit(0)
	} else {
		d.Low[l.i], d.High[l.i] = float32(l.joint.Length), float32(l.joint.Length)
	}
}

// spring: F = −k·(|anchor B − anchor A| − length) − c·v. With no length it has no direction of its own.
func (l *jointLane) spring() {
	if l.joint.Length == 0 {
		l.target()
		return
	}
	d := &l.batch.Drive
	d.Offset[l.i] = float32(-l.joint.Length)
	d.Stiffness[l.i], d.Damping[l.i] = l.springOn(l.mobility(l.solver.world.Gap(l.joint).Unit(), vec{}))
}

// target: F = −k·(anchor B − target) − c·v, up to a greatest force.
func (l *jointLane) target() {
	b, i := l.batch, l.i
	b.Stiffness[i], b.Damping[i] = l.springOn(l.mobility(l.solver.world.Gap(l.joint).Unit(), vec{}))
	if b.Strength[i] = kernel.Far; l.joint.MotorMax > 0 {
		b.Strength[i] = l.force(l.joint.MotorMax)
	} else if b.Stiffness[i]+b.Damping[i] == 0 {
		b.Stiffness[i], b.Strength[i] = 1, 0 // a spring with no stiffness is slack, not rigid
	}
}

// slider: anchor B stays on A's axis and the angle is held, with a drive on the travel.
func (l *jointLane) slider() {
	l.rail()
	l.motor()
	l.batch.Locked[l.i], l.batch.Angle[l.i] = 1, float32(l.angle())
}

// wheel: a slider whose angle is free, and has the motor.
func (l *jointLane) wheel() {
	l.rail()
	l.batch.TurnSpeed[l.i], l.batch.TurnMax[l.i] = float32(l.joint.MotorSpeed), l.force(l.joint.MotorMax)
}

func (l *jointLane) rail() {
	l.batch.AxisX[l.i], l.batch.AxisY[l.i] = narrow(l.a.rest.Apply(l.joint.Axis))
	l.limit(0)
	if j, d := l.joint, &l.batch.Drive; j.Stiffness+j.Damping+j.Hertz > 0 {
		d.Stiffness[l.i], d.Damping[l.i] = l.springOn(l.mobility(j.Axis.Rotate(l.a.angle), l.solver.world.Gap(j)))
	}
}

// share is less than 1 at a hub. Its joints are solved one after another, and if each took the
// hub's whole mass for its own, they would feed each other's errors until it flew apart.
func (l *jointLane) share() float32 {
	const most = 4 // joints that may each move a body as they please
	j := l.joint
	na, nb := float64(l.solver.degrees[uint32(j.A)]), float64(l.solver.degrees[uint32(j.B)])
	if max(na, nb) <= most {
		return 1
	}
	crowd := func(a, b float64) float64 { // the degrees, weighted by how readily each body gives way
		if a+b == 0 {
			return 0
		}
		return (float64(na*a) + float64(nb*b)) / (a + b)
	}
	n := max(crowd(l.a.invMass, l.b.invMass), crowd(
		l.a.invMass+float64(l.a.invInertia*l.a.arm.Dot(l.a.arm)), l.b.invMass+float64(l.b.invInertia*l.b.arm.Dot(l.b.arm))))
	if j.Kind == store.Fixed || j.Kind == store.Slider || j.MotorMax > 0 || j.Kind == store.Hinge && j.Limited {
		swing := func(e *jointEnd) float64 {
			return store.HingeMobility(e.arm, vec{}, cmp.Or(e.invMass, 1), e.invInertia, 0)
		}
		n = max(n, crowd(l.a.invInertia, l.b.invInertia), crowd(swing(&l.a), swing(&l.b)))
	}
	return float32(most / max(n, most))
}

func (l *jointLane) angle() float64 { return l.b.angle - l.a.angle - l.joint.Reference }

func (l *jointLane) limit(offset float64) {
	d := &l.batch.Drive
	if d.Offset[l.i] = float32(offset); l.joint.Limited {
		d.Low[l.i], d.High[l.i] = float32(l.joint.Low), float32(l.joint.High)
	}
}

func (l *jointLane) motor() {
	l.batch.Drive.Speed[l.i], l.batch.Drive.Max[l.i] = float32(l.joint.MotorSpeed), l.force(l.joint.MotorMax)
}

func (l *jointLane) force(f float64) float32 { return float32(min(f/l.solver.unit, kernel.Far)) }

// mobility is the speed that a unit impulse gives the anchors, with A's moved by reach.
func (l *jointLane) mobility(along, reach vec) float64 {
	la, lb := l.a.arm.Rotate(l.a.angle).Add(reach).Cross(along), l.b.arm.Rotate(l.b.angle).Cross(along)
	return store.LineMobility(la, lb, l.a.invMass+l.b.invMass, l.a.invInertia, l.b.invInertia, l.joint.Kind == store.Slider)
}

// springOn returns the joint's spring for a coordinate with the given mobility. A spring is
// applied as a plain force, which keeps its energy, unless it is too fast for the substep.
// Then its force is taken at the end of the substep, which is stable and acts as more damping.
func (l *jointLane) springOn(mobility float64) (stiffness, damping float32) {
	j, h := l.joint, l.solver.h
	k, c := j.Stiffness, j.Damping
	if omega := 2 * math.Pi * j.Hertz; omega > 0 && mobility > 0 {
		k, c = omega*omega/mobility, 2*j.DampingRatio*omega/mobility
	}
	const fastest = 0.3 // radians in a substep
	if k*mobility*h*h > fastest*fastest {
		c += float64(h * k)
	}
	// Far beyond rigid, only the ratio of the two matters, and it must fit a float32.
	if excess := c * h * mobility / 1e8; excess > 1 {
		k, c = k/excess, c/excess
	}
	return l.force(k), l.force(c)
}
