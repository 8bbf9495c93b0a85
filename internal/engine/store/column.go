package store

import (
	"errors"
	"fmt"
	"slices"
)

// A Column is a user's component. It has a place in every row, so that adding
// and removing the component moves nothing.
type Column struct {
	Name   string
	Format string // of a value in a snapshot: Coded, or what PlainCodec gives
	Has    []bool
	Values Values
}

// Coded is the Format of values that a user's codec writes.
const Coded = "codec"

// Values is a *Typed of any type.
type Values interface {
	// Append appends the encoding of one value.
	Append(dst []byte, row int) ([]byte, error)

	resize(n int)
	swap(a, b int)
	swapAll(swaps [][2]int32)
	empty() Values
	raw() bool
	accepts(from Values) bool
	assign(from Values, has []bool) // from values that it accepts
	adoptCodec(from Values)         // likewise
	decode(row int, data []byte) error
}

// A Codec turns values into bytes and back. Any of its functions may be nil.
type Codec[T any] struct {
	Append func(dst []byte, value *T) ([]byte, error)
	Decode func(data []byte, value *T) error
	Copy   func(value T) T
}

// Typed holds the values of one component.
type Typed[T any] struct {
	Rows  []T
	Codec Codec[T]
}

// Raw is a value from a snapshot whose component has not been registered again.
type Raw string

// NewRaw returns the values of a component that is known only by its bytes.
func NewRaw(rows []Raw) *Typed[Raw] {
	return &Typed[Raw]{Rows: rows, Codec: Codec[Raw]{
		Append: func(dst []byte, value *Raw) ([]byte, error) { return append(dst, *value...), nil },
	}}
}

var errNoCodec = errors.New("its type holds pointers, and it was registered without a codec")

// Append appends the encoding of one value.
func (t *Typed[T]) Append(dst []byte, row int) ([]byte, error) {
	if t.Codec.Append == nil {
		return dst, fmt.Errorf("%w: %w", ErrInvalid, errNoCodec)
	}
	return t.Codec.Append(dst, &t.Rows[row])
}

func (t *Typed[T]) decode(row int, data []byte) error {
	if t.Codec.Decode == nil {
		return errNoCodec
	}
	return t.Codec.Decode(data, &t.Rows[row])
}

func (t *Typed[T]) resize(n int)  { t.Rows = resized(t.Rows, n) }
func (t *Typed[T]) swap(a, b int) { swap(t.Rows, a, b) }
func (t *Typed[T]) empty() Values { return &Typed[T]{Codec: t.Codec} }

func (t *Typed[T]) raw() bool {
	_, ok := any(t).(*Typed[Raw])
	return ok
}

func (t *Typed[T]) swapAll(swaps [][2]int32) { swapAll(t.Rows, swaps) }

func (t *Typed[T]) accepts(from Values) bool {
	_, ok := from.(*Typed[T])
	return ok
}

func (t *Typed[T]) adoptCodec(from Values) {
	if codec := from.(*Typed[T]).Codec; codec.Append != nil {
		t.Codec = codec
	}
}

func (t *Typed[T]) assign(from Values, has []bool) {
	t.Rows = copied(t.Rows, from.(*Typed[T]).Rows)
	if t.Codec.Copy != nil {
		for row, present := range has {
			if present {
				t.Rows[row] = t.Codec.Copy(t.Rows[row])
			}
		}
	}
}

// resized clears what it cuts off, so that the collector can have it.
func resized[T any](s []T, n int) []T {
	if n < len(s) {
		clear(s[n:])
		return s[:n]
	}
	return reach(s, n)
}

func copied[T any](dst, src []T) []T {
	return append(resized(dst, min(len(dst), len(src)))[:0], src...)
}

func (c *Column) resize(n int) {
	c.Has = resized(c.Has, n)
	c.Values.resize(n)
}

// Column returns the component with the given name, or nil.
func (w *World) Column(name string) *Column {
	for _, c := range w.Columns {
		if c.Name == name {
			return c
		}
	}
	return nil
}

// Register adds a component, or finds it again, and returns its place in Columns.
// Values that a snapshot left under its name are decoded.
func (w *World) Register(name, format string, values Values) (int, error) {
	fresh := &Column{Name: name, Format: format, Values: values}
	at := slices.IndexFunc(w.Columns, func(c *Column) bool { return c.Name == name })
	if at < 0 {
		if len(w.Columns) == MaxComponents {
			return 0, Invalid("a world has at most %d components", MaxComponents)
		}
		fresh.resize(len(w.Entity))
		w.Columns = append(w.Columns, fresh)
		return len(w.Columns) - 1, nil
	}
	old := w.Columns[at]
	if values.accepts(old.Values) && old.Format == format {
		old.Values.adoptCodec(values)
		return at, nil
	}
	decoded, err := fresh.decoded(old)
	if err == nil {
		w.Columns[at] = decoded
	}
	return at, err
}

// decoded returns a column of c's type with the values that from holds as bytes.
func (c *Column) decoded(from *Column) (*Column, error) {
	source, ok := from.Values.(*Typed[Raw])
	if !ok {
		return nil, Invalid("the name is taken by a component of another type or codec")
	}
	if from.Format != c.Format {
		return nil, Invalid("it was saved as %q, but its type is %q", from.Format, c.Format)
	}
	out := &Column{Name: c.Name, Format: c.Format, Has: slices.Clone(from.Has), Values: c.Values.empty()}
	out.Values.resize(len(out.Has))
	for row, present := range out.Has {
		if !present {
			continue
		}
		if err := out.Values.decode(row, []byte(source.Rows[row])); err != nil {
			return nil, fmt.Errorf("%w: a saved value: %w", ErrInvalid, err)
		}
	}
	return out, nil
}

// CheckName reports what is wrong with the name of a component.
func CheckName(name string) error {
	if name == "" || len(name) > MaxName {
		return Invalid("a component's name must have from 1 to %d bytes", MaxName)
	}
	return nil
}
