package solver

import (
	"fmt"
	"math"

	"github.com/scree2d/scree/internal/engine/grid"
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/store"
	"github.com/scree2d/scree/spatial"
)

// A spot is what the step needs to know of the member in a slot.
// The record of a body is in the slot of its first member; the others' stay empty.
type spot struct {
	origin      vec // its anchor's
	member, row int32
	body        int32 // slot
	was         int32 // its slot before the search, or -1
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

// Broadphase finds the pairs that may touch in a step of dt.
// On an error the world's bodies are as they were.
func (s *Solver) Broadphase(dt float64) error {
	w := s.world
	s.Report = Report{Touches: s.Touches[:0], Impacts: s.Impacts[:0], Broken: s.Broken[:0], Lost: w.Audit(s.Lost[:0])}
	s.periodic, s.room, s.edited = w.Period.Size != vec{}, s.quarter(), w.Edits != s.edits
	s.resume()
	s.setStep(dt)
	s.stale = s.stale || s.layout != w.Layout+1 || w.Flagged || dt > s.horizon || dt < s.horizon/2
	s.roused = s.roused || s.edited
	if !s.stale && s.loadDrivers() {
		if s.wakeGroups(); s.roused {
			s.pool.Run(len(s.tiles), s.tasks.inspect)
		}
		if s.affordable() {
			return s.patchStrays(beforeStep)
		}
	}
	if err := s.search(); err != nil {
		return err
	}
	s.loadDrivers()
	s.wakeGroups()
	return nil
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
	if len(s.members) >= sortFrom && w.Steps >= s.sortAt {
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
	first := c * chunk
	members := s.members[first:min(first+chunk, len(s.members))]
	anchors, circles := s.anchors[first:][:len(members)], s.circles[first:][:len(members)]
	position, velocity := s.world.Position, s.world.Velocity
	horizon, largest, room := s.horizon, 2*s.typical, s.room
	afresh, plainly := s.afresh, !s.periodic && !s.world.Forced
	for k := range members {
		m, a := &members[k], &anchors[k]
		if m.traits&follower != 0 {
			continue
		}
		if afresh && plainly && m.traits&quirky == 0 {
			a.origin, a.spin, a.angle = position[m.row], 0, 0
			a.vx, a.vy = narrow(velocity[m.row])
		} else if afresh {
			*a = s.anchorOf(m.row, m.traits)
		}
		center, length := span(widen(a.vx, a.vy), horizon, least(float64(m.size), largest))
		center, length = center.Add(a.origin), length+float64(m.reach)
		circles[k] = grid.Circle{X: center.X, Y: center.Y, R: length}
		if m.traits&quirky != 0 || length > room {
			s.sightBody(int32(first + k))
		}
	}
}

func (s *Solver) sightBody(first int32) {
	a := s.anchors[first]
	l := s.leashOf(first, &a)
	for i := first; i == first || int(i) < len(s.members) && s.members[i].traits&follower != 0; i++ {
		s.anchors[i], s.circles[i] = a, s.circleOf(&s.members[i], &a, l)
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
	s.oldSlots, s.sortAt = order, w.Steps+sortEvery
	_ = s.muster() // the same bodies have just passed
	s.sort(true)
}

// arrange cuts the sorted members into tiles, and finds and packs the pairs of each.
func (s *Solver) arrange() error {
	n := len(s.members)
	s.cutTiles(n)
	s.far = squared(float32(min(roams*s.typical, s.room/2)), 0)
	s.oldSlots, s.placed = s.placed, grid.Resize(s.oldSlots, n)
	s.spots, s.starts = grid.Resize(s.spots, n), grid.Resize(s.starts, n)
	s.outlines = grid.Resize(s.outlines, n*int(bit(s.shaped)))
	s.names = grid.Resize(s.names, n*int(bit(s.reporting())))
	s.blocks = grid.Resize(s.blocks, (n+kernel.Lanes-1)/kernel.Lanes)
	s.bounds = grid.Resize(s.bounds, len(s.blocks))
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
	s.makeRecords()
	s.flow.plan(s.tiles)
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

// settleTile moves a tile's members into their slots.
func (s *Solver) settleTile(k, _ int) {
	t := &s.tiles[k]
	order, spots := s.grid.Order[t.first:t.end], s.spots[t.first:t.end]
	members, anchors, circles, placed, was := s.members, s.anchors, s.circles, s.placed, s.oldSlots
	// Two short loops, so that many of their cache misses are in flight at once.
	all, some := ^traits(0), traits(0)
	for k, i := range order {
		m, sp, slot := &members[i], &spots[k], t.first+int32(k)
		sp.member, sp.row, sp.body, sp.was, sp.radius, sp.material, sp.traits = i, m.row, slot, was[i], m.reach, m.material, m.traits
		sp.origin, placed[i], all, some = anchors[i].origin, slot, all&m.traits, some|m.traits
	}
	t.turned, t.brisk = all&round == 0 || some&jointed != 0, false
	for k := 0; len(s.names) > 0 && k < len(order); k++ {
		s.names[int(t.first)+k] = members[order[k]].name()
	}
	if some&detailed != 0 {
		s.traceOutlines(t)
	}
	blocks := s.blocksOf(t)
	for k := range blocks {
		b, first := &blocks[k], k*kernel.Lanes
		spots := spots[first:min(first+kernel.Lanes, len(spots))]
		b.First, b.Count, b.Arm = t.first+int32(first), int32(len(spots)), kernel.Floats{}
		bounds, odd := tetherPlain(b, spots, circles, members, float32(2*s.typical))
		for i := range lanesOf(odd) {
			s.settleBody(b.First + i)
		}
		if s.bounds[b.First/kernel.Lanes] = bounds; some&quirky != 0 {
			s.bounds[b.First/kernel.Lanes] = s.boundsOf(b.First, b.First+b.Count)
		}
	}
	for k := 0; s.world.Flagged && k < len(spots); k++ {
		if s.world.State[spots[k].row].Flags&store.Changed != 0 {
			spots[k].traits |= changed
		}
	}
	facings := s.facings[t.first:t.end]
	for k := range facings {
		facings[k] = kernel.Facing{Cos: 1}
	}
}

// tetherPlain reads a block's leashes off its circles. It returns a box round those,
// and the lanes for which that will not do.
func tetherPlain(b *kernel.BodyBlock, spots []spot, circles []grid.Circle, members []member, largest float32) (_ spatial.Rect, odd uint32) {
	middle := spots[len(spots)/2].origin
	var wide, high uint64 // positive floats compare as their bits do, and those need no branch
	for k := range spots {
		sp, i := &spots[k], k%kernel.Lanes
		c := &circles[sp.member]
		size := math.Float32frombits(min(math.Float32bits(members[sp.member].size), math.Float32bits(largest)))
		length := float32(c.R) - sp.radius
		b.LeashX[i], b.LeashY[i], b.Leash[i], b.Size[i] = float32(c.X-sp.origin.X), float32(c.Y-sp.origin.Y), length, size
		odd |= (bit(length > size) | bit(sp.traits&quirky != 0)) << i
		wide, high = max(wide, math.Float64bits(math.Abs(c.X-middle.X)+c.R)), max(high, math.Float64bits(math.Abs(c.Y-middle.Y)+c.R))
	}
	half := vec{X: math.Float64frombits(wide), Y: math.Float64frombits(high)}
	return spatial.Rect{Min: middle.Sub(half), Max: middle.Add(half)}, odd
}

// settleBody tethers a body that is quirky, or may be fast.
func (s *Solver) settleBody(slot int32) {
	sp := &s.spots[slot]
	if sp.traits&follower != 0 {
		s.tether(slot, vec{}, leash{})
		return
	}
	a := &s.anchors[sp.member]
	l := s.leashOf(sp.member, a)
	if s.tether(slot, vec{}, l); s.outruns(widen(a.vx, a.vy), sweptPair/2*l.size) {
		sp.traits |= unusual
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
	s.findWalls(t, wk)
	for _, l := range p.lists[wallKinds:jointKinds] {
		for _, c := range l {
			t.wallPairs = append(t.wallPairs, patchKey{c.a, c.b, c.image})
		}
	}
	sortKeys(t.wallPairs)
	s.listJoints(t, p)
	if s.found.Add(int64(p.size())) <= int64(limit) {
		s.pack(t, wk)
	}
	t.searched = [2]int32{int32(len(t.discs)), int32(len(t.loose))}
	t.touches = append(t.touches[:0], p.touched...)
}
