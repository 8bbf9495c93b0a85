package batch

import (
	"math"

	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/solver/lane"
	"github.com/scree2d/scree/internal/engine/solver/model"
	"github.com/scree2d/scree/internal/engine/store"
)

// surface is the mix of two materials, as lanes hold it.
type surface struct{ friction, restitution, rolling, slide float32 }

func mixKey(a, b uint16) uint64 { return 1<<32 | uint64(a)<<16 | uint64(b) }

func (g *Tiling) surfaceOf(t *Tile, a, b uint16, p *Packer) surface {
	// Neighbours are mostly of the same two materials.
	if key := mixKey(a, b); key != p.mixed {
		p.mixed, p.mix = key, t.take(g.model.World.Mix(a, b))
	}
	return p.mix
}

// take notes what a surface needs of the tile's kernels.
func (t *Tile) take(m store.Material) surface {
	t.Bouncy, t.Dead = t.Bouncy || m.Restitution > 0, t.Dead || m.Restitution == 0
	t.Fancy = t.Fancy || m.RollingResistance > 0 || m.SurfaceSpeed != 0
	return surface{float32(m.Friction), float32(m.Restitution), float32(m.RollingResistance), float32(m.SurfaceSpeed)}
}

func (g *Tiling) fillDiscs(t *Tile, links []Link, p *Packer) {
	if len(links) == 0 {
		return
	}
	material := g.Slots[links[0].A].Material
	mix := g.surfaceOf(t, material, g.Slots[links[0].B].Material, p)
	if alike := placeDiscs(t.Discs, g.Slots, links, material, mix); !alike || mix.rolling > 0 {
		for k := range links {
			g.finishDisc(t, &links[k], p)
		}
		return
	}
	for k := 0; g.model.Periodic && k < len(links); k++ {
		if links[k].Image != (model.Image{}) {
			g.finishDisc(t, &links[k], p)
		}
	}
}

// placeDiscs fills lanes as if all discs were of one material and apart, and reports whether they are.
// It calls nothing, which keeps the loop in registers.
func placeDiscs(discs []kernel.DiscBatch, slots []Slot, links []Link, material uint16, mix surface) (alike bool) {
	odd := uint16(0)
	for k := range links {
		l := &links[k]
		d, i := &discs[uint32(l.Lane)/kernel.Lanes], uint32(l.Lane)%kernel.Lanes
		a, b, c := &slots[l.A], &slots[l.B], &d.Contacts
		x, y := float32(b.Origin.X-a.Origin.X), float32(b.Origin.Y-a.Origin.Y)
		c.A[i], c.B[i], c.OX[i], c.OY[i] = l.A, l.B, x, y
		d.RA[i], d.RB[i], c.Friction[i], c.Restitution[i] = a.Radius, b.Radius, mix.friction, mix.restitution
		odd |= (a.Material ^ material) | (b.Material ^ material) | uint16(lane.Bit(math.Float32bits(x)|math.Float32bits(y) == 0))
	}
	return odd == 0
}

// finishDisc adds what placeDiscs left out.
func (g *Tiling) finishDisc(t *Tile, l *Link, p *Packer) {
	c, i := &t.Discs[uint32(l.Lane)/kernel.Lanes].Contacts, uint32(l.Lane)%kernel.Lanes
	a, b := &g.Slots[l.A], &g.Slots[l.B]
	if l.Image != (model.Image{}) {
		c.OX[i], c.OY[i] = lane.Narrow(b.Origin.Sub(a.Origin).Add(g.model.ShiftOf(l.Image)))
	}
	partCoincident(c, i, a.Radius)
	mix := g.surfaceOf(t, a.Material, b.Material, p)
	c.Friction[i], c.Restitution[i], c.Roll[i] = mix.friction, mix.restitution, mix.rolling*min(a.Radius, b.Radius)
}

