package solver

import (
	"math"

	"github.com/scree2d/scree/internal/engine/grid"
	"github.com/scree2d/scree/internal/engine/store"
)

// Islands are the groups of bodies that pairs and joints connect. They sleep and wake as one, so
// no pair ever has an awake body and a sleeper. Sleepers keep their lanes, and with them their forces.
type islands struct {
	parent  []int32 // by slot
	mood    []mood  // by root
	grouped bool

	calmShare float64 // a step, in beats
	calmSteps uint16
}

type mood uint8

const (
	restless mood = 1 << iota // some body is not ready to sleep
	adrift                    // some body moves at all
	anchored                  // rests on, or hangs from, what cannot move
	rousing
)

const (
	// A body is calm while it moves less than this part of its size in the time that it takes
	// to fall its size, and ready to sleep after calmTimes of those. A joint asks more: a swing
	// of a tenth of a degree is slow for all that long.
	calmTravel, calmJointTravel, calmTimes = 2.2e-3, 2.2e-4, 2.3
	sleepEvery                             = 16 // steps
)

// beat is the time that a typical body takes to fall its own size, or to be resolved by steps.
func (s *Solver) beat() float64 {
	if g := s.Gravity.Len(); g > 0 {
		return max(13*s.dt, math.Sqrt(s.typical/g))
	}
	return 13 * s.dt
}

// slow says that a body was nearly at rest in this step.
func (s *Solver) slow(sp *spot, size float64, way vec, turn float64) bool {
	limit := calmTravel * s.calmShare
	if sp.traits&jointed != 0 {
		limit *= calmJointTravel / calmTravel
	}
	return way.Dot(way) <= limit*size*limit*size && math.Abs(turn) <= limit
}

// countCalm counts a body's step, and reports whether it is ready to sleep.
func (s *Solver) countCalm(row int32, slow bool) bool {
	state := &s.world.State[row]
	if !slow || state.Flags&store.NoSleep != 0 {
		state.Calm = 0
		return false
	}
	state.Calm = min(state.Calm, math.MaxUint16-1) + 1
	return state.Calm >= s.calmSteps
}

func (s *Solver) root(slot int32) int32 {
	for s.parent[slot] != slot {
		s.parent[slot] = s.parent[s.parent[slot]]
		slot = s.parent[slot]
	}
	return slot
}

// group finds the islands, and clears their moods.
func (s *Solver) group() {
	s.mood = grid.Resize(s.mood, len(s.spots))
	clear(s.mood)
	if s.grouped {
		return
	}
	s.parent, s.grouped = grid.Resize(s.parent, len(s.spots)), true
	for slot := range s.parent {
		s.parent[slot] = s.spots[slot].body
	}
	join := func(a, b int32) {
		if max(a, b) < s.ground {
			a, b = s.root(a), s.root(b)
			s.parent[max(a, b)] = min(a, b)
		}
	}
	for t := range s.allTiles {
		for _, list := range [...]listID{discList, looseList} {
			for k := range t.batches(list) {
				c := contact{t, list, k, 0}
				count, _ := c.header()
				for i, a := range c.common().A[:count] {
					join(a, c.common().B[i])
				}
			}
		}
		for _, l := range t.joints {
			join(l.a, l.b)
		}
	}
}

// eachSupport yields each dynamic body that is near, or joined to, one that is not: a driver, or -1.
func (s *Solver) eachSupport(visit func(body, driver int32, loaded bool)) {
	for k := range s.tiles {
		t := &s.tiles[k]
		for n := range t.walls {
			b := &t.walls[n]
			for i := range b.Count {
				visit(b.Contacts.A[i], s.obstacles[^b.PartB[i]].driver, b.Contacts.PN[i]+b.P2[i] > 0)
			}
		}
		for _, l := range t.joints {
			if max(l.a, l.b) >= s.ground {
				visit(min(l.a, l.b), max(l.a, l.b)-s.ground-1, true)
			}
		}
	}
}

// wakeDisturbed wakes what leant on a body that is gone or changed. It reads the old pairs,
// so it comes before the search. The search then wakes the rest of each island.
func (s *Solver) wakeDisturbed() {
	w := s.world
	if w.Sleepers == 0 || s.layout == w.Layout+1 && !w.Flagged {
		return
	}
	disturbed := func(row int) bool { return row < 0 || row >= w.Bodies || w.State[row].Flags&store.Changed != 0 }
	check := func(r Record) {
		a, b := w.Row(r.A.Entity), w.Row(r.B.Entity)
		for _, rows := range [...][2]int{{a, b}, {b, a}} {
			if disturbed(rows[0]) && !disturbed(rows[1]) && w.State[rows[1]].Flags&store.Asleep != 0 {
				w.Wake(rows[1])
			}
		}
	}
	for _, r := range s.records {
		check(r)
	}
	for c := range s.allContacts {
		if r, ok := s.record(c); ok {
			check(r)
		}
	}
}

