package solver

import (
	"fmt"

	"github.com/scree2d/scree/internal/grid"
	"github.com/scree2d/scree/internal/kernel"
	"github.com/scree2d/scree/internal/store"
)

// A spot is what the step needs to know of the member in a slot.
// The record of a body is in the slot of its first member; the others' stay empty.
type spot struct {
	member, row int32
	body        int32 // slot
	patch       int32 // the body's latest, or -1
	radius      float32
	material    uint16
	traits      traits
}

const (
	chunk = 2048
	// Rows are put in the order of the slots this often, in steps, so that loading them stays in cache.
	sortEvery = 128
	sortFrom  = 8192 // members
)

// Broadphase finds the pairs that may touch in a step of dt, and loads the bodies.
// On an error the world's bodies are as they were.
func (s *Solver) Broadphase(dt float64) error {
	w := s.world
	s.Report = Report{Touches: s.Touches[:0], Impacts: s.Impacts[:0], Broken: s.Broken[:0], Lost: w.Audit(s.Lost[:0])}
	s.periodic, s.room, s.edited = w.Period.Size != vec{}, s.quarter(), w.Edits != s.edits
	s.resume()
	s.setStep(dt)
	s.stale = s.stale || s.layout != w.Layout+1 || w.Flagged || dt > s.horizon || dt < s.horizon/2
	s.roused = s.roused || s.edited
	if !s.stale && s.follow() {
		return s.patchStrays()
	}
	if err := s.search(); err != nil {
		return err
	}
	s.follow()
	return nil
}

// follow wakes and loads the bodies. It reports whether their pairs are still worth keeping.
func (s *Solver) follow() bool {
	if !s.loadDrivers() && !s.Searched {
		return false
	}
	s.wakeGroups()
	s.strays.Store(0)
	s.pool.Run(len(s.tiles), s.tasks.load)
	return s.affordable()
}

func (s *Solver) search() error {
	w := s.world
	s.stale, s.Searched, s.horizon = true, true, s.dt
	s.remember()
	s.wakeDisturbed()
	if err := s.muster(); err != nil {
		return err
	}
	s.sort(true)
	if len(s.members) >= sortFrom && w.Steps-s.sorted >= sortEvery {
		s.sortRows()
	}
	if err := s.arrange(); err != nil {
		return err
	}
	s.forget()
	s.wakeTouchedScenery()
	for row := 0; w.Flagged && row < w.Bodies; row++ {
		w.State[row].Flags &^= store.Changed
	}
	w.Flagged = false
	return nil
}

// muster brings the lists of members and obstacles up to date.
func (s *Solver) muster() error {
	if s.layout == s.world.Layout+1 {
		return nil
	}
	s.enrolObstacles()
	err := s.enrol()
	if err != nil {
		s.layout = 0
	}
	return err
}

// sort orders the members by place, from anchors that it first takes afresh if asked to.
func (s *Solver) sort(afresh bool) {
	n := len(s.members)
	s.anchors, s.circles, s.afresh = grid.Resize(s.anchors, n+len(s.drivers)), grid.Resize(s.circles, n), afresh
	s.pool.Run((n+chunk-1)/chunk, s.tasks.sight)
	s.grid.Period = [2]float64{s.world.Period.Size.X, s.world.Period.Size.Y}
	s.grid.Build(s.circles, s.pool)
}

// sightChunk takes the bodies whose first members are in a chunk.
func (s *Solver) sightChunk(c, _ int) {
	w, half := s.world, s.dt/2
	for i := c * chunk; i < min((c+1)*chunk, len(s.members)); i++ {
		m, a := &s.members[i], &s.anchors[i]
		if m.traits&leading == 0 {
			continue
		}
		if s.afresh {
			v := w.Velocity[m.row]
			if w.State[m.row].Flags&store.Asleep == 0 {
				v = v.Add(s.accelOf(m.row, m.traits).Scale(half))
			}
			*a = newAnchor(s.centerOf(m.row, m.traits), v, 0, 0)
			if m.traits&round == 0 {
				a.spin, a.angle = tame(w.AngularVelocity[m.row]), float32(shortest(w.Angle[m.row]))
			}
		}
		l := s.leashOf(a, s.buildOf(m))
		s.circles[i] = s.circleOf(m, a, l)
		for k := i + 1; m.traits&round == 0 && k < len(s.members) && s.members[k].traits&leading == 0; k++ {
			s.anchors[k], s.circles[k] = *a, s.circleOf(&s.members[k], a, l)
		}
	}
}