// partCoincident gives bodies at one point a direction of their own, so that a heap spreads all ways.
func partCoincident(c *kernel.Contacts, i uint32, size float32) {
	if c.OX[i] == 0 && c.OY[i] == 0 {
		c.OX[i], c.OY[i] = lane.Narrow(vec{X: 1e-6 * float64(size)}.Rotate(float64(c.A[i]) + float64(c.B[i]-1)))
	}
}

// outlineAt returns the form in a slot, and its outline. That of a plain disc is made up in disc, which spares a cache miss.
func (g *Tiling) outlineAt(s *Slot, disc *kernel.Outline) (int32, *kernel.Outline) {
	if s.Traits&model.Detailed != 0 {
		form := g.model.FormOf(s.Shape)
		return form, &g.model.Outlines[form]
	}
	disc.Radius, disc.Size, disc.Core = s.Radius, s.Radius, s.Radius
	return 0, disc
}

func (g *Tiling) fillManifolds(t *Tile, batches []kernel.ManifoldBatch, links []Link, p *Packer) {
	var discs [2]kernel.Outline
	for k := range links {
		l := &links[k]
		m, i := &batches[uint32(l.Lane)/kernel.Lanes], uint32(l.Lane)%kernel.Lanes
		c, a := &m.Contacts, &g.Slots[l.A]
		var oa, ob *kernel.Outline
		var origin vec
		var material uint16
		m.FormA[i], oa = g.outlineAt(a, &discs[0])
		size, core, traits := oa.Size, oa.Core, a.Traits
		if c.A[i], m.PartA[i], m.PartB[i] = a.Body, l.A, l.B; l.B >= 0 {
			b := &g.Slots[l.B]
			traits |= b.Traits
			m.FormB[i], ob = g.outlineAt(b, &discs[1])
			c.B[i], m.Out[i], size, core, origin, material = b.Body, b.Body, lane.Least(size, ob.Size), lane.Least(core, ob.Core), b.Origin, b.Material
		} else {
			o, form := &g.model.Obstacles[^l.B], model.ObstacleForm(^l.B)
			m.FormB[i], ob, origin, material = form, &g.model.Outlines[form], g.model.OriginOf(o), o.Part.Material
			c.B[i], m.Out[i] = g.RecordOf(t, o.Kinematic), t.Sink()
		}
		way := origin.Sub(a.Origin)
		m.Method = max(m.Method, l.Method)
		if g.model.Periodic {
			way, m.ImageX[i], m.ImageY[i] = way.Add(g.model.ShiftOf(l.Image)), l.Image[0], l.Image[1]
			if g.model.SlideOf(l.Image) != (vec{}) {
				g.slide(t, m, i)
			}
		}
		if l.B < 0 && l.Centred {
			along, _, _ := g.model.Obstacles[^l.B].Axis()
			way, m.Centred = way.Sub(along.Scale(way.Dot(along))), m.Centred|1<<i
		}
		if c.OX[i], c.OY[i] = lane.Narrow(way); c.OX[i] == 0 && l.B >= 0 {
			partCoincident(c, i, size)
		}
		if oa.Swing > 0 && ob.Swing > 0 {
			t.Thinnest = lane.Least(t.Thinnest, size)
		}
		m.RadiusA[i], m.RadiusB[i], m.SwingA[i], m.SwingB[i], m.Size[i], m.Core[i] = oa.Radius, ob.Radius, oa.Swing, ob.Swing, size, core

		if traits&model.Ruled != 0 {
			p.mixed, p.mix = 0, t.take(g.RuleOf(l.A, l.B).Apply(g.model.World.Mix(a.Material, material)))
		} else if p.mixed != mixKey(a.Material, material) {
			g.surfaceOf(t, a.Material, material, p)
		}
		// The batch is cleared, so lanes that stay zero need not be brought into cache.
		if c.Friction[i] = p.mix.friction; t.Bouncy || t.Fancy {
			c.Restitution[i], m.Slide[i] = p.mix.restitution, p.mix.slide
		}
		if p.mix.rolling > 0 {
			c.Roll[i] = p.mix.rolling * rollingRadius(oa.Radius, ob.Radius, size)
		}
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
