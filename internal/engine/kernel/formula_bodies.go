//go:build formulas

package kernel

// advanceBodies drifts each body through a substep, and gives it the next kick.
//
//scree:kernel
func advanceBodies(c *BodyBlock, i int, p *Pass) {
	m, at := p.Bodies[c.First+int32(i)].Motion, p.Bodies[c.First+int32(i)].Place
	f, v := &c.Forces, vec{flush(m.VX), flush(m.VY)}
	spin := flush(m.Spin)
	solved, solvedSpin := vec{m.VX - c.BaseX[i], m.VY - c.BaseY[i]}, m.Spin-c.BaseSpin[i]
	touched := f.Touched[i] + abs(solved.x) + abs(solved.y) + abs(solvedSpin)

	at.Turn += p.H * spin
	leash := c.Leash[i] - c.Arm[i]*lesser(abs(at.Turn+f.Turned[i]), 2)
	next := vec{at.X, at.Y}.add(v.scale(p.H))
	out := next.sub(vec{c.LeashX[i], c.LeashY[i]})
	// A body struck so hard that it would leap to where nothing is known waits one substep.
	held := touched > 0 && beyond(out, c.Leash[i]+HoldTolerance*c.Size[i])
	if !held {
		at.X, at.Y = next.x, next.y
	}
	mark(&c.Held, i, held)

	v = v.scale(1 - p.NextWeight*f.Drag[i]).add(vec{f.AccelX[i], f.AccelY[i]}.scale(p.NextKick))
	spin = spin*(1-p.NextWeight*f.SpinDrag[i]) + p.NextKick*f.AccelSpin[i]
	c.BaseX[i], c.BaseY[i], c.BaseSpin[i], f.Touched[i] = v.x, v.y, spin, touched
	m.VX, m.VY, m.Spin = v.x+p.NextCarry*solved.x, v.y+p.NextCarry*solved.y, spin+p.NextCarry*solvedSpin

	soon := out.add(vec{m.VX, m.VY}.scale(p.Ahead))
	mark(&c.Strays, i, held || beyond(soon, leash+StrayTolerance*c.Size[i]))
	p.Bodies[c.First+int32(i)].Motion = m
	p.Bodies[c.First+int32(i)].Place = at
}

func beyond(v vec, radius float32) bool { return v.dot(v) > radius*abs(radius) }
