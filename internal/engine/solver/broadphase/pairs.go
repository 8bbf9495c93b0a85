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
	found, own := wk.search.Pairs, &s.tiles[t.Index]
	if s.model.Room > 64*s.model.Typical {
		found = s.sortDiscs(t, &wk.Packer, found)
	}
	s.link(found, wk)
	own.spokes = append(own.spokes, wk.spokes...)
}

// link adds to a worker's links those of some pairs of slots that need a lane. It lists apart those with hubs.
func (s *Search) link(found []kernel.Pair, wk *Worker) {
	slots, in := s.tiling.Slots, &wk.sieve.in
	for _, pair := range found {
		a, b := &slots[pair.A], &slots[pair.B]
		method := batch.MethodFor(a.Traits|b.Traits) + ofDiscs*kernel.Method(lane.Bit(a.Traits&b.Traits&model.Round != 0))
		if a.Body != b.Body {
			in[method] = append(in[method], pair)
		}
	}
	wk.spokes = wk.spokes[:0]
	for method := range ofDiscs + 1 {
		if len(in[method]) == 0 {
			continue
		}
		for heat, pairs := range s.sift(in[method], method, &wk.sieve) {
			s.linkClass(pairs, method, 4*uint8(method)+uint8(heat), wk)
		}
		in[method] = in[method][:0]
	}
}

func (s *Search) linkClass(pairs []kernel.Pair, usual kernel.Method, class uint8, wk *Worker) {
	slots, periodic := s.tiling.Slots, s.model.Periodic
	for _, pair := range pairs {
		a, b, method, image := &slots[pair.A], &slots[pair.B], usual, model.Image{}
		if (a.Traits|b.Traits)&model.Unusual != 0 || method == ofDiscs {
			if s.ignore(a, b) {
				continue
			}
			method = s.methodOf(pair, method)
		}
		if periodic {
			image = s.imageOf(pair)
		}
		kind, class := batch.LoosePairs.Of(method), class
		if method == ofDiscs {
			kind, class = batch.DiscPairs, 0
		} else if (a.Traits^b.Traits)&model.Hub != 0 {
			wk.spokes = append(wk.spokes, candidate{s.spoke(pair, image, method), kind})
			continue
		}
		// Field by field: a literal goes through the stack, and the copy from there stalls.
		links := slices.Grow(wk.Links[kind], 1)[:len(wk.Links[kind])+1]
		l := &links[len(links)-1]
		l.A, l.B, l.UA, l.UB, l.Hub, l.Image = pair.A, pair.B, wk.Use(a.Body), wk.Use(b.Body), 0, image
		l.Method, l.Class, wk.Links[kind] = method, class, links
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
	if t.Some&model.Round == 0 {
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

// ignore says that filters or a joint keep two shapes from colliding.
func (s *Search) ignore(a, b *batch.Slot) bool {
	m := s.model
	return (a.Traits|b.Traits)&model.Filtered != 0 && m.Filters[a.Shape].Ignores(m.Filters[b.Shape]) ||
		a.Traits&b.Traits&model.Jointed != 0 && m.JoinedApart(m.Shapes[a.Shape].Entity, m.Shapes[b.Shape].Entity)
}

// methodOf takes a closer look at a pair, for which some method would do by its shapes alone.
func (s *Search) methodOf(pair kernel.Pair, method kernel.Method) kernel.Method {
	m, a, b := s.model, &s.tiling.Slots[pair.A], &s.tiling.Slots[pair.B]
	size, materials := min(a.Radius, b.Radius), m.World.Materials
	if method != ofDiscs {
		size = min(m.Shapes[a.Shape].Size, m.Shapes[b.Shape].Size)
	}
	switch {
	case !(max(a.Radius, b.Radius) < unequal*size):
		return kernel.Exactly
	case method == ofDiscs && (materials[a.Material].SurfaceSpeed != 0 || materials[b.Material].SurfaceSpeed != 0 ||
		m.Outruns(s.sampleNow(pair.A).Velocity().Sub(s.sampleNow(pair.B).Velocity()), sweptDiscs*float64(size))):
		return kernel.OfBoxes
	}
	return method
}
