// Package label keeps the id and the name of each body, and the names of joints, as components of their world.
package label

import (
	"cmp"
	"errors"
	"slices"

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

// A Joint is one that has a name. Joints take no components, so a plain entity holds its labels.
type Joint struct {
	ID   ecs.JointID
	Name string
}

// NameJoint keeps a joint's name, which outlasts the joint.
func (l Labels) NameJoint(w *ecs.World, j Joint) error {
	e, err := w.NewEntity()
	if err != nil {
		return err
	}
	return errors.Join(l.ID.Set(w, e, int64(j.ID)), l.Name.Set(w, e, j.Name))
}

// Joints returns the named joints, in the order that a scene adds them.
func (l Labels) Joints(w *ecs.World) (joints []Joint) {
	w.EachPlain(func(chunk ecs.Chunk) {
		ids, has := l.ID.Column(chunk)
		for i, e := range chunk.Entity {
			if name, named := l.Name.Get(w, e); named && has[i] {
				joints = append(joints, Joint{ecs.JointID(ids[i]), name})
			}
		}
	})
	slices.SortFunc(joints, func(a, b Joint) int { return cmp.Compare(a.ID, b.ID) })
	return joints
}
