package solver

import (
	"cmp"
	"slices"

	"github.com/scree2d/scree/internal/engine/convex"
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/store"
)

// A side is one shape of a contact, as it is now, in float64.
type side struct {
	part     *store.Part
	center   vec // of mass
	local    vec // the same, in the body's frame
	rotation convex.Rotation
	velocity vec
	spin     float64
}

// pose returns the body's frame after it has drifted, without turning, for a time.
func (d side) pose(t float64) convex.Pose {
	return poseAbout(d.center.Add(d.velocity.Scale(t)), d.rotation, d.local)
}

func (s *Solver) bodySide(part *store.Part, slot, row int32, origin vec) side {
	b := &s.bodies[slot]
	d := side{
		part: part, center: origin.Add(widen(b.Place.X, b.Place.Y)), rotation: convex.Rotation{Cos: 1},
		velocity: widen(b.Motion.VX, b.Motion.VY), spin: float64(b.Motion.Spin),
	}
	if detail := s.world.Detail[row]; detail != nil {
		d.local, d.rotation = detail.Center, convex.Turn(s.world.Angle[row]+float64(b.Place.Turn))
	}
	return d
}

func (s *Solver) obstacleSide(o *obstacle, record int32, shift vec) side {
	origin := s.originOf(o).Add(shift)
	if o.driver < 0 {
		return side{part: o.part, center: origin, local: o.part.Center, rotation: o.pose.Rotation}
	}
	return s.bodySide(o.part, record, s.drivers[o.driver].row, origin)
}

// sides returns the shapes of a lane, placed from A's anchor.
func (s *Solver) sides(batch *kernel.ManifoldBatch, i int32, wk *worker) (a, b side) {
	sa := &s.spots[batch.PartA[i]]
	a = s.bodySide(s.partOf(&s.members[sa.member], &wk.discs[0]), sa.body, sa.row, vec{})
	shift := s.shiftOf([2]int32{batch.ImageX[i], batch.ImageY[i]}).Sub(sa.origin)
	if batch.PartB[i] < 0 {
		return a, s.obstacleSide(&s.obstacles[^batch.PartB[i]], batch.Contacts.B[i], shift)
	}
	sb := &s.spots[batch.PartB[i]]
	return a, s.bodySide(s.partOf(&s.members[sb.member], &wk.discs[1]), sb.body, sb.row, sb.origin.Add(shift))
}

// approach follows two shapes along their paths for up to h, and returns their manifold when
// they first touch, or when it is plain that they will not. A manifold taken at the start
// instead would stop a fast body at a corner that it was going to miss.
func approach(a, b *side, h, size float64) (m convex.Manifold, t float64) {
	u := b.velocity.Sub(a.velocity)
	for range 12 {
		m = convex.Collide(&a.part.Hull, a.pose(t), &b.part.Hull, b.pose(t))
		gap, closing := m.Gap(), -u.Dot(m.Normal)
		if gap < 1e-3*size || gap >= closing*(h-t) {
			return m, t
		}
		t += (gap - float64(5e-4*size)) / closing
	}
	return convex.Collide(&a.part.Hull, a.pose(t), &b.part.Hull, b.pose(t)), t
}

// arms returns the way from each centre of mass to its side of a point, at the time of the manifold.
func arms(a, b *side, m *convex.Manifold, k int, t float64) (ra, rb vec) {
	p := m.Points[k]
	return p.OnA.Sub(a.center.Add(a.velocity.Scale(t))), p.OnA.Add(m.Normal.Scale(p.Gap)).Sub(b.center.Add(b.velocity.Scale(t)))
}

// passesThrough says that a one-way shape lets the other through: it comes from behind, or is part way through.
func passesThrough(a, b *side, m *convex.Manifold, size float64, loaded bool) bool {
	if a.part.OneWay == (vec{}) && b.part.OneWay == (vec{}) {
		return false
	}
	behind := func(d *side, out vec) bool {
		return d.part.OneWay != vec{} && d.rotation.Apply(d.part.OneWay).Dot(out) < 0.3
	}
	leaving := m.Gap() < 0 && b.velocity.Sub(a.velocity).Dot(m.Normal) > 0
	return behind(a, m.Normal) || behind(b, m.Normal.Neg()) || !loaded && (leaving || m.Gap() < -kernel.Deep*size)
}

