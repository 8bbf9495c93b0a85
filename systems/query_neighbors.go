package systems

import (
	"fmt"
	"iter"
	"math"
	"slices"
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
func (n *Neighbors) Of(e ecs.Entity) []Neighbor { return publicNeighbors(n.lists.Of(e)) }

// At is [Neighbors.Of] for the body that has an index in [ecs.Chunk.Whole], and also gives the neighbours' indexes there.
// Indexes hold until the next step, spawn or removal.
func (n *Neighbors) At(index int) (indexes []int32, neighbors []Neighbor) {
	indexes, list := n.lists.At(index)
	return indexes, publicNeighbors(list)
}

func publicNeighbors(list []query.Neighbor) []Neighbor {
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
	return s.findNeighbors(dst, radius, false, filter)
}

// FindNeighborsOnce is [Sim.FindNeighbors] with each pair in only one list: that of the body with the lower index.
func (s *Sim) FindNeighborsOnce(dst *Neighbors, radius float64, filter QueryFilter) error {
	return s.findNeighbors(dst, radius, true, filter)
}

func (s *Sim) findNeighbors(dst *Neighbors, radius float64, once bool, filter QueryFilter) error {
	c := s.checkQuery()
	c.That(dst != nil, "dst is nil")
	if c.Range("the radius", radius, 1e-30, store.MaxCoordinate); c.Err != nil {
		return fmt.Errorf("find neighbors: %w", c.Err)
	}
	s.index.FindNeighbors(s.world, s.pool, &dst.lists, radius, once, (*query.Filter)(&filter))
	return nil
}

// NearestWalls appends a hit for each body, in the order of [ecs.Chunk.Whole], using all the workers. It is what
// [Sim.Nearest] finds from the body's position among static and kinematic bodies; or the zero Hit,
// if there is none within the distance, or the body is disabled or not dynamic.
func (s *Sim) NearestWalls(dst []Hit, within float64, filter QueryFilter) ([]Hit, error) {
	c := s.checkQuery()
	if c.Range("the distance", within, 0, math.Inf(1)); c.Err != nil {
		return dst, fmt.Errorf("nearest walls: %w", c.Err)
	}
	all := slices.Grow(dst, s.world.Bodies)[:len(dst)+s.world.Bodies]
	s.index.NearestWalls(s.world, s.pool, innerHits(all[len(dst):]), within, query.Filter(filter))
	return all, nil
}
