package island

import (
	"math"

	"github.com/scree2d/scree/internal/engine/grid"
	"github.com/scree2d/scree/internal/engine/solver/batch"
	"github.com/scree2d/scree/internal/engine/solver/model"
	"github.com/scree2d/scree/internal/engine/solver/pairs"
	"github.com/scree2d/scree/internal/engine/store"
)

// Roused says that which bodies sleep may have changed since the tiles were last loaded.
func (s *Islands) Roused() bool { return s.roused }

// SetRoused tells whether that is so: it is after an edit or a search, and no longer after a step.
func (s *Islands) SetRoused(roused bool) { s.roused = roused }

// WakeDisturbed wakes what leant on a body that is gone or changed. It reads the old pairs,
// so it comes before a search. WakeIslands then wakes the rest of each island.
func (s *Islands) WakeDisturbed(table *pairs.Table) {
	w := s.model.World
	if w.Sleepers == 0 || s.model.Current() && !w.Flagged {
		return
	}
	disturbed := func(row int) bool { return row < 0 || row >= w.Bodies || w.State[row].Flags&store.Changed != 0 }
	for held := range table.Holding {
		a, b := w.Row(held.A.Entity), w.Row(held.B.Entity)
		for _, rows := range [...][2]int{{a, b}, {b, a}} {
			if disturbed(rows[0]) && !disturbed(rows[1]) && w.State[rows[1]].Flags&store.Asleep != 0 {
				w.Wake(rows[1])
			}
		}
	}
}

// WakeBesideScenery wakes the sleepers beside static and kinematic bodies that have just changed.
func (s *Islands) WakeBesideScenery() {
	m, g := s.model, s.tiling
	for k := 0; m.World.Sleepers > 0 && m.World.Flagged && k < len(g.Tiles); k++ {
		for c := range g.Tiles[k].Contacts(batch.Walls, 0) {
			if a, b := c.Shapes(); m.FlagsOf(m.Obstacles[^b].Entity)&store.Changed != 0 {
				m.World.Wake(int(g.Slots[a].Row))
			}
		}
	}
}

// WakeIslands begins a step. It wakes each island that has an awake body, or that a kinematic body
// moves against; and all of them, unless sleep is enabled.
func (s *Islands) WakeIslands(enabled bool) {
	m, w, slots := s.model, s.model.World, s.tiling.Slots
	s.enabled, s.calmShare, s.ripe = enabled, m.DT/s.beat(), grid.Resize(s.ripe, len(s.tiling.Tiles))
	s.calmSteps = uint16(min(calmTimes/s.calmShare, math.MaxUint16))
	if w.Sleepers == 0 {
		return
	}
	if !enabled {
		w.WakeAll()
		s.roused = true
		return
	}
	if m.Driven() {
		s.eachSupport(func(body int32, moving, _ bool) {
			if row := slots[body].Row; moving && m.Asleep(row) {
				w.Wake(int(row))
				s.roused = true
			}
		})
	}
	if !s.roused {
		return
	}
	s.group()
	for slot := range slots {
		if !m.Asleep(slots[slot].Row) {
			s.mood[s.root(int32(slot))] |= rousing
		}
	}
	for slot := range slots {
		if row := slots[slot].Row; m.Asleep(row) && s.mood[s.root(int32(slot))]&rousing != 0 {
			w.Wake(int(row))
		}
	}
}

// WakeIsland wakes the island of a sleeping shape at once, and calls woken for each of its bodies.
func (s *Islands) WakeIsland(sleeper int32, woken func(slot int32)) {
	s.group()
	g, island := s.tiling, s.root(sleeper)
	s.roused = true
	for k := range g.Slots {
		slot, sl := int32(k), &g.Slots[k]
		if s.root(slot) != island {
			continue
		}
		if g.TileOf(slot).Dormant = false; sl.Traits&model.Leading != 0 && s.model.Asleep(sl.Row) {
			s.model.World.Wake(int(sl.Row))
			woken(slot)
		}
	}
}
