package narrowphase

import (
	"github.com/scree2d/scree/internal/engine/convex"
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/solver/lane"
	"github.com/scree2d/scree/internal/engine/solver/model"
	"github.com/scree2d/scree/internal/engine/store"
)

// A Side is one shape of a contact, as it is now, in float64.
type Side struct {
	Part     *store.Part
	Center   vec // of mass
	Local    vec // the same, in the body's frame
	Rotation convex.Rotation
	Velocity vec
	Spin     float64
}

// Pose returns the body's frame after it has drifted, without turning, for a time.
func (d Side) Pose(t float64) convex.Pose {
	return model.PoseAbout(d.Center.Add(d.Velocity.Scale(t)), d.Rotation, d.Local)
}

func (s *Phase) bodySide(part *store.Part, slot, row int32, origin vec) Side {
	b := &s.tiling.Records[slot]
	d := Side{
		Part: part, Center: origin.Add(lane.Widen(b.Place.X, b.Place.Y)), Rotation: convex.Rotation{Cos: 1},
		Velocity: lane.Widen(b.Motion.VX, b.Motion.VY), Spin: float64(b.Motion.Spin),
	}
	if detail := s.model.World.Detail[row]; detail != nil {
		d.Local, d.Rotation = detail.Center, convex.Turn(s.model.World.Angle[row]+float64(b.Place.Turn))
	}
	return d
}

func (s *Phase) obstacleSide(o *model.Obstacle, record int32, shift vec) Side {
	origin := s.model.OriginOf(o).Add(shift)
	if o.Kinematic < 0 {
		return Side{Part: o.Part, Center: origin, Local: o.Part.Center, Rotation: o.Pose.Rotation}
	}
	return s.bodySide(o.Part, record, s.model.Kinematics[o.Kinematic].Row, origin)
}

// Sides returns the shapes of a lane, placed from A's anchor.
func (s *Phase) Sides(mb *kernel.ManifoldBatch, i int32, wk *model.Scratch) (a, b Side) {
	sa := &s.tiling.Slots[mb.PartA[i]]
	a = s.bodySide(s.model.PartOf(&s.model.Shapes[sa.Shape], &wk.Discs[0]), sa.Body, sa.Row, vec{})
	shift := s.model.ShiftOf(model.Image{mb.ImageX[i], mb.ImageY[i]}).Sub(sa.Origin)
	if mb.PartB[i] < 0 {
		return a, s.obstacleSide(&s.model.Obstacles[^mb.PartB[i]], mb.Contacts.B[i], shift)
	}
	sb := &s.tiling.Slots[mb.PartB[i]]
	return a, s.bodySide(s.model.PartOf(&s.model.Shapes[sb.Shape], &wk.Discs[1]), sb.Body, sb.Row, sb.Origin.Add(shift))
}

// Approach follows two shapes along their paths for up to h, and returns their manifold when
// they first touch, or when it is plain that they will not. A manifold taken at the start
// instead would stop a fast body at a corner that it was going to miss.
func Approach(a, b *Side, h, size float64) (m convex.Manifold, t float64) {
	u := b.Velocity.Sub(a.Velocity)
	for range 12 {
		m = convex.Collide(&a.Part.Hull, a.Pose(t), &b.Part.Hull, b.Pose(t))
		gap, closing := m.Gap(), -u.Dot(m.Normal)
		if gap < 1e-3*size || gap >= closing*(h-t) {
			return m, t
		}
		t += (gap - float64(5e-4*size)) / closing
	}
	return convex.Collide(&a.Part.Hull, a.Pose(t), &b.Part.Hull, b.Pose(t)), t
}

// Arms returns the way from each centre of mass to its side of a point, at the time of the manifold.
func Arms(a, b *Side, m *convex.Manifold, k int, t float64) (ra, rb vec) {
	p := m.Points[k]
	return p.OnA.Sub(a.Center.Add(a.Velocity.Scale(t))), p.OnA.Add(m.Normal.Scale(p.Gap)).Sub(b.Center.Add(b.Velocity.Scale(t)))
}

