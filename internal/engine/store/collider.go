package store

import (
	"fmt"
	"math"
	"slices"

	"github.com/scree2d/scree/internal/engine/convex"
	"github.com/scree2d/scree/spatial"
)

// A Collider is a shape on a body, as the user gave it.
type Collider struct {
	Shape    spatial.Shape
	Filter   Filter
	OneWay   spatial.Vec // of any length
	Material uint16
	Sensor   bool
}

// Check reports what is wrong with c, apart from whether its material exists.
func (c *Collider) Check() error {
	if err := c.Shape.Err(); err != nil {
		return fmt.Errorf("%w: %w", ErrInvalid, err)
	}
	if b := c.Shape.Bounds(); !within(b.Min, MaxCoordinate) || !within(b.Max, MaxCoordinate) {
		return Invalid("the shape reaches beyond ±%g", MaxCoordinate)
	}
	if !c.OneWay.IsFinite() {
		return Invalid("the one-way direction is not finite")
	}
	return nil
}

func (c *Collider) equal(d *Collider) bool {
	return c.Material == d.Material && c.Sensor == d.Sensor && c.Filter == d.Filter && c.OneWay == d.OneWay &&
		c.Shape.Kind() == d.Shape.Kind() && c.Shape.Radius() == d.Shape.Radius() &&
		c.Shape.Bounds() == d.Shape.Bounds() && slices.Equal(c.Shape.Points(), d.Shape.Points())
}

func equalColliders(a, b []Collider) bool {
	for i := range min(len(a), len(b)) {
		if !a[i].equal(&b[i]) {
			return false
		}
	}
	return len(a) == len(b)
}

func (c *Collider) plain() bool {
	if c.Shape.Kind() != spatial.KindCircle || c.Sensor || c.Filter != (Filter{}) || c.OneWay != (spatial.Vec{}) {
		return false
	}
	_, center, _ := c.Shape.MassProperties(1)
	return center == spatial.Vec{}
}

// Direction returns v at length 1, however long or short it is, or zero for zero.
func Direction(v spatial.Vec) spatial.Vec {
	if size := max(math.Abs(v.X), math.Abs(v.Y)); size > 0 {
		return spatial.V(v.X/size, v.Y/size).Unit()
	}
	return spatial.Vec{}
}

// CollidersOf appends the colliders of a body.
func (w *World) CollidersOf(dst []Collider, row int) []Collider {
	if d := w.Detail[row]; d != nil {
		return append(dst, d.Colliders...)
	}
	return append(dst, Collider{Shape: spatial.Circle(w.Radius[row]), Material: w.State[row].Material})
}

// HasColliders reports whether a body has exactly these colliders.
func (w *World) HasColliders(row int, colliders []Collider) bool {
	var one [1]Collider
	return equalColliders(w.FormOf(row).colliders(one[:0]), colliders)
}

// Center returns a body's centre of mass, in its own frame.
func (w *World) Center(row int) spatial.Vec {
	if d := w.Detail[row]; d != nil {
		return d.Center
	}
	return spatial.Vec{}
}

// Traits are what a Detail holds beside its colliders.
type Traits struct {
	Center                                spatial.Vec
	GravityScale, LinearDrag, AngularDrag float64
}

// Traits returns all of d but its colliders.
func (d *Detail) Traits() Traits {
	return Traits{d.Center, d.GravityScale, d.LinearDrag, d.AngularDrag}
}

// Traits checks a body's traits.
func (c *Check) Traits(t Traits) {
	c.Vec("the centre of mass", t.Center, 2*MaxCoordinate)
	c.Size("gravity scale", t.GravityScale, MaxRatio)
	c.Range("linear drag", t.LinearDrag, 0, MaxRatio)
	c.Range("angular drag", t.AngularDrag, 0, MaxRatio)
}

// A Form is a body's colliders and traits as a row holds them: a Detail, or a plain disc.
type Form struct {
	Detail   *Detail
	Radius   float64
	Material uint16
}

// recent is the last few details made. Bodies are mostly spawned from a handful
// of shapes, so this small a memory lets nearly all of them share.
type recent struct {
	details [8]*Detail
	next    int
}

// Form returns the form of valid colliders and traits. If row is a body with
// the same colliders, the form has the very parts of that body.
func (w *World) Form(colliders []Collider, traits Traits, row int) Form {
	if len(colliders) == 1 && traits == (Traits{GravityScale: 1}) && colliders[0].plain() {
		return Form{Radius: colliders[0].Shape.Radius(), Material: colliders[0].Material}
	}
	if row < w.Bodies && w.Detail[row] != nil && w.HasColliders(row, colliders) {
		return Form{Detail: w.Detail[row].with(traits)}
	}
	for _, d := range &w.recent.details {
		if d != nil && equalColliders(d.Colliders, colliders) {
			return Form{Detail: d.with(traits)}
		}
	}
	d := NewDetail(colliders, traits)
	w.recent.details[w.recent.next], w.recent.next = d, (w.recent.next+1)%len(w.recent.details)
	return Form{Detail: d}
}

// SetForm gives a body a form.
func (w *World) SetForm(row int, f Form) {
	w.Detail[row], w.Radius[row], w.State[row].Material = f.Detail, f.Radius, f.Material
}

// NewDetail cuts valid colliders into their convex parts.
func NewDetail(colliders []Collider, traits Traits) *Detail {
	d := Detail{Colliders: make([]Collider, len(colliders))}
	copy(d.Colliders, colliders)
	for i, c := range d.Colliders {
		hulls := convex.Hulls(c.Shape)
		d.Senses = d.Senses || c.Sensor
		d.Parts = slices.Grow(d.Parts, len(hulls))
		for _, hull := range hulls {
			p := Part{Collider: int32(i), Material: c.Material, Sensor: c.Sensor, Filter: c.Filter, OneWay: Direction(c.OneWay)}
			p.setHull(hull)
			d.Parts, d.Reach = append(d.Parts, p), max(d.Reach, (p.Center.Len()+p.Reach)*(1+1e-9))
		}
	}
	d.Welded, d.Skinned = welded(d.Parts), skinned(d.Parts)
	return d.with(traits)
}

func (d *Detail) with(t Traits) *Detail {
	if d.Traits() == t {
		return d
	}
	return &Detail{d.Colliders, d.Parts, d.Skinned, d.Welded, d.Senses, d.Reach, t.Center, t.GravityScale, t.LinearDrag, t.AngularDrag}
}

// SolverParts returns those that the solver knows a dynamic body by, or any other.
func (d *Detail) SolverParts(dynamic bool) []Part {
	if dynamic {
		return d.Skinned
	}
	return d.Welded
}

// FormOf returns the form of a body.
func (w *World) FormOf(row int) Form {
	return Form{w.Detail[row], w.Radius[row], w.State[row].Material}
}
