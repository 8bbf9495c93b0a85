//go:build formulas

package kernel

// A box is a rounded box, placed from its body's centre of mass.
type box struct {
	center, axis, half vec
	radius             float32
}

func boxAt(s *Boxes, i int) box {
	return box{vec{s.X[i], s.Y[i]}, vec{s.Cos[i], s.Sin[i]}, vec{s.HalfX[i], s.HalfY[i]}, s.Radius[i]}
}

func (b box) turned(rotation vec) box {
	return box{b.center.turn(rotation), b.axis.turn(rotation), b.half, b.radius}
}

// A face is a side of a core: its outward normal, its distance from the centre and its half length.
type face struct {
	normal               vec
	height, span, parted float32
}

// bestFace returns the face of a that parts it most from b, whose centre lies at d.
// cos and sin are the sizes of those of the angle between the two.
func bestFace(a, b box, d vec, cos, sin float32) face {
	x, y := d.dot(a.axis), a.axis.cross(d)
	f := face{a.axis.signed(x), a.half.x, a.half.y, abs(x) - a.half.x - (cos*b.half.x + sin*b.half.y)}
	parted := abs(y) - a.half.y - (sin*b.half.x + cos*b.half.y)
	if parted >= f.parted {
		f = face{a.axis.perp().signed(y), a.half.y, a.half.x, parted}
	}
	return f
}

// A clip is where the other core meets a face, in the face's frame: x along it, y out of it.
type clip struct {
	normal         vec
	face1, face2   vec // the two points, on the face
	other1, other2 vec // and on the other core
	single, grazes bool
}

// clipEdge cuts to the face the edge of the other core that looks at it most squarely.
// Where a corner is nearest to a corner, they give the normal instead.
func clipEdge(f face, other box, center vec, slop float32) clip {
	out, half := vec{f.normal.cross(other.axis), f.normal.dot(other.axis)}, other.half
	if abs(out.x) > abs(out.y) {
		out, half = out.perp(), vec{half.y, half.x}
	}
	out = out.signed(out.y)
	along, mid := vec{out.y, -out.x}, center.sub(out.scale(half.x))
	low, high := mid.x-along.x*half.y, mid.x+along.x*half.y
	x1, x2, slope := clamp(low, f.span), clamp(high, f.span), along.y/along.x
	inside := lesser(high+f.span, f.span-low)
	c := clip{
		vec{0, 1}, vec{x1, f.height}, vec{x2, f.height},
		vec{x1, mid.y + slope*(x1-mid.x)}, vec{x2, mid.y + slope*(x2-mid.x)},
		x2-x1 < 0.01*slop, abs(inside) < slop,
	}

	corner := vec{clamp(mid.x-signed(along.x*half.y, along.y), f.span), f.height}
	t := corner.sub(mid).dot(along)
	end := mid.add(along.scale(clamp(t, half.y)))
	corner.x = clamp(end.x, f.span)
	if abs(t) >= half.y && abs(end.x) > f.span && end.y > f.height {
		c.normal, _ = end.sub(corner).split()
		c.face1, c.other1, c.single = corner, end, true
	}
	return c
}

// collideBoxes works out the manifolds of discs, capsules, segments and boxes, in any pairing.
//
//scree:kernel
func collideBoxes(c *ManifoldBatch, i int, p *Pass) {
	k := &c.Contacts
	b := gather(p, &k.A, &k.B, i)
	boxA := boxAt(&c.BoxA, i).turned(facing(p.Facings[k.A[i]], b.pa.Turn))
	boxB := boxAt(&c.BoxB, i).turned(facing(p.Facings[k.B[i]], b.pb.Turn))
	d := vec{k.OX[i], k.OY[i]}.add(b.moved()).add(boxB.center.sub(boxA.center))
	cos, sin := abs(boxA.axis.dot(boxB.axis)), abs(boxA.axis.cross(boxB.axis))
	f, faceB := bestFace(boxA, boxB, d, cos, sin), bestFace(boxB, boxA, d.scale(-1), cos, sin)

	// A disc has no face to offer.
	flip := boxB.half.x+boxB.half.y > 0 && (faceB.parted > f.parted || !(boxA.half.x+boxA.half.y > 0))
	own, other := boxA, boxB
	if flip {
		f, own, other, d = faceB, boxB, boxA, d.scale(-1)
	}
	size, radii := c.Size[i], boxA.radius+boxB.radius
	center := vec{f.normal.cross(d), f.normal.dot(d)}
	cut := clipEdge(f, other, center, Slop*size)

	// Arms run from each centre of mass to its core. The face's frame is a mirror image.
	ownArm := vec{f.normal.cross(own.center), f.normal.dot(own.center)}
	otherArm := vec{f.normal.cross(other.center), f.normal.dot(other.center)}
	own1, own2 := ownArm.add(cut.face1), ownArm.add(cut.face2)
	other1, other2 := otherArm.add(cut.other1.sub(center)), otherArm.add(cut.other2.sub(center))
	one := point{la: cut.normal.cross(own1), lb: cut.normal.cross(other1), gap: cut.other1.sub(cut.face1).dot(cut.normal) - radii}
	two := point{la: cut.normal.cross(own2), lb: cut.normal.cross(other2), gap: cut.other2.y - f.height - radii}
	if cut.single {
		two = one
	} else if two.gap < one.gap {
		own1, other1 = own2, other2
	}
	n := compose(f.normal, cut.normal.y, cut.normal.x)
	at, bt := cut.normal.dot(own1)+own.radius, cut.normal.dot(other1)-other.radius
	if flip {
		n, at, bt = n.scale(-1), -bt, -at
		one, two = point{la: -two.lb, lb: -two.la, gap: two.gap}, point{la: -one.lb, lb: -one.la, gap: one.gap}
	}

	if cut.single {
		two.gap = Far
	}
	// Sharp corners that barely overlap slip past each other, as boxes in a row must.
	if cut.grazes && !(radii > 0) {
		one.gap, two.gap = Far, Far
	}
	p1, p2 := k.PN[i], c.P2[i]
	if b.awake() && two.gap > greater(one.gap, 0)+Lifts*size {
		p1, p2 = p1+p2, 0
	} else if b.awake() && one.gap > greater(two.gap, 0)+Lifts*size {
		p1, p2 = 0, p1+p2
	}
	k.PN[i], c.P2[i] = p1, p2
	c.NX[i], c.NY[i], c.AT[i], c.BT[i] = n.x, n.y, at, bt
	c.A1[i], c.B1[i], c.A2[i], c.B2[i] = one.la, one.lb, two.la, two.lb
	least := leastGap(c, i, p, &b, lesser(one.gap, two.gap))
	more1, more2 := widening(p, &b, one, least), widening(p, &b, two, least)
	c.Gap1[i] = one.gap + more1 - manifoldPoint(&b, n, one.la, one.lb, 0).gap
	c.Gap2[i] = two.gap + more2 - manifoldPoint(&b, n, two.la, two.lb, 0).gap
	noteFresh(c, i, &b, n, more1+more2)
}

