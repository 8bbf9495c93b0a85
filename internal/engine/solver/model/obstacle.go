package model

import (
	"math"

	"github.com/scree2d/scree/internal/engine/bvh"
	"github.com/scree2d/scree/internal/engine/convex"
	"github.com/scree2d/scree/internal/engine/store"
	"github.com/scree2d/scree/spatial"
)

// The scenery is all that contacts cannot move. It may be any size, so it is kept in trees
// and not in the grid: one for static shapes, which lasts, and one for kinematic ones.
type scenery struct {
	statics                     int
	staticTraits, sceneryTraits Traits // that some static obstacle has, and any
	fixed, moving               bvh.Tree
	neighbours                  []Near // of the static obstacles, one after another
	boxes                       []spatial.Rect
	version                     uint64 // one more than the world's Scenery, when fixed was built
}

// An Obstacle is one solid part of a static or kinematic body.
type Obstacle struct {
	Entity          store.Entity
	Part            *store.Part
	index, collider int32        // of the part in its body
	Kinematic       int32        // or -1
	Pose            convex.Pose  // of the body, at the last search
	Traits          Traits       // those that say which kernel it needs
	first, end      int32        // its neighbours, unless there are none or too many to list
	bounds          spatial.Rect // of all that it may cover before the next
	rimmed          bool         // its Rim has been traced
	Abuts           bool         // another obstacle may hide some of its outline
}

// enrolObstacles goes by entity, since the order of rows changes while the static tree lasts.
func (m *Model) enrolObstacles() {
	if w := m.World; m.version != w.Scenery+1 {
		m.version, m.Obstacles = w.Scenery+1, m.Obstacles[:0]
		m.staticTraits, m.traced = m.enrolKind(store.Static), 0
		m.statics = len(m.Obstacles)
		m.plant(&m.fixed, m.Obstacles)
		m.listNeighbours()
	}
	m.Obstacles, m.Kinematics = m.Obstacles[:m.statics], m.Kinematics[:0]
	m.sceneryTraits = m.staticTraits | m.enrolKind(store.Kinematic)
}

func (m *Model) enrolKind(kind store.Flags) (some Traits) {
	w := m.World
	for _, slot := range w.Slots {
		row := int(slot.Row)
		if row < 0 || row >= w.Bodies || w.State[row].Flags&(kind|store.Disabled) != kind {
			continue
		}
		o, reach := Obstacle{Entity: w.Entity[row], Kinematic: -1, Pose: w.Pose(row)}, 0.0
		if kind == store.Kinematic {
			o.Kinematic = int32(len(m.Kinematics))
		}
		parts := m.partsOf(row)
		for i := range parts {
			if o.Part, o.index = &parts[i], int32(i); !o.Part.Sensor {
				o.Traits, o.collider = traitsOf(o.Part), o.Part.Collider
				m.Obstacles, some = append(m.Obstacles, o), some|o.Traits
				reach = max(reach, o.Part.Center.Sub(w.Center(row)).Len()+o.Part.Reach)
			}
		}
		if kind == store.Kinematic {
			m.Kinematics = append(m.Kinematics, Kinematic{Entity: o.Entity, Row: int32(row), Reach: reach})
		}
	}
	return some
}

func (m *Model) partsOf(row int) []store.Part {
	if d := m.World.Detail[row]; d != nil {
		return d.Welded
	}
	disc := []store.Part{newDisc()}
	MakeDisc(&disc[0], m.World.Radius[row], m.World.State[row].Material)
	return disc
}

// Misses is a quick test that a circle is clear of an obstacle at its Pose. It is exact if that is boxy.
func (o *Obstacle) Misses(center vec, radius float64) bool {
	if !o.Part.Boxy {
		way, reach := o.Pose.Undo(center).Sub(o.Part.Center), radius+o.Part.Reach
		return way.Dot(way) > reach*reach
	}
	at, reach := o.Part.Box.Undo(o.Pose.Undo(center)), radius+o.Part.Hull.Radius
	out := vec{X: math.Abs(at.X), Y: math.Abs(at.Y)}.Sub(o.Part.Box.Half)
	out = out.Add(vec{X: math.Abs(out.X), Y: math.Abs(out.Y)}) // twice what is positive
	return out.Dot(out) > 4*reach*reach
}

// MarginOf returns how far an obstacle may move from its Pose before the next search.
func (m *Model) MarginOf(o *Obstacle) float64 {
	if o.Kinematic < 0 {
		return 0
	}
	return m.Kinematics[o.Kinematic].margin
}

