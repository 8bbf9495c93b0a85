package bench

import (
	"slices"

	"github.com/scree2d/scree/spatial"
)

// An outline is a convex part of a piece. Unless it has corners it is a rectangle grown by a radius:
// a disc if it has no size, a capsule if it has no height, or else a box with no radius.
type outline struct {
	half    spatial.Vec
	radius  float64
	corners []spatial.Vec

	center spatial.Vec // in its piece's frame
	angle  float64
}

func disc(radius float64) outline            { return outline{radius: radius} }
func capsule(half, radius float64) outline   { return outline{half: spatial.V(half, 0), radius: radius} }
func box(x, y float64) outline               { return outline{half: spatial.V(x, y)} }
func polygon(corners ...spatial.Vec) outline { return outline{corners: corners} }

// at returns the outline turned by an angle, and then moved to center.
func (o outline) at(center spatial.Vec, angle float64) outline {
	o.center, o.angle = center, angle
	return o
}

// shape returns the outline for the engine.
func (o outline) shape() spatial.Shape {
	var s spatial.Shape
	switch {
	case o.corners != nil:
		s = spatial.Polygon(o.corners...)
	case o.half.Y > 0:
		s = spatial.Box(2*o.half.X, 2*o.half.Y)
	case o.half.X > 0:
		s = spatial.Capsule(spatial.V(-o.half.X, 0), o.half, o.radius)
	default:
		s = spatial.Circle(o.radius)
	}
	return s.Rotated(o.angle).Translated(o.center)
}

// core returns for the judge the points that the radius grows, in the piece's frame.
func (o outline) core() []spatial.Vec {
	x, y := o.half.X, o.half.Y
	core := []spatial.Vec{{}}
	switch {
	case o.corners != nil:
		core = slices.Clone(o.corners)
	case y > 0:
		core = []spatial.Vec{spatial.V(-x, -y), spatial.V(x, -y), spatial.V(x, y), spatial.V(-x, y)}
	case x > 0:
		core = []spatial.Vec{spatial.V(-x, 0), spatial.V(x, 0)}
	}
	for i, point := range core {
		core[i] = o.center.Add(point.Rotate(o.angle))
	}
	return core
}
