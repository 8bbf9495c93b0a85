//go:build formulas

package kernel

// advanceBodies drifts each body through a substep, and gives it the next kick.
//
//scree:kernel
func advanceBodies(c *BodyBlock, i int, p *Pass) { advance(c, i, p, true) }

// advanceDiscs serves tiles in which no body's angle matters.
//
//scree:kernel
func advanceDiscs(c *BodyBlock, i int, p *Pass) { advance(c, i, p, false) }

func advance(c *BodyBlock, i int, p *Pass, turns bool) {
	m, at := p.Bodies[c.First+int32(i)].Motion, p.Bodies[c.First+int32(i)].Place
	f, v := &c.Forces, vec{flush(m.VX), flush(m.VY)}
	spin := flush(m.Spin)
	solved, solvedSpin := vec{m.VX - c.BaseX[i], m.VY - c.BaseY[i]}, m.Spin-c.BaseSpin[i]
	touched := f.Touched[i] + abs(solved.x) + abs(solved.y) + abs(solvedSpin)

	// A body struck so hard that it would leap to where nothing is known waits one substep.
	next := vec{at.X, at.Y}.add(v.scale(p.H))
	held := touched > 0 && offLeash(c, i, p, next, HoldTolerance*c.Size[i])
	if turns { // and so does one that would swing there, be it only by a torque
		swung := c.Swing[i]*lesser(abs(at.Turn+p.H*spin+f.Turned[i]), 2) - c.Sway[i]
		if swung > 0 && offLeash(c, i, p, next, HoldTolerance*c.Size[i]-swung) {
			held, touched = true, 1
		}
	}
	if !held {
		at.X, at.Y, at.Turn = next.x, next.y, at.Turn+p.H*spin
	}
	mark(&c.Held, i, held)

	v = v.scale(1 - p.NextWeight*f.Drag[i]).add(vec{f.AccelX[i], f.AccelY[i]}.scale(p.NextKick))
	spin = spin*(1-p.NextWeight*f.SpinDrag[i]) + p.NextKick*f.AccelSpin[i]
	c.BaseX[i], c.BaseY[i], c.BaseSpin[i], f.Touched[i] = v.x, v.y, spin, touched
	m.VX, m.VY, m.Spin = v.x+p.NextCarry*solved.x, v.y+p.NextCarry*solved.y, spin+p.NextCarry*solvedSpin
	p.Bodies[c.First+int32(i)].Motion = m
	p.Bodies[c.First+int32(i)].Place = at
}

func offLeash(c *BodyBlock, i int, p *Pass, at vec, tolerance float32) bool {
	out, radius := at.sub(vec{c.LeashX[i] + p.FlowX, c.LeashY[i] + p.FlowY}), c.Leash[i]+tolerance
	return out.dot(out) > radius*abs(radius)
}

// surveyBodies looks at the drift that advanceBodies is about to make.
//
//scree:kernel
func surveyBodies(c *BodyBlock, i int, p *Pass) {
	m, at := p.Bodies[c.First+int32(i)].Motion, p.Bodies[c.First+int32(i)].Place
	way, turn, size := vec{m.VX, m.VY}.scale(p.H), p.H*m.Spin, c.Size[i]
	touched := c.Forces.Touched[i] + abs(m.VX-c.BaseX[i]) + abs(m.VY-c.BaseY[i]) + abs(m.Spin-c.BaseSpin[i])
	next, angle := vec{at.X, at.Y}.add(way), lesser(abs(at.Turn+turn+c.Forces.Turned[i]), 2)
	swung := greater(c.Arm[i]*angle, c.Swing[i]*angle-c.Sway[i])
	mark(&c.Strays, i, offLeash(c, i, p, next, StrayTolerance*size-swung))
	mark(&c.Held, i, touched > 0 && offLeash(c, i, p, next, HoldTolerance*size))
	own := way.sub(vec{p.FlowX - p.GoneX, p.FlowY - p.GoneY})
	mark(&c.Fast, i, sqrt(own.dot(own))+abs(turn)*c.Swing[i] > FastTravel*size)
}

// markBends finds the bodies whose velocity this substep has changed by much.
//
//scree:kernel
func markBends(c *BodyBlock, i int, p *Pass) {
	m := p.Bodies[c.First+int32(i)].Motion
	change := vec{m.VX - c.BaseX[i], m.VY - c.BaseY[i]}.add(vec{c.Forces.AccelX[i], c.Forces.AccelY[i]}.scale(p.Kick))
	mark(&c.Bent, i, p.Step*(abs(change.x)+abs(change.y)+abs(m.Spin-c.BaseSpin[i])*c.Swing[i]) > Bend*c.Size[i])
}

// blowBodies adds the air's part to the kick that each body has just been given: see motion.Air.
//
//scree:kernel
func blowBodies(c *BodyBlock, i int, p *Wind) {
	m, f := p.Bodies[c.First+int32(i)].Motion, &c.Forces
	u := vec{c.BaseX[i] - p.Kick*f.AccelX[i] - p.X, c.BaseY[i] - p.Kick*f.AccelY[i] - p.Y}
	perMass, spin := p.Kick*m.InvMass, c.BaseSpin[i]-p.Kick*f.AccelSpin[i]
	drag := lesser(lesser(p.Drag*perMass, Far)*sqrt(u.dot(u)), Far)
	change := u.scale(-drag / (1 + drag))
	turn := facing(Facing{Cos: 1}, clamp(clamp(p.Magnus*perMass, Far)*spin, 1e4))
	change = change.add(u.add(change).turn(vec{turn.x - 1, turn.y}))
	c.BaseX[i], c.BaseY[i], m.VX, m.VY = c.BaseX[i]+change.x, c.BaseY[i]+change.y, m.VX+change.x, m.VY+change.y
	p.Bodies[c.First+int32(i)].Motion = m
}
