package viewer

import (
	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
)

// All of this file needs the session's lock.

// A mark names a body of one load; its ID means another body in the next. The zero mark names none.
type mark struct {
	generation int
	id         int64
}

// idOf returns the ID that a mark has in the present run, or zero.
func (s *session) idOf(m mark) int64 {
	if s.run == nil || m.generation != s.generation {
		return 0
	}
	return m.id
}

// A hold is the body that a tab last pressed on, and the joint by which it pulls it.
type hold struct {
	body     mark
	anchor   spatial.Vec // m, in the body's frame
	pullable bool
	joint    ecs.JointID // zero until the first drag, so that a click leaves the run alone
}

// grab notes the body that the tab shows at a point, and reports whether a drag would pull it.
func (t *tab) grab(point spatial.Vec, reach float64) bool {
	t.release()
	t.hold = t.shown.pick(point, reach)
	return t.hold.pullable
}

// drag pulls the held body towards a point and selects it, and reports whether it is still held.
func (t *tab) drag(to spatial.Vec) bool {
	id := t.session.idOf(t.hold.body)
	if id == 0 || !t.hold.pullable {
		return false
	}
	t.selected = t.hold.body
	world := t.session.run.Sim().World()
	if t.hold.joint == 0 {
		t.hold.joint = attach(t.session.run, id, t.hold.anchor)
	}
	joint, err := world.Joint(t.hold.joint)
	joint.Target = ecs.Some(to)
	return err == nil && world.SetJoint(t.hold.joint, joint) == nil
}

// attach hangs a body on a target joint, by a point in its own frame. It returns zero if the body has gone.
func attach(run Run, id int64, anchor spatial.Vec) ecs.JointID {
	body, _ := run.Entity(id)
	state, err := run.Sim().World().State(body)
	if err != nil {
		return 0
	}
	// It is as stiff as suits the step: 5 Hz at 60 steps a second.
	joint, _ := run.Sim().World().AddJoint(ecs.Joint{
		Kind: ecs.Target, B: body, Anchor: ecs.Some(state.Position.Add(anchor.Rotate(state.Angle))),
		Hertz: 1 / (12 * run.Dt()), DampingRatio: 0.7,
	})
	return joint
}

func (t *tab) release() {
	if t.hold.joint != 0 && t.session.idOf(t.hold.body) != 0 {
		_ = t.session.run.Sim().World().RemoveJoint(t.hold.joint) // it may have gone with its body
	}
	t.hold.joint, t.hold.pullable = 0, false
}
