package broadphase

import (
	"slices"

	"github.com/scree2d/scree/internal/engine/grid"
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/solver/batch"
	"github.com/scree2d/scree/internal/engine/solver/lane"
	"github.com/scree2d/scree/internal/engine/solver/model"
)

// Discs that close by more than this part of their size in a substep need a manifold, which can be swept.
const sweptDiscs = 0.5

// Beyond this ratio of lengths, float32 cannot place the small shape against the large one.
const unequal = 4096

// sortPairs lists by kind the pairs that the grid found for a tile, and sets aside those of hubs.
func (s *Search) sortPairs(t *batch.Tile, wk *Worker) {
	found, slots, own := wk.search.Pairs, s.tiling.Slots, &s.tiles[t.Index]
	if s.model.Room > 64*s.model.Typical {
		found = s.sortDiscs(t, &wk.Packer, found)
	}
	s.eachLink(found, wk, func(l *batch.Link, kind batch.Kind) {
		if l.Hub != 0 {
			own.spokes = append(own.spokes, candidate{*l, kind})
			return
		}
		l.UA, l.UB = wk.Use(slots[l.A].Body), wk.Use(slots[l.B].Body)
		wk.Links[kind] = append(wk.Links[kind], *l)
	})
}

// eachLink visits those of some pairs of slots that need a lane.
func (s *Search) eachLink(found []kernel.Pair, wk *Worker, visit func(l *batch.Link, kind batch.Kind)) {
	m, slots := s.model, s.tiling.Slots
	for _, pair := range found {
		a, b := &slots[pair.A], &slots[pair.B]
		kind := (batch.LooseKinds + batch.Kind(batch.MethodFor(a.Traits|b.Traits))) * batch.Kind(lane.Bit(a.Traits&b.Traits&model.Round == 0))
		if a.Body != b.Body {
			wk.unsifted[kind] = append(wk.unsifted[kind], batch.Link{A: pair.A, B: pair.B})
		}
	}
	for k, links := range wk.unsifted {
		if len(links) == 0 {
			continue
		}
		for i := 0; m.Periodic && i < len(links); i++ {
			ca, cb := s.circles[slots[links[i].A].Shape], s.circles[slots[links[i].B].Shape]
			links[i].Image = m.ImageOf(m.World.Period.Shift(vec{X: cb.X - ca.X, Y: cb.Y - ca.Y}))
		}
		if wk.unsifted[k] = links[:0]; batch.Kind(k) != batch.DiscPairs {
			links = s.sift(links, kernel.Method(batch.Kind(k)-batch.LooseKinds), &wk.sieve)
		}
		for i := range links {
			l, kind := &links[i], batch.Kind(k)
			some := slots[l.A].Traits | slots[l.B].Traits
			if some&model.Unusual != 0 || kind == batch.DiscPairs {
				kind = s.kindOf(l, kind)
			}
			if kind > batch.DiscPairs && some&model.Hub != 0 {
				s.spoke(l)
			}
			if kind >= 0 {
				visit(l, kind)
			}
		}
	}
}

// sortDiscs is the quick way for pairs of discs that are slow and alike. It returns the other pairs.
func (s *Search) sortDiscs(t *batch.Tile, p *batch.Packer, found []kernel.Pair) (rest []kernel.Pair) {
	m, slots := s.model, s.tiling.Slots
	// Nearly all pairs are within this tile and the next, whose bodies' numbers then follow on.
	own, near := p.Use(t.First)-t.First, uint32(t.End-t.First)
	if next := t.End; int(next) < len(slots) && slices.ContainsFunc(found[len(found)/2:], func(p kernel.Pair) bool { return uint32(p.B-next) < near }) {
		p.Use(next)
		near *= 2
	}
	if !s.tiles[t.Index].round {
		return found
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
		if a, b := slots[pair.A].Traits, slots[pair.B].Traits; (a|b)&model.Unusual|^(a&b)&model.Round != 0 {
			rest = append(rest, pair)
		} else {
			discs = append(discs, batch.Link{A: pair.A, B: pair.B, UA: own + pair.A, UB: p.Use(pair.B)})
		}
	}
	p.Links[batch.DiscPairs] = discs
	for i := 0; m.Periodic && i < len(discs); i++ {
		if d := slots[discs[i].B].Origin.Sub(slots[discs[i].A].Origin); d.Dot(d) > m.Room*m.Room {
			discs[i].Image = m.ImageOf(m.World.Period.Shift(d))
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

// kindOf takes the closer look at a link, which would be of some kind by its shapes alone. It returns -1 for no contact.
func (s *Search) kindOf(l *batch.Link, kind batch.Kind) batch.Kind {
	m, a, b := s.model, &s.tiling.Slots[l.A], &s.tiling.Slots[l.B]
	shapeA, shapeB := &m.Shapes[a.Shape], &m.Shapes[b.Shape]
	if (a.Traits|b.Traits)&model.Filtered != 0 && m.Filters[a.Shape].Ignores(m.Filters[b.Shape]) ||
		a.Traits&b.Traits&model.Jointed != 0 && m.JoinedApart(shapeA.Entity, shapeB.Entity) {
		return -1
	}
	size, materials := min(shapeA.Size, shapeB.Size), m.World.Materials
	switch {
	case !(max(a.Radius, b.Radius) < unequal*size):
		return batch.LooseKinds + batch.Kind(kernel.Exactly)
	case kind == batch.DiscPairs && (materials[a.Material].SurfaceSpeed != 0 || materials[b.Material].SurfaceSpeed != 0 ||
		m.Outruns(s.sampleNow(l.A).Velocity().Sub(s.sampleNow(l.B).Velocity()), sweptDiscs*float64(size))):
		return batch.LooseKinds + batch.Kind(kernel.OfBoxes)
	}
	return kind
}