// PassesThrough says that a one-way shape lets the other through: it comes from behind, or is part way through.
func PassesThrough(a, b *Side, m *convex.Manifold, size float64, loaded bool) bool {
	if a.Part.OneWay == (vec{}) && b.Part.OneWay == (vec{}) {
		return false
	}
	behind := func(d *Side, out vec) bool {
		return d.Part.OneWay != vec{} && d.Rotation.Apply(d.Part.OneWay).Dot(out) < 0.3
	}
	leaving := m.Gap() < 0 && b.Velocity.Sub(a.Velocity).Dot(m.Normal) > 0
	return behind(a, m.Normal) || behind(b, m.Normal.Neg()) || !loaded && (leaving || m.Gap() < -kernel.Deep*size)
}

// collideExactly does for a batch what the kernel CollideBoxes does, for any shapes and speeds.
func (s *Phase) collideExactly(mb *kernel.ManifoldBatch, wk *model.Scratch) {
	mb.Racing = mb.Swept
	for i := range mb.Count {
		a, b := s.Sides(mb, i, wk)
		size, h := float64(mb.Size[i]), 0.0
		u := b.Velocity.Sub(a.Velocity)
		if s.model.Outruns(u, 0.1*size) {
			h = s.model.H
			mb.Racing |= 1 << i
		}
		m, t := Approach(&a, &b, h, size)
		n, gaps := m.Normal, [2]float64{kernel.Far, kernel.Far}
		var la, lb [2]float64
		for k := range 2 {
			ra, rb := Arms(&a, &b, &m, min(k, m.Count-1), t)
			la[k], lb[k] = ra.Cross(n), rb.Cross(n)
			if k < m.Count {
				gaps[k] = m.Points[k].Gap + max(float64(-u.Dot(n)*t), 0)
			}
			if k == 0 || gaps[1] < gaps[0] {
				mb.AT[i], mb.BT[i] = float32(ra.Dot(n)), float32(rb.Dot(n))
			}
		}
		p1, p2 := &mb.Contacts.PN[i], &mb.P2[i]
		if PassesThrough(&a, &b, &m, size, *p1+*p2 > 0) || s.OnSeam(mb, i, &m, wk) {
			gaps = [2]float64{kernel.Far, kernel.Far}
		}
		ra, rb := &s.tiling.Records[mb.Contacts.A[i]], &s.tiling.Records[mb.Contacts.B[i]]
		if lifts := float64(kernel.Lifts * size); ra.Motion.InvMass > 0 && gaps[1] > gaps[0]+lifts {
			*p1, *p2 = *p1+*p2, 0
		} else if ra.Motion.InvMass > 0 && gaps[0] > gaps[1]+lifts {
			*p1, *p2 = 0, *p1+*p2
		}
		mb.NX[i], mb.NY[i] = lane.Narrow(n)
		mb.A1[i], mb.B1[i], mb.A2[i], mb.B2[i] = float32(la[0]), float32(lb[0]), float32(la[1]), float32(lb[1])
		mb.Gap1[i], mb.Gap2[i] = 0, 0
		moved1, moved2 := PresentGaps(mb, i, ra, rb)
		mb.Gap1[i], mb.Gap2[i] = float32(gaps[0]-moved1), float32(gaps[1]-moved2)
	}
}

// PresentGaps carries a lane's gaps along to where its bodies are now.
func PresentGaps(mb *kernel.ManifoldBatch, i int32, a, b *kernel.Body) (gap1, gap2 float64) {
	moved := lane.Widen(mb.NX[i], mb.NY[i]).Dot(lane.Widen(b.Place.X, b.Place.Y).Sub(lane.Widen(a.Place.X, a.Place.Y)))
	turns := lane.Widen(-a.Place.Turn, b.Place.Turn)
	return float64(mb.Gap1[i]) + moved + turns.Dot(lane.Widen(mb.A1[i], mb.B1[i])),
		float64(mb.Gap2[i]) + moved + turns.Dot(lane.Widen(mb.A2[i], mb.B2[i]))
}
