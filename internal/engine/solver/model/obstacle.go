package model

import (
	"cmp"
	"math"
	"slices"

	"github.com/scree2d/scree/internal/engine/bvh"
	"github.com/scree2d/scree/internal/engine/convex"
	"github.com/scree2d/scree/internal/engine/store"
	"github.com/scree2d/scree/spatial"
)

// An Obstacle is one solid part of a static or kinematic body.
type Obstacle struct {
	Entity          store.Entity
	Part            *store.Part
	index, collider int32        // of the part in its body
	Kinematic       int32        // or -1
	Pose            convex.Pose  // of the body, at the last search
	Traits          Traits       // those that say which kernel it needs
	list, count     int32        // its neighbours, unless there are none or too many to list
	bounds          spatial.Rect // of all that it may cover before the next
	rimmed          uint64       // one more than the model's periods, when its neighbours were found and its Rim traced
	gone            bool
	Abuts           bool // another obstacle may hide some of its outline
}

// appendObstacles lists the solid parts of a body, and returns how far they reach from its centre of mass.
func (m *Model) appendObstacles(row int, kinematic int32) (reach float64) {
	w := m.World
	o, parts := Obstacle{Entity: w.Entity[row], Kinematic: kinematic, Pose: w.Pose(row)}, m.SceneryParts(row, nil)
	for i := range parts {
		if o.Part, o.index = &parts[i], int32(i); !o.Part.Sensor {
			o.Traits, o.collider, o.bounds = traitsOf(o.Part), o.Part.Collider, o.Part.Hull.Bounds(o.Pose)
			m.Obstacles, m.sceneryTraits = append(m.Obstacles, o), m.sceneryTraits|o.Traits
			reach = max(reach, o.Part.Center.Sub(w.Center(row)).Len()+o.Part.Reach)
		}
	}
	return reach
}

// SceneryParts returns those that a body has as scenery. A plain disc's is made up in disc, unless that is nil.
func (m *Model) SceneryParts(row int, disc []store.Part) []store.Part {
	if d := m.World.Detail[row]; d != nil {
		return d.Welded
	}
	if disc == nil {
		disc = []store.Part{newDisc()}
	}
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

// Axis returns the way along a boxy obstacle, and the half lengths of its core along and across that.
func (o *Obstacle) Axis() (along vec, length, width float64) {
	turn, half := o.Part.Box.Rotation.Then(o.Pose.Rotation), o.Part.Box.Half
	if half.Y > half.X {
		return vec{X: -turn.Sin, Y: turn.Cos}, half.Y, half.X
	}
	return vec{X: turn.Cos, Y: turn.Sin}, half.X, half.Y
}

// MarginOf returns how far an obstacle may move from its Pose before the next search.
func (m *Model) MarginOf(o *Obstacle) float64 {
	if o.Kinematic < 0 {
		return 0
	}
	return m.Kinematics[o.Kinematic].Margin
}

// OriginOf returns where the Place of an obstacle's record counts from.
func (m *Model) OriginOf(o *Obstacle) vec {
	if o.Kinematic < 0 {
		return o.Pose.Apply(o.Part.Center)
	}
	return m.Kinematics[o.Kinematic].First.Origin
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

// listNeighbours finds those of a static obstacle.
func (m *Model) listNeighbours(o *Obstacle) {
	var s Scratch
	s.Near = m.near[:0]
	m.appendObstaclesIn(&m.fixed, o.surroundings(), mostNeighbours, &s)
	m.order(s.Near)
	m.near, o.Abuts, o.count = s.Near, len(s.Near) > 1, 0
	if !o.Abuts || len(s.Near) > mostNeighbours {
		return
	}
	if o.list == 0 {
		m.neighbours = append(m.neighbours, [mostNeighbours]Near{})
		o.list = int32(len(m.neighbours))
	}
	o.count = int32(copy(m.neighbours[o.list-1][:], s.Near))
}

func (m *Model) neighboursOf(o *Obstacle) []Near { return m.neighbours[o.list-1][:o.count] }

// ObstaclesAt lists in s.Near those that may be within reach of a point of an image's outline, that one included.
func (m *Model) ObstaclesAt(own Near, point vec, reach float64, s *Scratch) []Near {
	o, box := &m.Obstacles[own.Index], spatial.Rect{Min: point, Max: point}.Grow(reach)
	if o.count == 0 {
		return m.ObstaclesIn(box, math.MaxInt32, s)
	}
	s.Near = s.Near[:0]
	for _, near := range m.neighboursOf(o) {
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
	rank  uint64 // of its name
}

// Is says that two are the same image of the same obstacle.
func (n Near) Is(other Near) bool { return n.Index == other.Index && n.Image == other.Image }

// BoundsOf returns a box round all that an image may cover before the next search.
func (m *Model) BoundsOf(near Near) spatial.Rect {
	box, shift := m.Obstacles[near.Index].bounds, m.ShiftOf(near.Image)
	return spatial.Rect{Min: box.Min.Add(shift), Max: box.Max.Add(shift)}
}

// ObstaclesIn lists in s.Near the obstacles whose boxes overlap a box. Past limit it stops early, and leaves them in any order.
func (m *Model) ObstaclesIn(box spatial.Rect, limit int, s *Scratch) []Near {
	s.Near = s.Near[:0]
	m.appendObstaclesIn(&m.fixed, box, limit, s)
	if m.appendObstaclesIn(&m.moving, box, limit, s); len(s.Near) > 1 && len(s.Near) <= limit {
		m.order(s.Near)
	}
	return s.Near
}

// order sorts by name, since the trees' own order depends on the edits that led to them.
func (m *Model) order(near []Near) {
	slices.SortFunc(near, func(a, b Near) int {
		if a.rank != b.rank {
			return cmp.Compare(a.rank, b.rank)
		}
		return cmp.Or(cmp.Compare(a.Image[0], b.Image[0]), cmp.Compare(a.Image[1], b.Image[1]))
	})
}

func (m *Model) appendObstaclesIn(tree *bvh.Tree, box spatial.Rect, limit int, s *Scratch) {
	m.eachObstacleIn(tree, box, func(i int32, image Image, box spatial.Rect) bool {
		if o := &m.Obstacles[i]; o.bounds.Overlaps(box) {
			s.Near = append(s.Near, Near{i, image, uint64(uint32(o.Entity))<<32 | uint64(o.index)})
		}
		return len(s.Near) <= limit
	})
}

// eachObstacleIn visits those of a tree whose surroundings overlap a box, until visit returns false.
// It gives the image that does, and the box as the obstacle itself would see it.
func (m *Model) eachObstacleIn(tree *bvh.Tree, box spatial.Rect, visit func(index int32, image Image, box spatial.Rect) bool) {
	if tree.Len() == 0 {
		return
	}
	all, period := tree.Bounds(), m.World.Period
	y0, y1 := images(box.Min.Y-all.Max.Y, box.Max.Y-all.Min.Y, box.Center().Y-period.Min.Y, period.Size.Y)
	for y := y0; y <= y1; y++ {
		offset := float64(float64(y) * period.Offset)
		x0, x1 := images(box.Min.X-offset-all.Max.X, box.Max.X-offset-all.Min.X, box.Center().X-offset-period.Min.X, period.Size.X)
		for x := x0; x <= x1; x++ {
			image := Image{int32(x), int32(y)}
			shift := m.ShiftOf(image)
			seen := spatial.Rect{Min: box.Min.Sub(shift), Max: box.Max.Sub(shift)}
			if !tree.Each(seen, func(i int32) bool { return m.Obstacles[i].gone || visit(i, image, seen) }) {
				return
			}
		}
	}
}
