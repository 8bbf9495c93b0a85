package ecs

import (
	"fmt"

	"github.com/scree2d/scree/internal/engine/store"
	"github.com/scree2d/scree/spatial"
)

// A Type is how a body moves.
type Type uint8

// The types of body.
const (
	Dynamic   Type = iota // moved by forces, contacts and joints
	Kinematic             // keeps the velocity that it is given, and pushes dynamic bodies
	Static                // stays where it is put
)

// String returns the type's name in lower case.
func (t Type) String() string {
	if t > Static {
		return fmt.Sprintf("type %d", uint8(t))
	}
	return [...]string{"dynamic", "kinematic", "static"}[t]
}

func typeOf(flags store.Flags) Type {
	switch {
	case flags&store.Static != 0:
		return Static
	case flags&store.Kinematic != 0:
		return Kinematic
	}
	return Dynamic
}

// A Body describes a rigid body, to spawn it, read it or change it.
type Body struct {
	Type            Type
	Position        spatial.Vec // m, of the body's own frame, in which its shapes are given
	Angle           float64     // rad, counter-clockwise; it accumulates and is never wrapped
	Velocity        spatial.Vec // m/s, of the centre of mass; a static body takes only zero
	AngularVelocity float64     // rad/s; a static body takes only zero

	// Colliders may be empty, for a body that touches nothing. A bare segment or chain on a
	// dynamic body keeps others a thousandth of each segment's length away.
	Colliders []Collider

	// Mass is in kg. Zero means from the colliders' areas and densities,
	// so a dynamic body with no area must be given one.
	//
	// A body turns about its centre of mass, a kinematic one too. For a paddle
	// that turns about its Position instead, use a material of no density.
	Mass float64
	// Inertia is in kg·m², about the centre of mass. Zero means that of Mass spread
	// over the solid colliders: by density, or along them if they have no area.
	// With no solid collider it stays zero, and no torque can turn the body,
	// nor can it swing on a hinge.
	Inertia float64

	GravityScale Optional[float64] // 1 if left out
	LinearDrag   float64           // 1/s: speed decays as e^(−drag·t)
	AngularDrag  float64           // 1/s

	FixedRotation bool // holds a dynamic body's angular velocity at zero
	NoSleep       bool // keeps the body awake
	Disabled      bool // takes the body and its joints out of steps, queries and measures
}

func (b *Body) flags() store.Flags {
	return flagIf(b.Type == Static, store.Static) | flagIf(b.Type == Kinematic, store.Kinematic) |
		flagIf(b.FixedRotation, store.FixedRotation) | flagIf(b.NoSleep, store.NoSleep) | flagIf(b.Disabled, store.Disabled)
}

func flagIf(on bool, flag store.Flags) store.Flags {
	if on {
		return flag
	}
	return 0
}

// Body returns a body as it is now, with the mass and inertia in force.
// The colliders are the caller's own copy. [World.State] is cheaper.
func (w *World) Body(e Entity) (_ Body, err error) {
	defer place(&err, "body")
	row, err := w.bodyRow(e)
	if err != nil {
		return Body{}, err
	}
	s, flags := w.store(), w.store().State[row].Flags
	b := Body{
		Type:     typeOf(flags),
		Position: s.Position[row], Angle: s.Angle[row],
		Velocity: s.Velocity[row], AngularVelocity: s.AngularVelocity[row],
		Mass: s.Mass[row], Inertia: s.Inertia[row],
		FixedRotation: flags&store.FixedRotation != 0, NoSleep: flags&store.NoSleep != 0, Disabled: flags&store.Disabled != 0,
	}
	if d := s.Detail[row]; d != nil {
		b.LinearDrag, b.AngularDrag = d.LinearDrag, d.AngularDrag
		if d.GravityScale != 1 {
			b.GravityScale = Some(d.GravityScale)
		}
	}
	var one [1]store.Collider
	for _, c := range s.CollidersOf(one[:0], row) {
		b.Colliders = append(b.Colliders, Collider{c.Shape, MaterialID(c.Material), Filter(c.Filter), c.Sensor, c.OneWay})
	}
	return b, nil
}

