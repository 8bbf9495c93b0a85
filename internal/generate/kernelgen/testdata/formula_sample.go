//go:build formulas

package kernel

import "math"

type vec struct{ x, y float32 }

func (a vec) dot(b vec) float32 { return a.x*b.x + a.y*b.y }

func (m *Motion) kick(j vec) {
	m.VX += m.InvMass * j.x
	m.VY += m.InvMass * j.y
}

func (s *Shape) half(i int) vec { return vec{y: s.HalfY[i], x: s.HalfX[i]} }

func unit(v vec) (u vec, length float32) {
	length = sqrt(v.dot(v))
	if length > 0 {
		u = vec{v.x / length, v.y / length}
	}
	return
}

func push(c *SampleBatch, i int, p *SamplePass, soft bool) {
	a, b := p.Bodies[c.A[i]], &p.Bodies[c.B[i]]
	other := b.Motion
	n, gap := unit(vec{c.X[i] + b.Place.X - a.Place.X, c.Y[i] + b.Place.Y - a.Place.Y})
	speed := n.dot(vec{other.VX - a.Motion.VX, other.VY - a.Motion.VY}) * p.Facings[c.A[i]].Cos
	if soft {
		s := p.Soft
		speed = s.Mass * (speed + s.Bias/p.H*gap)
	}
	j := greater(c.Z[i]-speed/(a.Motion.InvMass+other.InvMass), 0)
	c.Z[i], j = j, j-c.Z[i]
	a.Motion.kick(vec{-j * n.x, -j * n.y})
	other.kick(vec{j * n.x, j * n.y})
	p.Bodies[c.A[i]].Motion = a.Motion
	b.Motion = other
}

//scree:kernel
func pushSoftly(c *SampleBatch, i int, p *SamplePass) { push(c, i, p, true) }

//scree:kernel
func pushRigidly(c *SampleBatch, i int, p *SamplePass) { push(c, i, p, false) }

func halveAndTest(x *float32) bool {
	*x /= 2
	return *x < 0.25
}

func pick(first bool, a, b float32) float32 {
	if first {
		return a
	}
	return b
}

//scree:kernel
func decide(c *SampleBatch, i int, p *SamplePass) {
	x, y := c.X[i], c.Y[i]
	var z float32
	odd := x != y
	if x < 0 && !(y > 1) {
		x = -x
	} else if half := c.Shape.half(i); half.x <= y || halveAndTest(&y) {
		z, odd = abs(half.y), half.x >= 0.5
		if x == 1 {
			c.Points[1].HalfX[i] = lesser(y, z)
		}
	} else {
		x, y = y, 0
	}
	if p.H > 0.5 == odd {
		z = signed(z*c.Scale, c.Shape.HalfY[i])
	}
	if z < y {
		y = z
	}
	c.X[i], c.Y[i] = c.Y[i], c.X[i]
	c.Z[i] = c.X[i] + x*math.Pi + y
	c.Points[0].HalfX[i] = (z + 12582912) - 12582912
	c.Points[0].HalfY[i] = 1 / pick(true, 0, 1) * pick(false, x, p.H)
	c.Shape.HalfX[i] = p.H * p.H
	mark(&c.Hits, i, !odd)
	mark(&c.Always, i, true)
}

//scree:kernel
func advance(c *SampleBatch, i int, p *SamplePass) {
	body, wide := p.Bodies[c.First+int32(i)], p.Wides[c.A[i]]
	body.Place.X += p.H * body.Motion.VX
	body.Place.Turn += wide.Third.Spin
	p.Bodies[c.First+int32(i)] = body
	p.Facings[int32(i)+c.First] = Facing{Cos: body.Place.Turn, Sin: 1}
	p.Wides[c.A[i]] = Wide{wide.Second, wide.Third, body.Motion}
}

// A tree's leaves are all needed twice, first and last, which is more than any set has registers for.
type tree struct {
	v     [4]float32
	below [4]bool
}

func grow(x, y float32) tree {
	return tree{[4]float32{x + y, x - y, x * y, y - x*x}, [4]bool{x < y, x < 0.3, y < 0.6, x*y < 0.1}}
}

func (t tree) fold(x float32) float32 {
	if t.below[0] != t.below[1] {
		x = x*0.5 + t.v[0]
	}
	if t.below[2] || t.below[3] && x < 1 {
		x -= t.v[1]
	}
	return (x*0.25 + t.v[2]) - t.v[3]
}

type forest [4]tree

func spread(t tree) forest {
	return forest{grow(t.v[0], t.v[1]), grow(t.v[1], t.v[2]), grow(t.v[2], t.v[3]), grow(t.v[3], t.v[0])}
}

func (f forest) fold(x float32) float32 {
	for k := range 4 {
		x = f[3-k].fold(x)
	}
	return x
}

//scree:kernel
func crowd(c *SampleBatch, i int, p *SamplePass) {
	f, g, h := spread(grow(c.X[i], c.Y[i])), spread(grow(c.Y[i], c.Z[i])), spread(grow(c.Z[i], p.H))
	old := c.X[i]
	c.X[i] = f.fold(g.fold(h.fold(1)))
	c.Y[i] = h.fold(g.fold(f.fold(c.X[i]))) + old
}
