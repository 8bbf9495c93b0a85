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
	return lane.Squared(x+float32(dx), y+float32(dy)) > length*length || lane.Squared(x, y) > length*length
}

// TurnedSince returns the angle that a body had turned, when the step began, since it was given its leash.
func (s *Search) TurnedSince(slot int32) float64 {
	return model.Shortest(s.model.World.Angle[s.tiling.Slots[slot].Row] - float64(s.sampleNow(slot).Angle))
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

// CheckLeash lists a body if the coming step, at velocity v, would take it off its leash.
func (s *Search) CheckLeash(t *batch.Tile, slot int32, v vec) {
	m, sl := s.model, &s.tiling.Slots[slot]
	b, i := s.tiling.BlockOf(slot)
	length, dt := b.Leash[i], float32(m.DT)
	if b.Arm[i] > 0 {
		turn := math.Abs(s.TurnedSince(slot)) + math.Abs(float64(m.World.AngularVelocity[sl.Row]*m.DT))
		length -= float32(float64(b.Arm[i]) * min(turn, 2))
	}
	x, y := lane.Narrow(m.CenterOf(sl.Row, sl.Traits).Sub(sl.Origin))
	roamed := lane.Squared(x, y) > s.far
	if length < 0 || Strays(b, int(i), length, x, y, dt*float32(v.X), dt*float32(v.Y)) || roamed && sl.Traits&model.Hollow != 0 {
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
			s.CheckLeash(t, slot, s.heading(sl.Row))
		}
	}
}
