package store

import (
	"math"

	"github.com/scree2d/scree/spatial"
)

// Audit checks the bodies if columns were written since the last call. It wraps
// positions, and sets aside and appends to dst the bodies that are not Sound.
func (w *World) Audit(dst []Entity) []Entity {
	if !w.Written {
		return dst
	}
	w.Written = false
	for row := range w.Bodies {
		if !w.Sound(row) {
			w.SetAside(row)
			dst = append(dst, w.Entity[row])
		} else if w.untidy(row) {
			w.Position[row], w.Wraps[row] = w.Period.Wrap(w.Position[row], w.Wraps[row])
			if w.State[row].Flags.Locked() {
				w.AngularVelocity[row] = 0
			}
			w.Edited(row)
		}
	}
	return dst
}

// untidy says that a body is outside the period, or spins though it may not.
func (w *World) untidy(row int) bool {
	position, _ := w.Period.Wrap(w.Position[row], [2]int32{})
	return position != w.Position[row] || w.State[row].Flags.Locked() && w.AngularVelocity[row] != 0
}

// Sound reports whether all that a chunk lends of a body is within the limits.
func (w *World) Sound(row int) bool {
	return within(w.Position[row], MaxCoordinate) && math.Abs(w.Angle[row]) <= MaxCoordinate &&
		within(w.Velocity[row], MaxSpeed) && math.Abs(w.AngularVelocity[row]) <= MaxSpeed &&
		within(w.Force[row], MaxForce) && math.Abs(w.Torque[row]) <= MaxForce && w.soundMass(row)
}

func (w *World) soundMass(row int) bool {
	mass, inertia := w.Mass[row], w.Inertia[row]
	if mass >= MinMass && mass <= MaxMass && inertia >= MinInertia && inertia <= MaxInertia {
		return true
	}
	var c Check
	c.Mass(mass, inertia, w.State[row].Flags)
	return c.Err == nil
}

// SetAside disables a body and stops it. A coordinate or an angle past the limits
// becomes zero, and a bad mass or inertia becomes what the colliders give.
func (w *World) SetAside(row int) {
	sane := func(x float64) float64 {
		if math.Abs(x) <= MaxCoordinate {
			return x
		}
		return 0
	}
	p := w.Position[row]
	w.Position[row], w.Wraps[row] = w.Period.Wrap(spatial.V(sane(p.X), sane(p.Y)), w.Wraps[row])
	w.Angle[row] = sane(w.Angle[row])
	w.Velocity[row], w.AngularVelocity[row] = spatial.Vec{}, 0
	w.Force[row], w.Torque[row] = spatial.Vec{}, 0
	if !w.soundMass(row) {
		bulk := w.Weigh(w.CollidersOf(nil, row))
		w.Mass[row], w.Inertia[row] = bulk.Mass, float64(bulk.Mass*bulk.Gyration)
	}
	if !w.soundMass(row) {
		w.Mass[row], w.Inertia[row] = 1, 0
	}
	w.CancelMove(w.Entity[row])
	w.State[row].Flags |= Disabled
	w.Flag(row)
	w.WakeJoined(row)
	w.Rearranged(w.State[row].Flags)
}
