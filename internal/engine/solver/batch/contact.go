package batch

import (
	"iter"

	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/solver/lane"
	"github.com/scree2d/scree/internal/engine/solver/model"
)

// A List is one of a tile's lists of contacts.
type List uint8

// The lists.
const (
	Discs List = iota
	Loose
	Walls
	Lists
)

// Manifolds returns the batches of Loose or Walls.
func (t *Tile) Manifolds(list List) []kernel.ManifoldBatch {
	if list == Walls {
		return t.Walls
	}
	return t.Loose
}

// Batches returns how many a list has.
func (t *Tile) Batches(list List) int32 {
	if list == Discs {
		return int32(len(t.Discs))
	}
	return int32(len(t.Manifolds(list)))
}

// A Contact is one lane of one batch, of any list.
type Contact struct {
	Tile        *Tile
	List        List
	Batch, Lane int32
}

// Contacts yields those of a list, from one batch on.
func (t *Tile) Contacts(list List, from int32) iter.Seq[Contact] {
	return func(yield func(Contact) bool) {
		for c := (Contact{t, list, from, 0}); c.Batch < t.Batches(list); c.Batch++ {
			for c.Lane = range c.Count() {
				if !yield(c) {
					return
				}
			}
		}
	}
}

// Contacts yields those of all tiles.
func (g *Tiling) Contacts(yield func(Contact) bool) {
	for k := range g.Tiles {
		for list := range Lists {
			for c := range g.Tiles[k].Contacts(list, 0) {
				if !yield(c) {
					return
				}
			}
		}
	}
}

// Disc returns the batch of a contact of Discs.
func (c Contact) Disc() *kernel.DiscBatch { return &c.Tile.Discs[c.Batch] }

// Manifold returns the batch of any other.
func (c Contact) Manifold() *kernel.ManifoldBatch { return &c.Tile.Manifolds(c.List)[c.Batch] }

// Count returns how many lanes the contact's batch uses.
func (c Contact) Count() int32 {
	if c.List == Discs {
		return c.Disc().Count
	}
	return c.Manifold().Count
}

// Marks returns those of the contact's batch.
func (c Contact) Marks() *kernel.Marks {
	if c.List == Discs {
		return &c.Disc().Marks
	}
	return &c.Manifold().Marks
}

// Common returns the lanes that a batch of any list has.
func (c Contact) Common() *kernel.Contacts {
	if c.List == Discs {
		return &c.Disc().Contacts
	}
	return &c.Manifold().Contacts
}

// Shapes returns the slots of the two shapes; an obstacle is its index, inverted.
func (c Contact) Shapes() (a, b int32) {
	if c.List == Discs {
		return c.Disc().Contacts.A[c.Lane], c.Disc().Contacts.B[c.Lane]
	}
	return c.Manifold().PartA[c.Lane], c.Manifold().PartB[c.Lane]
}

// Load returns the normal impulse of the last substep.
func (c Contact) Load() float32 {
	if c.List == Discs {
		return c.Disc().Contacts.PN[c.Lane]
	}
	return c.Manifold().Contacts.PN[c.Lane] + c.Manifold().P2[c.Lane]
}

// Size returns the length that a contact's tolerances follow: half the width of its thinner shape.
func (c Contact) Size() float64 {
	if c.List == Discs {
		return c.Core()
	}
	return float64(c.Manifold().Size[c.Lane])
}

// Core is Size with no lower bound for shapes that are very thin.
func (c Contact) Core() float64 {
	if c.List == Discs {
		return float64(min(c.Disc().RA[c.Lane], c.Disc().RB[c.Lane]))
	}
	return float64(c.Manifold().Core[c.Lane])
}

// ImageOf returns the image of a contact's second shape.
func (g *Tiling) ImageOf(c Contact) model.Image {
	if c.List != Discs {
		return model.Image{c.Manifold().ImageX[c.Lane], c.Manifold().ImageY[c.Lane]}
	}
	k := c.Common()
	direct := g.Slots[k.B[c.Lane]].Origin.Sub(g.Slots[k.A[c.Lane]].Origin)
	return g.model.ImageOf(lane.Widen(k.OX[c.Lane], k.OY[c.Lane]).Sub(direct))
}

// NameOf returns the name of a shape, as Contact.Shapes gives it.
func (g *Tiling) NameOf(shape int32) model.Name {
	if shape < 0 {
		return g.model.Obstacles[^shape].Name()
	}
	if len(g.names) > 0 {
		return g.names[shape]
	}
	return g.ShapeIn(shape).Name()
}

// KeyOf returns a contact's key, and whether that has A and B the other way round from the lane.
func (g *Tiling) KeyOf(c Contact) (_ model.Key, reversed bool) {
	var image model.Image
	if c.List == Walls {
		image = g.ImageOf(c)
	}
	a, b := c.Shapes()
	return model.KeyOf(g.NameOf(a), g.NameOf(b), image)
}
