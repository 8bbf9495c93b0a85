//go:build formulas

package kernel

// leashOf covers the way ahead, for some steps if that is not far. A fast body's covers the way back too, in case it bounces.
func leashOf(c *LeashBatch, i int, p *Kennel, b Build, turns bool) Leash {
	girth := greater(b.Size, lesser(Stout*b.Swing, Stoutest*b.Size))
	heading, speed := vec{c.VX[i] - p.FlowX, c.VY[i] - p.FlowY}.split()
	travel := speed * p.Horizon
	travel = greater(travel, lesser(p.Outlook*travel, Lead*girth))
	ahead := lesser(0.5*travel, girth)
	l := Leash{heading.x * ahead, heading.y * ahead, Skin*girth + (travel - ahead), 0, b.Size, b.Arm, b.Swing, c.Angle[i]}
	if turns {
		turn := abs(c.Spin[i]) * p.Horizon
		turn = lesser(greater(turn, lesser(p.Outlook*turn, SwayLead*girth/b.Swing)), 2)
		l.Length, l.Sway = l.Length+b.Arm*turn, greater(b.Swing-b.Arm, 0)*turn
		if l.Sway > 0.7*b.Slack { // for a little more, it may turn as it likes
			l.Sway = Far
		}
	}
	if room := p.Room - b.Reach; l.Length > room {
		l.X, l.Y, l.Length, l.Sway = 0, 0, greater(room, 0), Far
	}
	return l
}

// leashDiscs serves a world of plain discs, which has no tables.
//
//scree:kernel
func leashDiscs(c *LeashBatch, i int, p *Kennel) {
	l := leashOf(c, i, p, Build{Size: lesser(c.Radius[i], p.Largest), Reach: c.Radius[i]}, false)
	c.X[i], c.Y[i], c.Length[i] = l.X, l.Y, l.Length
}

// leashShapes also gives each shape the stance that holds it wherever its body's leash lets it go.
//
//scree:kernel
func leashShapes(c *LeashBatch, i int, p *Kennel) {
	b, o := p.Builds[c.Shape[i]], p.Outlines[c.Form[i]]
	l, core := leashOf(c, i, p, b, true), p.Boxes[c.Form[i]].turned(facing(Facing{Cos: 1}, c.Angle[i]))
	at, margin := core.center.add(vec{l.X, l.Y}), l.Length+lesser(l.Sway, abs(b.OwnSlack))+o.Radius+4*rounding*o.Swing
	c.X[i], c.Y[i], c.Length[i] = at.x, at.y, l.Length
	p.Leashes[c.Shape[i]] = l
	p.Stances[c.Shape[i]] = Stance{
		at.x + c.FromX[i], at.y + c.FromY[i], core.axis.x, core.axis.y, core.half.x, core.half.y, margin, o.Radius,
		p.H * c.VX[i], p.H * c.VY[i], p.H * abs(c.Spin[i]) * o.Swing, o.Size,
	}
}

//scree:kernel
func markStrays(c *CourseBatch, i int, p *Step) {
	now, most := vec{c.X[i] - c.LeashX[i], c.Y[i] - c.LeashY[i]}, c.Leash[i]*c.Leash[i]
	next := vec{now.x + p.DT*c.VX[i], now.y + p.DT*c.VY[i]}
	mark(&c.Strays, i, next.dot(next) > most || now.dot(now) > most || c.Leash[i] < 0)
}
