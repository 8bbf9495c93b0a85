package solver

import (
	"cmp"
	"math"
	"slices"

	"github.com/scree2d/scree/internal/grid"
	"github.com/scree2d/scree/internal/store"
)

// Patches give bodies that stray new leashes and pairs, without a search of the rest.
// They also come between substeps, so that a body struck hard cannot fly past what it never met.
type patches struct {
	log          []patch
	rounds       []int32 // where each round ends in log
	moved        []int32 // the slots that have been patched
	moverCircles []grid.Circle
	movers       grid.Grid
	patched      map[patchKey]struct{} // the pairs that they added
	patchBatches int
	debt         int // what they have cost since the last search
	rewarming    bool
}

// A patch is a body's new anchor. Its record still counts from the old one.
type patch struct {
	slot   int32
	anchor anchor
}

type patchKey struct {
	a, b  int32
	image [2]int32
}

func (k patchKey) compare(l patchKey) int {
	return cmp.Or(cmp.Compare(k.a, l.a), cmp.Compare(k.b, l.b), cmp.Compare(k.image[0], l.image[0]), cmp.Compare(k.image[1], l.image[1]))
}

func sortKeys(keys []patchKey) { slices.SortFunc(keys, patchKey.compare) }

// Costs, in units of which a full search takes about one for each member. Patches run
// on one core, so they are given up well before they have cost a whole search.
const (
	strayCost  = 8
	moverShare = 4 // movers sorted for one unit
	patchShare = 3
)

func (s *Solver) affordable() bool {
	strays := s.strays.Load()
	return strays == 0 && s.patchBatches == 0 || int64(s.debt)+strays*strayCost <= int64(len(s.members)/patchShare)
}

func (s *Solver) clearPatches() {
	s.log, s.rounds, s.moved, s.patchBatches, s.debt = s.log[:0], s.rounds[:0], s.moved[:0], 0, 0
	if len(s.patched) > 0 {
		clear(s.patched)
	}
}

// anchorNow returns the latest anchor of the body that a slot belongs to.
func (s *Solver) anchorNow(slot int32) *anchor {
	if sp := &s.spots[slot]; sp.patch < 0 {
		return &s.anchors[sp.member]
	}
	return &s.log[s.spots[slot].patch].anchor
}

func (s *Solver) velocityOf(slot int32) vec {
	a := s.anchorNow(slot)
	return widen(a.vx, a.vy)
}

// circleNow returns the circle that a slot's member stays within.
func (s *Solver) circleNow(slot int32) grid.Circle { return s.circles[s.spots[slot].member] }

// patchStrays patches the bodies that the tiles have listed, from their records.
func (s *Solver) patchStrays() error {
	from := len(s.log)
	for k := range s.tiles {
		for _, slot := range s.tiles[k].strays {
			sp, b := &s.spots[slot], &s.bodies[slot]
			at, angle := widen(b.Place.X, b.Place.Y), s.world.Angle[sp.row]+float64(b.Place.Turn)
			if at.Len() <= store.MaxCoordinate && math.Abs(angle) <= store.MaxCoordinate {
				a := newAnchor(s.anchors[sp.member].origin.Add(at), widen(b.Motion.VX, b.Motion.VY), float64(b.Motion.Spin), shortest(angle))
				s.log = append(s.log, patch{slot, a})
				block, i := s.lane(slot)
				block.Turned[i] = -b.Place.Turn
			}
		}
		s.tiles[k].strays = s.tiles[k].strays[:0]
	}
	if len(s.log) == from {
		return nil
	}
	s.Patched += len(s.log) - from
	return s.patchRound(from, len(s.log), true)
}

// patchMidStep patches between two sweeps. What it wakes has to be warmed up.
func (s *Solver) patchMidStep() error {
	if s.sweep == 0 || s.sweep == s.Substeps {
		return nil
	}
	sleepers := s.world.Sleepers
	if err := s.patchStrays(); err != nil || s.world.Sleepers == sleepers {
		return err
	}
	for k := range s.tiles {
		for slot := s.tiles[k].first; slot < s.tiles[k].end && !s.tiles[k].dormant; slot++ {
			b, i := s.lane(slot)
			m := &s.bodies[slot].Motion
			m.VX, m.VY, m.Spin = b.BaseX[i], b.BaseY[i], b.BaseSpin[i]
		}
	}
	s.rewarming = true
	s.runPhases()
	s.rewarming = false
	return nil
}

