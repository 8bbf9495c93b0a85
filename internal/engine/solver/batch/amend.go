package batch

import (
	"slices"
	"unsafe"

	"github.com/scree2d/scree/internal/engine/grid"
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/solver/model"
)

// Between searches, a body that arrives gets spare slots at the end, and one that leaves leaves its slots empty.

// spareShare is how many slots a search fills for each that it leaves spare.
const spareShare = 32

// Room returns how many slots are spare.
func (g *Tiling) Room() int { return int(g.Ground) - len(g.Slots) }

// TileSize returns how many slots a tile has when it is full.
func (g *Tiling) TileSize() int { return 1 << g.shift }

// Admit gives slots to the model's last body, and returns the first. It may add tiles.
func (g *Tiling) Admit(origin vec) (body int32) {
	body = int32(len(g.Slots))
	for i := int32(len(g.SlotOf)); int(i) < len(g.model.Shapes); i++ {
		shape, slot := &g.model.Shapes[i], int32(len(g.Slots))
		if k := slot >> g.shift; int(k) == len(g.Tiles) {
			g.addTile(k)
		}
		g.Slots, g.SlotOf = append(g.Slots, Slot{origin, i, shape.Row, body, -1, shape.Reach, shape.Material, shape.Traits}), append(g.SlotOf, slot)
		if g.Shapes, g.Rows = append(g.Shapes, i), append(g.Rows, shape.Row); len(g.names) > 0 {
			g.names = append(g.names, shape.Name())
		}
		t := g.TileOf(slot)
		t.End, t.All, t.Some = slot+1, t.All&shape.Traits, t.Some|shape.Traits
		t.Turned, g.Facings[slot] = t.Turned || shape.Traits&model.Round == 0, kernel.Facing{Cos: 1}
		b, lane := g.BlockOf(slot)
		if lane == 0 {
			*b = kernel.BodyBlock{First: slot}
		}
		b.Count++
	}
	g.TileOf(body).Bodies++
	return body
}

func (g *Tiling) addTile(k int32) {
	g.Tiles = grid.Resize(g.Tiles, int(k)+1)
	spare := g.records.Add(4) - 4
	g.MakeRecords()
	g.open(k, k<<g.shift, spare)
	t := &g.Tiles[k]
	t.Empty()
	t.Writes, t.Bodies, t.All, t.Some, t.Turned = append(t.Writes, k), 0, ^model.Traits(0), 0, false
}

// Follow takes note of the row that the model has for the body of a first shape.
func (g *Tiling) Follow(first int32) {
	for i, end := first, g.model.EndOf(first); i < end; i++ {
		g.Slots[g.SlotOf[i]].Row, g.Rows[g.SlotOf[i]] = g.model.Shapes[i].Row, g.model.Shapes[i].Row
	}
}

// Vacate empties the slots of a body that has no lanes left. They count as followers of nothing.
func (g *Tiling) Vacate(body int32) {
	first := g.Slots[body].Shape
	g.Follow(first)
	for i, end := first, g.model.EndOf(first); i < end; i++ {
		s, t := &g.Slots[g.SlotOf[i]], g.TileOf(g.SlotOf[i])
		s.Traits = model.Follower
		t.All, t.Some = t.All&s.Traits, t.Some|s.Traits
	}
	g.TileOf(body).Bodies--
}

// ContactsOf yields those of the body whose record is in a slot, in the order of Contacts.
// If it is told to, it goes on from the same lane, which the loop has filled with another.
func (g *Tiling) ContactsOf(body int32, yield func(Contact) (again, more bool)) {
	home := g.TileOf(body).Index
	for k := range g.Tiles {
		t := &g.Tiles[k]
		for list := Discs; list < Lists && slices.Contains(t.Writes, home); list++ {
			for c := (Contact{Tile: t, List: list}); c.Batch < t.Batches(list); c.Batch++ {
				if !c.yieldLanesOf(body, yield) {
					return
				}
			}
		}
	}
}

func (c Contact) yieldLanesOf(body int32, yield func(Contact) (again, more bool)) (more bool) {
	lanes := c.Common()
	for i := int32(0); i < kernel.Lanes; i++ { // padding lanes have no body's record
		if lanes.A[i] != body && lanes.B[i] != body {
			continue
		}
		c.Lane = i
		if again, more := yield(c); !more {
			return false
		} else if again {
			i--
		}
	}
	return true
}

// Drop takes a contact out of its batch, and moves the last one there into its lane.
func (c Contact) Drop() {
	t, last := c.Tile, c.Count()-1
	if t.Pairs--; c.List != Walls {
		t.Inner--
	}
	marks := c.Marks()
	*marks = kernel.Marks{Was: marks.Was, Bridged: marks.Bridged} // the next step makes the others anew
	moveBit(&marks.Was, c.Lane, last)
	moveBit(&marks.Bridged, c.Lane, last)
	if c.List == Discs {
		b := c.Disc()
		moveLane(unsafe.Pointer(&b.Contacts), unsafe.Sizeof(*b)-unsafe.Offsetof(b.Contacts), c.Lane, last)
		openDiscs(b, Opening{Count: last}, t.Spare)
		return
	}
	b := c.Manifold()
	out := b.Out[c.Lane]
	moveBit(&b.Seamed, c.Lane, last)
	moveBit(&b.Centred, c.Lane, last)
	b.Every1, b.Every2, b.Every4, b.Stale, b.Racing, b.Swept, b.Clear, b.Doubtful = 0, 0, 0, 0, 0, 0, 0, 0
	moveLane(unsafe.Pointer(&b.Contacts), unsafe.Sizeof(*b)-unsafe.Offsetof(b.Contacts), c.Lane, last)
	if b.Known = false; b.Shared {
		b.Out[c.Lane], b.Shared = out, last > 0
	}
	openManifolds(b, Opening{Count: last}, t.Spare)
	b.PartB[last] = t.Spare
}

// moveLane moves one lane of some columns to another, and clears it.
func moveLane(columns unsafe.Pointer, size uintptr, to, from int32) {
	all := unsafe.Slice((*kernel.Ints)(columns), size/unsafe.Sizeof(kernel.Ints{}))
	for k := range all {
		all[k][to] = all[k][from]
		all[k][from] = 0
	}
}

func moveBit(mask *uint32, to, from int32) {
	*mask = (*mask&^(1<<to) | *mask>>from&1<<to) &^ (1 << from)
}
