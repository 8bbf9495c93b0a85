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

// Parts says that all of another lies beyond one of its sides.
func (p Placed) Parts(other Placed) bool {
	return slices.ContainsFunc(p.Hull.Normals, func(normal spatial.Vec) bool {
		out := p.Pose.Rotation.Apply(normal)
		return p.Extent(out)+other.Extent(out.Neg()) < 0
	})
}
