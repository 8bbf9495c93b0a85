package solver

import (
	"math"
	"slices"

	"github.com/scree2d/scree/internal/engine/convex"
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/spatial"
)

// Corners and sides that lie inside the scenery, as between abutting tiles or at the joins of
// a chain, make no contacts, so that nothing trips on them.

// hideSeams drops such contacts from a batch of walls whose geometry a kernel has just made.
func (s *Solver) hideSeams(batch *kernel.ManifoldBatch, wk *worker) {
	for i := range batch.Count {
		if !s.obstacles[^batch.PartB[i]].abuts {
			continue
		}
		a, b := &s.bodies[batch.Contacts.A[i]], &s.bodies[batch.Contacts.B[i]]
		gap1, gap2 := presentGaps(batch, i, a, b)
		m := convex.Manifold{Normal: widen(batch.NX[i], batch.NY[i]), Count: 1 + int(bit(gap2 < kernel.Far/2))}
		front := widen(a.Place.X, a.Place.Y).Add(m.Normal.Scale(float64(batch.AT[i])))
		m.Points[0] = convex.Point{OnA: front.Sub(m.Normal.Perp().Scale(float64(batch.A1[i]))), Gap: gap1}
		m.Points[1] = convex.Point{OnA: front.Sub(m.Normal.Perp().Scale(float64(batch.A2[i]))), Gap: gap2}
		if gap1 < kernel.Far/2 && s.onSeam(batch, i, &m, wk) {
			batch.Gap1[i], batch.Gap2[i] = kernel.Far, kernel.Far
		}
	}
}

// onSeam says that all of a lane's manifold, placed from A's anchor, is hidden.
// What has really sunk in must be pushed out, whatever it is in.
func (s *Solver) onSeam(batch *kernel.ManifoldBatch, i int32, m *convex.Manifold, wk *worker) bool {
	if batch.PartB[i] >= 0 || !s.obstacles[^batch.PartB[i]].abuts || m.Gap() < -kernel.Slop*float64(batch.Size[i]) {
		return false
	}
	origin := s.spots[batch.PartA[i]].origin
	onWall := func(p convex.Point) vec { return origin.Add(p.OnA.Add(m.Normal.Scale(p.Gap))) }
	hidden := func(point vec) bool { return s.hidden(batch, i, point, m.Normal, wk) }
	one, two := onWall(m.Points[0]), onWall(m.Points[m.Count-1])
	return hidden(one.Add(two).Scale(0.5)) && (one == two || hidden(one) && hidden(two))
}

// hidden says that another obstacle, moving as a lane's does, holds a point of that one's outline
// and reaches on from it against n. It is nearer, and has the true contact.
func (s *Solver) hidden(batch *kernel.ManifoldBatch, i int32, point, n vec, wk *worker) bool {
	self := nearObstacle{^batch.PartB[i], [2]int32{batch.ImageX[i], batch.ImageY[i]}}
	own, tolerance := &s.obstacles[self.index], float64(0.2*kernel.Slop*float64(batch.Size[i]))
	if len(s.obstaclesIn(spatial.Rect{Min: point, Max: point}.Grow(tolerance), 64, wk)) < 2 {
		return false
	}
	pose := s.obstacleSide(own, batch.Contacts.B[i], s.shiftOf(self.image).Sub(point)).pose(0)
	front, out := min(own.part.Hull.Extent(pose, n.Neg()), tolerance), pose.Rotation.Undo(n.Neg())
	// A side is hidden only by what covers it. A neighbour that merely rises from its end does not.
	onFace := slices.ContainsFunc(own.part.Hull.Normals, func(normal vec) bool { return normal.Dot(out) > 0 && math.Abs(normal.Cross(out)) < 1e-5 })
	for _, near := range wk.near {
		o := &s.obstacles[near.index]
		if near == self || !s.together(o.driver, own.driver) || o.part.Filter != own.part.Filter || o.part.OneWay != own.part.OneWay {
			continue
		}
		shift := s.shiftOf(near.image).Sub(point)
		if o.driver != own.driver { // it borrows the other's record
			to, from := s.drivers[o.driver].record.Place, s.drivers[own.driver].record.Place
			shift = shift.Add(widen(to.X, to.Y).Sub(widen(from.X, from.Y)))
		}
		pose := s.obstacleSide(o, batch.Contacts.B[i], shift).pose(0)
		if o.part.Hull.Distance(pose.Undo(vec{})) > tolerance {
			continue
		}
		if onFace && o.part.Hull.Distance(pose.Undo(n.Scale(-4*tolerance))) < tolerance ||
			!onFace && o.part.Hull.Extent(pose, n.Neg()) > front+float64(1e-4*o.part.Reach) {
			return true
		}
	}
	return false
}

// together says that two drivers, or the static world at -1, move as one.
func (s *Solver) together(a, b int32) bool {
	if a == b || a < 0 || b < 0 {
		return a == b
	}
	da, db := &s.drivers[a], &s.drivers[b]
	return da.velocity == db.velocity && da.spin == 0 && db.spin == 0
}
