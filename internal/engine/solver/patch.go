package solver

import (
	"cmp"
	"math"
	"slices"
	"sync/atomic"

	"github.com/scree2d/scree/internal/engine/grid"
	"github.com/scree2d/scree/internal/engine/store"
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
	debt         int     // what they have cost since the last search
	latest       []int32 // by slot: one more than its body's last place in log
	fresh        []freshLink
	round        []patch      // under way
	sightings    [][]sighting // by chunk of that
	sighted      atomic.Int64
}

// A patch is a body's new anchor. Its record still counts from the old one.
type patch struct {
	slot   int32
	anchor anchor
}

// A moment is when a patch is made.
type moment uint8

const (
	beforeStep moment = iota
	midStep
	replaying
)

// A freshLink is a pair that a patch has found, before it goes to the tile of its first slot.
type freshLink struct {
	link
	kind int
}

type patchKey struct {
	a, b  int32
	image [2]int32
}

func (k patchKey) compare(l patchKey) int {
	return cmp.Or(cmp.Compare(k.a, l.a), cmp.Compare(k.b, l.b), cmp.Compare(k.image[0], l.image[0]), cmp.Compare(k.image[1], l.image[1]))
}

func sortKeys(keys []patchKey) { slices.SortFunc(keys, patchKey.compare) }

// Costs, in units of which a full search takes about one for each member. Patches are packed
// on one core, so they are given up well before they have cost a whole search.
const (
	strayCost  = 8
	batchCost  = 3 // in each step
	moverShare = 4 // movers sorted for one unit
	patchShare = 3
)

func (s *Solver) affordable() bool {
	cost := 0
	for k := range s.tiles {
		if cost += strayCost * len(s.tiles[k].strays); s.tiles[k].roamed {
			return false
		}
	}
	return cost == 0 && s.patchBatches == 0 || s.debt+cost <= len(s.members)/patchShare
}

func (s *Solver) clearPatches() {
	for _, slot := range s.moved {
		s.latest[slot] = 0
	}
	s.latest = grid.Resize(s.latest, len(s.members))
	s.log, s.rounds, s.moved, s.patchBatches, s.debt = s.log[:0], s.rounds[:0], s.moved[:0], 0, 0
	if len(s.patched) > 0 {
		clear(s.patched)
	}
}

// anchorNow returns the latest anchor of the body that a slot belongs to.
func (s *Solver) anchorNow(slot int32) *anchor {
	if k := s.latest[slot]; k > 0 {
		return &s.log[k-1].anchor
	}
	return &s.anchors[s.spots[slot].member]
}

func (s *Solver) velocityOf(slot int32) vec {
	a := s.anchorNow(slot)
	return widen(a.vx, a.vy)
}

// circleNow returns the circle that a slot's member stays within.
func (s *Solver) circleNow(slot int32) grid.Circle { return s.circles[s.spots[slot].member] }

// patchStrays patches the bodies that the tiles have listed.
func (s *Solver) patchStrays(when moment) error {
	from := len(s.log)
	for k := range s.tiles {
		for _, slot := range s.tiles[k].strays {
			if when == beforeStep {
				s.log = append(s.log, patch{slot, s.anchorOf(s.spots[slot].row, s.spots[slot].traits)})
			} else {
				s.patchRecord(slot)
			}
		}
		s.tiles[k].strays = s.tiles[k].strays[:0]
	}
	if len(s.log) == from {
		return nil
	}
	s.Patched += len(s.log) - from
	return s.patchRound(from, len(s.log), when)
}

func (s *Solver) patchRecord(slot int32) {
	sp, b := &s.spots[slot], &s.bodies[slot]
	at, angle := widen(b.Place.X, b.Place.Y), s.world.Angle[sp.row]+float64(b.Place.Turn)
	if at.Len() <= store.MaxCoordinate && math.Abs(angle) <= store.MaxCoordinate {
		a := newAnchor(sp.origin.Add(at), widen(b.Motion.VX, b.Motion.VY), float64(b.Motion.Spin), shortest(angle))
		s.log = append(s.log, patch{slot, a})
		block, i := s.lane(slot)
		block.Forces.Turned[i] = -b.Place.Turn
	}
}

