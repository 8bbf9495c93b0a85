package solver

import (
	"math"
	"math/bits"

	"github.com/scree2d/scree/internal/engine/convex"
	"github.com/scree2d/scree/internal/engine/kernel"
)

// Bounces are not left to the soft solver, which would lose their energy. Each gets
// J = (1+e)·m·v at the moment of touching, one pair after another, in float64.

// A bounce is one that happened in this step.
type bounce struct {
	contact          contact
	normal, arm      vec // the arm is from A's anchor to the point
	speed, push, rub float64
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
func (s *Solver) strikerAt(slot int32, t float64) striker {
	r := &s.bodies[slot]
	k := striker{
		slot: slot, velocity: widen(r.Motion.VX, r.Motion.VY), spin: float64(r.Motion.Spin),
		invMass: float64(r.Motion.InvMass), invInertia: float64(r.Place.InvInertia),
	}
	if slot < s.ground {
		// The record also holds the last substep's impulses, repeated as a guess that the solver may
		// yet take back. A bounce off that guess would be energy from nowhere.
		b, i := s.lane(slot)
		k.velocity, k.spin = widen(b.BaseX[i], b.BaseY[i]), float64(b.BaseSpin[i])
		// Only in free flight is the acceleration known, and only there does it matter.
		if b.BaseX[i] == r.Motion.VX && b.BaseY[i] == r.Motion.VY {
			k.velocity = k.velocity.Add(widen(b.Forces.AccelX[i], b.Forces.AccelY[i]).Scale(t - float64(s.h/2)))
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
func (s *Solver) leaps(k *striker, t float64) bool {
	if k.invMass == 0 {
		return false
	}
	b, i := s.lane(k.slot)
	return k.kick.Len()*t > float64(b.Size[i])
}

// commit gives a body its bounce. Its place moves so that the whole substep's drift at the
// new velocity ends where it would have, had the velocity changed at time t.
func (s *Solver) commit(k *striker, t float64) {
	if k.invMass == 0 {
		return
	}
	r := &s.bodies[k.slot]
	b, i := s.lane(k.slot)
	x, y := narrow(k.kick)
	twist := float32(k.twist)
	r.Motion.VX, r.Motion.VY, r.Motion.Spin = r.Motion.VX+x, r.Motion.VY+y, r.Motion.Spin+twist
	b.BaseX[i], b.BaseY[i], b.BaseSpin[i], b.Forces.Touched[i] = b.BaseX[i]+x, b.BaseY[i]+y, b.BaseSpin[i]+twist, 1
	r.Place.X, r.Place.Y = narrow(widen(r.Place.X, r.Place.Y).Sub(k.kick.Scale(t)))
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
func (s *Solver) rebound(t *tile, c contact, hit *impact) {
	k, i, n := c.common(), c.lane, hit.normal
	a, b := s.strikerAt(k.A[i], hit.time), s.strikerAt(k.B[i], hit.time)
	a.arms, b.arms = hit.ra, hit.rb
	closing := func(p int) float64 { return a.speed(p, n) - b.speed(p, n) }
	coupling := func(p, q int, along vec) float64 { return a.coupling(p, q, along) + b.coupling(p, q, along) }
	strike := func(p int, j vec) { a.strike(p, j.Neg()); b.strike(p, j) }

	v := [2]float64{closing(0), closing(hit.points - 1)}
	first := int(bit(v[1] > v[0]))
	if !(v[first] > float64(s.sweeps[0].bodies.Threshold)) || a.invMass+b.invMass == 0 {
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
	t.bounces = append(t.bounces, bounce{c, n, hit.center.Add(arm), v[first], push, rub})
}

func lanesOf(mask uint32) func(yield func(int32) bool) {
	return func(yield func(int32) bool) {
		for ; mask != 0 && yield(int32(bits.TrailingZeros32(mask))); mask &= mask - 1 {
		}
	}
}

// bounceDiscs reports whether any contact is left for the soft solver.
func (s *Solver) bounceDiscs(t *tile, wk *worker) (busy bool) {
	s.Kernels.WatchDiscs(t.discs, &wk.sweep.bodies)
	for k := range t.discs {
		batch := &t.discs[k]
		busy = busy || batch.Marks.Busy != 0
		for i := range lanesOf(batch.Marks.Hits) {
			a, b := &s.bodies[batch.Contacts.A[i]], &s.bodies[batch.Contacts.B[i]]
			hit := impact{points: 1, center: widen(a.Place.X, a.Place.Y)}
			d := widen(batch.Contacts.OX[i], batch.Contacts.OY[i]).Add(widen(b.Place.X, b.Place.Y).Sub(hit.center))
			u := widen(b.Motion.VX, b.Motion.VY).Sub(widen(a.Motion.VX, a.Motion.VY))
			ra, rb := float64(batch.RA[i]), float64(batch.RB[i])
			// The first root of |d + u·t| = ra + rb.
			if apart := d.Dot(d) - float64((ra+rb)*(ra+rb)); apart > 0 {
				closing := -d.Dot(u)
				hit.time = apart / (closing + math.Sqrt(float64(closing*closing)-float64(apart*u.Dot(u))))
				if !(hit.time >= 0 && hit.time <= s.h) {
					continue
				}
			}
			hit.normal = d.Add(u.Scale(hit.time)).Unit()
			hit.ra[0], hit.rb[0] = hit.normal.Scale(ra), hit.normal.Scale(-rb)
			hit.center = hit.center.Add(widen(a.Motion.VX, a.Motion.VY).Scale(hit.time))
			s.rebound(t, contact{t, discList, int32(k), i}, &hit)
		}
	}
	return busy
}

func (s *Solver) bounceManifolds(t *tile, list listID, wk *worker) {
	batches := t.manifolds(list)
	s.Kernels.WatchManifolds(batches, &wk.sweep.bodies)
	for k := range batches {
		batch := &batches[k]
		for i := range lanesOf(batch.Marks.Hits) {
			if hit, ok := s.impactOf(batch, i, wk); ok {
				s.rebound(t, contact{t, list, int32(k), i}, &hit)
				batch.Racing, t.restless[list] = batch.Racing|1<<i, true
			}
		}
	}
}

// impactOf works from the exact shapes, since a bounce magnifies any error in its normal.
func (s *Solver) impactOf(batch *kernel.ManifoldBatch, i int32, wk *worker) (hit impact, ok bool) {
	a, b := s.sides(batch, i, wk)
	size := float64(batch.Size[i])
	m, t := approach(&a, &b, s.h, size)
	hit.slide = float64(batch.Slide[i])
	var gaps, speeds [2]float64 // as at the start of the substep
	measure := func() (closing, first float64) {
		n := m.Normal
		hit.normal, closing, first = n, a.velocity.Sub(b.velocity).Dot(n), math.Inf(1)
		for k := range m.Count {
			hit.ra[k], hit.rb[k] = arms(&a, &b, &m, k, t)
			gaps[k] = m.Points[k].Gap + float64(closing*t)
			speeds[k] = closing + float64(a.spin*hit.ra[k].Cross(n)) - float64(b.spin*hit.rb[k].Cross(n))
			if speeds[k] > 0 {
				first = min(first, max(gaps[k], 0)/speeds[k])
			}
		}
		return closing, first
	}
	closing, first := measure()
	if first > s.h || t > 0 && closing <= 0 {
		return hit, false
	}
	// Spin has them meet at another time than drift alone. The arms must be those of that
	// time, or the two impulses would make a couple.
	if hit.time = first; math.Abs(first-t)*a.velocity.Sub(b.velocity).Len() > 1e-3*size {
		t, m = first, convex.Collide(&a.part.Hull, a.pose(first), &b.part.Hull, b.pose(first))
		if _, first = measure(); first > s.h {
			return hit, false
		}
	}
	for k := range m.Count {
		if gaps[k]-float64(speeds[k]*first) < 0.1*kernel.Slop*size {
			hit.ra[hit.points], hit.rb[hit.points] = hit.ra[k], hit.rb[k]
			hit.points++
		}
	}
	hit.center = a.center.Add(a.velocity.Scale(t))
	// Placing a very fast body as if it had bounced on time would start it beyond the other.
	if max(speeds[0], speeds[1])*hit.time > kernel.Breach*size {
		hit.time = 0
	}
	return hit, hit.points > 0
}
