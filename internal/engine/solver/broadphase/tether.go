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

// tetherTile fills a tile's slots, and writes their leashes into its blocks.
func (s *Search) tetherTile(k, _ int) {
	g, t := s.tiling, &s.tiling.Tiles[k]
	some := g.Place(t, s.grid.Order, s.samples)
	s.tiles[k] = tile{strays: s.tiles[k].strays[:0], spokes: s.tiles[k].spokes[:0], round: some&model.Round != 0}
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
	b.Arm, b.Swing, b.Sway = kernel.Floats{}, kernel.Floats{}, kernel.Floats{}
	for k := range slots {
		sl, i := &slots[k], k%kernel.Lanes
		c := &circles[sl.Shape]
		size := math.Float32frombits(min(math.Float32bits(shapes[sl.Shape].Size), math.Float32bits(largest)))
		length := float32(c.R) - sl.Radius
		b.LeashX[i], b.LeashY[i], b.Leash[i], b.Size[i] = float32(c.X-sl.Origin.X), float32(c.Y-sl.Origin.Y), length, size
		odd |= (lane.Bit(length > size) | lane.Bit(sl.Traits&(model.Quirky|model.Round) != model.Round)) << i
		wide, high = max(wide, math.Float64bits(math.Abs(c.X-middle.X)+c.R)), max(high, math.Float64bits(math.Abs(c.Y-middle.Y)+c.R))
	}
	half := vec{X: math.Float64frombits(wide), Y: math.Float64frombits(high)}
	return spatial.Rect{Min: middle.Sub(half), Max: middle.Add(half)}, odd
}

// tetherBody tethers a body that is more than a disc, or may be fast.
func (s *Search) tetherBody(slot int32) {
	sl := &s.tiling.Slots[slot]
	if sl.Traits&model.Follower != 0 {
		s.tether(slot, vec{}, &leash{}, 0)
		return
	}
	a := &s.samples[sl.Shape]
	var own leash
	l := &own
	if sl.Traits&(model.Quirky|model.Round) == model.Round {
		s.measure(l, sl.Shape, a)
	} else {
		l = &s.leashes[sl.Shape]
	}
	if s.tether(slot, vec{}, l, a.Angle); sl.Traits&model.Round != 0 && s.model.Outruns(a.Velocity().Sub(s.model.Flow), sweptDiscs/2*l.size) {
		sl.Traits |= model.Unusual
	}
}

// tether gives the body in a slot its leash, which starts at from and at an angle.
func (s *Search) tether(slot int32, from vec, l *leash, angle float32) {
	block, i := s.tiling.BlockOf(slot)
	block.LeashX[i], block.LeashY[i] = lane.Narrow(from.Add(l.center))
	block.Leash[i], block.Size[i], block.Arm[i], block.Swing[i] = float32(l.length), float32(l.size), float32(l.arm), float32(l.swing)
	block.Sway[i], block.Angle[i] = float32(l.sway), angle
	if s.tiling.Slots[slot].Traits&(model.Hollow|model.Follower) != 0 {
		block.Leash[i] = kernel.Far
	}
	t := &s.tiles[s.tiling.TileOf(slot).Index]
	t.brisk = t.brisk || l.length > brisk*l.size
}
