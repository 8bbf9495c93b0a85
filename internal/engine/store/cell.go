package store

import (
	"github.com/scree2d/scree/internal/engine/detmath"
	"github.com/scree2d/scree/spatial"
)

// A Deformation is how the period changes. It mirrors ecs.Deformation.
type Deformation struct {
	ShearRate  float64
	StrainRate spatial.Vec
	Pressure   spatial.Vec
}

// A Cell is the state of a period that deforms.
type Cell struct {
	Deformation
	Shear   float64     // so far
	Strain  spatial.Vec // so far: the logarithms of the sizes' growth
	Steady  spatial.Vec // on an axis that holds a pressure, the part of its strain rate that lasts
	Deforms bool        // it has a Deformation or an offset
}

// Check reports what is wrong with d in a period.
func (d Deformation) Check(p Period) error {
	var c Check
	c.Size("the shear rate", d.ShearRate, MaxSpeed)
	c.Vec("the strain rate", d.StrainRate, MaxSpeed)
	c.Range("the pressure on x", d.Pressure.X, 0, MaxForce)
	c.Range("the pressure on y", d.Pressure.Y, 0, MaxForce)
	c.That(d.ShearRate == 0 || p.Size.X > 0 && p.Size.Y > 0, "a shear rate needs a period on both axes")
	c.That(p.Size.X > 0 || d.StrainRate.X == 0 && d.Pressure.X == 0, "a strain rate or a pressure on x needs a period on x")
	c.That(p.Size.Y > 0 || d.StrainRate.Y == 0 && d.Pressure.Y == 0, "a strain rate or a pressure on y needs a period on y")
	return c.Err
}

// Flow returns the velocity that an even deformation has at one place, relative to that at another which is an offset behind.
// For a shift by whole periods, that is how fast the image moves.
func (d Deformation) Flow(offset spatial.Vec) spatial.Vec {
	return spatial.V(float64(d.StrainRate.X*offset.X)+float64(d.ShearRate*offset.Y), float64(d.StrainRate.Y*offset.Y))
}

// PeriodAfter returns the period some time into the coming step. Its middle stays where it is.
func (w *World) PeriodAfter(t float64) Period {
	p, d := w.Period, w.Cell.Deformation
	if d != (Deformation{}) {
		growth := spatial.V(float64(d.StrainRate.X*p.Size.X), float64(d.StrainRate.Y*p.Size.Y)).Scale(t)
		p.Offset += float64(d.Flow(p.ShiftOf([2]int32{0, 1})).X * t)
		p.Min, p.Size = p.Min.Sub(growth.Scale(0.5)), p.Size.Add(growth)
	}
	return p
}

// SetDeformation changes it, and gives the dynamic bodies the change of its flow, so that they go on deforming evenly.
func (w *World) SetDeformation(d Deformation) {
	was, middle := w.Cell.Deformation, w.Period.Middle()
	change := Deformation{ShearRate: d.ShearRate - was.ShearRate, StrainRate: d.StrainRate.Sub(was.StrainRate)}
	w.Cell.Deformation = d
	w.WakeAll()
	for row := range w.Awake.Rows {
		w.Velocity[row] = w.Velocity[row].Add(change.Flow(w.Position[row].Sub(middle)))
	}
	if w.Cell.Deforms != w.Deforming() {
		w.reframe()
		w.Rearranged(0)
	}
	w.Drives.Forget()
}

// Deforming works out what Cell.Deforms keeps.
func (w *World) Deforming() bool { return w.Cell.Deformation != Deformation{} || w.Period.Offset != 0 }

// reframe follows any change of what Framed means.
func (w *World) reframe() {
	w.Cell.Deforms = w.Deforming()
	for i := range w.Joints {
		if j := &w.Joints[i]; j.Kind != NoJoint {
			w.Reshift(j)
		}
	}
}

// Deform ends a step of dt, which has left the bodies unwrapped. One that crosses a seam takes the velocity of its image.
func (w *World) Deform(dt float64) {
	c, p, middle := &w.Cell, w.PeriodAfter(dt), w.Period.Middle()
	c.Shear += float64(c.ShearRate * dt)
	c.Strain = c.Strain.Add(spatial.V(detmath.Log(1+float64(c.StrainRate.X*dt)), detmath.Log(1+float64(c.StrainRate.Y*dt))))
	flip := int32(Bit(2*p.Offset > p.Size.X)) - int32(Bit(-2*p.Offset > p.Size.X)) // the image beside it is now the one above
	p.Offset -= float64(float64(flip) * p.Size.X)
	w.Period = p
	for row := range w.Bodies {
		flags, wraps := w.State[row].Flags, &w.Wraps[row]
		// A steady strain rate needs seams that speed up as they move out, and the bodies keep up with them.
		if c.StrainRate != (spatial.Vec{}) && flags.Free() {
			w.Velocity[row] = w.Velocity[row].Add(c.Flow(c.Flow(w.Position[row].Sub(middle))).Scale(dt))
		}
		at, crossed := p.Wrap(w.Position[row], [2]int32{})
		wraps[0], wraps[1] = wraps[0]+flip*wraps[1]+crossed[0], wraps[1]+crossed[1]
		if at == w.Position[row] {
			continue
		}
		if w.Position[row] = at; flags&Static == 0 {
			w.Velocity[row] = w.Velocity[row].Sub(c.Flow(p.ShiftOf(crossed)))
		}
		if !flags.Free() {
			w.Edited(row)
			w.Rearranged(flags)
		}
	}
	if w.reframe(); len(w.Joints) > 0 || !c.Deforms {
		w.Rearranged(0)
	}
}
