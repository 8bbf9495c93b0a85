package store

import (
	"github.com/scree2d/scree/internal/engine/convex"
	"github.com/scree2d/scree/spatial"
)

// Bulk is how much a body's colliders weigh, and how the weight is spread.
type Bulk struct {
	Mass     float64
	Center   spatial.Vec
	Gyration float64 // inertia about Center, for each kilogram
}

// Weigh returns the bulk of valid colliders. Where they have no mass, it still
// says how a given mass would be spread: over their area, or else along their length.
func (w *World) Weigh(colliders []Collider) Bulk {
	var byDensity, byArea, byLength Bulk
	for i := range colliders {
		if c := &colliders[i]; !c.Sensor {
			area, center, inertia := c.Shape.MassProperties(1)
			byDensity.add(Bulk{float64(area * w.Materials[c.Material].Density), center, inertia / area})
			byArea.add(Bulk{area, center, inertia / area})
		}
	}
	if byDensity.Mass > 0 {
		return byDensity
	}
	if byArea.Mass > 0 {
		return Bulk{0, byArea.Center, byArea.Gyration}
	}
	for i := range colliders {
		if c := &colliders[i]; !c.Sensor {
			byLength.addWire(c.Shape)
		}
	}
	return Bulk{0, byLength.Center, byLength.Gyration}
}

func (b *Bulk) addWire(shape spatial.Shape) {
	for _, hull := range convex.Hulls(shape) {
		p, q := hull.Points[0], hull.Points[len(hull.Points)-1]
		d := q.Sub(p)
		b.add(Bulk{d.Len(), p.Add(q).Scale(0.5), d.Dot(d) / 12})
	}
}

// add joins a piece on by the parallel-axis theorem, about the new centre so that no digits cancel.
func (b *Bulk) add(piece Bulk) {
	if piece.Mass == 0 {
		return
	}
	if b.Mass == 0 {
		*b = piece
		return
	}
	mass, d := b.Mass+piece.Mass, piece.Center.Sub(b.Center)
	p, q := b.Mass/mass, piece.Mass/mass
	*b = Bulk{mass, b.Center.Add(d.Scale(q)), float64(p*b.Gyration) + float64(q*piece.Gyration) + float64(p*q*d.Dot(d))}
}