// collideExactly does for a batch what the kernel CollideBoxes does, for any shapes and speeds.
func (s *Solver) collideExactly(batch *kernel.ManifoldBatch, wk *worker) {
	batch.Racing = batch.Swept
	for i := range batch.Count {
		a, b := s.sides(batch, i, wk)
		size, h := float64(batch.Size[i]), 0.0
		u := b.velocity.Sub(a.velocity)
		if s.outruns(u, sweptWall*size) {
			h = s.h
			batch.Racing |= 1 << i
		}
		m, t := approach(&a, &b, h, size)
		n, gaps := m.Normal, [2]float64{kernel.Far, kernel.Far}
		var la, lb [2]float64
		for k := range 2 {
			ra, rb := arms(&a, &b, &m, min(k, m.Count-1), t)
			la[k], lb[k] = ra.Cross(n), rb.Cross(n)
			if k < m.Count {
				gaps[k] = m.Points[k].Gap + max(float64(-u.Dot(n)*t), 0)
			}
			if k == 0 || gaps[1] < gaps[0] {
				batch.AT[i], batch.BT[i] = float32(ra.Dot(n)), float32(rb.Dot(n))
			}
		}
		p1, p2 := &batch.Contacts.PN[i], &batch.P2[i]
		if passesThrough(&a, &b, &m, size, *p1+*p2 > 0) || s.onSeam(batch, i, &m, wk) {
			gaps = [2]float64{kernel.Far, kernel.Far}
		}
		ra, rb := &s.bodies[batch.Contacts.A[i]], &s.bodies[batch.Contacts.B[i]]
		if lifts := float64(kernel.Lifts * size); ra.Motion.InvMass > 0 && gaps[1] > gaps[0]+lifts {
			*p1, *p2 = *p1+*p2, 0
		} else if ra.Motion.InvMass > 0 && gaps[0] > gaps[1]+lifts {
			*p1, *p2 = 0, *p1+*p2
		}
		batch.NX[i], batch.NY[i] = narrow(n)
		batch.A1[i], batch.B1[i], batch.A2[i], batch.B2[i] = float32(la[0]), float32(lb[0]), float32(la[1]), float32(lb[1])
		batch.Gap1[i], batch.Gap2[i] = 0, 0
		moved1, moved2 := presentGaps(batch, i, ra, rb)
		batch.Gap1[i], batch.Gap2[i] = float32(gaps[0]-moved1), float32(gaps[1]-moved2)
	}
}

// presentGaps carries a lane's gaps along to where its bodies are now.
func presentGaps(batch *kernel.ManifoldBatch, i int32, a, b *kernel.Body) (gap1, gap2 float64) {
	moved := widen(batch.NX[i], batch.NY[i]).Dot(widen(b.Place.X, b.Place.Y).Sub(widen(a.Place.X, a.Place.Y)))
	turns := widen(-a.Place.Turn, b.Place.Turn)
	return float64(batch.Gap1[i]) + moved + turns.Dot(widen(batch.A1[i], batch.B1[i])),
		float64(batch.Gap2[i]) + moved + turns.Dot(widen(batch.A2[i], batch.B2[i]))
}

// A stop is the part of a substep's drift that would take a body into a wall.
type stop struct {
	slot int32
	at   float64 // when it touches
	back vec
}

// guard is the last defence against tunnelling. A body whose velocity, after all else, still
// leads through a wall drifts only as far as the wall. It keeps its velocity for the next substep.
func (s *Solver) guard(walls []kernel.ManifoldBatch, wk *worker) {
	s.Kernels.WatchManifolds(walls, &wk.sweep.walls)
	wk.stops = wk.stops[:0]
	for k := range walls {
		batch := &walls[k]
		for i := range lanesOf(batch.Marks.Busy | batch.Swept) {
			a, b := s.sides(batch, i, wk)
			size, u := float64(batch.Size[i]), a.velocity.Sub(b.velocity)
			m, t := approach(&a, &b, s.h, size)
			travel := float64(u.Dot(m.Normal) * (s.h - t))
			if travel > 0.1*size && m.Gap()-travel < -kernel.Breach*size && !passesThrough(&a, &b, &m, size, false) && !s.onSeam(batch, i, &m, wk) {
				wk.stops = append(wk.stops, stop{batch.Contacts.A[i], t, u.Scale(t - s.h)})
			}
		}
	}
	slices.SortStableFunc(wk.stops, func(p, q stop) int { return cmp.Or(cmp.Compare(p.slot, q.slot), cmp.Compare(p.at, q.at)) })
	wk.stops = slices.CompactFunc(wk.stops, func(p, q stop) bool { return p.slot == q.slot })
	for _, st := range wk.stops {
		s.shove(st.slot, st.back)
		block, i := s.lane(st.slot)
		block.Forces.Touched[i] = 1
	}
}

// unguard returns to their places the bodies that guard set back for a drift that they then did not take.
func (s *Solver) unguard(wk *worker) {
	for _, st := range wk.stops {
		if s.waited(st.slot) {
			s.shove(st.slot, st.back.Neg())
		}
	}
	wk.stops = wk.stops[:0]
}
