package model

import (
	"cmp"
	"slices"

	"github.com/scree2d/scree/internal/engine/bvh"
	"github.com/scree2d/scree/internal/engine/grid"
	"github.com/scree2d/scree/internal/engine/store"
	"github.com/scree2d/scree/spatial"
)

// The scenery is all that contacts cannot move. It may be any size, so it is kept in trees and not in the grid:
// one for kinematic shapes, and one for static ones, which lasts and follows edits. Both hold surroundings.
// No result depends on where in the list a static obstacle is.
type scenery struct {
	statics, removed int    // how many obstacles at the start are static, and how many of those are gone
	sceneryTraits    Traits // that some obstacle has had
	fixed, moving    bvh.Tree
	firstStatic      []int32 // by entity index: where to look for the body's obstacles, which are adjacent
	neighbours       [][mostNeighbours]Near
	near             []Near

	version uint64       // one more than the world's Scenery, when fixed was last right
	edits   store.Cursor // and how far its journal had come
}

func (m *Model) enrolObstacles() {
	w := m.World
	m.Obstacles = m.Obstacles[:m.statics]
	if m.version != w.Scenery+1 && !m.followStatics() {
		m.plantStatics()
	}
	m.version, m.edits, m.statics = w.Scenery+1, w.Edits.Now(), len(m.Obstacles)
	m.Kinematics = m.Kinematics[:0]
	for row := range w.Kinematics.Rows {
		m.Kinematics = append(m.Kinematics, Kinematic{Entity: w.Entity[row], Row: int32(row)})
	}
	slices.SortFunc(m.Kinematics, func(a, b Kinematic) int { return cmp.Compare(uint32(a.Entity), uint32(b.Entity)) })
	for i := range m.Kinematics {
		k := &m.Kinematics[i]
		k.first = int32(len(m.Obstacles))
		k.Reach = m.appendObstacles(int(k.Row), int32(i))
		k.end = int32(len(m.Obstacles))
	}
}

func (m *Model) plantStatics() {
	m.Obstacles, m.neighbours, m.removed, m.traced = grid.Resize(m.Obstacles, m.World.Statics.Len())[:0], m.neighbours[:0], 0, 0
	for row := range m.World.Statics.Rows {
		m.appendStatic(row)
	}
	m.fixed.Clear()
	for i := range m.Obstacles {
		m.fixed.Add(m.Obstacles[i].surroundings(), int32(i))
	}
	m.fixed.Grow()
}

func (m *Model) appendStatic(row int) {
	index := uint32(m.World.Entity[row])
	m.firstStatic = grid.Resize(m.firstStatic, max(len(m.firstStatic), int(index)+1))
	m.firstStatic[index] = int32(len(m.Obstacles))
	m.appendObstacles(row, -1)
}

// followStatics replaces the obstacles of the bodies that were edited, unless starting anew is cheaper.
func (m *Model) followStatics() (done bool) {
	w, work := m.World, 0
	if !w.Edits.Holds(m.edits) {
		return false
	}
	counts := func(i int32) bool { return !m.Obstacles[i].gone }
	for index := range w.Edits.Since(m.edits) {
		if work > m.statics/4+8 || m.removed > len(m.Obstacles)/2+8 {
			return false
		}
		for i := m.staticOf(index); i < len(m.Obstacles) && uint32(m.Obstacles[i].Entity) == index && !m.Obstacles[i].gone; i++ {
			m.Obstacles[i].gone, m.removed, work = true, m.removed+1, work+1
			m.disturb(m.Obstacles[i].bounds)
		}
		row, before := w.BodyAt(index), len(m.Obstacles)
		if row >= 0 && w.Statics.Has(row) {
			m.appendStatic(row)
		}
		for i := before; i < len(m.Obstacles); i, work = i+1, work+1 {
			m.disturb(m.Obstacles[i].bounds)
			m.fixed.Graft(m.Obstacles[i].surroundings(), int32(i), counts)
		}
	}
	return true
}

func (m *Model) staticOf(index uint32) int {
	if int(index) < len(m.firstStatic) {
		return int(m.firstStatic[index])
	}
	return len(m.Obstacles)
}

// disturb has the static obstacles round a box find their neighbours again.
func (m *Model) disturb(box spatial.Rect) {
	m.eachObstacleIn(&m.fixed, box.Grow(float64(1e-9*(box.Min.Len()+box.Max.Len()))), func(i int32, _ Image, _ spatial.Rect) bool {
		m.Obstacles[i].rimmed = 0
		return true
	})
}
