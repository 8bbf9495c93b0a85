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
	own.strays, own.roamers = own.strays[:0], own.roamers[:0]
}

// AddStray lists one of a tile's bodies for a patch.
func (s *Search) AddStray(t *batch.Tile, slot int32) {
	s.tiles[t.Index].strays = append(s.tiles[t.Index].strays, slot)
}

// A Course is where a block's bodies are, from their slots' origins, and how they are about to move.
type Course struct {
	batch       [1]kernel.CourseBatch
	Angle, Spin [kernel.Lanes]float64
}

// Set fills in one lane.
func (c *Course) Set(i int32, at, v vec, angle, spin float64) {
	i &= kernel.Lanes - 1
	f := &c.batch[0]
	f.X[i], f.Y[i], f.VX[i], f.VY[i], c.Angle[i], c.Spin[i] = float32(at.X), float32(at.Y), float32(v.X), float32(v.Y), angle, spin
}

// Place corrects where a lane's body is.
func (c *Course) Place(i int32, at vec) { c.batch[0].X[i], c.batch[0].Y[i] = lane.Narrow(at) }

// CheckLeashes lists the bodies in some lanes that are off their leashes, or that the coming step would take off.
func (s *Search) CheckLeashes(t *batch.Tile, b *kernel.BodyBlock, lanes uint32, c *Course) {
	f, dt := &c.batch[0], s.model.DT
	f.Count, f.LeashX, f.LeashY, f.Leash = b.Count, b.LeashX, b.LeashY, b.Leash
	for i := range lane.Each(lanes &^ s.tiling.Having(t, b, model.Round)) {
		f.Leash[i] -= b.Swung(int(i), float32(math.Abs(TurnedSince(b, int(i), c.Angle[i]))+math.Abs(c.Spin[i]*dt)))
	}
	s.grid.Kernels.MarkStrays(c.batch[:], &kernel.Step{DT: float32(dt)})
	own := &s.tiles[t.Index]
	for i := range lane.Each(lanes & (f.Strays | s.tiling.Having(t, b, model.Hollow))) {
		if lane.Squared(f.X[i], f.Y[i]) > s.far {
			own.roamers = append(own.roamers, b.First+i)
		} else if f.Strays>>i&1 != 0 {
			own.strays = append(own.strays, b.First+i)
		}
	}
}

// inspect lists the strays again in the tiles that have a body which was driven since they were stored, or in all.
func (s *Search) inspect(all bool) {
	m, g, w := s.model, s.tiling, s.model.World
	s.doubted = s.doubted[:0]
	doubt := func(first int32) {
		if k := g.TileOf(g.SlotOf[first]).Index; !s.tiles[k].doubted {
			s.doubted, s.tiles[k].doubted = append(s.doubted, k), true
		}
	}
	if all || !w.Drives.Holds(s.drives) {
		for k := range g.Tiles {
			s.doubted = append(s.doubted, int32(k))
		}
	} else {
		for index := range w.Drives.Since(s.drives) {
			if first := m.Listed(index); first >= 0 {
				doubt(first)
			}
		}
		for _, first := range s.review.Leavers {
			doubt(first)
		}
	}
	s.drives = w.Drives.Now()
	s.pool.Run(len(s.doubted), s.tasks.inspect)
}

func (s *Search) inspectTile(k, _ int) {
	g, t, m, w := s.tiling, &s.tiling.Tiles[s.doubted[k]], s.model, s.model.World
	s.ClearStrays(t)
	s.tiles[t.Index].doubted = false
	var course Course
	for k, blocks := 0, g.BlocksOf(t); k < len(blocks); k++ {
		b := &blocks[k]
		slots, present := g.Slots[b.First:][:b.Count], g.Having(t, b, model.Leading)
		for i := range slots {
			sl := &slots[i]
			if sl.Row < 0 {
				present &^= 1 << i
				continue
			}
			course.Set(int32(i), w.Position[sl.Row].Sub(sl.Origin), s.heading(sl.Row).Sub(m.Flow), 0, 0)
		}
		for i := range lane.Each(present &^ g.Having(t, b, model.Round)) {
			course.Angle[i], course.Spin[i] = w.Angle[slots[i].Row], s.spinning(slots[i].Row)
		}
		for i := range lane.Each(present & (g.Having(t, b, model.Quirky) | -lane.Bit(m.Periodic))) {
			course.Place(i, m.CenterOf(slots[i].Row, slots[i].Traits).Sub(slots[i].Origin))
		}
		s.CheckLeashes(t, b, present, &course)
	}
}