// OriginOf returns where the Place of an obstacle's record counts from.
func (m *Model) OriginOf(o *Obstacle) vec {
	if o.Kinematic < 0 {
		return o.Pose.Apply(o.Part.Center)
	}
	return m.Kinematics[o.Kinematic].Sample.Origin
}

func (m *Model) plant(tree *bvh.Tree, obstacles []Obstacle) {
	m.boxes = m.boxes[:0]
	for i := range obstacles {
		o := &obstacles[i]
		o.bounds = o.Part.Hull.Bounds(o.Pose).Grow(m.MarginOf(o))
		m.boxes = append(m.boxes, o.bounds)
	}
	tree.Build(m.boxes)
}

// crack is the widest gap that can be a seam, as a part of an obstacle's reach.
const crack = 0.02

// surroundings returns the box that another obstacle must reach into, to hide some of this one.
func (o *Obstacle) surroundings() spatial.Rect { return o.bounds.Grow(float64(crack * o.Part.Reach)) }

// Matches says that two obstacles stop the same bodies, so that one may hide the other.
func (o *Obstacle) Matches(other *Obstacle) bool {
	return o.Part.Filter == other.Part.Filter && o.Part.OneWay == other.Part.OneWay
}

const mostNeighbours = 12

func (m *Model) listNeighbours() {
	var scratch Scratch
	m.neighbours = m.neighbours[:0]
	m.moving.Build(nil)
	for i := range m.Obstacles {
		o := &m.Obstacles[i]
		near := m.ObstaclesIn(o.surroundings(), mostNeighbours, &scratch)
		if o.Abuts = len(near) > 1; o.Abuts && len(near) <= mostNeighbours {
			o.first, m.neighbours = int32(len(m.neighbours)), append(m.neighbours, near...)
			o.end = int32(len(m.neighbours))
		}
	}
}

// ObstaclesAt lists in s.Near those that may be within reach of a point of an image's outline, that one included.
func (m *Model) ObstaclesAt(own Near, point vec, reach float64, s *Scratch) []Near {
	o, box := &m.Obstacles[own.Index], spatial.Rect{Min: point, Max: point}.Grow(reach)
	if o.first == o.end {
		return m.ObstaclesIn(box, 64, s)
	}
	s.Near = s.Near[:0]
	for _, near := range m.neighbours[o.first:o.end] {
		b, at := &m.Obstacles[near.Index].bounds, point
		if m.Periodic {
			near.Image = Image{near.Image[0] + own.Image[0], near.Image[1] + own.Image[1]}
			at = at.Sub(m.ShiftOf(near.Image))
		}
		if at.X+reach >= b.Min.X && at.X-reach <= b.Max.X && at.Y+reach >= b.Min.Y && at.Y-reach <= b.Max.Y {
			s.Near = append(s.Near, near)
		}
	}
	return s.Near
}

// A Near is an image of an obstacle.
type Near struct {
	Index int32
	Image Image
}

// BoundsOf returns a box round all that an image may cover before the next search.
func (m *Model) BoundsOf(near Near) spatial.Rect {
	box, shift := m.Obstacles[near.Index].bounds, m.ShiftOf(near.Image)
	return spatial.Rect{Min: box.Min.Add(shift), Max: box.Max.Add(shift)}
}

// ObstaclesIn lists in s.Near the obstacles whose boxes overlap a box. It stops early past limit.
func (m *Model) ObstaclesIn(box spatial.Rect, limit int, s *Scratch) []Near {
	s.Near = s.Near[:0]
	for k, tree := range [...]*bvh.Tree{&m.fixed, &m.moving} {
		if tree.Len() == 0 {
			continue
		}
		all, size := tree.Bounds(), m.World.Period.Size
		x0, x1 := images(box.Min.X-all.Max.X, box.Max.X-all.Min.X, size.X)
		y0, y1 := images(box.Min.Y-all.Max.Y, box.Max.Y-all.Min.Y, size.Y)
		for x := x0; x <= x1; x++ {
			for y := y0; y <= y1 && len(s.Near) <= limit; y++ {
				image := Image{int32(x), int32(y)}
				shift := m.ShiftOf(image)
				tree.Each(spatial.Rect{Min: box.Min.Sub(shift), Max: box.Max.Sub(shift)}, func(i int32) bool {
					s.Near = append(s.Near, Near{i + int32(k*m.statics), image})
					return len(s.Near) <= limit
				})
			}
		}
	}
	return s.Near
}
