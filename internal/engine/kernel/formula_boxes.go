//go:build formulas

package kernel

// A box is the frame of a core, turned with its body.
type box struct{ center, axis, half vec }

func (b Box) turned(rotation vec) box {
	return box{vec{b.X, b.Y}.turn(rotation), vec{b.Cos, b.Sin}.turn(rotation), vec{b.HalfX, b.HalfY}}
}

func (b box) isPoint() bool { return !(b.half.x+b.half.y > 0) }

// boxesOf returns a lane's two boxes, and the way from A's centre to B's.
func boxesOf(c *ManifoldBatch, i int, p *Pass, b *couple) (box, box, vec) {
	k := &c.Contacts
	boxA := p.Boxes[c.FormA[i]].turned(facing(p.Facings[k.A[i]], b.pa.Turn))
	boxB := p.Boxes[c.FormB[i]].turned(facing(p.Facings[k.B[i]], b.pb.Turn))
	return boxA, boxB, vec{k.OX[i], k.OY[i]}.add(b.moved()).add(boxB.center.sub(boxA.center))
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

// squarest returns the edge of a box, whose centre is given in a face's frame, that looks at the face most squarely.
func squarest(f face, other box, center vec) edge {
	out, half := f.sees(other.axis), other.half
	if abs(out.x) > abs(out.y) {
		out, half = out.perp(), vec{half.y, half.x}
	}
	out = out.signed(out.y)
	return edge{center.sub(out.scale(half.x)), vec{out.y, -out.x}, half.y}
}

// collideBoxes works out the manifolds of discs, capsules, segments and boxes, in any pairing.
//
//scree:kernel
func collideBoxes(c *ManifoldBatch, i int, p *Pass) { meetBoxes(c, i, p, true) }

// placeBoxes does so when a step begins, and there are no impulses to move yet.
//
//scree:kernel
func placeBoxes(c *ManifoldBatch, i int, p *Pass) { meetBoxes(c, i, p, false) }

func meetBoxes(c *ManifoldBatch, i int, p *Pass, warm bool) {
	b := gather(p, &c.Contacts.A, &c.Contacts.B, i)
	own, other, d := boxesOf(c, i, p, &b)
	f, faceB := bestFaces(own, other, d)
	flip := !other.isPoint() && (faceB.parted > f.parted || own.isPoint()) // a disc has no face to offer
	if flip {
		f, own, other, d = faceB, other, own, d.scale(-1)
	}
	center := f.sees(d)
	cut := clipEdge(f, squarest(f, other, center), Slop*c.Size[i])
	m := manifoldOf(c, i, f, cut, f.sees(own.center), f.sees(other.center), center, flip)
	renewManifold(c, i, p, &b, m, slips(c, i, cut), true, warm)
}

// slips says that the sharp corners of two boxes barely overlap. They slip past each other, as boxes in a row must.
func slips(c *ManifoldBatch, i int, cut clip) bool {
	return cut.grazes && !(c.RadiusA[i]+c.RadiusB[i] > 0)
}

func bestFaces(a, b box, d vec) (face, face) {
	cos, sin := abs(a.axis.dot(b.axis)), abs(a.axis.cross(b.axis))
	return bestFace(a, b, d, cos, sin), bestFace(b, a, d.scale(-1), cos, sin)
}

// collidePoints is collideBoxes for pairs of which one is a disc about its centre of mass.
// The point of the other's core that is nearest to that centre gives the normal.
//
//scree:kernel
func collidePoints(c *ManifoldBatch, i int, p *Pass) {
	k := &c.Contacts
	b := gather(p, &k.A, &k.B, i)
	d, rest, turn := vec{k.OX[i], k.OY[i]}.add(b.moved()).scale(-1), p.Facings[k.B[i]], b.pb.Turn
	core, round, radius := p.Boxes[c.FormB[i]], c.RadiusB[i], c.RadiusA[i]
	flip := c.SwingA[i] > 0 // the disc is B
	if flip {
		d, rest, turn, core, round, radius = d.scale(-1), p.Facings[k.A[i]], b.pa.Turn, p.Boxes[c.FormA[i]], radius, round
	}
	own := core.turned(facing(rest, turn))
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

	lever, height, gap := d.cross(n), d.dot(n)-distance+round, distance-round-radius
	room := -lesser(out.x, out.y)
	m := manifold{n, point{la: lever, gap: gap}, point{gap: Far}, height, -radius, room, 0}
	if !flip {
		m = manifold{n.scale(-1), point{lb: -lever, gap: gap}, point{gap: Far}, radius, -height, room, room}
	}
	renewManifold(c, i, p, &b, m, false, false, true)
}