// wakeGroups wakes each island that has an awake body, that a driver moves against,
// or that a changed body has come to.
func (s *Solver) wakeGroups() {
	w := s.world
	s.calmShare = s.dt / s.beat()
	s.calmSteps = uint16(min(calmTimes/s.calmShare, math.MaxUint16))
	if w.Sleepers == 0 {
		return
	}
	if !s.Sleep {
		w.WakeAll()
		s.roused = true
		return
	}
	if s.driven {
		s.eachSupport(func(body, driver int32, _ bool) {
			if row := int(s.spots[body].row); driver >= 0 && s.drivers[driver].moves() && w.State[row].Flags&store.Asleep != 0 {
				w.Wake(row)
				s.roused = true
			}
		})
	}
	if !s.roused {
		return
	}
	s.group()
	for slot, sp := range s.spots {
		if w.State[sp.row].Flags&store.Asleep == 0 {
			s.mood[s.root(int32(slot))] |= rousing
		}
	}
	for slot, sp := range s.spots {
		if w.State[sp.row].Flags&store.Asleep != 0 && s.mood[s.root(int32(slot))]&rousing != 0 {
			w.Wake(int(sp.row))
		}
	}
}

// wakeTouchedScenery wakes the sleepers beside static and kinematic bodies that have just changed.
func (s *Solver) wakeTouchedScenery() {
	w := s.world
	for k := 0; w.Sleepers > 0 && w.Flagged && k < len(s.tiles); k++ {
		for _, pair := range s.tiles[k].wallPairs {
			if s.flagsOf(s.obstacles[^pair.b].entity)&store.Changed != 0 {
				w.Wake(int(s.spots[pair.a].row))
			}
		}
	}
}

// wakeNow wakes a sleeper's island, and loads it if the step is under way.
func (s *Solver) wakeNow(sleeper int32, when moment) {
	w := s.world
	s.group()
	island := s.root(sleeper)
	s.roused = true
	for k := range s.spots {
		slot, sp := int32(k), &s.spots[k]
		if s.root(slot) != island {
			continue
		}
		s.tileOf(slot).dormant = false
		if sp.traits&leading == 0 || w.State[sp.row].Flags&store.Asleep == 0 {
			continue
		}
		if w.Wake(int(sp.row)); when == midStep {
			s.loadBody(slot, float32(s.h))
			block, i := s.lane(slot)
			block.Forces.Touched[i] = 1
		}
	}
}

// Rest puts to sleep the islands that are ready. One that nothing holds must be quite still.
func (s *Solver) Rest() {
	w, ripe := s.world, 0
	for k := range s.tiles {
		if !s.tiles[k].dormant {
			ripe += s.tiles[k].ripe
		}
	}
	if ripe == 0 || w.Steps%sleepEvery != 0 || s.layout != w.Layout+1 {
		return
	}
	s.group()
	s.eachSupport(func(body, driver int32, loaded bool) {
		if driver >= 0 && s.drivers[driver].moves() {
			s.mood[s.root(body)] |= restless
		} else if loaded {
			s.mood[s.root(body)] |= anchored
		}
	})
	for slot, sp := range s.spots {
		m, state := &s.mood[s.root(int32(slot))], w.State[sp.row]
		switch {
		case state.Flags&store.Asleep != 0:
		case state.Calm < s.calmSteps:
			*m |= restless
		case w.Velocity[sp.row] != vec{} || w.AngularVelocity[sp.row] != 0:
			*m |= adrift
		}
	}
	waiting := false
	for slot, sp := range s.spots {
		m, state := s.mood[s.root(int32(slot))], &w.State[sp.row]
		if m&restless != 0 || m&(adrift|anchored) == adrift {
			waiting = waiting || state.Calm >= s.calmSteps
		} else if state.Flags&store.Asleep == 0 {
			state.Flags |= store.Asleep
			w.Velocity[sp.row], w.AngularVelocity[sp.row] = vec{}, 0
			w.Sleepers, w.Naps = w.Sleepers+1, w.Naps+1
			s.roused = true
		}
	}
	// A pair from long ago may be all that ties calm bodies to one that has left.
	s.stale = s.stale || waiting && len(s.log) > 0 && w.Steps%(4*sleepEvery) == 0
}
