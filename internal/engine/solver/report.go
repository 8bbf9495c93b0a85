package solver

import (
	"github.com/scree2d/scree/internal/engine/kernel"
)

// A Touch is the start or the end of a contact.
type Touch struct {
	Key
	Began bool
}

// An Impact is a bounce, or the first step of a contact that began with an approach.
type Impact struct {
	Key
	Point, Normal  vec
	Speed, Impulse float64
}

// A Contact is the mean force, over the last step, that A put on B.
type Contact struct {
	Key
	Point, Normal vec
	ArmA, ArmB    vec // from each centre of mass to the point; zero for what is not dynamic
	Force         vec
	Gap           float64
}

// Reversed returns the contact with A and B swapped.
func (c Contact) Reversed() Contact {
	return Contact{Key{c.B, c.A, c.Image}, c.Point, c.Normal.Neg(), c.ArmB, c.ArmA, c.Force.Neg(), c.Gap}
}

func (s *Solver) reporting() bool { return s.ReportTouches || s.ReportImpacts }

// reportContacts closes the books of one of a tile's lists, after its last sweep.
func (s *Solver) reportContacts(t *tile, list listID) {
	for k := range t.bounces {
		if b := &t.bounces[k]; b.contact.list == list {
			s.reportBounce(t, b)
		}
	}
	if !s.reporting() {
		return
	}
	for k := range t.batches(list) {
		c := contact{t, list, k, 0}
		_, m := c.header()
		for c.lane = range lanesOf(m.Was ^ m.Touching | m.Pushed&^m.Was) {
			if s.bodies[c.common().A[c.lane]].Motion.InvMass != 0 {
				s.reportTouch(t, c, m)
			}
		}
		m.Bounced = 0
	}
}

func (s *Solver) reportBounce(t *tile, b *bounce) {
	c, i := b.contact, b.contact.lane
	x, y := narrow(b.normal.Scale(b.push).Add(b.normal.Perp().Scale(b.rub)))
	c.common().SX[i] += x
	c.common().SY[i] += y
	_, m := c.header()
	m.Pushed, m.Bounced = m.Pushed|1<<i, m.Bounced|1<<i
	if s.ReportImpacts {
		a, _ := c.parts()
		s.addImpact(t, c, s.spots[a].origin.Add(b.arm), b.normal, b.speed, b.push)
	}
}

func (s *Solver) reportTouch(t *tile, c contact, m *kernel.Marks) {
	lane := uint32(1) << c.lane
	was, now := m.Was&lane != 0, m.Touching&lane != 0
	m.Was = m.Was&^lane | m.Touching&lane
	if s.ReportTouches {
		key := s.keyIn(c).Key
		if !was {
			t.began = append(t.began, Touch{key, true})
		}
		if !now {
			t.began = append(t.began, Touch{key, false})
		}
	}
	if s.ReportImpacts && !was && m.Bounced&lane == 0 {
		g := s.geometryOf(c)
		a, b := c.parts()
		speed := s.startVelocity(a, g.armA).Sub(s.startVelocity(b, g.armB)).Dot(g.normal)
		// Within the slop, but yet to bounce: the bounce will be the impact.
		early := g.impulse == vec{} && c.common().Restitution[c.lane] > 0 && speed > float64(s.sweeps[0].bodies.Threshold)
		if speed > 0 && !early {
			s.addImpact(t, c, g.point, g.normal, speed, g.impulse.Dot(g.normal))
		}
	}
}

// startVelocity is that of a point of a body when the step began.
func (s *Solver) startVelocity(part int32, arm vec) vec {
	if part >= 0 {
		row := s.spots[part].row
		return s.world.Velocity[row].Add(arm.Perp().Scale(s.world.AngularVelocity[row]))
	}
	if k := s.obstacles[^part].driver; k >= 0 {
		return s.drivers[k].velocity.Add(arm.Perp().Scale(s.drivers[k].spin))
	}
	return vec{}
}

func (s *Solver) addImpact(t *tile, c contact, point, normal vec, speed, impulse float64) {
	key := s.keyIn(c)
	if key.reversed {
		normal = normal.Neg()
	}
	point, _ = s.world.Period.Wrap(point, [2]int32{})
	t.impacts = append(t.impacts, Impact{key.Key, point, normal, speed, impulse * s.unit})
}

// A geometry is a contact as its lane has it, with the step's total impulse.
type geometry struct {
	point, normal, armA, armB, impulse vec
	gap                                float64
}

func (s *Solver) geometryOf(c contact) (g geometry) {
	k, i := c.common(), c.lane
	a, b := &s.bodies[k.A[i]], &s.bodies[k.B[i]]
	g.impulse = widen(k.SX[i], k.SY[i])
	if c.list == discList {
		batch := c.disc()
		d := widen(k.OX[i], k.OY[i]).Add(widen(b.Place.X, b.Place.Y).Sub(widen(a.Place.X, a.Place.Y)))
		ra, rb := float64(batch.RA[i]), float64(batch.RB[i])
		g.normal, g.gap = d.Unit(), d.Len()-ra-rb
		// A contact that is over acted along the normal that it had then, which its impulse recalls.
		if g.gap > kernel.Slop*ra && k.Friction[i] == 0 && g.impulse != (vec{}) {
			g.normal = g.impulse.Unit()
		}
		g.armA, g.armB = g.normal.Scale(ra), g.normal.Scale(-rb)
	} else {
		batch := c.manifold()
		gap1, gap2 := presentGaps(batch, i, a, b)
		second := float64(bit(gap2 < gap1))
		if load := float64(k.PN[i]) + float64(batch.P2[i]); load > 0 {
			second = float64(batch.P2[i]) / load
		}
		shares, n := vec{X: 1 - second, Y: second}, widen(batch.NX[i], batch.NY[i])
		g.normal, g.gap = n, min(gap1, gap2)
		g.armA = n.Scale(float64(batch.AT[i])).Sub(n.Perp().Scale(shares.Dot(widen(batch.A1[i], batch.A2[i]))))
		g.armB = n.Scale(float64(batch.BT[i])).Sub(n.Perp().Scale(shares.Dot(widen(batch.B1[i], batch.B2[i]))))
	}
	g.point = s.spots[k.A[i]].origin.Add(widen(a.Place.X, a.Place.Y)).Add(g.armA)
	return g
}

// Contacts yields the pairs that touched, or pushed each other, in the last step.
// Their bodies may have been removed since.
func (s *Solver) Contacts(yield func(Contact) bool) {
	if s.pending != nil {
		return
	}
	for c := range s.allContacts {
		if out, ok := s.describe(c); ok && !yield(out) {
			return
		}
	}
}

func (s *Solver) describe(c contact) (Contact, bool) {
	if _, m := c.header(); (m.Touching|m.Pushed)>>c.lane&1 == 0 && c.common().PN[c.lane] == 0 &&
		(c.list == discList || c.manifold().P2[c.lane] == 0) {
		return Contact{}, false
	}
	g, key := s.geometryOf(c), s.keyIn(c)
	if c.list == wallList {
		g.armB = vec{}
	}
	out := Contact{key.Key, g.point, g.normal, g.armA, g.armB, g.impulse.Scale(s.unit / s.dt), g.gap}
	if key.reversed {
		out = out.Reversed()
		out.Key = key.Key
	}
	out.Point, _ = s.world.Period.Wrap(out.Point, [2]int32{})
	return out, true
}
