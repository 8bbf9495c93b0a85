package systems

import (
	"fmt"
	"iter"
	"unsafe"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/internal/engine/query"
	"github.com/scree2d/scree/internal/engine/store"
	"github.com/scree2d/scree/spatial"
)

// A Neighbor is a body near another.
type Neighbor struct {
	Entity ecs.Entity
	Offset spatial.Vec // m, to the neighbour's nearest image from the body whose list it is in
}

// Neighbors holds a list of nearby bodies for every body. The zero value is empty,
// and [Sim.FindNeighbors] reuses its memory. The lists stay as they were found when
// the world changes, and any number of goroutines may read them.
type Neighbors struct{ lists query.Neighbors }

// Of returns the neighbours of e, in an order that depends only on the world and the
// query. The slice lasts until the next search. A body that took no part has none.
func (n *Neighbors) Of(e ecs.Entity) []Neighbor {
	list := n.lists.Of(e)
	return unsafe.Slice((*Neighbor)(unsafe.SliceData(list)), len(list))
}

// All yields each body that took part, and its neighbours.
func (n *Neighbors) All() iter.Seq2[ecs.Entity, []Neighbor] {
	return func(yield func(ecs.Entity, []Neighbor) bool) {
		for e := range n.lists.Entities() {
			if !yield(e, n.Of(e)) {
				return
			}
		}
	}
}

// FindNeighbors fills dst, using all the workers: for each body, the others whose
// positions are within radius of its own. A body takes part, on both sides, if the
// filter sees one of its colliders; a body with no shape counts as one solid
// collider with the zero filter.
func (s *Sim) FindNeighbors(dst *Neighbors, radius float64, filter QueryFilter) error {
	c := s.checkQuery()
	c.That(dst != nil, "dst is nil")
	if c.Range("the radius", radius, 1e-30, store.MaxCoordinate); c.Err != nil {
		return fmt.Errorf("find neighbors: %w", c.Err)
	}
	s.index.FindNeighbors(s.world, s.pool, &dst.lists, radius, (*query.Filter)(&filter))
	return nil
}
