package ecs

import (
	"fmt"

	"github.com/scree2d/scree/internal/engine/store"
	"github.com/scree2d/scree/spatial"
)

// Spawn adds a body, in constant time. It keeps no reference to b.Colliders.
func (w *World) Spawn(b Body) (_ Entity, err error) {
	defer place(&err, "spawn")
	s, err := w.room(1)
	if err != nil {
		return 0, err
	}
	p, err := w.plan(&b, s.Bodies)
	if err != nil {
		return 0, err
	}
	return w.embody(s.Add(), &b, &p), nil
}

// SpawnBatch adds all the bodies, or none if one is invalid,
// and returns their entities in the same order.
func (w *World) SpawnBatch(bodies []Body) (_ []Entity, err error) {
	defer place(&err, "spawn batch")
	s, err := w.room(len(bodies))
	if err != nil {
		return nil, err
	}
	plans := make([]plan, len(bodies))
	for i := range bodies {
		if plans[i], err = w.plan(&bodies[i], s.Bodies); err != nil {
			return nil, fmt.Errorf("body %d: %w", i, err)
		}
	}
	s.Reserve(len(bodies))
	entities := make([]Entity, len(bodies))
	for i := range bodies {
		entities[i] = w.embody(s.Add(), &bodies[i], &plans[i])
	}
	return entities, nil
}

// A plan is what a valid Body works out to.
type plan struct {
	form          store.Form
	mass, inertia float64
	reshaped      bool // its colliders or centre of mass are new
}

// plan checks b, as the next state of the given row if that is a body.
func (w *World) plan(b *Body, row int) (plan, error) {
	s := w.store()
	var few [2]store.Collider
	colliders, err := w.colliders(few[:0], b.Colliders)
	if err != nil {
		return plan{}, err
	}
	bulk := s.Weigh(colliders)
	traits := store.Traits{Center: bulk.Center, GravityScale: b.GravityScale.Or(1), LinearDrag: b.LinearDrag, AngularDrag: b.AngularDrag}
	p := plan{mass: b.Mass, inertia: b.Inertia, reshaped: true}
	if p.mass == 0 {
		p.mass = bulk.Mass
	}
	if p.mass == 0 { // with no mass to have a centre, it turns about its position
		traits.Center = spatial.Vec{}
	}
	if row < s.Bodies && s.HasColliders(row, colliders) {
		if b.Mass != 0 && s.Mass[row] != 0 { // a material's density may have changed since
			traits.Center = s.Center(row)
		}
		p.reshaped = traits.Center != s.Center(row)
	}
	if p.inertia == 0 {
		p.inertia = p.mass * bulk.Gyration
	}

	var c store.Check
	c.That(b.Type <= Static, "the body's type is unknown")
	c.Pose(b.Position, b.Angle)
	c.Velocity(b.Velocity, b.AngularVelocity)
	c.That(b.Type != Static || b.Velocity == spatial.Vec{} && b.AngularVelocity == 0, "a static body cannot have a velocity; make it kinematic")
	c.That(b.Type != Dynamic || p.mass != 0, "a dynamic body with no area or no density needs a Mass")
	c.Mass(p.mass, p.inertia, b.flags())
	c.Traits(traits)
	if c.Err != nil {
		return plan{}, c.Err
	}
	p.form = s.Form(colliders, traits, row)
	return p, nil
}

func (w *World) colliders(dst []store.Collider, colliders []Collider) ([]store.Collider, error) {
	for i := range colliders {
		c := &colliders[i]
		dst = append(dst, store.Collider{Shape: c.Shape, Material: uint16(c.Material), Filter: store.Filter(c.Filter), Sensor: c.Sensor, OneWay: c.OneWay})
		if err := first(dst[i].Check(), w.checkMaterials(c.Material)); err != nil {
			return nil, fmt.Errorf("collider %d: %w", i, err)
		}
	}
	return dst, nil
}

// embody makes a body of the plain entity in the given row.
func (w *World) embody(row int, b *Body, p *plan) Entity {
	s := w.store()
	row = s.Embody(row)
	w.write(row, b, p)
	s.Position[row], s.Wraps[row] = s.Period.Wrap(b.Position, [2]int32{})
	if s.Edited(row); b.Type != Dynamic {
		s.Rearranged(b.flags())
	}
	return Entity(s.Entity[row])
}

func (w *World) write(row int, b *Body, p *plan) {
	s := w.store()
	s.Position[row], s.Angle[row] = b.Position, b.Angle
	s.Velocity[row], s.AngularVelocity[row] = b.Velocity, b.spin()
	s.Mass[row], s.Inertia[row] = p.mass, p.inertia
	s.State[row].Flags = b.flags()
	s.SetForm(row, p.form)
}