// leastGap is the least that turning can make of a gap in a substep. No point of a core gets beyond its swing.
func leastGap(c *ManifoldBatch, i int, p *Pass, b *couple, gap float32) float32 {
	slackA := lesser(c.SwingA[i]-c.AT[i]+c.BoxA.Radius[i], p.H*abs(b.a.Spin)*c.SwingA[i])
	slackB := lesser(c.SwingB[i]+c.BT[i]+c.BoxB.Radius[i], p.H*abs(b.b.Spin)*c.SwingB[i])
	return gap - greater(slackA, 0) - greater(slackB, 0)
}

// widening is added to a point's gap. Sweeps take the point to go straight on, where it goes round,
// and without it a corner would hit what it cannot reach.
func widening(p *Pass, b *couple, q point, least float32) float32 {
	more := greater(least+p.H*(q.la*b.a.Spin-q.lb*b.b.Spin)-q.gap, 0)
	if !(least > 0) {
		more = 0
	}
	return more
}

func noteFresh(c *ManifoldBatch, i int, b *couple, n vec, widened float32) {
	mark(&c.Racing, i, widened > Stale*c.Core[i])
	c.Slid[i], c.TurnedA[i], c.TurnedB[i] = n.cross(b.moved()), b.pa.Turn, b.pb.Turn
}

// collidePoints is collideBoxes for pairs of which one is a disc about its centre of mass.
// The point of the other's core that is nearest to that centre gives the normal.
//
//scree:kernel
func collidePoints(c *ManifoldBatch, i int, p *Pass) {
	k := &c.Contacts
	b := gather(p, &k.A, &k.B, i)
	d, rest, turn, radius := vec{k.OX[i], k.OY[i]}.add(b.moved()).scale(-1), p.Facings[k.B[i]], b.pb.Turn, c.BoxA.Radius[i]
	own := boxAt(&c.BoxB, i)
	flip := c.SwingA[i] > 0 // the disc is B
	if flip {
		d, rest, turn, radius, own = d.scale(-1), p.Facings[k.A[i]], b.pa.Turn, c.BoxB.Radius[i], boxAt(&c.BoxA, i)
	}
	own = own.turned(facing(rest, turn))
	way := d.sub(own.center)
	at := vec{way.dot(own.axis), own.axis.cross(way)}
	out := vec{abs(at.x) - own.half.x, abs(at.y) - own.half.y}
	n, distance := vec{greater(out.x, 0), greater(out.y, 0)}.split()
	if !(out.x > 0 && out.y > 0) {
		n, distance = vec{0, 1}, out.y
		if out.x > out.y {
			n, distance = vec{1, 0}, out.x
		}
	}
	n = vec{signed(n.x, at.x), signed(n.y, at.y)}.turn(own.axis)

	lever, height := d.cross(n), d.dot(n)-distance+own.radius
	la, lb, ta, tb := lever, float32(0), height, -radius
	if !flip {
		n, la, lb, ta, tb = n.scale(-1), 0, -lever, radius, -height
	}
	c.NX[i], c.NY[i], c.AT[i], c.BT[i] = n.x, n.y, ta, tb
	c.A1[i], c.B1[i], c.Gap2[i] = la, lb, Far
	gap := distance - own.radius - radius
	more := widening(p, &b, point{la: la, lb: lb, gap: gap}, leastGap(c, i, p, &b, gap))
	c.Gap1[i] = gap + more - manifoldPoint(&b, n, la, lb, 0).gap
	noteFresh(c, i, &b, n, more)
}
