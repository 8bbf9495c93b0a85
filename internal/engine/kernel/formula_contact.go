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

// excuse sets aside, when a step begins, the overlap that a contact's load does not explain, as of
// a body spawned inside another. The spring would turn that into speed, so the caller undoes it by
// moving the bodies. compression is the load over the contact's effective mass.
func excuse(c *Contacts, marks *Marks, i int, p *Pass, b *couple, gap, compression, size float32) {
	// A little is left to the spring, so that a jam, which moving cannot undo, builds up its load.
	excess := -gap - lesser(2*p.Yield*compression, Breach*size) - 0.05*Snug*size
	if !(excess > Snug*size) {
		excess = 0
	}
	if p.Keep > 0 {
		excess = c.Excused[i]
	}
	c.Excused[i] = excess
	mark(&marks.Wedged, i, excess > 0 && b.awake())
}

// flying says that a contact is left to the bounce pass: elastic, unloaded, fast and shallow.
func flying(p *Pass, e, load, vn, gap, size float32) bool {
	speed := abs(vn)
	travel := p.Substeps * p.H * speed
	// An overlap that would take many steps to clear is no bounce, and has to be pushed apart.
	return e > 0 && !(load > 0) && speed > p.Threshold && gap+lesser(Deep*size, Slop*size+8*travel)+travel > 0
}

// closes says that a gap is shut by the end of the substep.
func closes(p *Pass, vn, gap float32) bool { return gap+p.H*vn < 0 }

func hits(p *Pass, e, vn, gap float32) bool {
	return e > 0 && vn < -p.Threshold && closes(p, vn, gap)
}

// rolling resists the bodies' relative spin with a torque of up to Roll times the load.
func rolling(c *Contacts, i int, b *couple, old, load float32) float32 {
	pr := clamp(old-b.spin()*inverse(b.pa.InvInertia+b.pb.InvInertia), c.Roll[i]*load)
	b.twist(pr-old, pr-old)
	return pr
}
