package solver

import (
	"math"

	"github.com/scree2d/scree/internal/convex"
	"github.com/scree2d/scree/internal/grid"
	"github.com/scree2d/scree/internal/kernel"
	"github.com/scree2d/scree/internal/store"
)

const (
	// A pair that closes by more than this part of its size in a substep is swept along its path.
	// Walls have corners to clip and nothing behind them, so they are swept sooner.
	sweptPair, sweptWall = 0.5, 0.1
	// Beyond this ratio of lengths, float32 cannot place the small shape against the large one.
	unequal = 4096
)

// sortPairs lists by kind the pairs that the grid found for a tile.
func (s *Solver) sortPairs(t *tile, wk *worker) {
	p, pairs, starts := &wk.packer, wk.search.Pairs, s.starts[t.first:t.end]
	clear(starts)
	if s.room > 64*s.typical {
		pairs = s.sortUsual(t, wk, pairs)
	}
	for _, pair := range pairs {
		if l, kind := s.linkOf(pair.A, pair.B, wk); kind >= 0 {
			l.ua, l.ub = p.touch(s.spots[pair.A].body), p.touch(s.spots[pair.B].body)
			p.lists[kind] = append(p.lists[kind], l)
		}
	}
	// Number the links by owner, so that the next search can find each again.
	for _, links := range p.lists[:boxWalls] {
		for i := range links {
			starts[links[i].a-t.first]++
		}
	}
	end := int32(0)
	for i, count := range starts {
		end += count
		starts[i] = end
	}
	for _, links := range p.lists[:boxWalls] {
		for i := range links {
			at := &starts[links[i].a-t.first]
			*at--
			links[i].id = *at
		}
	}
	t.lanes = grid.Resize(t.lanes, int(end))
}

// sortUsual is linkOf for shapes that are slow, boxy and alike. It returns the other pairs.
func (s *Solver) sortUsual(t *tile, wk *worker, pairs []kernel.Pair) (rest []kernel.Pair) {
	p, spots := &wk.packer, s.spots
	lists := [2][]link{grid.Resize(p.lists[discPairs], len(pairs)), grid.Resize(p.lists[boxPairs], len(pairs))}
	var counts [2]int
	rest = pairs[:0]
	own := p.touch(t.first) - t.first
	for _, pair := range pairs {
		a, b := spots[pair.A].traits, spots[pair.B].traits
		if (a|b)&unusual != 0 {
			rest = append(rest, pair)
			continue
		}
		kind := ^(a & b) & round
		l := &lists[kind][counts[kind]]
		l.a, l.b, l.ua, l.ub, l.image = pair.A, pair.B, own+pair.A, p.touch(pair.B), [2]int32{}
		counts[kind]++
	}
	p.lists[discPairs], p.lists[boxPairs] = lists[0][:counts[0]], lists[1][:counts[1]]
	for k := 0; s.periodic && k < len(lists); k++ {
		for i := range counts[k] {
			l := &lists[k][i]
			if d := spots[l.b].origin.Sub(spots[l.a].origin); d.Dot(d) > s.room*s.room {
				l.image = s.imageOf(s.world.Period.Shift(d))
			}
		}
	}
	return rest
}

// linkOf says what kind of contact two slots make, or -1 for none.
func (s *Solver) linkOf(a, b int32, wk *worker) (link, int) {
	sa, sb := &s.spots[a], &s.spots[b]
	l := link{a: a, b: b, id: -1}
	if sa.body == sb.body || sa.traits&sb.traits&jointed != 0 && s.joinedApart(s.members[sa.member].entity, s.members[sb.member].entity) {
		return l, -1
	}
	pa, pb := s.partOf(&s.members[sa.member], &wk.discs[0]), s.partOf(&s.members[sb.member], &wk.discs[1])
	if (sa.traits|sb.traits)&filtered != 0 && pa.Filter.Ignores(pb.Filter) {
		return l, -1
	}
	if s.periodic {
		ca, cb := s.circleNow(a), s.circleNow(b)
		l.image = s.imageOf(s.world.Period.Shift(vec{X: cb.X - ca.X, Y: cb.Y - ca.Y}))
	}
	size := min(thickness(pa), thickness(pb))
	switch {
	case !suitsKernel(pa, size) || !suitsKernel(pb, size) || s.outruns(s.velocityOf(a).Sub(s.velocityOf(b)), sweptPair*size):
		return l, exactPairs
	case sa.traits&sb.traits&round != 0 && s.world.Materials[pa.Material].SurfaceSpeed == 0 && s.world.Materials[pb.Material].SurfaceSpeed == 0:
		return l, discPairs
	}
	return l, boxPairs
}

