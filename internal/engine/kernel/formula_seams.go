//go:build formulas

package kernel

// hideSeams drops the contacts with corners and sides that lie inside the scenery, as far as the walls' rims tell.
// What has really sunk in must be pushed out, whatever it is in.
//
//scree:kernel
func hideSeams(c *ManifoldBatch, i int, p *Pass) {
	b := gather(p, &c.Contacts.A, &c.Contacts.B, i)
	n, one, two := manifoldPoints(c, i, &b)
	gap, size, rim := lesser(one.gap, two.gap), c.Size[i], p.Rims[c.FormB[i]]
	near := gap + lesser(Lifts*size, Askew*abs(one.la-two.la))
	if one.gap > near { // a far point may be anywhere, and says nothing of where the shapes meet
		one = two
	} else if two.gap > near {
		two = one
	}
	center, out, width := vec{c.Contacts.OX[i], c.Contacts.OY[i]}.add(b.moved()), n.scale(-1), Seam*size
	first, last := compose(n, c.AT[i]+one.gap, -one.la).sub(center), compose(n, c.AT[i]+two.gap, -two.la).sub(center)

	side, best := rim[0], float32(-Far)
	for k := range RimCorners {
		if along := rim[k].normal().dot(out); along > best {
			side, best = rim[k], along
		}
	}
	square := abs(side.normal().cross(out)) < Square
	hidden := side.Cover > 3*width && (square || side.Plain > 1)
	known := hidden || side.Cover < 0
	for k := range RimCorners {
		j := rim[k]
		if one, two := first.sub(vec{j.X, j.Y}), last.sub(vec{j.X, j.Y}); !square && greater(one.dot(one), two.dot(two)) < width*width {
			known, hidden = j.Plain > 0, out.dot(vec{j.OnX, j.OnY}) > 1e-4
		}
	}
	shallow := gap >= -Slop*size && gap < 0.5*Far
	if shallow && hidden {
		c.Gap1[i], c.Gap2[i] = Far, Far
	}
	mark(&c.Doubtful, i, shallow && !known)
}

func (j Joinery) normal() vec { return vec{j.NX, j.NY} }
