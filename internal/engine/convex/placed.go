package convex

import (
	"slices"

	"github.com/scree2d/scree/spatial"
)

// A Placed hull is one with its pose.
type Placed struct {
	Hull *Hull
	Pose Pose
}

// Extent returns how far it reaches along a direction.
func (p Placed) Extent(along spatial.Vec) float64 { return p.Hull.Extent(p.Pose, along) }

// Distance returns that of a point from its outline, negative inside.
func (p Placed) Distance(point spatial.Vec) float64 { return p.Hull.Distance(p.Pose.Undo(point)) }

// Side returns the ends of a side of its outline.
func (p Placed) Side(k int) (from, to spatial.Vec) {
	out := p.Hull.Normals[k].Scale(p.Hull.Radius)
	return p.Pose.Apply(p.Hull.Points[k].Add(out)), p.Pose.Apply(p.Hull.Points[p.Hull.next(k)].Add(out))
}

// Separates says that all of another lies beyond one of its sides.
func (p Placed) Separates(other Placed) bool {
	return slices.ContainsFunc(p.Hull.Normals, func(normal spatial.Vec) bool {
		out := p.Pose.Rotation.Apply(normal)
		return p.Extent(out)+other.Extent(out.Neg()) < 0
	})
}