func suitsKernel(p *store.Part, size float64) bool {
	return p.Boxy && p.OneWay == vec{} && p.Reach < unequal*size
}

// outruns says that a velocity covers more than a length in a substep.
func (s *Solver) outruns(v vec, length float64) bool {
	speed := length * float64(s.Substeps) / s.horizon
	return v.Dot(v) > speed*speed
}

func (s *Solver) imageOf(shift vec) (image [2]int32) {
	size := s.world.Period.Size
	if size.X > 0 {
		image[0] = int32(int64(math.Round(shift.X / size.X)))
	}
	if size.Y > 0 {
		image[1] = int32(int64(math.Round(shift.Y / size.Y)))
	}
	return image
}

func (s *Solver) shiftOf(image [2]int32) vec {
	size := s.world.Period.Size
	return vec{X: float64(float64(image[0]) * size.X), Y: float64(float64(image[1]) * size.Y)}
}

// surface is the mix of two materials, as lanes hold it.
type surface struct{ friction, restitution, rolling, slide float32 }

func (s *Solver) surfaceOf(t *tile, a, b uint16) surface {
	m := s.world.Mix(a, b)
	t.bouncy = t.bouncy || m.Restitution > 0
	t.fancy = t.fancy || t.bouncy || m.RollingResistance > 0 || m.SurfaceSpeed != 0
	return surface{float32(m.Friction), float32(m.Restitution), float32(m.RollingResistance), float32(m.SurfaceSpeed)}
}

func (s *Solver) fillDiscs(t *tile, links []link) {
	spots, discs, periodic := s.spots, t.discs, s.periodic
	var mix surface
	var mixed uint32
	for k := range links {
		l := &links[k]
		batch, i := &discs[uint32(l.lane)/kernel.Lanes], uint32(l.lane)%kernel.Lanes
		a, b, c := &spots[l.a], &spots[l.b], &batch.Contacts
		offset := b.origin.Sub(a.origin)
		if periodic || offset == (vec{}) {
			offset = s.offsetOfDiscs(l)
		}
		if materials := uint32(a.material)<<16 | uint32(b.material); materials != mixed || k == 0 {
			mix, mixed = s.surfaceOf(t, a.material, b.material), materials
		}
		c.A[i], c.B[i], batch.RA[i], batch.RB[i] = l.a, l.b, a.radius, b.radius
		c.OX[i], c.OY[i] = narrow(offset)
		c.Friction[i] = mix.friction
		if mix.restitution+mix.rolling > 0 {
			c.Restitution[i], c.Roll[i] = mix.restitution, mix.rolling*min(a.radius, b.radius)
		}
	}
	if len(links) == 0 || links[0].id < 0 {
		return
	}
	for k := range links {
		t.lanes[links[k].id] = laneID(links[k].lane)
	}
	for k := 0; s.anyHeld && k < len(links); k++ {
		l := &links[k]
		batch, i := &discs[uint32(l.lane)/kernel.Lanes], uint32(l.lane)%kernel.Lanes
		p, touched := s.recallPair(l.a, l.b)
		batch.Contacts.PN[i], batch.Contacts.PT[i], batch.Contacts.PR[i] = p.first+p.second, p.friction, p.rolling
		batch.Marks.Was |= bit(touched) << i
	}
}

