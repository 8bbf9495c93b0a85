package broadphase

import (
	"math"

	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/solver/batch"
	"github.com/scree2d/scree/internal/engine/solver/lane"
	"github.com/scree2d/scree/internal/engine/solver/model"
)

// TurnedSince returns how far a body at some angle has turned since it was given its leash.
func TurnedSince(b *kernel.BodyBlock, i int, angle float64) float64 {
	return model.Shortest(angle - float64(b.Angle[i]))
}

// ClearStrays empties a tile's list of the bodies that need a patch.
func (s *Search) ClearStrays(t *batch.Tile) {
	own := &s.tiles[t.Index]
	own.strays, own.roamed = own.strays[:0], false
}

// AddStray lists one of a tile's bodies for a patch.
func (s *Search) AddStray(t *batch.Tile, slot int32) {
	s.tiles[t.Index].strays = append(s.tiles[t.Index].strays, slot)
}

// A Course is where a block's bodies are, from their slots' origins, and how they are about to move.
type Course struct {
	X, Y, VX, VY kernel.Floats
	Angle, Spin  [kernel.Lanes]float64
}

// Set fills in one lane.
func (c *Course) Set(i int32, at, v vec, angle, spin float64) {
	i &= kernel.Lanes - 1
	c.X[i], c.Y[i], c.VX[i], c.VY[i], c.Angle[i], c.Spin[i] = float32(at.X), float32(at.Y), float32(v.X), float32(v.Y), angle, spin
}

// CheckLeashes lists the bodies in some lanes that are off their leashes, or that the coming step would take off.
func (s *Search) CheckLeashes(t *batch.Tile, b *kernel.BodyBlock, lanes uint32, c *Course) {
	left, dt, strays := b.Leash, s.model.DT, uint32(0)
	for i := range lane.Each(lanes &^ s.tiling.Having(t, b, model.Round)) {
		left[i] -= b.Swung(int(i), float32(math.Abs(TurnedSince(b, int(i), c.Angle[i]))+math.Abs(c.Spin[i]*dt)))
	}
	for i, dt := kernel.Lanes-1, float32(dt); i >= 0; i-- {
		x, y, most := c.X[i]-b.LeashX[i], c.Y[i]-b.LeashY[i], left[i]*left[i]
		strays = 2*strays + (lane.Bit(lane.Squared(x+float32(dt*c.VX[i]), y+float32(dt*c.VY[i])) > most) | lane.Bit(lane.Squared(x, y) > most) | lane.Bit(left[i] < 0))
	}
	own := &s.tiles[t.Index]
	for i := range lane.Each(lanes & (strays | s.tiling.Having(t, b, model.Hollow))) {
		if roamed := lane.Squared(c.X[i], c.Y[i]) > s.far; roamed || strays>>i&1 != 0 {
			own.strays, own.roamed = append(own.strays, b.First+i), own.roamed || roamed
		}
	}
}

// Inspect lists the strays again, when the world has been edited since the last step did.
func (s *Search) Inspect() { s.pool.Run(len(s.tiles), s.tasks.inspect) }

func (s *Search) inspectTile(k, _ int) {
	t := &s.tiling.Tiles[k]
	s.ClearStrays(t)
	m, blocks := s.model, s.tiling.BlocksOf(t)
	var course Course
	for k := range blocks {
		b, awake := &blocks[k], uint32(0)
		for i := range b.Count {
			if sl := &s.tiling.Slots[b.First+i]; sl.Traits&model.Follower == 0 && !m.Asleep(sl.Row) {
				course.Set(i, m.CenterOf(sl.Row, sl.Traits).Sub(sl.Origin), s.heading(sl.Row), m.World.Angle[sl.Row], s.spinning(sl.Row))
				awake |= 1 << i
			}
		}
		s.CheckLeashes(t, b, awake, &course)
	}
}
