package spatial

import "errors"

// The causes of errors, for errors.Is.
var (
	// ErrInvalid means a value that is not finite, is past the limits, or makes no sense where it is.
	// Package ecs has the same error under the same name.
	ErrInvalid = errors.New("invalid value")
	// ErrShape is wrapped by every error about a shape, and itself wraps ErrInvalid.
	ErrShape error = shapeError{}
)

type shapeError struct{}

func (shapeError) Error() string { return "bad shape" }
func (shapeError) Unwrap() error { return ErrInvalid }
