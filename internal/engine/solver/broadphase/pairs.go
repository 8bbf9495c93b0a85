package broadphase

import (
	"slices"

	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/law"
	"github.com/scree2d/scree/internal/engine/solver/batch"
	"github.com/scree2d/scree/internal/engine/solver/lane"
	"github.com/scree2d/scree/internal/engine/solver/model"
	"github.com/scree2d/scree/internal/engine/store"
)

// Discs that close by more than this part of their size in a substep need a manifold, which can be swept.
const sweptDiscs = 0.5

// unequal returns the ratio of lengths beyond which float32 cannot place a small shape against a large one.
// The overlaps of a force law are far finer, and only a disc has a Face to measure them from.
func (s *Search) unequal(some model.Traits) float32 {
	if s.model.Law != law.Rigid && some&model.Round == 0 {
		return 64
	}
	return 4096
}

// link adds to a worker's links those of some pairs of slots that need a lane, and lists apart those with hubs.
// The pairs of a tile that has only discs need no sorting first. It overwrites them.
func (s *Search) link(found []kernel.Pair, discs bool, wk *Worker) {
	slots, in := s.tiling.Slots, &wk.sieve.in
	if wk.spokes = wk.spokes[:0]; s.model.Slack > 0 {
		found = s.linkSliding(found, wk)
	}
	if discs {
		found = s.linkClass(found, ofDiscs, 0, wk)
	}
	for _, pair := range found {
		a, b := &slots[pair.A], &slots[pair.B]
		method := batch.MethodFor(a.Traits|b.Traits) + ofDiscs*kernel.Method(lane.Bit(a.Traits&b.Traits&model.Round != 0))
		if a.Body != b.Body {
			in[method] = append(in[method], pair)
		}
	}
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

// linkSliding links the pairs that lie across a moving seam, and returns the others.
func (s *Search) linkSliding(found []kernel.Pair, wk *Worker) []kernel.Pair {
	slots, rest, room := s.tiling.Slots, found[:0], s.model.Room
	for _, pair := range found {
		a, b := &slots[pair.A], &slots[pair.B]
		if d := b.Origin.Sub(a.Origin); d.Dot(d) < room*room && !s.model.Detailed || s.model.SlideOf(s.imageOf(pair)) == (vec{}) {
			rest = append(rest, pair)
		} else if a.Body != b.Body {
			s.linkPair(pair, max(batch.MethodFor(a.Traits|b.Traits), kernel.OfBoxes), 0, wk)
		}
	}
	return rest
}

// linkClass links pairs that have a method by their shapes alone. If that is ofDiscs, it returns those that are not.
func (s *Search) linkClass(pairs []kernel.Pair, method kernel.Method, class uint8, wk *Worker) (rest []kernel.Pair) {
	slots, kind, round := s.tiling.Slots, batch.LoosePairs.Of(method), model.Traits(0)
	if rest = pairs[:0]; method == ofDiscs {
		kind, class, round = batch.DiscPairs, 0, model.Round
	}
	for len(pairs) > 0 {
		before := len(wk.Links[kind])
		pairs = pairs[wk.List(pairs, slots, kind, round, method, class):]
		if s.model.Periodic {
			s.findImages(wk.Links[kind][before:])
		}
		if len(pairs) == 0 {
			break
		}
		if pair := pairs[0]; slots[pair.A].Traits&slots[pair.B].Traits&round != round {
			rest = append(rest, pair)
		} else {
			s.linkPair(pair, method, class, wk)
		}
		pairs = pairs[1:]
	}
	return rest
}

// findImages fills in those of some links. It is quick to see that most are near as they stand.
func (s *Search) findImages(links []batch.Link) {
	slots, room := s.tiling.Slots, s.model.Room
	for k := range links {
		l := &links[k]
		if d := slots[l.B].Origin.Sub(slots[l.A].Origin); 16*d.Dot(d) > room*room || len(s.log) > 0 || s.model.Detailed {
			l.Image = s.imageOf(kernel.Pair{A: l.A, B: l.B})
		}
	}
}

// linkPair is for one that needs a closer look.
func (s *Search) linkPair(pair kernel.Pair, method kernel.Method, class uint8, wk *Worker) {
	a, b, image := &s.tiling.Slots[pair.A], &s.tiling.Slots[pair.B], model.Image{}
	if (a.Traits|b.Traits)&model.Unusual != 0 {
		if s.ignore(a, b) {
			return
		}
		rule := s.tiling.RuleOf(pair.A, pair.B)
		if rule.Terms&store.Off != 0 {
			return
		}
		if method = s.methodOf(pair, method); method == ofDiscs && rule.Terms != 0 {
			method = kernel.OfBoxes // only the lanes of manifolds take rules
		}
	}
	if s.model.Periodic {
		image = s.imageOf(pair)
	}
	kind := batch.LoosePairs.Of(method)
	if method == ofDiscs {
		kind = batch.DiscPairs
	} else if (a.Traits^b.Traits)&model.Hub != 0 && s.model.SlideOf(image) == (vec{}) {
		wk.spokes = append(wk.spokes, candidate{s.spoke(pair, image, method), kind})
		return
	}
	// Field by field: a literal goes through the stack, and the copy from there stalls.
	links := slices.Grow(wk.Links[kind], 1)[:len(wk.Links[kind])+1]
	l := &links[len(links)-1]
	l.A, l.B, l.UA, l.UB, l.Hub, l.Image = pair.A, pair.B, wk.Use(a.Body), wk.Use(b.Body), 0, image
	l.Method, l.Class, wk.Links[kind] = method, class, links
}

// ignore says that filters or a joint keep two shapes from colliding.
func (s *Search) ignore(a, b *batch.Slot) bool {
	m := s.model
	return (a.Traits|b.Traits)&model.Filtered != 0 && m.Filters[a.Shape].Ignores(m.Filters[b.Shape]) ||
		a.Traits&b.Traits&model.Jointed != 0 && m.JoinedApart(s.tiling.Slots[a.Body].Shape, m.Shapes[b.Shape].Entity)
}

// methodOf takes a closer look at a pair, for which some method would do by its shapes alone.
func (s *Search) methodOf(pair kernel.Pair, method kernel.Method) kernel.Method {
	m, a, b := s.model, &s.tiling.Slots[pair.A], &s.tiling.Slots[pair.B]
	size, materials := min(a.Radius, b.Radius), m.World.Materials
	if method != ofDiscs {
		size = min(m.Shapes[a.Shape].Size, m.Shapes[b.Shape].Size)
	}
	switch {
	case !(max(a.Radius, b.Radius) < s.unequal(a.Traits|b.Traits)*size):
		return kernel.Exactly
	case method == ofDiscs && (materials[a.Material].SurfaceSpeed != 0 || materials[b.Material].SurfaceSpeed != 0 ||
		m.Outruns(s.sampleNow(pair.A).Velocity().Sub(s.sampleNow(pair.B).Velocity()), sweptDiscs*float64(size))):
		return kernel.OfBoxes
	}
	return method
}
