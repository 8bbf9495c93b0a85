package impact

import (
	"math"

	"github.com/scree2d/scree/internal/engine/convex"
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/solver/batch"
	"github.com/scree2d/scree/internal/engine/solver/lane"
	"github.com/scree2d/scree/internal/engine/solver/narrowphase"
)

// Bounces are not left to the soft solver, which would lose their energy. Each gets
// J = (1+e)·m·v at the moment of touching, one pair after another, in float64.

// A Bounce is one that happened in this step.
type Bounce struct {
	Contact          batch.Contact
	Normal, Arm      vec // the arm is from A's anchor to the point
	Speed, Push, Rub float64
}

// A striker is one body of a bounce.
type striker struct {
	slot                int32
	velocity            vec
	spin                float64
	invMass, invInertia float64
	arms                [2]vec
	kick                vec // what the bounce adds
	twist               float64
}

// strikerAt returns a body as it moves a time t into the substep. Its record holds the velocity
// halfway through; bouncing that instead would gain or lose energy under gravity.
func (s *Phase) strikerAt(slot int32, t float64) striker {
	r := &s.tiling.Records[slot]
	k := striker{
		slot: slot, velocity: lane.Widen(r.Motion.VX, r.Motion.VY), spin: float64(r.Motion.Spin),
		invMass: float64(r.Motion.InvMass), invInertia: float64(r.Place.InvInertia),
	}
	if slot < s.tiling.Ground {
		// The record also holds the last substep's impulses, repeated as a guess that the solver may
		// yet take back. A bounce off that guess would be energy from nowhere.
		b, i := s.tiling.BlockOf(slot)
		k.velocity, k.spin = lane.Widen(b.BaseX[i], b.BaseY[i]), float64(b.BaseSpin[i])
		// Only in free flight is the acceleration known, and only there does it matter.
		if b.BaseX[i] == r.Motion.VX && b.BaseY[i] == r.Motion.VY {
			k.velocity = k.velocity.Add(lane.Widen(b.Forces.AccelX[i], b.Forces.AccelY[i]).Scale(t - float64(s.model.H/2)))
		}
	}
	return k
}

func (k *striker) speed(point int, along vec) float64 {
	return k.velocity.Add(k.kick).Dot(along) + float64((k.spin+k.twist)*k.arms[point].Cross(along))
}

// coupling is the speed at one point for a unit impulse at another.
func (k *striker) coupling(p, q int, along vec) float64 {
	return k.invMass + float64(k.invInertia*k.arms[p].Cross(along)*k.arms[q].Cross(along))
}

func (k *striker) strike(point int, j vec) {
	k.kick, k.twist = k.kick.Add(j.Scale(k.invMass)), k.twist+float64(k.invInertia*k.arms[point].Cross(j))
}

// leaps says that commit would move a body by more than its size, and so perhaps beyond a wall.
func (s *Phase) leaps(k *striker, t float64) bool {
	if k.invMass == 0 {
		return false
	}
	b, i := s.tiling.BlockOf(k.slot)
	return k.kick.Len()*t > float64(b.Size[i])
}

// commit gives a body its bounce. Its place moves so that the whole substep's drift at the
// new velocity ends where it would have, had the velocity changed at time t.
func (s *Phase) commit(k *striker, t float64) {
	if k.invMass == 0 {
		return
	}
	r := &s.tiling.Records[k.slot]
	b, i := s.tiling.BlockOf(k.slot)
	x, y := lane.Narrow(k.kick)
	twist := float32(k.twist)
	r.Motion.VX, r.Motion.VY, r.Motion.Spin = r.Motion.VX+x, r.Motion.VY+y, r.Motion.Spin+twist
	b.BaseX[i], b.BaseY[i], b.BaseSpin[i], b.Forces.Touched[i] = b.BaseX[i]+x, b.BaseY[i]+y, b.BaseSpin[i]+twist, 1
	r.Place.X, r.Place.Y = lane.Narrow(lane.Widen(r.Place.X, r.Place.Y).Sub(k.kick.Scale(t)))
	r.Place.Turn -= float32(k.twist * t)
}

