//go:build formulas

package kernel

// discGeometry works from the discs' present places, so the normal is fresh in each sweep.
func discGeometry(c *DiscBatch, i int, b *couple) (vec, float32, float32) {
	n, distance := vec{c.Contacts.OX[i], c.Contacts.OY[i]}.add(b.moved()).split()
	return n, distance - (c.RA[i] + c.RB[i]), lesser(c.RA[i], c.RB[i])
}

// rounding is how far float32 may misplace a disc, as a part of the distance between centres.
const rounding = 1e-6

// compose returns pn·n + pt·t.
func compose(n vec, pn, pt float32) vec { return vec{pn, pt}.turn(n) }

// startDiscs begins a step, with the impulses that the contacts last had.
//
//scree:kernel
func startDiscs(c *DiscBatch, i int, p *Pass) {
	k := &c.Contacts
	b := gather(p, &k.A, &k.B, i)
	n, gap, size := discGeometry(c, i, &b)
	excuse(k, &c.Marks, i, gap, size, k.PN[i], rounding*(c.RA[i]+c.RB[i]))
	k.SX[i], k.SY[i] = 0, 0
	j, pt, pr := compose(n, k.PN[i], k.PT[i]), k.PT[i], k.PR[i]
	b.push(j.scale(p.Carry), p.Carry*(pr+c.RA[i]*pt), p.Carry*(pr-c.RB[i]*pt))
	c.PX[i], c.PY[i] = j.x, j.y
	b.scatter(p, &k.A, &k.B, i)
}

// excuseDiscs excuses overlaps again, after bodies were moved.
//
//scree:kernel
func excuseDiscs(c *DiscBatch, i int, p *Pass) {
	b := gather(p, &c.Contacts.A, &c.Contacts.B, i)
	_, gap, size := discGeometry(c, i, &b)
	excuse(&c.Contacts, &c.Marks, i, gap, size, c.Contacts.PN[i], rounding*(c.RA[i]+c.RB[i]))
}

// watchDiscs finds the contacts that are about to bounce.
//
//scree:kernel
func watchDiscs(c *DiscBatch, i int, p *Pass) {
	b := gather(p, &c.Contacts.A, &c.Contacts.B, i)
	n, gap, _ := discGeometry(c, i, &b)
	gap += c.Contacts.Excused[i]
	vn, e, load := b.velocity().dot(n), c.Contacts.Restitution[i], p.Carry*c.Contacts.PN[i]
	mark(&c.Marks.Hits, i, hits(p, e, load*b.invMass(), vn, gap))
	mark(&c.Marks.Busy, i, load > 0 || !(e > 0) || !flying(p, e, 0, 1, vn, gap) && closes(p, lesser(vn, 0), gap))
}

// guardDiscs finds the contacts that the coming drift may take deep.
//
//scree:kernel
func guardDiscs(c *DiscBatch, i int, p *Pass) {
	b := gather(p, &c.Contacts.A, &c.Contacts.B, i)
	n, gap, size := discGeometry(c, i, &b)
	vn := b.velocity().dot(n)
	mark(&c.Marks.Risks, i, vn < 0 && gap+p.H*vn < -Breach*size)
}

//scree:kernel
func markPushingDiscs(c *DiscBatch, i int, p *Pass) { mark(&c.Marks.Pushing, i, c.Contacts.PN[i] > 0) }

// The plain kernels serve tiles with no restitution, rolling resistance or excused overlap.

//scree:kernel
func solvePlainDiscs(c *DiscBatch, i int, p *Pass) { sweepDiscs(c, i, p, false, false) }

//scree:kernel
func solveDiscs(c *DiscBatch, i int, p *Pass) { sweepDiscs(c, i, p, true, false) }

//scree:kernel
func relaxPlainDiscs(c *DiscBatch, i int, p *Pass) { sweepDiscs(c, i, p, false, true) }

//scree:kernel
func relaxDiscs(c *DiscBatch, i int, p *Pass) { sweepDiscs(c, i, p, true, true) }

// sweepDiscs solves each contact once. The last sweep of a step only corrects velocities,
// and keeps the impulses of the one before for the next step.
func sweepDiscs(c *DiscBatch, i int, p *Pass, full, last bool) {
	k := &c.Contacts
	b := gather(p, &k.A, &k.B, i)
	n, gap, size := discGeometry(c, i, &b)
	if full {
		gap += k.Excused[i]
	}
	u, ra, rb := b.velocity(), c.RA[i], c.RB[i]
	vn, vt := u.dot(n), n.cross(u)-(ra*b.a.Spin+rb*b.b.Spin)
	m, total := 1/b.invMass(), vec{c.Contacts.SX[i], c.Contacts.SY[i]}
	oldN, oldT, oldR := p.Carry*k.PN[i], p.Carry*k.PT[i], p.Carry*k.PR[i]

	// A first touch is rigid, since a spring would let an impact sink in, and so is a deep one.
	pn := greater(softImpulse(p, oldN-m*vn, m, gap, size, !(oldN > 0) || gap < -Deep*size), 0)
	if last {
		pn = restingImpulse(p, oldN-m*vn, m, gap, total.dot(n))
	}
	borne := oldN
	if last {
		borne += total.dot(n) // a push earlier in the step is still to be taken back
	}
	if full && flying(p, k.Restitution[i], borne, m, vn, gap) || last && landing(p, borne, vn, gap) {
		pn = 0
	}
	load := pn
	if last {
		load = greater(pn, 0)
	}
	pt := clamp(oldT-vt*(1/b.mobility(ra, rb)), k.Friction[i]*load)
	j := compose(n, pn, pt)
	b.push(j.sub(vec{c.PX[i], c.PY[i]}.scale(p.Carry)), ra*(pt-oldT), rb*(oldT-pt))
	pr := k.PR[i]
	if full {
		pr = rolling(k, i, &b, oldR, load)
	}

	if !last {
		k.PN[i], k.PT[i], c.PX[i], c.PY[i] = pn, pt, j.x, j.y
		if full {
			k.PR[i] = pr
		}
	}
	total = total.add(j)
	k.SX[i], k.SY[i] = total.x, total.y
	if last {
		closeBooks(k, &c.Marks, i, gap, size, k.PN[i], 0, full)
	}
	b.scatter(p, &k.A, &k.B, i)
}
