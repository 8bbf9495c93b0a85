// Package batch is the memory that kernels work on. A search sorts the dynamic shapes by place into
// slots, cuts the slots into tiles, and packs each tile's contacts and joints into the lanes of batches.
//
// This package decides where everything is. The numbers in records and lanes belong, during a sweep,
// to whichever tile has the turn on them: see package schedule.
package batch

import (
	"math/bits"
	"sync/atomic"

	"github.com/scree2d/scree/internal/engine/grid"
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/prefetch"
	"github.com/scree2d/scree/internal/engine/solver/lane"
	"github.com/scree2d/scree/internal/engine/solver/model"
	"github.com/scree2d/scree/internal/engine/solver/schedule"
	"github.com/scree2d/scree/internal/engine/store"
	"github.com/scree2d/scree/spatial"
)

type vec = spatial.Vec

// A Tiling is the slots, records and tiles of the last search.
type Tiling struct {
	Slots        []Slot
	SlotOf       []int32 // by shape
	Shapes, Rows []int32 // those of the slots again, to prefetch by
	Tiles        []Tile

	// Records and Facings are the slots', those of slots to come, then the ground's, each tile's spares, and the ghosts and hubs' copies.
	Records []kernel.Body
	Facings []kernel.Facing
	Blocks  []kernel.BodyBlock // one for each Lanes slots
	Ground  int32              // the record that all static shapes share

	model    *model.Model
	schedule *schedule.Schedule
	shift    uint         // a tile has 2^shift slots
	before   []int32      // SlotOf, before the search
	names    []model.Name // by slot, if asked for
	records  atomic.Int32
}

// A Slot is what the step needs to know of one shape.
// The record of a body is in the slot of its first shape; the others' stay empty.
type Slot struct {
	Origin     vec // that its record's Place counts from
	Shape, Row int32
	Body       int32 // slot
	Was        int32 // its slot before the search, or -1
	Radius     float32
	Material   uint16
	Traits     model.Traits
}

// New returns an empty tiling of a model.
func New(m *model.Model, turns *schedule.Schedule) *Tiling { return &Tiling{model: m, schedule: turns} }

// Forget empties the tiling.
func (g *Tiling) Forget() { g.Tiles, g.Slots, g.SlotOf = g.Tiles[:0], g.Slots[:0], g.SlotOf[:0] }

// FollowEnrol lets each shape of a new list still find its old slot.
func (g *Tiling) FollowEnrol() {
	g.before, g.SlotOf = g.SlotOf, grid.Resize(g.before, len(g.model.Former))
	for i, was := range g.model.Former {
		if g.SlotOf[i] = -1; was >= 0 && int(was) < len(g.before) {
			g.SlotOf[i] = g.before[was]
		}
	}
}

// Cut takes the shapes in the order of their slots. It makes the tiles as small as is worth a task, so that many fit in cache together, but wider than
// a column of the grid, so that each meets only the next. Each must then be filled by Place.
// If named, the slots keep their shapes' names, which makes looking them up quicker.
func (g *Tiling) Cut(order []int32, column int, named bool) {
	n := len(order)
	g.Shapes, g.Rows = order, grid.Resize(g.Rows, n)
	g.shift = uint(min(max(bits.Len(uint(column)), leastShift(n, g.model.Bodies)), 13))
	g.Tiles = grid.Resize(g.Tiles, (n+1<<g.shift-1)>>g.shift)
	g.Ground = int32(n+n/spareShare+kernel.Lanes-1) &^ (kernel.Lanes - 1)
	spare := g.Ground + 4
	g.records.Store(spare + 4*int32(len(g.Tiles)))
	g.MakeRecords()
	clear(g.Records[n:])
	g.Facings[g.Ground] = kernel.Facing{Cos: 1, Fixed: 1}
	for k := range g.Tiles {
		g.open(int32(k), int32(min((k+1)<<g.shift, n)), spare+4*int32(k))
	}
	g.before, g.SlotOf = g.SlotOf, grid.Resize(g.before, n)
	g.Slots, g.Blocks = grid.Resize(g.Slots, n), grid.Resize(g.Blocks, int(g.Ground)/kernel.Lanes)
	g.names = grid.Resize(g.names, n*int(lane.Bit(named)))
}

