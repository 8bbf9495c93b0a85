//go:build formulas

package kernel

// A point is one point of a manifold, with its gap carried along to the present.
type point struct{ la, lb, gap, vn, k float32 }

func manifoldPoint(b *couple, n vec, la, lb, gap float32) point {
	return point{
		la, lb,
		gap + n.dot(b.moved()) + (lb*b.pb.Turn - la*b.pa.Turn),
		n.dot(b.velocity()) + (lb*b.b.Spin - la*b.a.Spin),
		b.mobility(la, lb),
	}
}

func manifoldPoints(c *ManifoldBatch, i int, b *couple) (vec, point, point) {
	n := vec{c.NX[i], c.NY[i]}
	return n, manifoldPoint(b, n, c.A1[i], c.B1[i], c.Gap1[i]), manifoldPoint(b, n, c.A2[i], c.B2[i], c.Gap2[i])
}

// startManifolds begins a step, with the impulses that the contacts last had.
//
//scree:kernel
func startManifolds(c *ManifoldBatch, i int, p *Pass) {
	k := &c.Contacts
	b := gather(p, &k.A, &k.B, i)
	doubt, u := Slop*c.Size[i], b.velocity()
	if !(k.PN[i]+c.P2[i] > 0) { // idle shapes cannot have got deeper than they moved
		doubt = lesser(doubt, p.Step*(abs(u.x)+abs(u.y)+abs(b.a.Spin)*c.SwingA[i]+abs(b.b.Spin)*c.SwingB[i]))
	}
	excuseManifold(c, i, &b, doubt)
	k.SX[i], k.SY[i] = 0, 0
	e := manifoldEffort(c, i, true)
	b.push(e.j.scale(p.Carry), p.Carry*(e.la+k.PR[i]), p.Carry*(e.lb+k.PR[i]))
	b.scatter(p, &k.A, &c.Out, i)
}

// manifoldEffort is a lane's impulses, but for the rolling one, in its present geometry.
func manifoldEffort(c *ManifoldBatch, i int, paired bool) effort {
	pn, pt := c.Contacts.PN[i], c.Contacts.PT[i]
	la, lb := c.A1[i]*pn+c.AT[i]*pt, c.B1[i]*pn+c.BT[i]*pt
	if paired {
		pn, la, lb = pn+c.P2[i], la+c.A2[i]*c.P2[i], lb+c.B2[i]*c.P2[i]
	}
	return effort{compose(vec{c.NX[i], c.NY[i]}, pn, pt), la, lb}
}

func excuseManifold(c *ManifoldBatch, i int, b *couple, doubt float32) {
	_, one, two := manifoldPoints(c, i, b)
	excuse(&c.Contacts, &c.Marks, i, lesser(one.gap, two.gap), c.Size[i], c.Contacts.PN[i]+c.P2[i], doubt)
}

// excuseManifolds excuses overlaps again, after bodies were moved.
//
//scree:kernel
func excuseManifolds(c *ManifoldBatch, i int, p *Pass) {
	b := gather(p, &c.Contacts.A, &c.Contacts.B, i)
	excuseManifold(c, i, &b, 0)
}

// overlooking returns a point's gap without the overlap that is excused.
func overlooking(c *Contacts, i int, gap float32) float32 {
	return lesser(gap+c.Excused[i], greater(gap, 0))
}

// watchManifolds finds the contacts that are about to bounce.
//
//scree:kernel
func watchManifolds(c *ManifoldBatch, i int, p *Pass) {
	b := gather(p, &c.Contacts.A, &c.Contacts.B, i)
	_, one, two := manifoldPoints(c, i, &b)
	one.gap, two.gap = overlooking(&c.Contacts, i, one.gap), overlooking(&c.Contacts, i, two.gap)
	e, load := c.Contacts.Restitution[i], p.Carry*(c.Contacts.PN[i]+c.P2[i])
	mark(&c.Marks.Hits, i, hits(p, e, load*one.k, one.vn, one.gap) || hits(p, e, load*two.k, two.vn, two.gap))
}

