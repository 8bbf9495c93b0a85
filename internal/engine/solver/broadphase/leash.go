package broadphase

import (
	"math"

	"github.com/scree2d/scree/internal/engine/grid"
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/solver/batch"
	"github.com/scree2d/scree/internal/engine/solver/lane"
	"github.com/scree2d/scree/internal/engine/solver/model"
	"github.com/scree2d/scree/spatial"
)

// Lengths, as parts of a body's size.
const (
	lead  = 1.3 // the farthest that a leash looks ahead so as to last beyond one step
	brisk = 1.5 // a longer leash belongs to a body that could knock others off theirs
	roams = 64  // beyond this from its slot's origin, a float32 place is too coarse
)

// leashSteps is how many steps the leash of a slow body is made to last.
const leashSteps = 4

// heading is a body's mean velocity over the coming step, as far as can be told. Gravity is left
// out: the skin covers it, and what rests does not fall.
func (s *Search) heading(row int32) vec {
	w := s.model.World
	if w.Forced {
		return w.Velocity[row].Add(w.Force[row].Scale(s.model.DT / (2 * w.Mass[row])))
	}
	return w.Velocity[row]
}

func (s *Search) sampleOf(row int32, t model.Traits) model.Sample {
	w := s.model.World
	return model.NewSample(s.model.CenterOf(row, t), s.heading(row), w.AngularVelocity[row], w.Angle[row])
}

// A leash is the circle that a body's centre of mass may move in, from where it was sampled.
type leash struct {
	center vec
	length float64
	size   float64 // of the body's thinnest part; a boulder's is near that of the sand round it
	arm    float64 // from its centre of mass to the farthest centre of a part
	swing  float64 // and to the farthest point of a core
}

// least and most are min and max for numbers that are not negative, at a third of the cost.
func least(a, b float64) float64 {
	return math.Float64frombits(min(math.Float64bits(a), math.Float64bits(b)))
}

func most(a, b float64) float64 {
	return math.Float64frombits(max(math.Float64bits(a), math.Float64bits(b)))
}

// span covers the way ahead. A fast body's covers the way back too, in case it bounces.
func span(v vec, horizon, size float64) (center vec, length float64) {
	speed := v.Len()
	travel := float64(speed * horizon)
	travel = most(travel, least(float64(leashSteps*travel), float64(lead*size)))
	ahead := least(float64(travel/2), size)
	return v.Scale(ahead / (speed + 1e-300)), float64(model.Skin*size) + (travel - ahead)
}

// leashOf takes the first shape of a body.
func (s *Search) leashOf(first int32, a *model.Sample) leash {
	m := s.model
	l, room := leash{size: 2 * m.Typical}, m.Room
	for i, end := first, m.EndOf(first); i < end; i++ {
		if shape := &m.Shapes[i]; shape.Traits&model.Hollow == 0 {
			arm := s.offsetOf(shape).Len()
			l.size, l.arm, room = min(l.size, float64(shape.Size)), max(l.arm, arm), min(room, m.Room-float64(shape.Reach))
			l.swing = max(l.swing, float64(lane.Bit(shape.Traits&model.Round == 0))*(arm+float64(shape.Reach)))
		}
	}
	l.center, l.length = span(a.Velocity(), m.Horizon, l.size)
	if l.length += float64(l.arm * min(math.Abs(float64(a.Spin))*m.Horizon, 2)); l.length > room {
		l.center, l.length = vec{}, max(room, 0)
	}
	return l
}

// offsetOf returns the way from a body's centre of mass to that of a shape's circle, in its frame.
func (s *Search) offsetOf(shape *model.Shape) vec {
	if shape.Traits&model.Quirky == 0 {
		return vec{}
	}
	d := s.model.World.Detail[shape.Row]
	return d.Skinned[shape.Part].Center.Sub(d.Center)
}