func (g *Tiling) open(k, end, spare int32) {
	t := &g.Tiles[k]
	t.Index, t.First, t.End, t.Spare = k, k<<g.shift, end, spare
	g.Records[spare], g.Facings[spare] = kernel.Body{Motion: kernel.Motion{InvMass: 1}}, kernel.Facing{Cos: 1}
}

// leastShift gives a small world enough tiles for two workers. Larger tiles leave fewer batches part empty, above all
// with compounds, since a tile needs as many batches as any of its bodies has contacts.
func leastShift(shapes, bodies int) int {
	switch many := shapes > 6144; {
	case many && shapes > 2*bodies:
		return 10
	case shapes > 4096 || 4*shapes > 5*bodies:
		return 9
	}
	return 8
}

// Place moves a tile's shapes into their slots.
func (g *Tiling) Place(t *Tile, samples []model.Sample) {
	order, rows := g.Shapes[t.First:t.End], g.Rows[t.First:t.End]
	prefetch.All(g.Slots[t.First:t.End])
	prefetch.Each(g.model.Shapes, order)
	prefetch.Each(samples, order)
	prefetch.Each(g.before, order)
	prefetch.Each(g.SlotOf, order)
	slots, shapes, slotOf, was := g.Slots[t.First:t.End], g.model.Shapes, g.SlotOf, g.before
	all, some, bodies := ^model.Traits(0), model.Traits(0), uint32(0)
	for k, i := range order {
		shape, s, slot := &shapes[i], &slots[k], t.First+int32(k)
		s.Shape, s.Row, s.Body, s.Was, s.Radius, s.Material, s.Traits = i, shape.Row, slot, was[i], shape.Reach, shape.Material, shape.Traits
		s.Origin, slotOf[i], all, some = samples[i].Origin, slot, all&shape.Traits, some|shape.Traits
		rows[k] = shape.Row
		bodies += lane.Bit(shape.Traits&model.Leading != 0)
	}
	t.Bodies, t.All, t.Some, t.Turned = int32(bodies), all, some, all&model.Round == 0 || some&model.Jointed != 0
	for k := 0; len(g.names) > 0 && k < len(order); k++ {
		g.names[int(t.First)+k] = shapes[order[k]].Name()
	}
	blocks, facings := g.BlocksOf(t), g.Facings[t.First:t.End]
	for k := range blocks {
		first := t.First + int32(k*kernel.Lanes)
		blocks[k].First, blocks[k].Count, blocks[k].Limited, blocks[k].Delayed, blocks[k].Shy = first, min(kernel.Lanes, t.End-first), 0, 0, 0
		blocks[k].Apart = true // no two have the same records
	}
	for k := range facings {
		facings[k] = kernel.Facing{Cos: 1}
	}
}

// Carry puts the origins of a tile's slots some way from their samples'. All tiles must follow, so that lanes keep their offsets.
func (g *Tiling) Carry(t *Tile, samples []model.Sample, way vec) {
	for k, slots := 0, g.Slots[t.First:t.End]; k < len(slots); k++ {
		slots[k].Origin = samples[slots[k].Shape].Origin.Add(way)
	}
}

// JoinCompounds points the later shapes of each body at its record, once all tiles are placed.
func (g *Tiling) JoinCompounds() {
	shapes := g.model.Shapes
	for i := 0; g.model.Bodies < len(shapes) && i < len(shapes); i++ {
		if shapes[i].Traits&model.Leading == 0 {
			g.Slots[g.SlotOf[i]].Body = g.Slots[g.SlotOf[i-1]].Body
		}
	}
}

