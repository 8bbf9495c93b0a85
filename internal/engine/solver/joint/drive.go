package joint

import (
	"cmp"

	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/store"
)

// share is less than 1 at a hub. Its joints are solved one after another, and if each took the
// hub's whole mass for its own, they would feed each other's errors until it flew apart.
func (l *loader) share() float32 {
	const most = 4 // joints that may each move a body as they please
	j := l.joint
	na, nb := float64(l.model.Degree(j.A)), float64(l.model.Degree(j.B))
	if max(na, nb) <= most {
		return 1
	}
	l.weigh()
	crowd := func(a, b float64) float64 { // the degrees, weighted by how readily each body gives way
		if a+b == 0 {
			return 0
		}
		return (float64(na*a) + float64(nb*b)) / (a + b)
	}
	n := max(crowd(l.a.invMass, l.b.invMass), crowd(
		l.a.invMass+float64(l.a.invInertia*l.a.arm.Dot(l.a.arm)), l.b.invMass+float64(l.b.invInertia*l.b.arm.Dot(l.b.arm))))
	if j.Kind == store.Fixed || j.Kind == store.Slider || j.MotorMax > 0 || j.Kind == store.Hinge && j.Limited {
		swing := func(e *end) float64 {
			return store.HingeMobility(e.arm, vec{}, cmp.Or(e.invMass, 1), e.invInertia, 0)
		}
		n = max(n, crowd(l.a.invInertia, l.b.invInertia), crowd(swing(&l.a), swing(&l.b)))
	}
	return float32(most / max(n, most))
}

func (l *loader) angle() float64 { return l.b.angle - l.a.angle - l.joint.Reference }

func (l *loader) limit(offset float64) {
	d := &l.lanes.Drive
	if d.Offset[l.i] = float32(offset); l.joint.Limited {
		d.Low[l.i], d.High[l.i] = float32(l.joint.Low), float32(l.joint.High)
	}
}

func (l *loader) motor() {
	l.lanes.Drive.Speed[l.i], l.lanes.Drive.Max[l.i] = float32(l.joint.MotorSpeed), l.force(l.joint.MotorMax)
}

func (l *loader) force(f float64) float32 { return float32(min(f/l.model.Unit, kernel.Far)) }