// An impact is where and when two shapes meet.
type impact struct {
	normal vec
	time   float64
	points int
	ra, rb [2]vec
	center vec // of A, from its anchor
	slide  float64
}

// rebound solves an impact: its normal impulses together, and then friction of up to μ·J.
func (s *Phase) rebound(t *batch.Tile, c batch.Contact, hit *impact) {
	k, i, n := c.Common(), c.Lane, hit.normal
	a, b := s.strikerAt(k.A[i], hit.time), s.strikerAt(k.B[i], hit.time)
	a.arms, b.arms = hit.ra, hit.rb
	closing := func(p int) float64 { return a.speed(p, n) - b.speed(p, n) }
	coupling := func(p, q int, along vec) float64 { return a.coupling(p, q, along) + b.coupling(p, q, along) }
	strike := func(p int, j vec) { a.strike(p, j.Neg()); b.strike(p, j) }

	v := [2]float64{closing(0), closing(hit.points - 1)}
	first := int(lane.Bit(v[1] > v[0]))
	if !(v[first] > float64(s.Threshold)) || a.invMass+b.invMass == 0 {
		return
	}
	var j [2]float64
	j[first] = v[first] / coupling(first, first, n)
	if hit.points == 2 && v[1-first] > 0 {
		k11, k12, k22 := coupling(0, 0, n), coupling(0, 1, n), coupling(1, 1, n)
		det := vec{X: k11, Y: k12}.Cross(vec{X: k12, Y: k22})
		j0, j1 := vec{X: v[0], Y: v[1]}.Cross(vec{X: k12, Y: k22})/det, vec{X: k11, Y: k12}.Cross(vec{X: v[0], Y: v[1]})/det
		if det > 1e-9*k11*k22 && j0 > 0 && j1 > 0 {
			j = [2]float64{j0, j1}
		}
	}
	e := 1 + float64(k.Restitution[i])
	strike(0, n.Scale(e*j[0]))
	strike(1, n.Scale(e*j[1]))

	push, tangent := float64(e*(j[0]+j[1])), n.Perp()
	limit := float64(k.Friction[i]) * push
	rub := max(-limit, min(limit, (a.speed(first, tangent)-b.speed(first, tangent)-hit.slide)/coupling(first, first, tangent)))
	strike(first, tangent.Scale(rub))
	if s.leaps(&a, hit.time) || s.leaps(&b, hit.time) {
		hit.time = 0
	}
	s.commit(&a, hit.time)
	s.commit(&b, hit.time)
	arm := hit.ra[0].Scale(j[0]).Add(hit.ra[1].Scale(j[1])).Scale(1 / (j[0] + j[1]))
	s.Bounces[t.Index] = append(s.Bounces[t.Index], Bounce{c, n, hit.center.Add(arm), v[first], push, rub})
}

