package ecs

import (
	"unsafe"

	"github.com/scree2d/scree/internal/engine/store"
	"github.com/scree2d/scree/spatial"
)

// A Chunk is a run of entities, lent as columns of equal length. It is good only
// until the callback that got it returns. The size and order of chunks depend on
// the world alone, but may change with any step, spawn or removal.
type Chunk struct {
	Entity []Entity // never to be written

	// The rest are nil in a chunk of plain entities.
	Position        []spatial.Vec // m, of the body's own frame
	Angle           []float64     // rad
	Velocity        []spatial.Vec // m/s, of the centre of mass
	AngularVelocity []float64     // rad/s
	Mass            []float64     // kg; unused while a body is not dynamic
	Inertia         []float64     // kg·m², about the centre of mass; with zero, no torque turns it
	Force           []spatial.Vec // N, at the centre of mass; the next step applies and clears it
	Torque          []float64     // N·m, likewise

	world *store.World
	low   int
}

// Len returns the number of entities in the chunk.
func (c Chunk) Len() int { return len(c.Entity) }

// First returns the index of the chunk's first body in [Chunk.Whole].
func (c Chunk) First() int { return c.low }

// Whole returns all the world's bodies as one chunk, to read by index for as long as this one is good.
// Never write to it, and in a parallel loop read no column that any task writes.
func (c Chunk) Whole() Chunk { return rows(c.world, 0, c.world.Bodies) }

// Type returns the type of the chunk's body i.
func (c Chunk) Type(i int) Type { return typeOf(c.flags(i)) }

// Asleep reports whether the chunk's body i sleeps.
func (c Chunk) Asleep(i int) bool { return c.flags(i)&store.Asleep != 0 }

// Disabled reports whether the chunk's body i is disabled.
func (c Chunk) Disabled(i int) bool { return c.flags(i)&store.Disabled != 0 }

// Unwrapped returns the position of the chunk's body i, plus the periods that it has crossed.
func (c Chunk) Unwrapped(i int) spatial.Vec { return c.world.Unwrapped(c.low + i) }

func (c Chunk) flags(i int) store.Flags { return c.world.State[c.low:][:len(c.Position)][i].Flags }

// Each calls read with every chunk of bodies. It must not write to the chunk's own
// columns, since nothing would notice; it may write to those of a [Component].
//
// Inside the callback, bodies may be read and driven, but spawning, removing,
// [World.SetBody], [World.Write] and changes to the period return [ErrBusy].
func (w *World) Each(read func(Chunk)) {
	w.store().BeginRead()
	defer w.store().EndRead()
	w.lend(0, w.store().Chunks(), read)
}

// EachPlain is like [World.Each], for the entities that are not bodies.
func (w *World) EachPlain(read func(Chunk)) {
	w.store().BeginRead()
	defer w.store().EndRead()
	w.lend(w.store().Chunks(), w.store().AllChunks(), read)
}

// Write is like [World.Each], but the callback may write to every column but Entity.
//
// A sleeper that is changed wakes, and a new position or angle is a teleport. A static body keeps
// no velocity or force, and a disabled one no force. The next step disables and reports a body
// that is not finite or is past the world's limits.
// To carry a jointed body across a periodic seam, write a position beyond the seam.
func (w *World) Write(write func(Chunk)) (err error) {
	defer place(&err, "write")
	s, err := w.rearrange()
	if err := first(err, store.NotNil("the callback", write == nil)); err != nil {
		return err
	}
	watch := &s.BeginWrite(1)[0]
	defer s.EndWrite()
	for k := range s.Chunks() {
		s.Watch(watch, k)
		write(w.chunk(k))
		s.Check(watch)
	}
	return nil
}

func (w *World) lend(from, to int, use func(Chunk)) {
	for k := from; k < to; k++ {
		use(w.chunk(k))
	}
}

func (w *World) chunk(k int) Chunk {
	low, high := w.store().Span(k)
	return rows(w.store(), low, high)
}

// rows caps each slice, so that an append cannot reach the next chunk.
func rows(s *store.World, low, high int) Chunk {
	c := Chunk{Entity: unsafe.Slice((*Entity)(&s.Entity[low]), high-low), world: s, low: low}
	if low < s.Bodies {
		c.Position, c.Angle = s.Position[low:high:high], s.Angle[low:high:high]
		c.Velocity, c.AngularVelocity = s.Velocity[low:high:high], s.AngularVelocity[low:high:high]
		c.Mass, c.Inertia = s.Mass[low:high:high], s.Inertia[low:high:high]
		c.Force, c.Torque = s.Force[low:high:high], s.Torque[low:high:high]
	}
	return c
}
