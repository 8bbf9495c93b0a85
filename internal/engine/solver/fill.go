package solver

import (
	"math"

	"github.com/scree2d/scree/internal/engine/kernel"
)

// surface is the mix of two materials, as lanes hold it.
type surface struct{ friction, restitution, rolling, slide float32 }

func (s *Solver) surfaceOf(t *tile, a, b uint16, wk *worker) surface {
	// Neighbours are mostly of the same two materials.
	if key := 1<<32 | uint64(a)<<16 | uint64(b); key != wk.packer.mixed {
		m := s.world.Mix(a, b)
		t.bouncy = t.bouncy || m.Restitution > 0
		t.fancy = t.fancy || t.bouncy || m.RollingResistance > 0 || m.SurfaceSpeed != 0
		wk.packer.mixed = key
		wk.packer.mix = surface{float32(m.Friction), float32(m.Restitution), float32(m.RollingResistance), float32(m.SurfaceSpeed)}
	}
	return wk.packer.mix
}

func (s *Solver) fillDiscs(t *tile, links []link, wk *worker) {
	if len(links) == 0 {
		return
	}
	material := s.spots[links[0].a].material
	mix := s.surfaceOf(t, material, material, wk)
	if alike := placeDiscs(t.discs, s.spots, links, material, mix); !alike || s.periodic || mix.rolling > 0 {
		for k := range links {
			s.finishDisc(t, &links[k], wk)
		}
	}
	if links[0].id >= 0 {
		for k := range links {
			t.lanes[links[k].id] = laneID(links[k].lane)
		}
		s.recallDiscs(t, links)
	}
}

// placeDiscs fills lanes as if all discs were of one material and apart, and reports whether they are.
// It calls nothing, which keeps the loop in registers.
func placeDiscs(discs []kernel.DiscBatch, spots []spot, links []link, material uint16, mix surface) (alike bool) {
	odd := uint16(0)
	for k := range links {
		l := &links[k]
		batch, i := &discs[uint32(l.lane)/kernel.Lanes], uint32(l.lane)%kernel.Lanes
		a, b, c := &spots[l.a], &spots[l.b], &batch.Contacts
		x, y := float32(b.origin.X-a.origin.X), float32(b.origin.Y-a.origin.Y)
		c.A[i], c.B[i], c.OX[i], c.OY[i] = l.a, l.b, x, y
		batch.RA[i], batch.RB[i], c.Friction[i], c.Restitution[i] = a.radius, b.radius, mix.friction, mix.restitution
		odd |= (a.material ^ material) | (b.material ^ material) | uint16(bit(math.Float32bits(x)|math.Float32bits(y) == 0))
	}
	return odd == 0
}

// finishDisc adds what placeDiscs left out.
func (s *Solver) finishDisc(t *tile, l *link, wk *worker) {
	c, i := &t.discs[uint32(l.lane)/kernel.Lanes].Contacts, uint32(l.lane)%kernel.Lanes
	a, b := &s.spots[l.a], &s.spots[l.b]
	if l.image != [2]int32{} {
		c.OX[i], c.OY[i] = narrow(b.origin.Sub(a.origin).Add(s.shiftOf(l.image)))
	}
	partCoincident(c, i, a.radius)
	mix := s.surfaceOf(t, a.material, b.material, wk)
	c.Friction[i], c.Restitution[i], c.Roll[i] = mix.friction, mix.restitution, mix.rolling*min(a.radius, b.radius)
}

// partCoincident gives bodies at one point a direction of their own, so that a heap spreads all ways.
func partCoincident(c *kernel.Contacts, i uint32, size float32) {
	if c.OX[i] == 0 && c.OY[i] == 0 {
		c.OX[i], c.OY[i] = narrow(vec{X: 1e-6 * float64(size)}.Rotate(float64(c.A[i]) + float64(c.B[i]-1)))
	}
}

func (s *Solver) fillManifolds(t *tile, batches []kernel.ManifoldBatch, links []link, wk *worker) {
	var spare [2]outline
	for k := range links {
		l := &links[k]
		batch, i := &batches[uint32(l.lane)/kernel.Lanes], uint32(l.lane)%kernel.Lanes
		c, a := &batch.Contacts, &s.spots[l.a]
		var held impulses
		var touched bool
		oa, ob := s.outlineAt(l.a, &spare[0]), &spare[1]
		size := oa.size
		if c.A[i], batch.PartA[i], batch.PartB[i] = a.body, l.a, l.b; l.b >= 0 {
			b := &s.spots[l.b]
			ob = s.outlineAt(l.b, ob)
			c.B[i], batch.Out[i], size = b.body, b.body, math.Float32frombits(min(math.Float32bits(size), math.Float32bits(ob.size)))
			c.OX[i], c.OY[i] = narrow(b.origin.Sub(a.origin).Add(s.shiftOf(l.image)))
			partCoincident(c, i, size)
			if batch.Exact && s.outruns(s.velocityOf(l.a).Sub(s.velocityOf(l.b)), sweptPair*float64(size)) {
				batch.Swept, t.swift = batch.Swept|1<<i, true
			}
			if l.id >= 0 {
				t.lanes[l.id] = laneID(l.lane) | looseLane
				held, touched = s.recallPair(l.a, l.b)
			}
		} else {
			o := &s.obstacles[^l.b]
			*ob = s.obstacleOutline(o)
			c.B[i], batch.Out[i] = s.recordOf(t, o.driver), t.sink()
			c.OX[i], c.OY[i] = narrow(s.originOf(o).Sub(a.origin).Add(s.shiftOf(l.image)))
			batch.Swept |= bit(batch.Exact && s.sweepsWall(l.a, o, float64(size))) << i
			held, touched = s.recallKey(s.keyOf(l.a, l.b, l.image), a.traits)
		}
		oa.put(&batch.BoxA, i)
		ob.put(&batch.BoxB, i)
		batch.SwingA[i], batch.SwingB[i], batch.Size[i] = oa.swing, ob.swing, size

		// The batch is cleared, so lanes that stay zero need not be brought into cache.
		mix := s.surfaceOf(t, oa.material, ob.material, wk)
		if c.Friction[i] = mix.friction; t.fancy {
			c.Restitution[i], batch.Slide[i], c.Roll[i] = mix.restitution, mix.slide, mix.rolling*rollingRadius(oa.radius, ob.radius, size)
		}
		if s.periodic {
			batch.ImageX[i], batch.ImageY[i] = l.image[0], l.image[1]
		}
		if batch.Single {
			held.first, held.second = held.first+held.second, 0
		}
		c.PN[i], batch.P2[i], c.PT[i], c.PR[i] = held.first, held.second, held.friction, resisted(c, i, held.rolling)
		batch.Marks.Was |= bit(touched) << i
	}
}

// rollingRadius is that of the sharper of the shapes that are round.
func rollingRadius(ra, rb, size float32) float32 {
	if ra > 0 && (ra < rb || rb == 0) {
		return ra
	} else if rb > 0 {
		return rb
	}
	return size
}
