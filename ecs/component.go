package ecs

import (
	"fmt"

	"github.com/scree2d/scree/internal/engine/store"
)

// A Component is a column of users' values, which any entity may have or lack.
// It is a handle: it works with the world that it was registered with, with that
// world's clones, and with any other that has the same name and type registered.
//
// A component takes memory for every entity, so that adding and removing it moves nothing.
type Component[T any] struct {
	name string
	hint int // where its own world keeps it
}

// A Codec tells a world how to save and copy values that hold pointers.
// Strings, slices, maps and interfaces all do.
type Codec[T any] struct {
	Encode func(value T) ([]byte, error)
	Decode func(data []byte) (T, error)
	// Copy makes the value for a clone. If it is nil, the two share what the value points to.
	Copy func(value T) T
}

// Register adds a component to a world, or returns the one that has the name already.
// Values that a snapshot holds under the name are there once it is registered again.
//
// T may be any type. But to save values that hold pointers, use [RegisterWithCodec].
func Register[T any](w *World, name string) (Component[T], error) {
	codec, format := store.PlainCodec[T]()
	return register(w, name, format, codec)
}

// RegisterWithCodec is like [Register], for a type that is saved and copied by the given codec.
func RegisterWithCodec[T any](w *World, name string, codec Codec[T]) (Component[T], error) {
	if codec.Encode == nil || codec.Decode == nil {
		return Component[T]{}, fmt.Errorf("ecs: register %q: %w", name, store.Invalid("a codec needs both Encode and Decode"))
	}
	return register(w, name, store.Coded, store.Codec[T]{
		Append: func(dst []byte, value *T) ([]byte, error) {
			data, err := codec.Encode(*value)
			return append(dst, data...), err
		},
		Decode: func(data []byte, value *T) (err error) {
			*value, err = codec.Decode(data)
			return err
		},
		Copy: codec.Copy,
	})
}

func register[T any](w *World, name, format string, codec store.Codec[T]) (_ Component[T], err error) {
	defer place(&err, fmt.Sprintf("register %q", name))
	s, err := w.rearrange()
	if err := first(err, store.CheckName(name)); err != nil {
		return Component[T]{}, err
	}
	at, err := s.Register(name, format, &store.Typed[T]{Codec: codec})
	if err != nil {
		return Component[T]{}, err
	}
	return Component[T]{name, at}, nil
}

// Name returns the name that the component was registered under.
func (c Component[T]) Name() string { return c.name }

// in returns the component's columns in a world, and whether it is registered there.
func (c Component[T]) in(s *store.World) (values []T, has []bool, ok bool) {
	var column *store.Column
	if c.hint < len(s.Columns) && s.Columns[c.hint].Name == c.name {
		column = s.Columns[c.hint]
	} else if column = s.Column(c.name); column == nil {
		return nil, nil, false
	}
	typed, ok := column.Values.(*store.Typed[T])
	if !ok {
		return nil, nil, false
	}
	return typed.Rows, column.Has, true
}

// Get returns an entity's value, and whether it has one. A stale entity has none.
func (c Component[T]) Get(w *World, e Entity) (value T, ok bool) {
	values, has, ok := c.in(w.store())
	if row := w.store().Row(uint64(e)); ok && row >= 0 && has[row] {
		return values[row], true
	}
	return value, false
}

// Set gives an entity the component, or changes its value. It may be called inside [World.Each].
func (c Component[T]) Set(w *World, e Entity, value T) error { return c.put(w, e, value, true) }

// Remove takes the component from an entity, if it has it. It may be called inside [World.Each].
func (c Component[T]) Remove(w *World, e Entity) error {
	var zero T
	return c.put(w, e, zero, false)
}

func (c Component[T]) put(w *World, e Entity, value T, present bool) (err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("ecs: component %q: %w", c.name, err)
		}
	}()
	s, err := w.edit()
	if err != nil {
		return err
	}
	row, err := w.row(e)
	if err != nil {
		return err
	}
	values, has, ok := c.in(s)
	if !ok {
		return store.Invalid("it is not registered with this world")
	}
	values[row], has[row] = value, present
	return nil
}

// Column returns the component's values for a chunk, and which entities have one.
// Both are nil if the component is not registered with the chunk's world.
//
// Any callback may write to values, and to has, which adds or removes the component.
// Where has is false the value means nothing, and is not saved.
func (c Component[T]) Column(chunk Chunk) (values []T, has []bool) {
	if chunk.world == nil {
		return nil, nil
	}
	values, has, ok := c.in(chunk.world)
	if !ok {
		return nil, nil
	}
	low, high := chunk.low, chunk.low+chunk.Len()
	return values[low:high:high], has[low:high:high]
}
