package ecs

// An Optional is a value that may be left out, for where zero is a real value too.
// Its own zero value is left out.
type Optional[T any] struct {
	value T
	given bool
}

// Some returns an Optional that holds value.
func Some[T any](value T) Optional[T] { return Optional[T]{value, true} }

// Get returns the value, and whether there is one.
func (o Optional[T]) Get() (T, bool) { return o.value, o.given }

// Or returns the value, or fallback if it was left out.
func (o Optional[T]) Or(fallback T) T {
	if o.given {
		return o.value
	}
	return fallback
}
