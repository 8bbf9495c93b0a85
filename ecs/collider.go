package ecs

import (
	"github.com/scree2d/scree/internal/engine/store"
	"github.com/scree2d/scree/spatial"
)

// A Collider is a shape on a body, with what it is made of and what it touches.
type Collider struct {
	Shape    spatial.Shape // in the body's frame
	Material MaterialID
	Filter   Filter
	// A Sensor reports what overlaps it. It pushes nothing and weighs nothing.
	Sensor bool
	// OneWay, unless zero, is a direction in the body's frame. The collider is
	// solid only to what comes from that side: (0, 1) is a platform to jump up through.
	OneWay spatial.Vec
}

// Solid returns a collider of the default material for each shape.
func Solid(shapes ...spatial.Shape) []Collider {
	if len(shapes) == 1 { // of a size that the compiler knows, so it can stay on the caller's stack
		return []Collider{{Shape: shapes[0]}}
	}
	colliders := make([]Collider, len(shapes))
	for i, shape := range shapes {
		colliders[i].Shape = shape
	}
	return colliders
}

// A Filter says what a collider passes through. The zero filter collides with all.
type Filter struct {
	// Category is the set of bits that the collider belongs to. Zero means bit 0.
	Category uint64
	// Ignore is the categories that it passes through. It is enough that one of a pair ignores the other.
	Ignore uint64
	// Group overrules both for colliders that share it: they always collide if it
	// is positive, and never if it is negative. Zero is no group.
	Group int32
}

// Ignores reports whether colliders with these two filters pass through each other.
func (f Filter) Ignores(g Filter) bool { return store.Filter(f).Ignores(store.Filter(g)) }