//scree:kernel
func markPushingManifolds(c *ManifoldBatch, i int, p *Pass) {
	mark(&c.Marks.Pushing, i, c.Contacts.PN[i]+c.P2[i] > 0)
}

// A care is what a kernel allows for.
type care struct {
	usual bool // restitution, excused overlap, bracing and hubs
	rare  bool // rolling resistance and surface speed
}

//scree:kernel
func solveManifolds(c *ManifoldBatch, i int, p *Pass) {
	sweepManifolds(c, i, p, true, care{true, true}, false)
}

//scree:kernel
func relaxManifolds(c *ManifoldBatch, i int, p *Pass) {
	sweepManifolds(c, i, p, true, care{true, true}, true)
}

//scree:kernel
func solveUsualManifolds(c *ManifoldBatch, i int, p *Pass) {
	sweepManifolds(c, i, p, true, care{usual: true}, false)
}

//scree:kernel
func solvePlainManifolds(c *ManifoldBatch, i int, p *Pass) {
	sweepManifolds(c, i, p, true, care{}, false)
}

// These serve contacts with a disc on one side, which have no second point.

//scree:kernel
func solveUsualPoints(c *ManifoldBatch, i int, p *Pass) {
	sweepManifolds(c, i, p, false, care{usual: true}, false)
}

//scree:kernel
func solvePlainPoints(c *ManifoldBatch, i int, p *Pass) {
	sweepManifolds(c, i, p, false, care{}, false)
}

//scree:kernel
func relaxPlainPoints(c *ManifoldBatch, i int, p *Pass) { sweepManifolds(c, i, p, false, care{}, true) }

// given is the normal impulse of the step so far.
func given(c *ManifoldBatch, i int) float32 {
	return vec{c.Contacts.SX[i], c.Contacts.SY[i]}.dot(vec{c.NX[i], c.NY[i]})
}

// A law gives a point's impulse as slope·free + base, and no less than least. It is the contact
// law on the branch that applies now, which is linear, so that two points can be solved together.
type law struct{ slope, base, least float32 }

func (l law) impulse(free float32) float32 { return greater(l.slope*free+l.base, l.least) }

// pointLaw is softImpulse as a law. The spring takes the overlap to be greater by tilt.
func pointLaw(c *ManifoldBatch, i int, p *Pass, q point, m, free, load, tilt float32, full, last bool) law {
	size := c.Size[i]
	l, most := law{1, -m * greater(q.gap, 0) * p.InvH, 0}, p.Push*size
	if last {
		l.least = restingImpulse(p, -Far, m, q.gap, given(c, i))
		load += given(c, i) // a push earlier in the step is still to be taken back
	} else {
		depth := -q.gap
		if full {
			depth = (depth + tilt) * (1 + c.Firmer[i])
		}
		pull := p.Soft * m * p.Rate * depth
		spring := p.Soft*free + pull
		// Past a certain depth a contact gives no further, so nothing is pressed through a wall.
		firm := !(load > 0) || q.gap+p.H*q.vn < -Deep*size
		if q.gap < 0 && spring > free+m*most {
			l.base = m * most
		} else if q.gap < 0 && (!firm || spring > free) {
			l.slope, l.base = p.Soft, pull
		}
	}
	if full && flying(p, c.Contacts.Restitution[i], load, m, q.vn, q.gap) || last && landing(p, load, q.vn, q.gap) {
		l = law{0, 0, 0}
	}
	return l
}

// bracing is 1 for shapes so small that their own weight sinks them by much of their width, and 0 for large ones.
// A tower of them would buckle, so it makes a flat contact up to four times as stiff against rocking.
// One sweep holds that only if it overshoots a little, which costs damping.
func bracing(p *Pass, size float32) float32 { return clamp(0.27*greater(p.Braced/size-1, 0), 1) }

