package ecs

import (
	"github.com/scree2d/scree/internal/engine/store"
	"github.com/scree2d/scree/spatial"
)

// An Explosion is an impulse away from a point, which falls off with distance.
type Explosion struct {
	Center  spatial.Vec // m
	Impulse float64     // N·s on each body within Core; a negative one pulls
	Core    float64     // m: from this distance the impulse falls in a straight line
	Radius  float64     // m: to nothing at this one
}

// Explode kicks and wakes each dynamic body whose centre of mass is in reach.
// The kick acts at that centre, so it spins nothing, and nothing shields from it.
// A body exactly at x.Center has no way to go, and gets none.
func (w *World) Explode(x Explosion) (err error) {
	defer place(&err, "explode")
	s, err := w.edit()
	c := store.Check{Err: err}
	c.Vec("center", x.Center, MaxCoordinate)
	c.Size("impulse", x.Impulse, store.MaxForce)
	c.Range("radius", x.Radius, 0, MaxCoordinate)
	c.That(x.Radius > 0, "the explosion has no radius")
	c.Range("core", x.Core, 0, x.Radius)
	if c.Err != nil {
		return c.Err
	}
	for row := range s.Bodies {
		if velocity, hit := x.kick(s, row); hit {
			if c.Velocity(velocity, 0); c.Err != nil {
				return about(Entity(s.Entity[row]), c.Err)
			}
		}
	}
	for row := range s.Bodies {
		if velocity, hit := x.kick(s, row); hit {
			s.Velocity[row] = velocity
			s.Wake(row)
		}
	}
	return nil
}

func (x *Explosion) kick(s *store.World, row int) (velocity spatial.Vec, hit bool) {
	if !s.State[row].Flags.Free() {
		return velocity, false
	}
	away := s.Period.Nearest(s.Position[row].Sub(x.Center).Add(s.Arm(row)))
	distance, impulse := away.Len(), x.Impulse
	if !(distance > 0 && distance < x.Radius) {
		return velocity, false
	}
	if distance > x.Core {
		impulse *= (x.Radius - distance) / (x.Radius - x.Core)
	}
	return kicked(s, row, away.Unit().Scale(impulse)), true
}
