//go:build formulas

package kernel

// A slip is how far two shapes' centres move across their normal, and how far each turns.
type slip struct{ slide, a, b float32 }

// total bounds how far the shapes slide past each other.
func (s slip) total(c *ManifoldBatch, i int) float32 {
	return s.slide + s.a*c.SwingA[i] + s.b*c.SwingB[i]
}

// most is about how far their levers get out. Turning does that by the arms' heights along the normal: what moves
// a point along that is allowed for, however long the lever. An angle of Stale always uses up a manifold's Life.
func (s slip) most(c *ManifoldBatch, i int) float32 {
	height := greater(greater(abs(c.AT[i]), abs(c.BT[i])), c.Life[i]*(1/Stale))
	return greater(s.slide, greater(s.a*lesser(c.SwingA[i], height), s.b*lesser(c.SwingB[i], height)))
}

// wear is a manifold's slip, from when it was worked out to a time from now.
func wear(c *ManifoldBatch, i int, b *couple, n vec, t float32) slip {
	slide := n.cross(b.moved().add(b.velocity().scale(t))) - c.Slid[i]
	return slip{chafe(c, i) * abs(slide), abs(b.pa.Turn + t*b.a.Spin - c.TurnedA[i]), abs(b.pb.Turn + t*b.b.Spin - c.TurnedB[i])}
}

// chafe is a manifold's Chafe. One that is hidden may come to light anywhere.
func chafe(c *ManifoldBatch, i int) float32 {
	part := c.Chafe[i]
	if c.Gap1[i] > 0.5*Far {
		part = 1
	}
	return part
}

// unhidden is the least that a gap may be: a manifold that is hidden for now may be as near as touching.
func unhidden(gap float32) float32 {
	if gap > 0.5*Far {
		gap = 0
	}
	return gap
}

// unseen is the part of an approach that a gap does not follow. That of a hidden manifold follows none, so nearing outdates it.
func unseen(gap, approach float32) float32 {
	if gap < 0.5*Far {
		approach = 0
	}
	return approach
}

// gaugeManifolds says how long each manifold lasts: until its shapes have slid a little, or could
// first meet. It needs true velocities, and so runs only when all warm impulses are applied.
//
//scree:kernel
func gaugeManifolds(c *ManifoldBatch, i int, p *Pass) {
	b := gather(p, &c.Contacts.A, &c.Contacts.B, i)
	n, one, two := manifoldPoints(c, i, &b)
	gauge(c, i, p, &b, n, lesser(one.gap, two.gap))
}

func gauge(c *ManifoldBatch, i int, p *Pass, b *couple, n vec, gap float32) {
	u, stale := b.velocity(), c.Life[i]
	rate := slip{chafe(c, i) * abs(n.cross(u)), abs(b.a.Spin), abs(b.b.Spin)}
	sliding, nearing, gap := p.H*greater(rate.most(c, i), unseen(gap, -n.dot(u))), p.H*(rate.total(c, i)+greater(-n.dot(u), 0)), unhidden(gap)
	mark(&c.Every1, i, 2*sliding > stale && 2*nearing > gap)
	mark(&c.Every2, i, 4*sliding > stale && 4*nearing > gap)
	mark(&c.Every4, i, 8*sliding > stale && 8*nearing > gap)
}

// keepManifolds carries the geometry of the last step over to this one, and marks as Stale what has to be worked out anew.
// That is also so for a pair that is fast, and one on a seam.
//
//scree:kernel
func keepManifolds(c *ManifoldBatch, i int, p *Pass) {
	b := gather(p, &c.Contacts.A, &c.Contacts.B, i)
	angleA, angleB := p.Facings[c.Contacts.A[i]].Angle, p.Facings[c.Contacts.B[i]].Angle
	turnA, turnB := angleA-c.AngleA[i], angleB-c.AngleB[i]
	c.Gap1[i], c.Gap2[i] = c.Gap1[i]+(c.B1[i]*turnB-c.A1[i]*turnA), c.Gap2[i]+(c.B2[i]*turnB-c.A2[i]*turnA)
	c.TurnedA[i], c.TurnedB[i], c.AngleA[i], c.AngleB[i] = c.TurnedA[i]-turnA, c.TurnedB[i]-turnB, angleA, angleB

	n, one, two := manifoldPoints(c, i, &b)
	gap, worn, u, most := lesser(one.gap, two.gap), wear(c, i, &b, n, 0), b.velocity(), Still*c.Size[i]
	if unhidden(gap) > Slop*c.Size[i]+2*worn.total(c, i) {
		most = 0.25 * c.Life[i]
	}
	slow := p.H*slip{abs(n.dot(u)) + chafe(c, i)*abs(n.cross(u)), abs(b.a.Spin), abs(b.b.Spin)}.total(c, i) < Stale*c.Core[i]
	mark(&c.Stale, i, !(worn.most(c, i) < most && slow && abs(turnA) < 7 && (gap < 0.5*Far || b.b.InvMass > 0)))
}
