package viewer

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

var errCommand = errors.New("bad command")

// A command is a message from the page.
type command struct {
	Do    string  `json:"do"`
	X     float64 `json:"x"`     // m, of grab and drag
	Y     float64 `json:"y"`     // m
	Reach float64 `json:"reach"` // m, by which a grab may miss
	style
}

// A style is how one tab wants its frames.
type style struct {
	Color  string `json:"color"`
	Chains bool   `json:"chains"`
}

// obey carries out a message, and returns the answer if it has one.
func (t *tab) obey(message []byte) (answer []byte, err error) {
	var c command
	if err := json.Unmarshal(message, &c); err != nil {
		return nil, fmt.Errorf("%w: not a JSON object of the right types", errCommand)
	}
	if max(math.Abs(c.X), math.Abs(c.Y), c.Reach) > ecs.MaxCoordinate || c.Reach < 0 {
		return nil, fmt.Errorf("%w: a place beyond the world", errCommand)
	}
	s, point := t.session, spatial.V(c.X, c.Y)
	switch c.Do {
	case "next":
		select {
		case t.ready <- struct{}{}:
		default:
		}
	case "play", "pause":
		s.update(func() { s.playing = c.Do == "play" })
	case "step":
		s.update(func() { s.playing = false; s.step() })
	case "reset":
		s.reload()
	case "style":
		if measureOf(c.Color) == nil {
			return nil, fmt.Errorf("%w: no such colour mode", errCommand)
		}
		s.update(func() { t.style = c.style })
	case "grab":
		s.update(func() { answer = holding(t.grab(point, c.Reach)) })
	case "drag":
		s.update(func() { answer = holding(t.drag(point)) })
	case "release":
		s.update(t.release)
	default:
		return nil, fmt.Errorf("%w: no such verb", errCommand)
	}
	return answer, nil
}

func holding(yes bool) []byte { return fmt.Appendf(nil, `{"holding":%t}`, yes) }

// A hold is the body that a tab inspects, and the joint by which it drags it.
type hold struct {
	generation int // handles of one load mean nothing in the next
	body       ecs.Entity
	joint      ecs.JointID
}

// held returns the tab's hold on the present run. It and the rest of this file need the lock.
func (t *tab) held() (h hold, ok bool) {
	return t.hold, t.session.run != nil && t.hold.generation == t.session.generation
}

// grab selects the body nearest a point, and reports whether it can now be dragged.
func (t *tab) grab(point spatial.Vec, reach float64) bool {
	t.release()
	t.hold = hold{}
	run := t.session.run
	if run == nil {
		return false
	}
	hits, err := run.Sim().Nearest(nil, point, 1, reach, systems.QueryFilter{})
	if err != nil || len(hits) == 0 {
		return false
	}
	// Only a dynamic body takes the joint. It is as stiff as suits the step: 5 Hz at 60 steps a second.
	joint, err := run.Sim().World().AddJoint(ecs.Joint{
		Kind: ecs.Target, B: hits[0].Entity, Anchor: ecs.Some(point),
		Hertz: 1 / (12 * run.Dt()), DampingRatio: 0.7,
	})
	t.hold = hold{t.session.generation, hits[0].Entity, joint}
	return err == nil
}

// drag moves the target, and reports whether the body is still held.
func (t *tab) drag(to spatial.Vec) bool {
	h, ok := t.held()
	if !ok {
		return false
	}
	world := t.session.run.Sim().World()
	joint, err := world.Joint(h.joint)
	joint.Target = ecs.Some(to)
	return err == nil && world.SetJoint(h.joint, joint) == nil
}

func (t *tab) release() {
	if h, ok := t.held(); ok {
		_ = t.session.run.Sim().World().RemoveJoint(h.joint) // it may have gone with its body
	}
	t.hold.joint = 0
}