// patchRound finds and packs the new pairs of some patches. A live round wakes what they reach.
func (s *Solver) patchRound(from, to int, live bool) error {
	wk := s.workers[0]
	s.rounds = append(s.rounds, int32(to))
	for k := from; k < to; k++ {
		s.retether(k)
	}
	s.moverCircles = s.moverCircles[:0]
	for _, slot := range s.moved {
		s.moverCircles = append(s.moverCircles, s.circleNow(slot))
	}
	s.movers.Period = s.grid.Period
	s.movers.Build(s.moverCircles, nil)
	s.debt += (to-from)*strayCost + len(s.moved)/moverShare

	p := &wk.packer
	p.begin(s)
	for _, pt := range s.log[from:to] {
		for i, end := s.membersOf(pt.slot); i < end && int(s.found.Load())+p.size() <= s.pairLimit(); i++ {
			s.patchPairs(s.placed[i], live, wk)
		}
	}
	if err := s.packPatches(&s.extra, live, wk); err != nil {
		return err
	}
	for k := from; k < to && len(s.obstacles) > 0; {
		own := s.tileOf(s.log[k].slot)
		p.begin(s)
		for ; k < to && s.tileOf(s.log[k].slot) == own; k++ {
			s.patchWalls(own, s.log[k].slot, wk)
		}
		if err := s.packPatches(own, live, wk); err != nil {
			return err
		}
	}
	return nil
}

func (s *Solver) retether(k int) {
	pt := &s.log[k]
	sp := &s.spots[pt.slot]
	b := s.buildOf(&s.members[sp.member])
	l := s.leashOf(&pt.anchor, b)
	s.tether(pt.slot, pt.anchor.origin.Sub(s.anchors[sp.member].origin), l, b, sp.traits)
	for i, end := s.membersOf(pt.slot); i < end; i++ {
		slot := s.placed[i]
		if s.spots[slot].patch < 0 {
			s.moved = append(s.moved, slot)
		}
		s.spots[slot].patch, s.circles[i] = int32(k), s.circleOf(&s.members[i], &pt.anchor, l)
	}
}

func (s *Solver) patchPairs(slot int32, live bool, wk *worker) {
	c, p := s.circleNow(slot), &wk.packer
	wk.search.Pairs = wk.search.Pairs[:0]
	s.grid.Query(c, slot, &wk.search)
	settled := len(wk.search.Pairs)
	s.movers.Query(c, slot, &wk.search)
	for k, pair := range wk.search.Pairs {
		other := pair.B
		if k >= settled {
			other = s.moved[s.movers.Order[pair.B]]
		} else if s.spots[other].patch >= 0 {
			continue // it is no longer where the grid has it
		}
		a, b := min(slot, other), max(slot, other)
		if !s.periodic && s.paired(link{a: a, b: b}) {
			continue
		}
		l, kind := s.linkOf(a, b, wk)
		if kind < 0 || s.periodic && s.paired(l) || !s.addPatched(&l) {
			continue
		}
		l.ua, l.ub = p.touch(s.spots[a].body), p.touch(s.spots[b].body)
		p.lists[kind] = append(p.lists[kind], l)
		if live && s.world.State[s.spots[other].row].Flags&store.Asleep != 0 {
			s.wakeNow(other)
		}
	}
}

func (s *Solver) addPatched(l *link) (added bool) {
	before := len(s.patched)
	s.patched[patchKey{l.a, l.b, l.image}] = struct{}{}
	return len(s.patched) > before
}

// paired says that the last search found a pair.
func (s *Solver) paired(l link) bool {
	return s.owns(l.a, l.b, l.image) || s.owns(l.b, l.a, [2]int32{-l.image[0], -l.image[1]})
}

func (s *Solver) owns(a, b int32, image [2]int32) bool {
	t := s.tileOf(a)
	end := int32(len(t.lanes))
	if a+1 < t.end {
		end = s.starts[a+1]
	}
	for _, id := range t.lanes[s.starts[a]:end] {
		c := t.contactAt(id)
		if _, other := c.parts(); other == b {
			return !s.periodic || s.imageIn(c) == image
		}
	}
	return false
}

func (s *Solver) patchWalls(own *tile, body int32, wk *worker) {
	p := &wk.packer
	before := [2]int{len(p.lists[boxWalls]), len(p.lists[exactWalls])}
	for i, end := s.membersOf(body); i < end; i++ {
		s.obstaclesIn(boxOf(s.circles[i]), s.pairLimit(), wk)
		s.linkWalls(s.placed[i], s.circles[i], wk)
	}
	for k, from := range before {
		list := &p.lists[boxWalls+k]
		fresh := slices.DeleteFunc((*list)[from:], func(l link) bool {
			_, known := slices.BinarySearchFunc(own.wallPairs, patchKey{l.a, l.b, l.image}, patchKey.compare)
			return known || !s.addPatched(&l)
		})
		*list = (*list)[:from+len(fresh)]
	}
}

// packPatches packs the worker's links. In the middle of a step they need their geometry at once.
func (s *Solver) packPatches(t *tile, live bool, wk *worker) error {
	if wk.packer.size() == 0 {
		return nil
	}
	s.found.Add(int64(wk.packer.size()))
	if err := s.checkCrowding(); err != nil {
		return err
	}
	discs, loose, walls := len(t.discs), len(t.loose), len(t.walls)
	s.pack(t, wk)
	s.patchBatches += 4 * (len(t.discs) - discs + len(t.loose) - loose + len(t.walls) - walls)
	s.grouped = s.grouped && t != &s.extra
	if live {
		s.passes.bodies.Bodies, s.passes.bodies.Facings = s.bodies, s.facings
		s.collide(t.loose[loose:], looseList, wk)
		s.collide(t.walls[walls:], wallList, wk)
	}
	return nil
}
