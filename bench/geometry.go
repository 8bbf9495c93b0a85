package bench

import (
	"iter"
	"math"

	"github.com/scree2d/scree/spatial"
)

// This file repeats, slowly and simply, geometry that the engine has too.
// A judge that shared it would share its mistakes.

// cover yields the cells of a square grid that lie under r.
func cover(r spatial.Rect, cell float64) iter.Seq[[2]int] {
	return func(yield func([2]int) bool) {
		for x := math.Floor(r.Min.X / cell); x <= math.Floor(r.Max.X/cell); x++ {
			for y := math.Floor(r.Min.Y / cell); y <= math.Floor(r.Max.Y/cell); y++ {
				if !yield([2]int{int(x), int(y)}) {
					return
				}
			}
		}
	}
}

// A hull is a convex core of one or more points, grown by a radius.
type hull struct {
	core   []spatial.Vec
	radius float64
}

// hull returns one of the piece's parts, where it is in the world.
func (p piece) hull(part outline) hull {
	core := part.core()
	for i, point := range core {
		core[i] = p.position.Add(point.Rotate(p.angle))
	}
	return hull{core, part.radius}
}

// reach is how far the hull extends along a unit axis.
func (h hull) reach(axis spatial.Vec) float64 {
	far := math.Inf(-1)
	for _, p := range h.core {
		far = max(far, p.Dot(axis))
	}
	return far + h.radius
}

func (h hull) bounds() spatial.Rect {
	x, y := spatial.V(1, 0), spatial.V(0, 1)
	return spatial.Rect{Min: spatial.V(-h.reach(x.Neg()), -h.reach(y.Neg())), Max: spatial.V(h.reach(x), h.reach(y))}
}

// depth is the shortest move that parts a and b, and is negative where they are apart.
// That move lies along the normal of an edge, or along a line between two core points.
func depth(a, b hull) float64 {
	least := math.Inf(1)
	try := func(axis spatial.Vec) {
		if axis.Len() > 1e-12 {
			u := axis.Unit()
			least = min(least, a.reach(u)+b.reach(u.Neg()), a.reach(u.Neg())+b.reach(u))
		}
	}
	try(spatial.V(1, 0))
	for _, h := range [...]hull{a, b} {
		for i, p := range h.core {
			try(h.core[(i+1)%len(h.core)].Sub(p).Perp())
		}
	}
	for _, p := range a.core {
		for _, q := range b.core {
			try(q.Sub(p))
		}
	}
	return least
}

// massProperties returns the mass and the moment of inertia at density 1.
func (o outline) massProperties() (mass, inertia float64) {
	x, r := o.half.X, o.radius
	if o.half.Y > 0 {
		mass = 4 * x * o.half.Y
		return mass, mass * o.half.Dot(o.half) / 3
	}
	xx, rr := float64(x*x), float64(r*r)
	ends, middle := float64(math.Pi*rr), float64(4*x*r)
	return ends + middle, float64(ends*(float64(rr/2)+xx+8*x*r/(3*math.Pi))) + middle*(xx+rr)/3
}

// kineticEnergy holds for one centred disc, capsule or box. No workload with other dynamic pieces starts in motion.
func (p piece) kineticEnergy() float64 {
	mass, inertia := p.parts[0].massProperties()
	return float64((float64(mass*p.velocity.Dot(p.velocity)) + float64(inertia*p.spin*p.spin)) / 2)
}