// SetBody changes anything about a body, or makes a plain entity one. Any change wakes it.
// Read the body with [World.Body], change some fields, and pass it here.
//
// It takes Mass and Inertia as [World.Spawn] does. So set Inertia to zero to have it
// follow a new mass or shape, and both to zero to weigh the body again.
// A new position or angle is a teleport, and a body that becomes static stops.
// A collider that is kept keeps its contacts, even if its index changes.
func (w *World) SetBody(e Entity, b Body) (err error) {
	defer place(&err, "set body")
	s, err := w.rearrange()
	if err != nil {
		return err
	}
	row, err := w.row(e)
	if err != nil {
		return err
	}
	if row < s.Bodies && b.Type == Static && s.State[row].Flags&store.Static == 0 {
		b.Velocity, b.AngularVelocity = spatial.Vec{}, 0
	}
	p, err := w.plan(&b, row)
	if err != nil {
		return about(e, err)
	}
	if row >= s.Bodies {
		w.embody(row, &b, &p)
	} else {
		w.alter(row, &b, &p)
	}
	return nil
}

// alter writes b over a body, and tells the step no more than what changed.
func (w *World) alter(row int, b *Body, p *plan) {
	const kind, passing = store.Static | store.Kinematic | store.Disabled, store.Asleep | store.Changed
	s := w.store()
	old, flags, before := s.State[row].Flags, b.flags(), driveOf(s, row)
	moved := b.Position != s.Position[row] || b.Angle != s.Angle[row]
	weighed := p.mass != s.Mass[row] || p.inertia != s.Inertia[row]
	remade := p.reshaped || old&kind != flags&kind
	rearranged := remade || old&^passing != flags || p.form.Detail != s.Detail[row]
	if !rearranged && !moved && !weighed && b.Velocity == before.velocity && b.spin() == before.spin {
		return
	}
	if rearranged {
		s.Rearranged(old | flags)
	}
	if moved || old&kind != flags&kind {
		s.CancelMove(s.Entity[row])
	}
	form := s.FormOf(row)
	w.write(row, b, p)
	s.State[row].Flags, s.State[row].Calm = flags|old&store.Changed, 0
	if !flags.Free() {
		s.Force[row], s.Torque[row] = spatial.Vec{}, 0
	}
	s.Edited(row)
	if moved {
		s.Teleported(row)
	}
	if weighed {
		s.Weighed(row)
	}
	// What rests on the other colliders of a wall has no need to know that one has gone.
	trimmed := p.reshaped && s.Renumber(row, form) && !flags.Dynamic() && old&kind == flags&kind
	if remade && !trimmed {
		s.Flag(row)
		s.WakeJoined(row)
	}
	s.Wake(row)
}

func (b *Body) spin() float64 {
	if b.flags().Locked() {
		return 0
	}
	return b.AngularVelocity
}

// A State is where a body is and how it moves.
type State struct {
	Position        spatial.Vec // m, of the body's own frame
	Angle           float64     // rad
	Center          spatial.Vec // m, of mass, in the world
	Velocity        spatial.Vec // m/s, of the centre of mass
	AngularVelocity float64     // rad/s
	Wraps           [2]int      // periods crossed on x and y, upwards less downwards
	Unwrapped       spatial.Vec // m: Position plus those periods, for true displacement
	Asleep          bool
}

// State returns a body's state. It does not allocate. It fails only if e is not a live body,
// and then gives the zero State, so the owner of a body may drop the error.
func (w *World) State(e Entity) (_ State, err error) {
	defer place(&err, "state")
	row, err := w.bodyRow(e)
	if err != nil {
		return State{}, err
	}
	s := w.store()
	return State{
		Position: s.Position[row], Angle: s.Angle[row], Center: s.Position[row].Add(s.Arm(row)),
		Velocity: s.Velocity[row], AngularVelocity: s.AngularVelocity[row],
		Wraps: [2]int{int(s.Wraps[row][0]), int(s.Wraps[row][1])}, Unwrapped: s.Unwrapped(row),
		Asleep: s.State[row].Flags&store.Asleep != 0,
	}, nil
}

// Asleep reports whether e is a body that sleeps.
func (w *World) Asleep(e Entity) bool {
	s := w.store()
	row := s.Row(uint64(e))
	return row >= 0 && s.State[row].Flags&store.Asleep != 0
}
