package narrowphase

import (
	"math"

	"github.com/scree2d/scree/internal/engine/convex"
	"github.com/scree2d/scree/internal/engine/grid"
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/solver/batch"
	"github.com/scree2d/scree/internal/engine/solver/lane"
	"github.com/scree2d/scree/internal/engine/solver/model"
	"github.com/scree2d/scree/internal/engine/store"
)

// Corners and sides that lie inside the scenery, as between abutting tiles or at the joins of
// a chain, make no contacts, so that nothing trips on them.

// FindSeams marks the walls of a tile that a neighbour may hide, after it has been given new ones. A body that is
// within reach of one wall alone cannot get to where another meets it. No other tile may be running.
func (s *Phase) FindSeams(t *batch.Tile) {
	s.findSoleWalls(t)
	for k := range t.Walls {
		b, seamed := &t.Walls[k], uint32(0)
		for i, part := range b.PartB[:b.Count] {
			s.model.TraceRim(^part)
			seamed |= lane.Bit(s.model.Obstacles[^part].Abuts) & lane.Bit(s.soleWalls[b.Contacts.A[i]-t.First].Index == several) << i
		}
		if seamed&^b.Seamed != 0 {
			b.Seamed, b.Known, b.Every1 = b.Seamed|seamed, false, 1 // its geometry is due, within a step too
		}
	}
}

// wallOf returns the image of an obstacle that a lane has.
func wallOf(b *kernel.ManifoldBatch, i int32) model.Near {
	return model.Near{Index: ^b.PartB[i], Image: model.Image{b.ImageX[i], b.ImageY[i]}}
}

// several is the Index of a body's sole wall, if it has more than one.
const several = -1

// findSoleWalls notes the wall of each of a tile's bodies that has any.
func (s *Phase) findSoleWalls(t *batch.Tile) {
	s.soleWalls = grid.Resize(s.soleWalls, int(t.End-t.First))
	for k := range t.Walls {
		b := &t.Walls[k]
		for i, body := range b.Contacts.A[:b.Count] {
			s.soleWalls[body-t.First] = wallOf(b, int32(i))
		}
	}
	for k := range t.Walls {
		b := &t.Walls[k]
		for i, body := range b.Contacts.A[:b.Count] {
			if sole := &s.soleWalls[body-t.First]; !sole.Is(wallOf(b, int32(i))) {
				sole.Index = several
			}
		}
	}
}

// hideSeams drops such contacts from a batch of walls, whose geometry a kernel has just made.
func (s *Phase) hideSeams(c batch.Contact, sw *batch.Sweep, scratch *model.Scratch) {
	mb := c.Manifold()
	c.Tile.Look(kernel.Set.HideSeams, s.kernels, c.Tile.Walls[c.Batch:][:1], &sw.Pass)
	for i := range lane.Each(mb.Doubtful & mb.Seamed &^ mb.Swept) {
		a, b := s.tiling.Ends(mb, i, new(kernel.Body))
		gap1, gap2 := presentGaps(mb, i, a, b)
		m := convex.Manifold{Normal: lane.Widen(mb.NX[i], mb.NY[i]), Count: 1 + int(lane.Bit(gap2 < kernel.Far/2))}
		front := lane.Widen(a.Place.X, a.Place.Y).Add(m.Normal.Scale(float64(mb.AT[i])))
		m.Points[0] = convex.Point{OnA: front.Sub(m.Normal.Perp().Scale(float64(mb.A1[i]))), Gap: gap1}
		m.Points[1] = convex.Point{OnA: front.Sub(m.Normal.Perp().Scale(float64(mb.A2[i]))), Gap: gap2}
		if s.onSeam(mb, i, &m, scratch) {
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
	first, last := m.Points[0], m.Points[m.Count-1]
	near := m.Gap() + min(float64(kernel.Lifts*float64(mb.Size[i])), float64(kernel.Askew*math.Abs(m.Normal.Cross(first.OnA.Sub(last.OnA)))))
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
	j := s.joinAt(mb, i, point, n, scratch)
	return len(j.others) > 0 && j.hides(n.Neg())
}

// joinAt finds those others. Their numbers are left in scratch.Near.
func (s *Phase) joinAt(mb *kernel.ManifoldBatch, i int32, point, n vec, scratch *model.Scratch) join {
	self := wallOf(mb, i)
	own, tolerance := &s.model.Obstacles[self.Index], float64(kernel.Seam*float64(mb.Size[i]))
	side := s.obstacleSide(own, mb.Contacts.B[i], s.model.ShiftOf(self.Image).Sub(point))
	j := join{wall: convex.Placed{Hull: &own.Part.Hull, Pose: side.Pose()}, others: scratch.Placed[:0], tolerance: tolerance}
	if j.side = sideFacing(j.wall, n.Neg()); j.side >= 0 {
		// A lane has only the height of its deeper point, which puts the other past a side that the body is tilted to.
		back := n.Scale(-j.wall.Extent(n.Neg()))
		point, j.wall.Pose.Position = point.Add(back), j.wall.Pose.Position.Sub(back)
	}
	for _, near := range s.model.ObstaclesAt(self, point, tolerance, scratch) {
		o := &s.model.Obstacles[near.Index]
		if near.Is(self) || !s.together(o.Kinematic, own.Kinematic) || !o.Matches(own) || s.tiling.RuleOf(mb.PartA[i], ^near.Index).Terms&store.Off != 0 {
			continue
		}
		shift := s.model.ShiftOf(near.Image).Sub(point)
		if o.Kinematic != own.Kinematic { // it borrows the other's record
			to, from := s.model.Kinematics[o.Kinematic].Record.Place, s.model.Kinematics[own.Kinematic].Record.Place
			shift = shift.Add(lane.Widen(to.X, to.Y).Sub(lane.Widen(from.X, from.Y)))
		}
		side := s.obstacleSide(o, mb.Contacts.B[i], shift)
		if other := (convex.Placed{Hull: &o.Part.Hull, Pose: side.Pose()}); other.Distance(vec{}) <= tolerance {
			scratch.Near[len(j.others)], j.others = near, append(j.others, other)
		}
	}
	scratch.Placed = j.others
	return j
}

// together says that two kinematic bodies, or the static world at -1, move as one.
func (s *Phase) together(a, b int32) bool {
	if a == b || a < 0 || b < 0 {
		return a == b
	}
	da, db := &s.model.Kinematics[a], &s.model.Kinematics[b]
	return da.Velocity == db.Velocity && da.Spin == 0 && db.Spin == 0
}
