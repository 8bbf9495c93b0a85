package pairs

import (
	"slices"

	"github.com/scree2d/scree/internal/engine/grid"
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/solver/batch"
	"github.com/scree2d/scree/internal/engine/solver/model"
)

// Extend takes note of the slots and the tiles that have been added since the search. They own no listed pairs.
func (p *Table) Extend() {
	k := len(p.tiles)
	for p.tiles = grid.Resize(p.tiles, len(p.tiling.Tiles)); k < len(p.tiles); k++ {
		own := &p.tiles[k]
		own.lanes, own.walls, own.searched = own.lanes[:0], own.walls[:0], [2]int32{}
	}
	for slot := int32(len(p.starts)); int(slot) < len(p.tiling.Slots); slot++ {
		p.starts = append(p.starts, int32(len(p.tiles[p.tiling.TileOf(slot).Index].lanes)))
	}
}

// Dismiss drops the lanes of the body whose record is in a slot, and keeps what they held by name.
// It calls changed with the tile of each.
func (p *Table) Dismiss(body int32, changed func(tile int32)) {
	p.tiling.ContactsOf(body, func(c batch.Contact) (again, more bool) {
		if s, ok := p.save(c); ok {
			p.orphans = append(p.orphans, s)
		}
		if last := c; c.List != batch.Walls && c.Batch < p.tiles[c.Tile.Index].searched[c.List] {
			last.Lane = c.Count() - 1
			dropped, moved := p.entryOf(c), p.entryOf(last)
			*moved = *dropped
			*dropped |= kernel.Lanes - 1 // a lane that is now padding for good
		}
		c.Drop()
		changed(c.Tile.Index)
		return true, true
	})
}

// entryOf returns where the list of a lane's owner has it.
func (p *Table) entryOf(c batch.Contact) *laneID {
	owner, _ := c.Shapes()
	lanes := p.tiles[c.Tile.Index].lanes[p.starts[owner]:]
	return &lanes[slices.Index(lanes, laneID(c.List)<<31|laneID(c.Batch*kernel.Lanes+c.Lane))]
}

// Orphaned says that some contacts are waiting for lanes.
func (p *Table) Orphaned() bool { return len(p.orphans) > 0 }

// Adopt gives what they held before to the contacts that a patch has added to a tile, between Register and Forget.
func (p *Table) Adopt(t *batch.Tile, from [batch.Lists]int32) {
	for list := batch.Discs; list < batch.Lists && len(p.saved) > 0; list++ {
		for c := range t.Contacts(list, from[list]) {
			a, b := c.Shapes()
			switch list {
			case batch.Discs:
				p.recallName(a, b, model.Image{}).giveDisc(c.Disc(), c.Lane)
			case batch.Loose:
				p.recallName(a, b, model.Image{}).giveManifold(c.Manifold(), c.Lane)
			default:
				p.recallName(a, b, p.tiling.ImageOf(c)).giveManifold(c.Manifold(), c.Lane)
			}
		}
	}
}