// sortRows gives the world's rows the order of the slots, and sorts again.
func (s *Solver) sortRows() {
	w := s.world
	order := s.oldSlots[:0]
	for _, i := range s.grid.Order {
		if m := &s.members[i]; m.traits&leading != 0 {
			order = append(order, m.row)
		}
	}
	for row, state := range w.State[:w.Bodies] {
		if !state.Flags.Free() {
			order = append(order, int32(row))
		}
	}
	w.Permute(order)
	w.Layout++
	s.oldSlots, s.sorted = order, w.Steps
	_ = s.muster() // the same bodies have just passed
	s.sort(true)
}

// arrange cuts the sorted members into tiles, and finds and packs the pairs of each.
func (s *Solver) arrange() error {
	n := len(s.members)
	s.cutTiles(n)
	s.oldSlots, s.placed = s.placed, grid.Resize(s.oldSlots, n)
	s.spots, s.starts = grid.Resize(s.spots, n), grid.Resize(s.starts, n)
	s.blocks = grid.Resize(s.blocks, (n+kernel.Lanes-1)/kernel.Lanes)
	s.pool.Run(len(s.tiles), s.tasks.settle)
	for i := 0; s.dynamics < n && i < n; i++ {
		if s.members[i].traits&leading == 0 {
			s.spots[s.placed[i]].body = s.spots[s.placed[i-1]].body
		}
	}
	s.placeDrivers()
	s.dealJoints()
	s.clearPatches()
	s.found.Store(0)
	s.pool.Run(len(s.tiles), s.tasks.pair)
	if err := s.checkCrowding(); err != nil {
		return err
	}
	s.schedule.make(s.tiles)
	s.stale, s.roused, s.edited, s.grouped = false, true, true, false
	return nil
}

// pairLimit keeps a heap of bodies at one point from taking all time and memory.
func (s *Solver) pairLimit() int { return 1<<21 + 32*len(s.members) }

func (s *Solver) checkCrowding() error {
	if int(s.found.Load()) <= s.pairLimit() {
		return nil
	}
	s.abandon()
	return fmt.Errorf("%w: over %d pairs of shapes are within reach of each other; spread the bodies out, or take shorter steps",
		ErrLimit, s.pairLimit())
}

func (s *Solver) settleTile(k, _ int) {
	t, w := &s.tiles[k], s.world
	for slot := t.first; slot < t.end; slot += kernel.Lanes {
		block, _ := s.lane(slot)
		block.First, block.Count = slot, min(t.end-slot, kernel.Lanes)
	}
	for slot := t.first; slot < t.end; slot++ {
		i := s.grid.Order[slot]
		m := &s.members[i]
		sp := spot{i, m.row, slot, -1, float32(w.Radius[m.row]), m.material, m.traits}
		if m.traits&(round|detailed) == round|detailed {
			sp.radius = float32(w.Detail[m.row].Parts[m.part].Reach)
		}
		if w.Flagged && w.State[m.row].Flags&store.Changed != 0 {
			sp.traits |= changed
		}
		if a, r := &s.anchors[i], float64(sp.radius); r > 32*s.typical || r < s.typical/32 || s.outruns(widen(a.vx, a.vy), sweptPair/2*lesser(r, s.typical)) {
			sp.traits |= unusual
		}
		s.spots[slot], s.placed[i], s.facings[slot] = sp, slot, kernel.Facing{Cos: 1}
		if m.traits&leading == 0 {
			s.tether(slot, vec{}, leash{}, build{}, hollow)
			continue
		}
		b := s.buildOf(m)
		s.tether(slot, vec{}, s.leashOf(&s.anchors[i], b), b, m.traits)
	}
}

func (s *Solver) pairTile(k, worker int) {
	t, wk := &s.tiles[k], s.workers[worker]
	t.reset()
	limit := s.pairLimit()
	if !s.grid.Pairs(int(t.first), int(t.end), limit-int(s.found.Load()), &wk.search) {
		s.found.Add(int64(limit) + 1)
		return
	}
	p := &wk.packer
	p.begin(s)
	p.touch(t.first)
	s.sortPairs(t, wk)
	s.findWalls(t.first, t.end, wk)
	for _, l := range p.lists[boxWalls:jointKinds] {
		for _, c := range l {
			t.wallPairs = append(t.wallPairs, patchKey{c.a, c.b, c.image})
		}
	}
	sortKeys(t.wallPairs)
	s.listJoints(t, p)
	if s.found.Add(int64(p.size())) <= int64(limit) {
		s.pack(t, wk)
	}
	t.touches = append(t.touches[:0], p.touched...)
}
