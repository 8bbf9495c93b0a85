package solver

import (
	"math"
	"slices"

	"github.com/scree2d/scree/internal/engine/grid"
	"github.com/scree2d/scree/internal/engine/kernel"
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
func (s *Solver) sortPairs(t *tile, wk *worker) {
	p, pairs, starts := &wk.packer, wk.search.Pairs, s.starts[t.first:t.end]
	if s.room > 64*s.typical {
		pairs = s.sortUsual(t, wk, pairs)
	}
	for _, pair := range pairs {
		if l, kind := s.linkOf(pair.A, pair.B, wk); kind >= 0 {
			l.ua, l.ub = p.touch(s.spots[pair.A].body), p.touch(s.spots[pair.B].body)
			p.lists[kind] = append(p.lists[kind], l)
		}
	}
	t.lanes = grid.Resize(t.lanes, number(p.lists[:wallKinds], starts, t.first))
}

// number numbers links by owner, so that the next search can find each again, and counts them.
func number(lists [][]link, starts []int32, first int32) int {
	clear(starts)
	for _, links := range lists {
		for i := range links {
			starts[links[i].a-first]++
		}
	}
	end := int32(0)
	for i, count := range starts {
		end += count
		starts[i] = end
	}
	for _, links := range lists {
		for i := range links {
			at := &starts[links[i].a-first]
			*at--
			links[i].id = *at
		}
	}
	return int(end)
}

// sortUsual is linkOf for shapes that are slow, boxy and alike. It returns the other pairs.
func (s *Solver) sortUsual(t *tile, wk *worker, pairs []kernel.Pair) (rest []kernel.Pair) {
	p, spots := &wk.packer, s.spots
	// Nearly all pairs are within this tile and the next, whose places in used are then side by side.
	own, near := p.touch(t.first)-t.first, uint32(t.end-t.first)
	if next := t.end; int(next) < len(spots) && slices.ContainsFunc(pairs[len(pairs)/2:], func(p kernel.Pair) bool { return uint32(p.B-next) < near }) {
		p.touch(next)
		near *= 2
	}
	discs := grid.Resize(p.lists[discPairs], len(pairs))[:0]
	rest = pairs[:0]
	for len(pairs) > 0 {
		n := listDiscs(discs[len(discs):cap(discs)], pairs, spots, t.first, own, near)
		if discs, pairs = discs[:len(discs)+n], pairs[n:]; len(pairs) == 0 {
			break
		}
		pair := pairs[0]
		pairs = pairs[1:]
		if a, b := spots[pair.A].traits, spots[pair.B].traits; (a|b)&unusual != 0 {
			rest = append(rest, pair)
		} else if l := (link{a: pair.A, b: pair.B, ua: own + pair.A, ub: p.touch(pair.B)}); a&b&round != 0 {
			discs = append(discs, l)
		} else {
			boxy := &p.lists[boxPairs-bit((a|b)&round != 0)]
			*boxy = append(*boxy, l)
		}
	}
	p.lists[discPairs] = discs
	for k := discPairs; s.periodic && k <= boxPairs; k++ {
		for i := range p.lists[k] {
			l := &p.lists[k][i]
			if d := spots[l.b].origin.Sub(spots[l.a].origin); d.Dot(d) > s.room*s.room {
				l.image = s.imageOf(s.world.Period.Shift(d))
			}
		}
	}
	return rest
}

// listDiscs lists pairs for as long as they are of usual discs, within near slots from first.
func listDiscs(links []link, pairs []kernel.Pair, spots []spot, first, own int32, near uint32) int {
	links = links[:len(pairs)]
	for k, pair := range pairs {
		a, b := spots[pair.A].traits, spots[pair.B].traits
		if (a|b)&unusual|^(a&b)&round != 0 || uint32(pair.B-first) >= near {
			return k
		}
		l := &links[k]
		l.a, l.b, l.ua, l.ub, l.id, l.image = pair.A, pair.B, own+pair.A, own+pair.B, 0, [2]int32{}
	}
	return len(pairs)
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