// BounceDiscs reports whether any contact is left for the soft solver.
func (s *Phase) BounceDiscs(t *batch.Tile, wk *Worker) (busy bool) {
	s.kernels.WatchDiscs(t.Discs, &wk.Sweep.Pass)
	for k := range t.Discs {
		mb := &t.Discs[k]
		busy = busy || mb.Marks.Busy != 0
		for i := range lane.Each(mb.Marks.Hits) {
			a, b := &s.tiling.Records[mb.Contacts.A[i]], &s.tiling.Records[mb.Contacts.B[i]]
			hit := impact{points: 1, center: lane.Widen(a.Place.X, a.Place.Y)}
			d := lane.Widen(mb.Contacts.OX[i], mb.Contacts.OY[i]).Add(lane.Widen(b.Place.X, b.Place.Y).Sub(hit.center))
			u := lane.Widen(b.Motion.VX, b.Motion.VY).Sub(lane.Widen(a.Motion.VX, a.Motion.VY))
			ra, rb := float64(mb.RA[i]), float64(mb.RB[i])
			// The first root of |d + u·t| = ra + rb.
			if apart := d.Dot(d) - float64((ra+rb)*(ra+rb)); apart > 0 {
				closing := -d.Dot(u)
				hit.time = apart / (closing + math.Sqrt(float64(closing*closing)-float64(apart*u.Dot(u))))
				if !(hit.time >= 0 && hit.time <= s.model.H) {
					continue
				}
			}
			hit.normal = d.Add(u.Scale(hit.time)).Unit()
			hit.ra[0], hit.rb[0] = hit.normal.Scale(ra), hit.normal.Scale(-rb)
			hit.center = hit.center.Add(lane.Widen(a.Motion.VX, a.Motion.VY).Scale(hit.time))
			s.rebound(t, batch.Contact{Tile: t, List: batch.Discs, Batch: int32(k), Lane: i}, &hit)
		}
	}
	return busy
}

func (s *Phase) BounceManifolds(t *batch.Tile, list batch.List, wk *Worker) {
	batches := t.Manifolds(list)
	s.kernels.WatchManifolds(batches, &wk.Sweep.Pass)
	for k := range batches {
		mb := &batches[k]
		for i := range lane.Each(mb.Marks.Hits) {
			if hit, ok := s.impactOf(mb, i, wk); ok {
				s.rebound(t, batch.Contact{Tile: t, List: list, Batch: int32(k), Lane: i}, &hit)
				mb.Racing, t.Restless[list] = mb.Racing|1<<i, true
			}
		}
	}
}

// impactOf works from the exact shapes, since a bounce magnifies any error in its normal.
func (s *Phase) impactOf(mb *kernel.ManifoldBatch, i int32, wk *Worker) (hit impact, ok bool) {
	a, b := s.narrow.Sides(mb, i, wk.Scratch)
	size := float64(mb.Size[i])
	m, t := narrowphase.Approach(&a, &b, s.model.H, size)
	hit.slide = float64(mb.Slide[i])
	var gaps, speeds [2]float64 // as at the start of the substep
	measure := func() (closing, first float64) {
		n := m.Normal
		hit.normal, closing, first = n, a.Velocity.Sub(b.Velocity).Dot(n), math.Inf(1)
		for k := range m.Count {
			hit.ra[k], hit.rb[k] = narrowphase.Arms(&a, &b, &m, k, t)
			gaps[k] = m.Points[k].Gap + float64(closing*t)
			speeds[k] = closing + float64(a.Spin*hit.ra[k].Cross(n)) - float64(b.Spin*hit.rb[k].Cross(n))
			if speeds[k] > 0 {
				first = min(first, max(gaps[k], 0)/speeds[k])
			}
		}
		return closing, first
	}
	closing, first := measure()
	if first > s.model.H || t > 0 && closing <= 0 {
		return hit, false
	}
	// Spin has them meet at another time than drift alone. The arms must be those of that
	// time, or the two impulses would make a couple.
	if hit.time = first; math.Abs(first-t)*a.Velocity.Sub(b.Velocity).Len() > 1e-3*size {
		t, m = first, convex.Collide(&a.Part.Hull, a.Pose(first), &b.Part.Hull, b.Pose(first))
		if _, first = measure(); first > s.model.H {
			return hit, false
		}
	}
	for k := range m.Count {
		if gaps[k]-float64(speeds[k]*first) < 0.1*kernel.Slop*size {
			hit.ra[hit.points], hit.rb[hit.points] = hit.ra[k], hit.rb[k]
			hit.points++
		}
	}
	hit.center = a.Center.Add(a.Velocity.Scale(t))
	// Placing a very fast body as if it had bounced on time would start it beyond the other.
	if max(speeds[0], speeds[1])*hit.time > kernel.Breach*size {
		hit.time = 0
	}
	return hit, hit.points > 0
}