// patchMidStep patches between two sweeps. What it wakes has to be warmed up.
func (s *Solver) patchMidStep() error {
	sleepers := s.world.Sleepers
	if err := s.patchStrays(midStep); err != nil || s.world.Sleepers == sleepers {
		return err
	}
	for k := range s.tiles {
		t := &s.tiles[k]
		s.placeGhosts(t, s.now)
		for slot := t.first; slot < t.end && !t.dormant; slot++ {
			b, i := s.lane(slot)
			m := &s.bodies[slot].Motion
			m.VX, m.VY, m.Spin = b.BaseX[i], b.BaseY[i], b.BaseSpin[i]
		}
	}
	s.sweepAt(s.now).warms = true
	s.run(s.now, s.now)
	s.sweepAt(s.now).warms = false
	return nil
}

// patchRound finds the new pairs of some patches, wakes what they reach, and packs them.
func (s *Solver) patchRound(from, to int, when moment) error {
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

	s.round, s.fresh = s.log[from:to], s.fresh[:0]
	s.sightings = grid.Resize(s.sightings, (len(s.round)+patchChunk-1)/patchChunk)
	s.sighted.Store(0)
	s.pool.Run(len(s.sightings), s.tasks.lookRound)
	if s.sighted.Load() > s.sightLimit() {
		s.found.Add(int64(s.pairLimit()) + 1)
		return s.checkCrowding()
	}
	for _, sightings := range s.sightings {
		for i := range sightings {
			if seen := &sightings[i]; s.addPatched(&seen.link) {
				s.fresh = append(s.fresh, seen.freshLink)
				if seen.other >= 0 && when != replaying && s.world.State[s.spots[seen.other].row].Flags&store.Asleep != 0 {
					s.wakeNow(seen.other, when)
				}
			}
		}
	}
	s.found.Add(int64(len(s.fresh)))
	if err := s.checkCrowding(); err != nil {
		return err
	}
	s.packPatches(when, s.workers[0])
	return nil
}

func (s *Solver) retether(k int) {
	pt := &s.log[k]
	sp := &s.spots[pt.slot]
	l := s.leashOf(sp.member, &pt.anchor)
	s.tether(pt.slot, pt.anchor.origin.Sub(sp.origin), l)
	for i, end := s.membersOf(pt.slot); i < end; i++ {
		slot := s.placed[i]
		if s.latest[slot] == 0 {
			s.moved = append(s.moved, slot)
		}
		s.latest[slot], s.circles[i] = int32(k+1), s.circleOf(&s.members[i], &pt.anchor, l)
	}
}

func (s *Solver) addPatched(l *link) (added bool) {
	before := len(s.patched)
	s.patched[patchKey{l.a, l.b, l.image}] = struct{}{}
	return len(s.patched) > before
}

// ownerOf returns the tile for a fresh link. A wall's must be that of the body's record.
func (s *Solver) ownerOf(l *link) *tile {
	if l.b < 0 {
		return s.tileOf(s.spots[l.a].body)
	}
	return s.tileOf(l.a)
}

func (s *Solver) packPatches(when moment, wk *worker) {
	slices.SortStableFunc(s.fresh, func(a, b freshLink) int { return int(s.ownerOf(&a.link).first - s.ownerOf(&b.link).first) })
	p, replan := &wk.packer, false
	for rest := s.fresh; len(rest) > 0; {
		t := s.ownerOf(&rest[0].link)
		for p.begin(s); len(rest) > 0 && s.ownerOf(&rest[0].link) == t; rest = rest[1:] {
			l := rest[0].link
			if l.ua = p.touch(s.spots[l.a].body); l.b >= 0 {
				l.ub, s.grouped = p.touch(s.spots[l.b].body), false
			}
			p.lists[rest[0].kind] = append(p.lists[rest[0].kind], l)
		}
		for _, u := range p.touched {
			if !slices.Contains(t.touches, u) {
				t.touches, replan = append(t.touches, u), true
			}
		}
		discs, loose, walls := len(t.discs), len(t.loose), len(t.walls)
		s.pack(t, wk)
		s.patchBatches += batchCost * (len(t.discs) - discs + 2*(len(t.loose)-loose+len(t.walls)-walls))
		if s.makeRecords(); when == midStep {
			wk.sweep = s.sweepAt(s.now)
			s.placeGhosts(t, s.now)
			s.collide(t.loose[loose:], looseList, wk)
			s.collide(t.walls[walls:], wallList, wk)
			s.markSafe(t.walls[walls:])
			t.restless = [3]bool{true, true, true}
			s.Kernels.GaugeManifolds(t.loose[loose:], &wk.sweep.bodies)
			s.Kernels.GaugeManifolds(t.walls[walls:], &wk.sweep.bodies)
		}
	}
	if replan {
		s.flow.plan(s.tiles)
	}
}
