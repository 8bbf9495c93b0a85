package narrowphase

import (
	"math"
	"slices"

	"github.com/scree2d/scree/internal/engine/convex"
	"github.com/scree2d/scree/internal/engine/kernel"
)

// A join is a wall and the others that meet it at a point of its outline, all seen from there.
type join struct {
	wall      convex.Placed
	side      int // of the wall, that the contact is square to; or -1
	others    []convex.Placed
	tolerance float64
}

// sideFacing returns the side of a wall whose normal is out, or -1.
func sideFacing(wall convex.Placed, out vec) int {
	out = wall.Pose.Rotation.Undo(out)
	return slices.IndexFunc(wall.Hull.Normals, func(normal vec) bool { return normal.Dot(out) > 0 && math.Abs(normal.Cross(out)) < kernel.Square })
}

// hides says that the others keep from the wall whatever it would push along out.
func (j *join) hides(out vec) bool {
	if j.side >= 0 {
		return slices.ContainsFunc(j.others, func(other convex.Placed) bool { return j.covers(other, out) })
	}
	front := min(j.wall.Extent(out), j.tolerance)
	reaches := func(other convex.Placed) bool {
		ahead := other.Extent(out)
		return ahead > front+float64(5e-5*(math.Abs(other.Extent(out.Perp()))+math.Abs(other.Extent(out.Perp().Neg()))))
	}
	return slices.ContainsFunc(j.others, reaches) && !slices.ContainsFunc(j.others, func(floor convex.Placed) bool { return j.tucked(floor, out) })
}

// covers says that another lies on the wall's side. One that merely rises from the side's end does not.
// It may be thin at the point, as where two triangles come up to the ground, if it has the whole side or lies flat against some.
func (j *join) covers(other convex.Placed, out vec) bool {
	if other.Distance(out.Scale(4*j.tolerance)) < j.tolerance {
		return true
	} else if other.Extent(out) < 3*j.tolerance {
		return false
	}
	from, to := j.wall.Side(j.side)
	if k := sideFacing(other, out.Neg()); k >= 0 && other.Extent(out.Neg()) < j.tolerance {
		end, start := other.Side(k)
		return min(out.Cross(to), out.Cross(end))-max(out.Cross(from), out.Cross(start)) > 3*j.tolerance
	}
	return max(other.Distance(from), other.Distance(to)) < j.tolerance
}

// tucked says that the wall's corner is at the foot of an open hollow that it makes with a floor,
// and stops what slides along the floor less squarely than the wall's side would. A pointed body that has sunk in a little
// meets that corner and never the side, so the contact is a true one.
func (j *join) tucked(floor convex.Placed, out vec) bool {
	for _, normal := range floor.Hull.Normals {
		up := floor.Pose.Rotation.Apply(normal)
		if up.Dot(out) >= 0 || math.Abs(floor.Extent(up)) > j.tolerance || j.wall.Extent(up) < 4*j.tolerance {
			continue
		}
		away := up.Perp().Scale(math.Copysign(1, up.Cross(out)))
		onFloor := away.Scale(4 * j.tolerance)
		fills := func(other convex.Placed) bool {
			return other.Distance(onFloor) < j.tolerance && other.Extent(up) > 3*j.tolerance
		}
		if floor.Distance(onFloor) > 2*j.tolerance || fills(j.wall) || slices.ContainsFunc(j.others, fills) {
			continue
		}
		for _, normal := range j.wall.Hull.Normals {
			side := j.wall.Pose.Rotation.Apply(normal)
			if side.Dot(away) > out.Dot(away) && math.Abs(j.wall.Extent(side)) <= j.tolerance {
				return true
			}
		}
	}
	return false
}