// shareLoad solves two points as one, because one after the other would tip every box the same way.
// An impulse at one point relieves the other by the share c1 or c2 of it.
func shareLoad(law1, law2 law, free1, free2, c1, c2, old1 float32, both bool) (float32, float32) {
	det := 1 - law1.slope*c1*law2.slope*c2
	p1 := greater((law1.slope*(free1-c1*(law2.slope*free2+law2.base))+law1.base)/det, law1.least)
	if !(det > 1e-3 && both) {
		p1 = old1
	}
	p2 := law2.impulse(free2 - c2*p1)
	return law1.impulse(free1 - c1*p2), p2
}

// sweepManifolds is sweepDiscs for one point or a pair of them. Friction acts along the line they share.
func sweepManifolds(c *ManifoldBatch, i int, p *Pass, paired bool, takes care, last bool) {
	k, full := &c.Contacts, takes.usual
	b := gather(p, &k.A, &k.B, i)
	n, one, two := manifoldPoints(c, i, &b)
	if full {
		one.gap, two.gap = overlooking(k, i, one.gap), overlooking(k, i, two.gap)
	}
	old1, old2, oldT := p.Carry*k.PN[i], p.Carry*c.P2[i], p.Carry*k.PT[i]
	m1, m2 := 1/one.k, 1/two.k
	free1, free2 := old1-m1*one.vn, old2-m2*two.vn
	p1, p2 := pointLaw(c, i, p, one, m1, free1, old1, 0, full, last).impulse(free1), float32(0)
	if paired {
		brace, tilt := bracing(p, c.Size[i]), float32(0)
		if full {
			tilt = clamp(1.5*brace*(two.gap-one.gap), greater(-greater(one.gap, two.gap), 0))
		}
		law1 := pointLaw(c, i, p, one, m1, free1, old1+old2, tilt, full, last)
		law2 := pointLaw(c, i, p, two, m2, free2, old1+old2, -tilt, full, last)
		k12 := b.invMass() + b.pa.InvInertia*one.la*two.la + b.pb.InvInertia*one.lb*two.lb
		c1, c2 := m1*k12, m2*k12
		p1, p2 = shareLoad(law1, law2, free1+c1*old2, free2+c2*old1, c1, c2, old1, two.gap < 0.5*Far)
		if full && !last {
			more := clamp(0.125*brace*((p1-p2)-(old1-old2)), lesser(lesser(p1, p2), lesser(old1, old2)))
			p1, p2 = p1+more, p2-more
		}
	}
	if last && p1+p2 < -given(c, i) {
		// Together they take back no more than was given.
		share := greater(given(c, i), 0) / greater(-(p1+p2), 1e-30)
		p1, p2 = share*p1, share*p2
	}
	d1, d2 := p1-old1, p2-old2
	pn, more, la, lb := p1, d1, one.la*d1, one.lb*d1
	if paired {
		pn, more, la, lb = p1+p2, d1+d2, la+two.la*d2, lb+two.lb*d2
	}
	b.push(n.scale(more), la, lb)

	load := greater(pn, 0)
	at, bt := c.AT[i], c.BT[i]
	vt := n.cross(b.velocity()) + (bt*b.b.Spin - at*b.a.Spin)
	if takes.rare {
		vt += c.Slide[i]
	}
	pt, pr := clamp(oldT-vt*(1/b.mobility(at, bt)), k.Friction[i]*load), k.PR[i]
	b.push(n.perp().scale(pt-oldT), at*(pt-oldT), bt*(pt-oldT))
	if takes.rare {
		pr = rolling(k, i, &b, p.Carry*pr, load)
	}

	gap := one.gap
	if paired {
		gap = lesser(gap, two.gap)
	}
	if !last {
		k.PN[i], k.PT[i] = p1, pt
		if paired {
			c.P2[i] = p2
		}
		if takes.rare {
			k.PR[i] = pr
		}
	}
	j := compose(n, pn, pt)
	total := j.add(vec{k.SX[i], k.SY[i]})
	k.SX[i], k.SY[i] = total.x, total.y
	if last {
		closeBooks(k, &c.Marks, i, gap, c.Size[i], k.PN[i]+c.P2[i], Slop*c.Size[i], full)
	}
	b.scatter(p, &k.A, &c.Out, i)
}
