//go:build formulas

package kernel

func (c Corner) at() vec     { return vec{c.X, c.Y} }
func (c Corner) normal() vec { return vec{c.NX, c.NY} }

// undo rotates v back by the angle whose cosine and sine are r.
func (v vec) undo(r vec) vec { return vec{r.dot(v), r.cross(v)} }

// A side runs from a corner to the next. It has a score, by which it was chosen.
type side struct {
	from  Corner
	to    vec
	score float32
}

func (s side) mid() vec      { return s.from.at().add(s.to).scale(0.5) }
func (s side) half() float32 { return 0.5 * s.from.normal().cross(s.to.sub(s.from.at())) }

// partingSide returns the side of a that b lies farthest beyond, of their first n. B's centre lies at d from a's.
// The side that closes the hull comes first, so that it beats the repeats of its corner.
func partingSide(a, b *Hull, boxA, boxB box, d vec, n int) side {
	var points [Corners]vec
	for k := range n {
		points[k] = b[k].at().turn(boxB.axis.undo(boxA.axis))
	}
	center, best, from := d.undo(boxA.axis), side{score: -Far}, a[n-1]
	for k := range n {
		nearest := from.normal().dot(points[n-1])
		for j := range n - 1 {
			nearest = lesser(nearest, from.normal().dot(points[j]))
		}
		if beyond := nearest + from.normal().dot(center.sub(from.at())); beyond > best.score {
			best = side{from, a[k].at(), beyond}
		}
		from = a[k]
	}
	return best
}

// facingSide returns the side of a hull whose normal is most against a direction.
func facingSide(h *Hull, direction vec, n int) side {
	best, from := side{score: Far}, h[n-1]
	for k := range n {
		if along := from.normal().dot(direction); along < best.score {
			best = side{from, h[k].at(), along}
		}
		from = h[k]
	}
	return best
}

// collideQuads works out the manifolds of any cores with up to four corners.
//
//scree:kernel
func collideQuads(c *ManifoldBatch, i int, p *Pass) { collidePolygons(c, i, p, 4) }

// collideHulls does so for up to Corners.
//
//scree:kernel
func collideHulls(c *ManifoldBatch, i int, p *Pass) { collidePolygons(c, i, p, Corners) }

func collidePolygons(c *ManifoldBatch, i int, p *Pass, n int) {
	b := gather(p, &c.Contacts.A, &c.Contacts.B, i)
	own, other, d := boxesOf(c, i, p, &b)
	hullA, hull := p.Hulls[c.FormA[i]], p.Hulls[c.FormB[i]]
	s, sideB := partingSide(&hullA, &hull, own, other, d, n), partingSide(&hull, &hullA, other, own, d.scale(-1), n)
	flip := !other.isPoint() && (sideB.score > s.score || own.isPoint())
	if flip {
		s, own, other, hull, d = sideB, other, own, hullA, d.scale(-1)
	}
	// The face's frame starts at its middle. Seen is the face as it lies in the other's frame.
	f, middle := face{normal: s.from.normal().turn(own.axis), span: s.half()}, s.mid().turn(own.axis)
	seen, center := face{normal: f.normal.undo(other.axis)}, f.sees(d.sub(middle))
	e := facingSide(&hull, seen.normal, n)
	out := seen.sees(e.from.normal())
	cut := clipEdge(f, edge{center.add(seen.sees(e.mid())), vec{-out.y, out.x}, e.half()}, Slop*c.Size[i])
	m := manifoldOf(c, i, f, cut, f.sees(own.center.add(middle)), f.sees(other.center), center, flip)
	renewManifold(c, i, p, &b, m, slips(c, i, cut) && !(p.Boxes[c.FormA[i]].Polygon+p.Boxes[c.FormB[i]].Polygon > 0), true, true)
}
