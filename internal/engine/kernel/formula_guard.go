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
	mark(&c.Marks.Risks, i, !creeps && gap-wear(c, i, &b, n, 0).total(c, i)-travel < -Breach*c.Core[i])
	worn := wear(c, i, &b, n, 2*p.H)
	mark(&c.Stale, i, greater(worn.most(c, i), unseen(lesser(one.gap, two.gap), -2*p.H*n.dot(u))) > c.Life[i] && 2*(worn.total(c, i)+travel) > gap)
}

// A core is a hull of some corners in its box's frame; or with none, the box itself.
type core struct {
	box
	hull    *Hull
	corners int
}

// beyond returns how far a core, whose centre lies at d, is beyond a plane through the origin.
func (c core) beyond(n, d vec) float32 {
	local := n.undo(c.axis)
	least, nearest := -(abs(local.x)*c.half.x + abs(local.y)*c.half.y), float32(Far)
	for k := range c.corners {
		nearest = lesser(local.dot(c.hull[k].at()), nearest)
		least = nearest
	}
	return n.dot(d) + least
}

// A passage is two cores, and the way between them, at both ends of a drift.
type passage struct {
	a, b [2]core
	d    [2]vec
}

func (s passage) reversed() passage {
	return passage{s.b, s.a, [2]vec{s.d[0].scale(-1), s.d[1].scale(-1)}}
}

// parted returns how far b stays beyond the better face of a's box, at both ends.
func (s passage) parted() float32 {
	x, y := s.d[0].dot(s.a[0].axis), s.a[0].axis.cross(s.d[0])
	alongX, alongY := float32(Far), float32(Far)
	for k := range 2 {
		alongX = lesser(alongX, s.b[k].beyond(s.a[k].axis.signed(x), s.d[k]))
		alongY = lesser(alongY, s.b[k].beyond(s.a[k].axis.perp().signed(y), s.d[k]))
	}
	return greater(alongX-s.a[0].half.x, alongY-s.a[0].half.y)
}

// clearBoxes takes a closer look than guardManifolds. A pair is Clear if one face, or its normal, parts
// the two at both ends of the drift, by more than a corner's path can bend in between.
//
//scree:kernel
func clearBoxes(c *ManifoldBatch, i int, p *Pass) {
	var none Hull
	clearCores(c, i, p, &none, &none, 0)
}

// clearQuads and clearHulls do so for polygons.

//scree:kernel
func clearQuads(c *ManifoldBatch, i int, p *Pass) {
	clearCores(c, i, p, &p.Hulls[c.FormA[i]], &p.Hulls[c.FormB[i]], 4)
}

//scree:kernel
func clearHulls(c *ManifoldBatch, i int, p *Pass) {
	clearCores(c, i, p, &p.Hulls[c.FormA[i]], &p.Hulls[c.FormB[i]], Corners)
}

func clearCores(c *ManifoldBatch, i int, p *Pass, hullA, hullB *Hull, corners int) {
	b := gather(p, &c.Contacts.A, &c.Contacts.B, i)
	n, one, two := manifoldPoints(c, i, &b)
	way, ends, across := b.velocity().scale(p.H), [2]couple{b, b}, float32(Far)
	ends[1].pa.Turn, ends[1].pb.Turn = b.pa.Turn+p.H*b.a.Spin, b.pb.Turn+p.H*b.b.Spin
	ends[1].pb.X, ends[1].pb.Y = b.pb.X+way.x, b.pb.Y+way.y
	var s passage
	for k := range 2 {
		boxA, boxB, d := boxesOf(c, i, p, &ends[k])
		s.a[k], s.b[k], s.d[k] = core{boxA, hullA, corners}, core{boxB, hullB, corners}, d
		across = lesser(across, s.b[k].beyond(n, d)+s.a[k].beyond(n.scale(-1), vec{}))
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
		floor = lesser(floor, lesser(one.gap, two.gap)+wear(c, i, &b, n, 0).total(c, i)-Creep*c.Core[i])
	}
	mark(&c.Clear, i, least-c.RadiusA[i]-c.RadiusB[i]-rounding*apart > floor)
}
