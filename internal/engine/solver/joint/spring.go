package joint

import (
	"math"

	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/store"
)

// spring: F = −k·(|anchor B − anchor A| − length) − c·v. With no length it has no direction of its own.
func (l *loader) spring() {
	if l.joint.Length == 0 {
		l.target()
		return
	}
	d := &l.lanes.Drive
	d.Offset[l.i] = float32(-l.joint.Length)
	d.Stiffness[l.i], d.Damping[l.i] = l.springOn(l.mobility(l.model.World.Gap(l.joint).Unit(), vec{}))
}

// target: F = −k·(anchor B − target) − c·v, up to a greatest force.
func (l *loader) target() {
	b, i := l.lanes, l.i
	b.Stiffness[i], b.Damping[i] = l.springOn(l.mobility(l.model.World.Gap(l.joint).Unit(), vec{}))
	if b.Strength[i] = kernel.Far; l.joint.MotorMax > 0 {
		b.Strength[i] = l.force(l.joint.MotorMax)
	} else if b.Stiffness[i]+b.Damping[i] == 0 {
		b.Stiffness[i], b.Strength[i] = 1, 0 // a spring with no stiffness is slack, not rigid
	}
}

// mobility is the speed that a unit impulse gives the anchors, with A's moved by reach.
func (l *loader) mobility(along, reach vec) float64 {
	l.weigh()
	la, lb := l.a.arm.Rotate(l.a.angle).Add(reach).Cross(along), l.b.arm.Rotate(l.b.angle).Cross(along)
	return store.LineMobility(la, lb, l.a.invMass+l.b.invMass, l.a.invInertia, l.b.invInertia, l.joint.Kind == store.Slider)
}

// springOn returns the joint's spring for a coordinate with the given mobility. A spring is
// applied as a plain force, which keeps its energy, unless it is too fast for the substep.
// Then its force is taken at the end of the substep, which is stable and acts as more damping.
func (l *loader) springOn(mobility float64) (stiffness, damping float32) {
	j, h := l.joint, l.model.H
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
