package ecs

import (
	"github.com/scree2d/scree/internal/engine/store"
	"github.com/scree2d/scree/spatial"
)

type drive struct {
	velocity, force spatial.Vec
	spin, torque    float64
}

func driveOf(s *store.World, row int) drive {
	return drive{s.Velocity[row], s.Force[row], s.AngularVelocity[row], s.Torque[row]}
}

// drive calls change with the row of a body, and wakes the body if that changes its drive.
func (w *World) drive(call string, e Entity, change func(s *store.World, row int) error) (err error) {
	defer place(&err, call)
	s, err := w.edit()
	if err != nil {
		return err
	}
	row, err := w.bodyRow(e)
	if err != nil {
		return err
	}
	before := driveOf(s, row)
	if err := change(s, row); err != nil {
		return about(e, err)
	}
	if driveOf(s, row) != before {
		s.Wake(row)
	}
	return nil
}

// Wake wakes a body. The next step wakes the rest of its group.
// Other calls wake it only if they change something.
func (w *World) Wake(e Entity) error {
	return w.drive("wake", e, func(s *store.World, row int) error {
		s.Wake(row)
		return nil
	})
}

// SetVelocity sets the velocity of a body's centre of mass, in m/s.
// A static body takes only zero. It cancels a [World.MoveTo].
func (w *World) SetVelocity(e Entity, velocity spatial.Vec) error {
	return w.drive("set velocity", e, func(s *store.World, row int) error {
		return setVelocity(s, row, velocity, s.AngularVelocity[row])
	})
}

// SetAngularVelocity sets how fast a body turns, in rad/s.
// A static body takes only zero. It cancels a [World.MoveTo].
func (w *World) SetAngularVelocity(e Entity, angularVelocity float64) error {
	return w.drive("set angular velocity", e, func(s *store.World, row int) error {
		return setVelocity(s, row, s.Velocity[row], angularVelocity)
	})
}

func setVelocity(s *store.World, row int, velocity spatial.Vec, spin float64) error {
	var c store.Check
	flags := s.State[row].Flags
	c.Velocity(velocity, spin)
	c.That(flags&store.Static == 0 || velocity == spatial.Vec{} && spin == 0, "a static body cannot have a velocity; make it kinematic")
	if c.Err != nil {
		return c.Err
	}
	if flags.Locked() {
		spin = 0
	}
	if velocity != s.Velocity[row] || spin != s.AngularVelocity[row] {
		s.Velocity[row], s.AngularVelocity[row] = velocity, spin
	}
	s.CancelMove(s.Entity[row])
	return nil
}

// ApplyForce adds a force, in N, at a body's centre of mass. It lasts one step.
// Forces and impulses do nothing to a body that is disabled or not dynamic.
func (w *World) ApplyForce(e Entity, force spatial.Vec) error {
	return w.drive("apply force", e, func(s *store.World, row int) error { return push(s, row, force, 0) })
}

// ApplyForceAt adds a force, in N, at a point of the world. It lasts one step.
func (w *World) ApplyForceAt(e Entity, force, point spatial.Vec) error {
	return w.drive("apply force", e, func(s *store.World, row int) error {
		arm, err := lever(s, row, point)
		if err != nil {
			return err
		}
		return push(s, row, force, arm.Cross(force))
	})
}

// ApplyTorque adds a torque, in N·m. It lasts one step.
func (w *World) ApplyTorque(e Entity, torque float64) error {
	return w.drive("apply torque", e, func(s *store.World, row int) error { return push(s, row, spatial.Vec{}, torque) })
}

func push(s *store.World, row int, force spatial.Vec, torque float64) error {
	var c store.Check
	force, torque = s.Force[row].Add(force), s.Torque[row]+torque
	if c.Force(force, torque); c.Err == nil && s.State[row].Flags.Free() {
		s.Push(row, force, torque)
	}
	return c.Err
}

// lever returns the offset from a body's centre of mass to the nearest image of a point.
func lever(s *store.World, row int, point spatial.Vec) (spatial.Vec, error) {
	var c store.Check
	c.Vec("point", point, MaxCoordinate)
	return s.Period.Nearest(point.Sub(s.Position[row]).Sub(s.Arm(row))), c.Err
}

// ApplyImpulse changes a body's momentum at once, by an impulse in N·s at its centre of mass.
func (w *World) ApplyImpulse(e Entity, impulse spatial.Vec) error {
	return w.drive("apply impulse", e, func(s *store.World, row int) error { return kick(s, row, impulse, 0) })
}

// ApplyImpulseAt applies an impulse, in N·s, at a point of the world.
func (w *World) ApplyImpulseAt(e Entity, impulse, point spatial.Vec) error {
	return w.drive("apply impulse", e, func(s *store.World, row int) error {
		arm, err := lever(s, row, point)
		if err != nil {
			return err
		}
		return kick(s, row, impulse, arm.Cross(impulse))
	})
}

// ApplyAngularImpulse changes a body's angular momentum at once, in N·m·s.
func (w *World) ApplyAngularImpulse(e Entity, impulse float64) error {
	return w.drive("apply angular impulse", e, func(s *store.World, row int) error { return kick(s, row, spatial.Vec{}, impulse) })
}

func kick(s *store.World, row int, impulse spatial.Vec, angular float64) error {
	var c store.Check
	c.Vec("impulse", impulse, store.MaxForce)
	c.Size("angular impulse", angular, store.MaxForce)
	if c.Err != nil || !s.State[row].Flags.Free() {
		return c.Err
	}
	spin := s.AngularVelocity[row]
	if s.Inertia[row] > 0 && s.State[row].Flags&store.FixedRotation == 0 {
		spin += angular / s.Inertia[row]
	}
	return setVelocity(s, row, kicked(s, row, impulse), spin)
}

func kicked(s *store.World, row int, impulse spatial.Vec) spatial.Vec {
	return s.Velocity[row].Add(spatial.V(impulse.X/s.Mass[row], impulse.Y/s.Mass[row]))
}

// MoveTo has a kinematic body reach a position and an angle at the end of the next
// step, pushing what is in its way. In a periodic world it goes to the nearest image.
// A later call before that step replaces this one. A disabled body stays where it is.
func (w *World) MoveTo(e Entity, position spatial.Vec, angle float64) error {
	return w.drive("move to", e, func(s *store.World, row int) error {
		var c store.Check
		c.That(s.State[row].Flags&store.Kinematic != 0, "the body is not kinematic")
		c.Pose(position, angle)
		position = position.Add(s.Period.Shift(position.Sub(s.Position[row])))
		if c.Pose(position, angle); c.Err == nil && s.State[row].Flags&store.Disabled == 0 {
			s.SetMove(store.Move{Entity: uint64(e), Position: position, Angle: angle})
		}
		return c.Err
	})
}

// Teleport puts a body of any type at a position and an angle at once. The body
// keeps its velocity, and touches nothing on the way. It cancels a [World.MoveTo].
//
// In a periodic world, the periods that bring position into the box add to the
// body's wrap counts, and its joints take hold of the nearest images.
func (w *World) Teleport(e Entity, position spatial.Vec, angle float64) error {
	return w.drive("teleport", e, func(s *store.World, row int) error {
		var c store.Check
		if c.Pose(position, angle); c.Err != nil {
			return c.Err
		}
		if s.CancelMove(uint64(e)); position != s.Position[row] || angle != s.Angle[row] {
			s.Position[row], s.Angle[row] = position, angle
			s.Teleported(row)
		}
		return nil
	})
}