func (s *Solver) offsetOfDiscs(l *link) vec {
	offset := s.spots[l.b].origin.Sub(s.spots[l.a].origin).Add(s.shiftOf(l.image))
	if offset == (vec{}) {
		// Discs at one point part in a direction of their own, so that a heap spreads all ways.
		return vec{X: 1e-6 * float64(s.spots[l.a].radius)}.Rotate(float64(l.a) + float64(l.b-1))
	}
	return offset
}

func (s *Solver) fillManifold(t *tile, batches []kernel.ManifoldBatch, l *link, exact bool, wk *worker) {
	batch, i := &batches[uint32(l.lane)/kernel.Lanes], uint32(l.lane)%kernel.Lanes
	c, a := &batch.Contacts, &s.spots[l.a]
	pa := s.partOf(&s.members[a.member], &wk.discs[0])
	setBox(&batch.BoxA, i, pa, s.world.Center(int(a.row)))
	c.A[i], batch.PartA[i], batch.PartB[i], batch.Exact = a.body, l.a, l.b, bit(exact)

	var pb *store.Part
	var origin vec
	var held impulses
	var touched, swept bool
	size := thickness(pa)
	if l.b >= 0 {
		b := &s.spots[l.b]
		pb, origin = s.partOf(&s.members[b.member], &wk.discs[1]), b.origin
		setBox(&batch.BoxB, i, pb, s.world.Center(int(b.row)))
		c.B[i], batch.Out[i], size = b.body, b.body, min(size, thickness(pb))
		swept = exact && s.outruns(s.velocityOf(l.a).Sub(s.velocityOf(l.b)), sweptPair*size)
		if l.id >= 0 {
			t.lanes[l.id] = laneID(l.lane) | looseLane
			held, touched = s.recallPair(l.a, l.b)
		}
	} else {
		o := &s.obstacles[^l.b]
		pb, origin = o.part, s.originOf(o)
		s.setObstacle(&batch.BoxB, i, o)
		c.B[i], batch.Out[i] = s.recordOf(t, o.driver), t.sink()
		swept = exact && s.sweepsWall(l.a, o, size)
		held, touched = s.recallKey(s.keyOf(l.a, l.b, l.image), a.traits)
	}
	c.OX[i], c.OY[i] = narrow(origin.Sub(a.origin).Add(s.shiftOf(l.image)))
	batch.ImageX[i], batch.ImageY[i] = l.image[0], l.image[1]

	mix := s.surfaceOf(t, pa.Material, pb.Material)
	c.Friction[i], c.Restitution[i], batch.Slide[i], batch.Size[i] = mix.friction, mix.restitution, mix.slide, float32(size)
	c.Roll[i] = mix.rolling * float32(rollingRadius(pa, pb, size))
	c.PN[i], batch.P2[i], c.PT[i], c.PR[i] = held.first, held.second, held.friction, held.rolling
	batch.Marks.Was |= bit(touched) << i
	batch.Swept |= bit(swept) << i
}

// rollingRadius is that of the sharper of the shapes that are round.
func rollingRadius(a, b *store.Part, size float64) float64 {
	if ra, rb := a.Hull.Radius, b.Hull.Radius; ra > 0 && (ra < rb || rb == 0) {
		return ra
	} else if rb > 0 {
		return rb
	}
	return size
}

func setBox(boxes *kernel.Boxes, i uint32, p *store.Part, center vec) {
	placeBox(boxes, i, p, p.Box.Position.Sub(center), p.Box.Rotation)
}

func placeBox(boxes *kernel.Boxes, i uint32, p *store.Part, at vec, facing convex.Rotation) {
	boxes.X[i], boxes.Y[i] = narrow(at)
	boxes.Cos[i], boxes.Sin[i] = float32(facing.Cos), float32(facing.Sin)
	boxes.HalfX[i], boxes.HalfY[i] = narrow(p.Box.Half)
	boxes.Radius[i] = float32(p.Hull.Radius)
}