// MakeRecords makes room for all the ghosts so far. It may move Records and Facings.
func (g *Tiling) MakeRecords() {
	n := int(g.records.Load())
	g.Records, g.Facings = grid.Resize(g.Records, n), grid.Resize(g.Facings, n)
}

// TileOf returns the tile that has a slot.
func (g *Tiling) TileOf(slot int32) *Tile { return &g.Tiles[slot>>(g.shift&31)] }

// BlocksOf returns a tile's blocks.
func (g *Tiling) BlocksOf(t *Tile) []kernel.BodyBlock {
	return g.Blocks[t.First/kernel.Lanes : (t.End+kernel.Lanes-1)/kernel.Lanes]
}

// FetchAhead asks for the next block but one, with its slots and records, for a loop that has come to this one.
func (g *Tiling) FetchAhead(t *Tile, b *kernel.BodyBlock) {
	first, end := b.First+2*kernel.Lanes, min(b.First+3*kernel.Lanes, t.End)
	if b.First == t.First {
		first = b.First
	}
	if first < end {
		prefetch.All(g.Blocks[first/kernel.Lanes : (end+kernel.Lanes-1)/kernel.Lanes])
		prefetch.All(g.Slots[first:end])
		prefetch.All(g.Records[first:end])
	}
}

// BlockOf returns a slot's block, and its lane there.
func (g *Tiling) BlockOf(slot int32) (*kernel.BodyBlock, uint32) {
	return &g.Blocks[uint32(slot)/kernel.Lanes], uint32(slot) % kernel.Lanes
}

// ShapeIn returns the shape in a slot.
func (g *Tiling) ShapeIn(slot int32) *model.Shape { return &g.model.Shapes[g.Slots[slot].Shape] }

// PartIn returns the part in a slot. A plain disc's is made up in disc, from the slot alone, which spares two cache misses.
func (g *Tiling) PartIn(slot int32, disc *store.Part) *store.Part {
	s := &g.Slots[slot]
	if s.Traits&model.Detailed != 0 {
		return g.model.PartOf(s.Shape)
	}
	model.MakeDisc(disc, float64(s.Radius), s.Material)
	return disc
}

// BodyOf returns the slot of a dynamic body that takes part.
func (g *Tiling) BodyOf(e store.Entity) int32 { return g.SlotOf[g.model.FirstShape(e)] }

// SolidsOf returns the solid shapes of the body whose record is in a slot.
func (g *Tiling) SolidsOf(s *Slot) (first, end int32) {
	if s.Traits&model.Followed != 0 {
		return s.Shape, g.model.EndOf(s.Shape)
	}
	return s.Shape, s.Shape + int32(lane.Bit(s.Traits&(model.Hollow|model.Follower) == 0))
}

// Having returns the lanes of one of a tile's blocks whose shapes have any of some traits.
func (g *Tiling) Having(t *Tile, b *kernel.BodyBlock, traits model.Traits) (lanes uint32) {
	if t.Some&traits == 0 || t.All&traits != 0 {
		return (1<<b.Count - 1) * lane.Bit(t.All&traits != 0)
	}
	for k, slots := b.Count-1, g.Slots[b.First:][:b.Count]; k >= 0; k-- {
		lanes = 2*lanes + lane.Bit(slots[k].Traits&traits != 0)
	}
	return lanes
}

// TakeNames returns the name in each slot, and keeps spare in their place.
func (g *Tiling) TakeNames(spare []model.Name) (names []model.Name) {
	names, g.names = g.names, spare[:0]
	return names
}

// Shift moves a body, and gives it no speed.
func (g *Tiling) Shift(slot int32, way vec) {
	place := &g.Records[slot].Place
	place.X, place.Y = lane.Narrow(lane.Widen(place.X, place.Y).Add(way))
}

// Touch notes that a body is not in free flight in this step.
func (g *Tiling) Touch(slot int32) {
	b, i := g.BlockOf(slot)
	b.Forces.Touched[i] = 1
}