// circleOf returns the circle that holds a shape wherever its leash lets it go.
func (s *Search) circleOf(shape *model.Shape, a *model.Sample, l leash) grid.Circle {
	center := a.Origin.Add(l.center)
	if shape.Traits&model.Hollow != 0 {
		return grid.Circle{X: center.X, Y: center.Y, R: -1}
	}
	if l.arm > 0 {
		center = center.Add(s.offsetOf(shape).Rotate(float64(a.Angle)))
	}
	return grid.Circle{X: center.X, Y: center.Y, R: float64(shape.Reach) + l.length}
}

// tetherTile fills a tile's slots, and writes their leashes into its blocks.
func (s *Search) tetherTile(k, _ int) {
	g, t := s.tiling, &s.tiling.Tiles[k]
	s.tiles[k] = tile{strays: s.tiles[k].strays[:0]}
	some := g.Place(t, s.grid.Order, s.samples)
	blocks := g.BlocksOf(t)
	for k := range blocks {
		b := &blocks[k]
		bounds, odd := tetherPlain(b, g.Slots[b.First:][:b.Count], s.circles, s.model.Shapes, float32(2*s.model.Typical))
		for i := range lane.Each(odd) {
			s.tetherBody(b.First + i)
		}
		if some&model.Quirky != 0 {
			bounds = s.boundsOf(b.First, b.First+b.Count)
		}
		s.bounds[b.First/kernel.Lanes] = bounds
	}
}

// tetherPlain reads a block's leashes off its circles. It returns a box round those,
// and the lanes for which that will not do.
func tetherPlain(b *kernel.BodyBlock, slots []batch.Slot, circles []grid.Circle, shapes []model.Shape, largest float32) (_ spatial.Rect, odd uint32) {
	middle := slots[len(slots)/2].Origin
	var wide, high uint64 // positive floats compare as their bits do, and those need no branch
	b.Arm = kernel.Floats{}
	for k := range slots {
		sl, i := &slots[k], k%kernel.Lanes
		c := &circles[sl.Shape]
		size := math.Float32frombits(min(math.Float32bits(shapes[sl.Shape].Size), math.Float32bits(largest)))
		length := float32(c.R) - sl.Radius
		b.LeashX[i], b.LeashY[i], b.Leash[i], b.Size[i] = float32(c.X-sl.Origin.X), float32(c.Y-sl.Origin.Y), length, size
		b.Swing[i] = math.Float32frombits(math.Float32bits(sl.Radius) * lane.Bit(sl.Traits&model.Round == 0))
		odd |= (lane.Bit(length > size) | lane.Bit(sl.Traits&model.Quirky != 0)) << i
		wide, high = max(wide, math.Float64bits(math.Abs(c.X-middle.X)+c.R)), max(high, math.Float64bits(math.Abs(c.Y-middle.Y)+c.R))
	}
	half := vec{X: math.Float64frombits(wide), Y: math.Float64frombits(high)}
	return spatial.Rect{Min: middle.Sub(half), Max: middle.Add(half)}, odd
}

// tetherBody tethers a body that is quirky, or may be fast.
func (s *Search) tetherBody(slot int32) {
	sl := &s.tiling.Slots[slot]
	if sl.Traits&model.Follower != 0 {
		s.tether(slot, vec{}, leash{})
		return
	}
	a := &s.samples[sl.Shape]
	l := s.leashOf(sl.Shape, a)
	if s.tether(slot, vec{}, l); s.model.Outruns(a.Velocity(), sweptPair/2*l.size) {
		sl.Traits |= model.Unusual
	}
}

// tether gives the body in a slot its leash, which starts at from.
func (s *Search) tether(slot int32, from vec, l leash) {
	block, i := s.tiling.BlockOf(slot)
	block.LeashX[i], block.LeashY[i] = lane.Narrow(from.Add(l.center))
	block.Leash[i], block.Size[i], block.Arm[i], block.Swing[i] = float32(l.length), float32(l.size), float32(l.arm), float32(l.swing)
	if s.tiling.Slots[slot].Traits&(model.Hollow|model.Follower) != 0 {
		block.Leash[i] = kernel.Far
	}
	t := &s.tiles[s.tiling.TileOf(slot).Index]
	t.brisk = t.brisk || l.length > brisk*l.size
}
