package model

import (
	"cmp"

	"github.com/scree2d/scree/internal/engine/store"
)

// A Name is one convex part of a body.
type Name struct {
	Entity         store.Entity
	Part, Collider int32
}

// Name returns the shape's.
func (s *Shape) Name() Name { return Name{s.Entity, s.Part, s.Collider} }

// Name returns the obstacle's.
func (o *Obstacle) Name() Name { return Name{o.Entity, o.index, o.collider} }

func (n Name) compare(m Name) int {
	return cmp.Or(cmp.Compare(n.Entity, m.Entity), cmp.Compare(n.Part, m.Part), cmp.Compare(n.Collider, m.Collider))
}

// A Key names a contact in terms that outlast a search. A is the lesser name.
type Key struct {
	A, B  Name
	Image Image // of an obstacle, which a body can touch in more than one
}

// Compare orders keys.
func (k Key) Compare(l Key) int {
	return cmp.Or(k.A.compare(l.A), k.B.compare(l.B), cmp.Compare(k.Image[0], l.Image[0]), cmp.Compare(k.Image[1], l.Image[1]))
}

// KeyOf returns the key of two names, and whether it has them the other way round.
func KeyOf(a, b Name, image Image) (_ Key, reversed bool) {
	if b.Entity < a.Entity {
		return Key{b, a, image}, true
	}
	return Key{a, b, image}, false
}
