package ecs

import (
	"iter"

	"github.com/scree2d/scree/internal/engine/store"
	"github.com/scree2d/scree/spatial"
)

// Joints yields every joint, in a fixed order. The loop may remove joints.
func (w *World) Joints() iter.Seq[JointID] {
	return func(yield func(JointID) bool) {
		for s, i := w.store(), 0; i < len(s.Joints); i++ {
			if s.Joints[i].Kind != store.NoJoint && !yield(JointID(s.JointHandle(i))) {
				return
			}
		}
	}
}

// JointsOf returns the joints of one body, in the same order, or none if e is not a body.
func (w *World) JointsOf(e Entity) (joints []JointID) {
	if s := w.store(); w.IsBody(e) {
		for _, index := range s.JointsOf(nil, uint64(e)) {
			joints = append(joints, JointID(s.JointHandle(index)))
		}
	}
	return joints
}

// A JointState is how a joint stands, and what it bears.
type JointState struct {
	AnchorA, AnchorB spatial.Vec // m, in the world, each beside its own body
	Angle            float64     // rad, of B relative to A
	Travel           float64     // m, along the axis of a slider or wheel
	Length           float64     // m, between the anchors
	Force            spatial.Vec // N, on B, the mean over the last step
	Torque           float64     // N·m, on B about its anchor, likewise
}

// JointState returns a joint's state.
func (w *World) JointState(id JointID) (_ JointState, err error) {
	defer place(&err, "joint state")
	t, err := w.joint(id)
	if err != nil {
		return JointState{}, err
	}
	return jointState(w.store(), t), nil
}

func jointState(s *store.World, t *store.Joint) JointState {
	a, angleA := s.Frame(t.A)
	b, angleB := s.Frame(t.B)
	gap := s.Gap(t)
	return JointState{
		AnchorA: a.Apply(t.AnchorA), AnchorB: b.Apply(t.AnchorB),
		Angle: angleB - angleA - t.Reference, Travel: gap.Dot(a.Rotation.Apply(t.Axis)), Length: gap.Len(),
		Force: t.Force, Torque: t.Torque,
	}
}
