package narrowphase

import (
	"math"
	"slices"

	"github.com/scree2d/scree/internal/engine/convex"
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/solver/lane"
	"github.com/scree2d/scree/internal/engine/solver/model"
)

// Corners and sides that lie inside the scenery, as between abutting tiles or at the joins of
// a chain, make no contacts, so that nothing trips on them.

// hideSeams drops such contacts from some lanes of walls, whose geometry a kernel has just made.
func (s *Phase) hideSeams(mb *kernel.ManifoldBatch, lanes uint32, scratch *model.Scratch) {
	for i := range lane.Each(lanes & (1<<mb.Count - 1)) {
		if !s.model.Obstacles[^mb.PartB[i]].Abuts {
			continue
		}
		a, b := &s.tiling.Records[mb.Contacts.A[i]], &s.tiling.Records[mb.Contacts.B[i]]
		gap1, gap2 := presentGaps(mb, i, a, b)
		m := convex.Manifold{Normal: lane.Widen(mb.NX[i], mb.NY[i]), Count: 1 + int(lane.Bit(gap2 < kernel.Far/2))}
		front := lane.Widen(a.Place.X, a.Place.Y).Add(m.Normal.Scale(float64(mb.AT[i])))
		m.Points[0] = convex.Point{OnA: front.Sub(m.Normal.Perp().Scale(float64(mb.A1[i]))), Gap: gap1}
		m.Points[1] = convex.Point{OnA: front.Sub(m.Normal.Perp().Scale(float64(mb.A2[i]))), Gap: gap2}
		if gap1 < kernel.Far/2 && s.onSeam(mb, i, &m, scratch) {
			mb.Gap1[i], mb.Gap2[i] = kernel.Far, kernel.Far
		}
	}
}

// onSeam says that all of a lane's manifold, placed from the origin of A's slot, is hidden.
// What has really sunk in must be pushed out, whatever it is in.
func (s *Phase) onSeam(mb *kernel.ManifoldBatch, i int32, m *convex.Manifold, scratch *model.Scratch) bool {
	if mb.PartB[i] >= 0 || !s.model.Obstacles[^mb.PartB[i]].Abuts || m.Gap() < -kernel.Slop*float64(mb.Size[i]) {
		return false
	}
	origin := s.tiling.Slots[mb.PartA[i]].Origin
	onWall := func(p convex.Point) vec { return origin.Add(p.OnA.Add(m.Normal.Scale(p.Gap))) }
	hidden := func(point vec) bool { return s.hidden(mb, i, point, m.Normal, scratch) }
	first, last, near := m.Points[0], m.Points[m.Count-1], m.Gap()+float64(kernel.Lifts*float64(mb.Size[i]))
	if first.Gap > near { // a far point may be anywhere, and says nothing of where the shapes meet
		first = last
	} else if last.Gap > near {
		last = first
	}
	one, two := onWall(first), onWall(last)
	return hidden(one.Add(two).Scale(0.5)) && (one == two || hidden(one) && hidden(two))
}

// hidden says that another obstacle, moving as a lane's does, holds a point of that one's outline
// and reaches on from it against n. It is nearer, and has the true contact.
func (s *Phase) hidden(mb *kernel.ManifoldBatch, i int32, point, n vec, scratch *model.Scratch) bool {
	self := model.Near{Index: ^mb.PartB[i], Image: model.Image{mb.ImageX[i], mb.ImageY[i]}}
	own, tolerance := &s.model.Obstacles[self.Index], float64(0.2*kernel.Slop*float64(mb.Size[i]))
	if len(s.model.ObstaclesAt(self, point, tolerance, scratch)) < 2 {
		return false
	}
	side := s.obstacleSide(own, mb.Contacts.B[i], s.model.ShiftOf(self.Image).Sub(point))
	pose := side.Pose()
	front, out := min(own.Part.Hull.Extent(pose, n.Neg()), tolerance), pose.Rotation.Undo(n.Neg())
	// A side is hidden only by what covers it. A neighbour that merely rises from its end does not.
	onFace := slices.ContainsFunc(own.Part.Hull.Normals, func(normal vec) bool { return normal.Dot(out) > 0 && math.Abs(normal.Cross(out)) < 1e-5 })
	corner, covered := placed{&own.Part.Hull, pose}, false
	for _, near := range scratch.Near {
		o := &s.model.Obstacles[near.Index]
		if near == self || !s.together(o.Kinematic, own.Kinematic) || o.Part.Filter != own.Part.Filter || o.Part.OneWay != own.Part.OneWay {
			continue
		}
		shift := s.model.ShiftOf(near.Image).Sub(point)
		if o.Kinematic != own.Kinematic { // it borrows the other's record
			to, from := s.model.Kinematics[o.Kinematic].Record.Place, s.model.Kinematics[own.Kinematic].Record.Place
			shift = shift.Add(lane.Widen(to.X, to.Y).Sub(lane.Widen(from.X, from.Y)))
		}
		side := s.obstacleSide(o, mb.Contacts.B[i], shift)
		pose := side.Pose()
		if o.Part.Hull.Distance(pose.Undo(vec{})) > tolerance {
			continue
		}
		if !onFace && tucked(corner, placed{&o.Part.Hull, pose}, n.Neg(), tolerance) {
			return false
		}
		covered = covered || onFace && o.Part.Hull.Distance(pose.Undo(n.Scale(-4*tolerance))) < tolerance ||
			!onFace && o.Part.Hull.Extent(pose, n.Neg()) > front+float64(1e-4*o.Part.Reach)
	}
	return covered
}

// A placed hull is seen from a point of its outline.
type placed struct {
	hull *convex.Hull
	pose convex.Pose
}

func (p placed) extent(along vec) float64 { return p.hull.Extent(p.pose, along) }

// tucked says that a wall's corner, whose contact pushes along out, is at the foot of a hollow that the wall makes with a floor,
// and stops what slides along the floor less squarely than the wall's side would. A pointed body that has sunk in a little
// meets that corner and never the side, so the contact is a true one.
func tucked(wall, floor placed, out vec, tolerance float64) bool {
	for _, normal := range floor.hull.Normals {
		up := floor.pose.Rotation.Apply(normal)
		if up.Dot(out) >= 0 || math.Abs(floor.extent(up)) > tolerance || wall.extent(up) < 4*tolerance {
			continue
		}
		away := up.Perp().Scale(math.Copysign(1, up.Cross(out)))
		for _, normal := range wall.hull.Normals {
			side := wall.pose.Rotation.Apply(normal)
			if side.Dot(away) > out.Dot(away) && math.Abs(wall.extent(side)) <= tolerance && floor.extent(side) > 4*tolerance {
				return true
			}
		}
	}
	return false
}

// together says that two kinematic bodies, or the static world at -1, move as one.
func (s *Phase) together(a, b int32) bool {
	if a == b || a < 0 || b < 0 {
		return a == b
	}
	da, db := &s.model.Kinematics[a], &s.model.Kinematics[b]
	return da.Velocity == db.Velocity && da.Spin == 0 && db.Spin == 0
}
