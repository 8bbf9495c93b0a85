//go:build formulas

package kernel

// The contact law, shared by discs and manifolds. For a point with effective mass m,
// normal speed vn and impulse P so far, free = P − m·vn is the impulse that would stop it.

// softImpulse lets an open gap close within the substep and no further, and opens
// an overlap as a damped spring would, but no faster than the push speed.
func softImpulse(p *Pass, free, m, gap, size float32, firm bool) float32 {
	pn := free - gap*(m*p.InvH)
	if gap < 0 {
		pn = lesser(p.Soft*(free-gap*(m*p.Rate)), free+m*p.Push*size)
		if firm {
			pn = greater(pn, free)
		}
	}
	return pn
}

// restingImpulse ends the step with no approach. It may take back, of the impulse given in
// this step, the part that undid an overlap, so that parting leaves no speed behind.
func restingImpulse(p *Pass, free, m, gap, given float32) float32 {
	undo := greater(lesser(given, -3*p.Rate*m*gap), 0)
	return greater(free-m*greater(gap, 0)*p.InvH, -undo)
}

// excuse sets aside, when a step begins, the overlap that the bodies did not make by moving, as of one that
// was spawned inside another. The spring would turn that into speed, so the caller moves the bodies apart.
// That passes overlap on to their neighbours, but not to one that bears a load: it would lose that, sink in
// anew, and a heap would never be done. The gap of a contact with no excuse so far may be off by doubt.
func excuse(c *Contacts, marks *Marks, i int, gap, size, load, doubt float32) {
	depth, excused := abs(c.Depth[i]), c.Depth[i] < 0
	excess, bears := -gap-depth-Seep*size, depth > Borne*size && (load > 0 || excused)
	if bears {
		excess -= Yield * size
	}
	if excused || !(depth > 0) {
		doubt = 0
	}
	if !(excess > doubt) || bears && !excused {
		excess = 0
	}
	c.Depth[i] = signed(greater(-gap-excess, 0), 0.5*Seep*size-excess)
	c.Excused[i] = excess
	mark(&marks.Wedged, i, excess > 0)
}

// closeBooks ends a contact's step. The gap has its excuse added, and one within near counts as closed.
func closeBooks(c *Contacts, marks *Marks, i int, gap, size, load, near float32, full bool) {
	depth := greater(-gap, Seep*size)
	if unhidden(gap) > near {
		depth = 0
	}
	if full {
		if c.Excused[i] > 0 {
			depth = lesser(gap, -Seep*size)
		}
		gap, c.Excused[i] = gap-c.Excused[i], 0
	}
	c.Depth[i] = depth
	mark(&marks.Touching, i, gap < Slop*size || load > 0)
	mark(&marks.Pushed, i, abs(c.SX[i])+abs(c.SY[i]) > 0)
}

// sudden says that a contact's speed outweighs its load, and explains its overlap: the sweep may be a
// substep late. Bodies that rattle while a load presses them together soon sink in further than that,
// the sooner the less elastic they are, and become a lasting contact.
func sudden(p *Pass, e, load, m, speed, gap float32) bool {
	return m*speed > load && gap*(1.03-e)+2*p.H*speed > 0
}

// flying says that sweeps leave a contact alone, since it is about to bounce or has just done so.
func flying(p *Pass, e, load, m, vn, gap float32) bool {
	return e > 0 && abs(vn) > p.Threshold && sudden(p, e, load, m, abs(vn), gap)
}

// landing says that a contact is left, when a step ends, for the next to resolve as an impact.
func landing(p *Pass, load, vn, gap float32) bool { return !(load > 0) && vn < -p.Gentle && gap > 0 }

// closes says that a gap is shut by the end of the substep.
func closes(p *Pass, vn, gap float32) bool { return gap+p.H*vn < 0 }

// hits says that a contact has an impact in this substep. Its load is given as a speed.
func hits(p *Pass, e, load, vn, gap float32) bool {
	return vn < -p.Gentle && closes(p, vn, gap) && sudden(p, e, load, 1, -vn, gap)
}

// rolling resists the bodies' relative spin with a torque of up to Roll times the load.
func rolling(c *Contacts, i int, b *couple, old, load float32) float32 {
	pr := clamp(old-b.spin()*inverse(b.pa.InvInertia+b.pb.InvInertia), c.Roll[i]*load)
	b.twist(pr-old, pr-old)
	return pr
}
