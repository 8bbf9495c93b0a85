package broadphase

import (
	"math"

	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/solver/batch"
	"github.com/scree2d/scree/internal/engine/solver/lane"
	"github.com/scree2d/scree/internal/engine/solver/model"
)

// Strays says that a body at (x, y) is off a leash of some length, or will be when it has gone on by (dx, dy).
func Strays(b *kernel.BodyBlock, i int, length, x, y, dx, dy float32) bool {
	x, y = x-b.LeashX[i], y-b.LeashY[i]
	return lane.Squared(x+float32(dx), y+float32(dy)) > length*length || lane.Squared(x, y) > length*length || length < 0
}

// TurnedSince returns how far a body at some angle has turned since it was given its leash.
func TurnedSince(b *kernel.BodyBlock, i int, angle float64) float64 {
	return model.Shortest(angle - float64(b.Angle[i]))
}

// LeashLeft returns the length of the leash of a body at some angle, which is about to turn on.
func LeashLeft(b *kernel.BodyBlock, i int, angle, turn float64) float32 {
	return b.Leash[i] - b.Swung(i, float32(math.Abs(TurnedSince(b, i, angle))+math.Abs(turn)))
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

// CheckLeash lists a body if the coming step, from center at a velocity and a spin, would take it off its leash.
func (s *Search) CheckLeash(t *batch.Tile, slot int32, center, v vec, spin float64) {
	m, sl := s.model, &s.tiling.Slots[slot]
	b, i := s.tiling.BlockOf(slot)
	length, dt := b.Leash[i], float32(m.DT)
	if b.Swing[i] > 0 {
		length = LeashLeft(b, int(i), m.World.Angle[sl.Row], float64(spin*m.DT))
	}
	x, y := lane.Narrow(center.Sub(sl.Origin))
	roamed := lane.Squared(x, y) > s.far
	if Strays(b, int(i), length, x, y, dt*float32(v.X), dt*float32(v.Y)) || roamed && sl.Traits&model.Hollow != 0 {
		s.AddStray(t, slot)
		s.tiles[t.Index].roamed = s.tiles[t.Index].roamed || roamed
	}
}

// Inspect lists the strays again, when the world has been edited since the last step did.
func (s *Search) Inspect() { s.pool.Run(len(s.tiles), s.tasks.inspect) }

func (s *Search) inspectTile(k, _ int) {
	t := &s.tiling.Tiles[k]
	s.ClearStrays(t)
	for slot := t.First; slot < t.End; slot++ {
		if sl := &s.tiling.Slots[slot]; sl.Traits&model.Follower == 0 && !s.model.Asleep(sl.Row) {
			s.CheckLeash(t, slot, s.model.CenterOf(sl.Row, sl.Traits), s.heading(sl.Row), s.spinning(sl.Row))
		}
	}
}
