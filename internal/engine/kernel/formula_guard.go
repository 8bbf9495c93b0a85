//go:build formulas

package kernel

// A drift is safe for a contact if it goes no deeper than Breach. Between dynamic bodies,
// what creeps on by less than Creep is safe too, and is for the sweeps to hold.

// guardManifolds finds the contacts that the coming drift may take deep. It sees the velocities
// that the bodies drift with, so it also finds the manifolds that a blow outdates before they were due.
//
//scree:kernel
func guardManifolds(c *ManifoldBatch, i int, p *Pass) {
	b := gather(p, &c.Contacts.A, &c.Contacts.B, i)
	n, one, two := manifoldPoints(c, i, &b)
	gap, u, whirl := unhidden(lesser(one.gap, two.gap)), b.velocity(), abs(b.a.Spin)*c.SwingA[i]+abs(b.b.Spin)*c.SwingB[i]
	travel := p.H * (greater(-n.dot(u), 0) + 2*whirl)
	creeps := b.b.InvMass > 0 && p.H*(abs(n.dot(u))+abs(n.cross(u))+whirl) < Creep*c.Core[i]
	mark(&c.Marks.Risks, i, !creeps && gap-wear(c, i, &b, n, 0)-travel < -Breach*c.Core[i])
	worn := wear(c, i, &b, n, 2*p.H)
	mark(&c.Stale, i, worn > c.Life[i] && 2*(worn+travel) > gap)
}

// beyond returns how far a box, whose centre lies at d, is beyond a plane through the origin.
func (b box) beyond(n, d vec) float32 {
	return n.dot(d) - (abs(n.dot(b.axis))*b.half.x + abs(n.cross(b.axis))*b.half.y)
}

// A passage is two boxes, and the way between them, at both ends of a drift.
type passage struct {
	a, b [2]box
	d    [2]vec
}

func (s passage) reversed() passage {
	return passage{s.b, s.a, [2]vec{s.d[0].scale(-1), s.d[1].scale(-1)}}
}

// parted returns how far b stays beyond the better of a's faces, at both ends.
func (s passage) parted() float32 {
	x, y := s.d[0].dot(s.a[0].axis), s.a[0].axis.cross(s.d[0])
	alongX, alongY := float32(Far), float32(Far)
	for k := range 2 {
		alongX = lesser(alongX, s.b[k].beyond(s.a[k].axis.signed(x), s.d[k]))
		alongY = lesser(alongY, s.b[k].beyond(s.a[k].axis.perp().signed(y), s.d[k]))
	}
	return greater(alongX-s.a[0].half.x, alongY-s.a[0].half.y)
}

// clearManifolds takes a closer look than guardManifolds. A pair is Clear if one face, or its normal, parts
// the two boxes at both ends of the drift, by more than a corner's path can bend in between.
//
//scree:kernel
func clearManifolds(c *ManifoldBatch, i int, p *Pass) {
	b := gather(p, &c.Contacts.A, &c.Contacts.B, i)
	n, one, two := manifoldPoints(c, i, &b)
	way, then, across := b.velocity().scale(p.H), b, float32(Far)
	then.pa.Turn, then.pb.Turn, then.pb.X, then.pb.Y = b.pa.Turn+p.H*b.a.Spin, b.pb.Turn+p.H*b.b.Spin, b.pb.X+way.x, b.pb.Y+way.y
	var s passage
	s.a[0], s.b[0], s.d[0] = boxesOf(c, i, p, &b)
	s.a[1], s.b[1], s.d[1] = boxesOf(c, i, p, &then)
	for k := range 2 {
		across = lesser(across, s.b[k].beyond(n, s.d[k])+s.a[k].beyond(n, vec{}))
	}
	turnA, turnB, travel := p.H*abs(b.a.Spin), p.H*abs(b.b.Spin), abs(way.x)+abs(way.y)
	swings := c.SwingA[i] + c.SwingB[i]
	apart := abs(s.d[0].x) + abs(s.d[0].y) + travel + swings
	bendA := turnA*(2*travel+turnA*apart) + (turnA+turnB)*(turnA+turnB)*c.SwingB[i]
	bendB := turnB*(2*travel+turnB*apart) + (turnA+turnB)*(turnA+turnB)*c.SwingA[i]
	bend := turnA*turnA*c.SwingA[i] + turnB*turnB*c.SwingB[i]
	least := greater(greater(s.parted()-0.125*bendA, s.reversed().parted()-0.125*bendB), across-0.125*bend)
	floor := -Breach * c.Core[i]
	if b.b.InvMass > 0 {
		floor = lesser(floor, lesser(one.gap, two.gap)+wear(c, i, &b, n, 0)-Creep*c.Core[i])
	}
	mark(&c.Clear, i, least-c.RadiusA[i]-c.RadiusB[i]-rounding*apart > floor)
}
