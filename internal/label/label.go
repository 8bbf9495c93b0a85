// Package label keeps the id and the name of each body, as components of its world.
package label

import (
	"errors"

	"github.com/scree2d/scree/ecs"
)

// Labels are the components. Their names are part of the snapshot format.
type Labels struct {
	ID   ecs.Component[int64] // from 1, in the scene's order; never reused
	Name ecs.Component[string]
}

// Of returns the labels of a world, registering them if need be.
func Of(w *ecs.World) (Labels, error) {
	id, idErr := ecs.Register[int64](w, "scree.id")
	name, nameErr := ecs.RegisterWithCodec(w, "scree.name", ecs.Codec[string]{
		Encode: func(name string) ([]byte, error) { return []byte(name), nil },
		Decode: func(data []byte) (string, error) { return string(data), nil },
	})
	return Labels{id, name}, errors.Join(idErr, nameErr)
}
