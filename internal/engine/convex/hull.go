// Package convex is the exact geometry of convex shapes, in float64: contacts,
// distances and casts. Every shape is a convex core grown by a radius.
package convex

import (
	"github.com/scree2d/scree/internal/engine/detmath"
	"github.com/scree2d/scree/spatial"
)

// A Hull is a point, a segment or a convex polygon, grown by a radius.
type Hull struct {
	Points  []spatial.Vec // counter-clockwise
	Normals []spatial.Vec // outward, of the edge that starts at each point; none for a single point
	Radius  float64
}

// A Rotation is the cosine and sine of an angle.
type Rotation struct{ Cos, Sin float64 }

// Turn returns the rotation by angle.
func Turn(angle float64) Rotation {
	sin, cos := detmath.Sincos(angle)
	return Rotation{cos, sin}
}

// Apply turns v by r.
func (r Rotation) Apply(v spatial.Vec) spatial.Vec {
	return v.Scale(r.Cos).Add(v.Perp().Scale(r.Sin))
}

// Undo turns v back by r.
func (r Rotation) Undo(v spatial.Vec) spatial.Vec {
	return v.Scale(r.Cos).Sub(v.Perp().Scale(r.Sin))
}

// Then returns the rotation by both angles.
func (r Rotation) Then(s Rotation) Rotation {
	v := s.Apply(spatial.V(r.Cos, r.Sin))
	return Rotation{v.X, v.Y}
}

// A Pose places a frame in another.
type Pose struct {
	Position spatial.Vec
	Rotation Rotation
}

// Apply takes a point of the placed frame to the outer one.
func (p Pose) Apply(v spatial.Vec) spatial.Vec { return p.Position.Add(p.Rotation.Apply(v)) }

// Undo takes a point of the outer frame to the placed one.
func (p Pose) Undo(v spatial.Vec) spatial.Vec { return p.Rotation.Undo(v.Sub(p.Position)) }

// A Manifold says where two hulls touch, or would touch first.
type Manifold struct {
	Normal spatial.Vec // from a to b
	Count  int         // 1 or 2
	Points [2]Point    // in rising order along Normal.Perp()
}

// A Point is one point of a manifold. The matching point of b is OnA + Gap·Normal.
type Point struct {
	OnA spatial.Vec
	Gap float64 // negative where the hulls overlap
}

// A Box is a core that is a rectangle, perhaps with no height or no width.
// Discs, capsules, segments and boxes all have one, and share one vector kernel.
type Box struct {
	Pose
	Half spatial.Vec
}
