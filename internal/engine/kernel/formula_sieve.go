//go:build formulas

package kernel

func (s Stance) box() box { return box{vec{s.X, s.Y}, vec{s.Cos, s.Sin}, vec{s.HalfX, s.HalfY}} }

// stancesOf returns a lane's boxes, the way between them, and how far apart their cores must be never to meet.
func stancesOf(c *SieveBatch, i int, p *Sieve) (box, box, vec, float32) {
	a, b, o := p.Stances[c.A[i]], p.Stances[c.B[i]], vec{c.OX[i], c.OY[i]}
	return a.box(), b.box(), o.add(b.box().center.sub(a.box().center)), a.Margin + b.Margin + rounding*(abs(o.x)+abs(o.y))
}

// siftBoxes looks for a side of either box that parts the two by more than their margins.
//
//scree:kernel
func siftBoxes(c *SieveBatch, i int, p *Sieve) {
	a, b, d, margin := stancesOf(c, i, p)
	faceA, faceB := bestFaces(a, b, d)
	mark(&c.Near, i, !(greater(faceA.parted, faceB.parted) > margin))
}

// siftQuads and siftHulls look at the sides of the hulls.

//scree:kernel
func siftQuads(c *SieveBatch, i int, p *Sieve) { siftPolygons(c, i, p, 4) }

//scree:kernel
func siftHulls(c *SieveBatch, i int, p *Sieve) { siftPolygons(c, i, p, Corners) }

func siftPolygons(c *SieveBatch, i int, p *Sieve, n int) {
	a, b, d, margin := stancesOf(c, i, p)
	hullA, hullB := p.Hulls[c.A[i]], p.Hulls[c.B[i]]
	sideA, sideB := partingSide(&hullA, &hullB, a, b, d, n), partingSide(&hullB, &hullA, b, a, d.scale(-1), n)
	mark(&c.Near, i, !(greater(sideA.score, sideB.score) > margin))
}
