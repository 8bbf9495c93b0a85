package joint

import "github.com/scree2d/scree/internal/engine/store"

// hinge: anchor B − anchor A = 0, with a drive on the angle.
func (l *loader) hinge() {
	l.limit(l.angle())
	l.motor()
	if j := l.joint; j.Stiffness+j.Damping+j.Hertz == 0 {
		return
	}
	l.weigh()
	l.lanes.Drive.Stiffness[l.i], l.lanes.Drive.Damping[l.i] = l.springOn(store.HingeMobility(
		l.a.arm.Rotate(l.a.angle), l.b.arm.Rotate(l.b.angle), l.a.invMass+l.b.invMass, l.a.invInertia, l.b.invInertia))
}

// fixed: a hinge whose angle is held at zero.
func (l *loader) fixed() {
	d := &l.lanes.Drive
	d.Offset[l.i], d.Low[l.i], d.High[l.i] = float32(l.angle()), 0, 0
}
