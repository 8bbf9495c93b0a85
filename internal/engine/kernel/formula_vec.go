//go:build formulas

package kernel

type vec struct{ x, y float32 }

func (v vec) add(w vec) vec       { return vec{v.x + w.x, v.y + w.y} }
func (v vec) sub(w vec) vec       { return vec{v.x - w.x, v.y - w.y} }
func (v vec) scale(k float32) vec { return vec{k * v.x, k * v.y} }
func (v vec) dot(w vec) float32   { return v.x*w.x + v.y*w.y }
func (v vec) cross(w vec) float32 { return v.x*w.y - v.y*w.x }
func (v vec) perp() vec           { return vec{-v.y, v.x} }

// signed returns v, reversed if s is negative.
func (v vec) signed(s float32) vec { return vec{signed(v.x, s), signed(v.y, s)} }

// turn rotates v by the angle whose cosine and sine are r.
func (v vec) turn(r vec) vec { return vec{v.x*r.x - v.y*r.y, v.x*r.y + v.y*r.x} }

// split returns v's direction and length. A vector of no length has no direction.
func (v vec) split() (vec, float32) {
	length := sqrt(v.dot(v))
	return v.scale(1 / greater(length, 1e-30)), length
}

func clamp(x, bound float32) float32 { return greater(-bound, lesser(x, bound)) }

// flush drops what would decay into a denormal, which is slow on some CPUs.
func flush(x float32) float32 {
	if abs(x) < 1e-24 {
		x = 0
	}
	return x
}

// inverse is 1/k, or zero for a coordinate that cannot move.
func inverse(k float32) float32 {
	m := 1 / k
	if !(k > 1e-36) {
		m = 0
	}
	return m
}

// facing is a body's present rotation: Taylor's series for a quarter of its turn, doubled twice.
func facing(f Facing, turn float32) vec {
	const toWhole = 12582912 // adding 1.5·2²³ rounds to a whole number
	x := 0.25 * (turn - 6.2831853*((turn*0.15915494+toWhole)-toWhole))
	xx := x * x
	sin := x * (1 - xx*(1.0/6-xx*(1.0/120-xx*(1.0/5040))))
	cos := 1 - xx*(0.5-xx*(1.0/24-xx*(1.0/720-xx*(1.0/40320))))
	sin, cos = 2*sin*cos, 1-2*sin*sin
	return vec{1 - 2*sin*sin, 2 * sin * cos}.turn(vec{f.Cos, f.Sin})
}

// A couple is the two bodies of a contact or a joint.
type couple struct {
	a, b   Motion
	pa, pb Place
}

func gather(p *Pass, a, b *Ints, i int) couple {
	return couple{p.Bodies[a[i]].Motion, p.Bodies[b[i]].Motion, p.Bodies[a[i]].Place, p.Bodies[b[i]].Place}
}

func (c *couple) scatter(p *Pass, a, b *Ints, i int) {
	p.Bodies[a[i]].Motion = c.a
	p.Bodies[b[i]].Motion = c.b
}

// moved and velocity are B's, relative to A.
func (c *couple) moved() vec       { return vec{c.pb.X - c.pa.X, c.pb.Y - c.pa.Y} }
func (c *couple) velocity() vec    { return vec{c.b.VX - c.a.VX, c.b.VY - c.a.VY} }
func (c *couple) spin() float32    { return c.b.Spin - c.a.Spin }
func (c *couple) invMass() float32 { return c.a.InvMass + c.b.InvMass }

// mobility is the change of speed for a unit impulse with the moment arms la and lb.
func (c *couple) mobility(la, lb float32) float32 {
	return c.invMass() + c.pa.InvInertia*la*la + c.pb.InvInertia*lb*lb
}

// push gives B the impulse j with moment lb, and takes j with moment la from A.
func (c *couple) push(j vec, la, lb float32) {
	c.a.VX, c.a.VY = c.a.VX-c.a.InvMass*j.x, c.a.VY-c.a.InvMass*j.y
	c.b.VX, c.b.VY = c.b.VX+c.b.InvMass*j.x, c.b.VY+c.b.InvMass*j.y
	c.twist(la, lb)
}

func (c *couple) twist(la, lb float32) {
	c.a.Spin -= c.pa.InvInertia * la
	c.b.Spin += c.pb.InvInertia * lb
}
