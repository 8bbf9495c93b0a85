package broadphase

import (
	"slices"

	"github.com/scree2d/scree/internal/engine/grid"
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/solver/batch"
	"github.com/scree2d/scree/internal/engine/solver/lane"
	"github.com/scree2d/scree/internal/engine/solver/model"
	"github.com/scree2d/scree/internal/engine/store"
)

const (
	// A pair that closes by more than this part of its size in a substep is swept along its path.
	// Walls have corners to clip and nothing behind them, so they are swept sooner.
	sweptPair, sweptWall = 0.5, 0.1
	// Beyond this ratio of lengths, float32 cannot place the small shape against the large one.
	unequal = 4096
)

// sortPairs lists by kind the pairs that the grid found for a tile.
func (s *Search) sortPairs(t *batch.Tile, wk *Worker) {
	found, slots := wk.search.Pairs, s.tiling.Slots
	if s.model.Room > 64*s.model.Typical {
		found = s.sortUsual(t, &wk.Packer, found)
	}
	for _, pair := range found {
		if l, kind := s.linkOf(pair.A, pair.B, wk); kind >= 0 {
			l.UA, l.UB = wk.Use(slots[pair.A].Body), wk.Use(slots[pair.B].Body)
			wk.Links[kind] = append(wk.Links[kind], l)
		}
	}
}

// sortUsual is linkOf for shapes that are slow, boxy and alike. It returns the other pairs.
func (s *Search) sortUsual(t *batch.Tile, p *batch.Packer, found []kernel.Pair) (rest []kernel.Pair) {
	m, slots := s.model, s.tiling.Slots
	// Nearly all pairs are within this tile and the next, whose bodies' numbers then follow on.
	own, near := p.Use(t.First)-t.First, uint32(t.End-t.First)
	if next := t.End; int(next) < len(slots) && slices.ContainsFunc(found[len(found)/2:], func(p kernel.Pair) bool { return uint32(p.B-next) < near }) {
		p.Use(next)
		near *= 2
	}
	discs := grid.Resize(p.Links[batch.DiscPairs], len(found))[:0]
	rest = found[:0]
	for len(found) > 0 {
		n := listDiscs(discs[len(discs):cap(discs)], found, slots, t.First, own, near)
		if discs, found = discs[:len(discs)+n], found[n:]; len(found) == 0 {
			break
		}
		pair := found[0]
		found = found[1:]
		if a, b := slots[pair.A].Traits, slots[pair.B].Traits; (a|b)&model.Unusual != 0 {
			rest = append(rest, pair)
		} else if l := (batch.Link{A: pair.A, B: pair.B, UA: own + pair.A, UB: p.Use(pair.B)}); a&b&model.Round != 0 {
			discs = append(discs, l)
		} else {
			boxy := &p.Links[batch.BoxPairs-batch.Kind(lane.Bit((a|b)&model.Round != 0))]
			*boxy = append(*boxy, l)
		}
	}
	p.Links[batch.DiscPairs] = discs
	for kind := batch.DiscPairs; m.Periodic && kind <= batch.BoxPairs; kind++ {
		for i := range p.Links[kind] {
			l := &p.Links[kind][i]
			if d := slots[l.B].Origin.Sub(slots[l.A].Origin); d.Dot(d) > m.Room*m.Room {
				l.Image = m.ImageOf(m.World.Period.Shift(d))
			}
		}
	}
	return rest
}

// listDiscs lists pairs for as long as they are of usual discs, within near slots from first.
func listDiscs(links []batch.Link, found []kernel.Pair, slots []batch.Slot, first, own int32, near uint32) int {
	links = links[:len(found)]
	for k, pair := range found {
		a, b := slots[pair.A].Traits, slots[pair.B].Traits
		if (a|b)&model.Unusual|^(a&b)&model.Round != 0 || uint32(pair.B-first) >= near {
			return k
		}
		l := &links[k]
		l.A, l.B, l.UA, l.UB, l.Image = pair.A, pair.B, own+pair.A, own+pair.B, model.Image{}
	}
	return len(found)
}

// linkOf says what kind of contact two slots make, or -1 for none.
func (s *Search) linkOf(a, b int32, wk *Worker) (batch.Link, batch.Kind) {
	m, sa, sb := s.model, &s.tiling.Slots[a], &s.tiling.Slots[b]
	shapeA, shapeB, l := &m.Shapes[sa.Shape], &m.Shapes[sb.Shape], batch.Link{A: a, B: b}
	if sa.Body == sb.Body || sa.Traits&sb.Traits&model.Jointed != 0 && m.JoinedApart(shapeA.Entity, shapeB.Entity) {
		return l, -1
	}
	pa, pb := s.tiling.PartIn(a, &wk.scratch.Discs[0]), s.tiling.PartIn(b, &wk.scratch.Discs[1])
	if (sa.Traits|sb.Traits)&model.Filtered != 0 && pa.Filter.Ignores(pb.Filter) {
		return l, -1
	}
	if m.Periodic {
		ca, cb := s.circles[sa.Shape], s.circles[sb.Shape]
		l.Image = m.ImageOf(m.World.Period.Shift(vec{X: cb.X - ca.X, Y: cb.Y - ca.Y}))
	}
	size := min(model.Thickness(pa), model.Thickness(pb))
	swept := m.Outruns(s.sampleNow(a).Velocity().Sub(s.sampleNow(b).Velocity()), sweptPair*size)
	switch materials := m.World.Materials; {
	case swept || !suitsKernel(pa, size) || !suitsKernel(pb, size):
		return l, batch.ExactPairs
	case sa.Traits&sb.Traits&model.Round != 0 && materials[pa.Material].SurfaceSpeed == 0 && materials[pb.Material].SurfaceSpeed == 0:
		return l, batch.DiscPairs
	}
	return l, batch.BoxPairs
}

func suitsKernel(p *store.Part, size float64) bool {
	return p.Boxy && p.OneWay == vec{} && p.Reach < unequal*size
}
