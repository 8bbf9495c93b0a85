package broadphase

import (
	"math"

	"github.com/scree2d/scree/internal/engine/convex"
	"github.com/scree2d/scree/internal/engine/grid"
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/solver/lane"
	"github.com/scree2d/scree/internal/engine/solver/model"
)

// Lengths, as parts of a body's size.
const (
	lead            = 1.3     // the farthest that a leash looks ahead so as to last beyond one step
	swayLead        = 0.5     // and that its sway does
	brisk           = 1.5     // a longer leash belongs to a body that could knock others off theirs
	stout, stoutest = 0.35, 3 // a body's girth is this part of its swing, up to this many sizes
	roams           = 64      // beyond this from its slot's origin, a float32 place is too coarse
)

// leashSteps is the most that the leash of a slow body is made to last.
const leashSteps = 4

// girthOf gives a long, thin body the room of a stouter one.
func girthOf(size, swing float64) float64 {
	return most(size, least(float64(stout*swing), float64(stoutest*size)))
}

// heading is a body's mean velocity over the coming step, as far as can be told. Gravity is left
// out: the skin covers it, and what rests does not fall.
func (s *Search) heading(row int32) vec {
	w := s.model.World
	if w.Forced {
		return w.Velocity[row].Add(w.Force[row].Scale(s.model.DT / (2 * w.Mass[row])))
	}
	return w.Velocity[row]
}

// spinning is the same for its spin.
func (s *Search) spinning(row int32) float64 {
	w := s.model.World
	if w.Forced && s.model.Turns(row) {
		return w.AngularVelocity[row] + float64(w.Torque[row]*(s.model.DT/(2*w.Inertia[row])))
	}
	return w.AngularVelocity[row]
}

// sampleOf takes the first shape of a body.
func (s *Search) sampleOf(first int32) model.Sample {
	m, w, shape := s.model, s.model.World, &s.model.Shapes[first]
	center, angle := m.FrameOf(shape.Row), w.Angle[shape.Row]
	if shape.Traits&model.Quirky != 0 {
		center = center.Add(m.ArmOf(first, angle))
	}
	return model.NewSample(center, s.heading(shape.Row), s.spinning(shape.Row), angle)
}

// A leash is the circle that a body's centre of mass may move in, from where it was sampled, and how far it may turn.
type leash struct {
	center vec
	length float64
	size   float64 // of the body's thinnest part; a boulder's is near that of the sand round it
	arm    float64 // from its centre of mass to the farthest centre of a part
	swing  float64 // and to the farthest point of a core
	sway   float64 // how much more than length turning may move its cores
}

// least and most are min and max for numbers that are not negative, at a third of the cost.
func least(a, b float64) float64 {
	return math.Float64frombits(min(math.Float64bits(a), math.Float64bits(b)))
}

func most(a, b float64) float64 {
	return math.Float64frombits(max(math.Float64bits(a), math.Float64bits(b)))
}

// span covers the way ahead, for some steps if that is not far. A fast body's covers the way back too, in case it bounces.
func span(v vec, horizon, steps, size float64) (center vec, length float64) {
	speed := v.Len()
	travel := float64(speed * horizon)
	travel = most(travel, least(float64(steps*travel), float64(lead*size)))
	ahead := least(float64(travel/2), size)
	return v.Scale(ahead / (speed + 1e-300)), float64(model.Skin*size) + (travel - ahead)
}

// measure works out the leash of the body that has a first shape.
func (s *Search) measure(l *leash, first int32, a *model.Sample) {
	m := s.model
	room, slack := m.Room, 0.0
	l.size, l.arm, l.swing, l.sway = 2*m.Typical, 0, 0, 0
	for i, end := first, m.EndOf(first); i < end; i++ {
		shape := &m.Shapes[i]
		if shape.Traits&model.Hollow != 0 {
			continue
		}
		if l.size, room = least(l.size, float64(shape.Size)), min(room, m.Room-float64(shape.Reach)); shape.Traits&model.Round == 0 {
			o := &m.Outlines[m.FormOf(i)]
			l.arm, l.swing, slack = most(l.arm, float64(o.Arm)), most(l.swing, float64(o.Swing)), max(slack, float64(o.Slack))
		}
	}
	girth := girthOf(l.size, l.swing)
	if l.center, l.length = span(a.Velocity().Sub(m.Flow), m.Horizon, m.Outlook, girth); l.swing > 0 {
		turn := math.Abs(float64(a.Spin)) * m.Horizon
		turn = least(most(turn, least(m.Outlook*turn, swayLead*girth/l.swing)), 2)
		l.length, l.sway = l.length+float64(l.arm*turn), max(l.swing-l.arm, 0)*turn
		if l.sway > 0.7*slack { // for a little more, it may turn as it likes
			l.sway = kernel.Far
		}
	}
	if l.length > room {
		l.center, l.length, l.sway = vec{}, max(room, 0), kernel.Far
	}
}

// substep returns that which the search allows for.
func (s *Search) substep() float32 { return float32(s.model.Horizon / float64(s.model.Substeps)) }

// encircle works out the circles and the stances that hold a body's shapes wherever its leash lets them go.
// The body was sampled at from, as its record counts.
func (s *Search) encircle(first int32, a *model.Sample, l *leash, from vec) {
	m, facing := s.model, kernel.Facing{Cos: 1}
	if l.swing > 0 {
		facing = model.FacingOf(float64(a.Angle))
	}
	h, spin := s.substep(), lane.Abs(a.Spin)
	turn := convex.Rotation{Cos: float64(facing.Cos), Sin: float64(facing.Sin)}
	for i, end := first, m.EndOf(first); i < end; i++ {
		shape, center := &m.Shapes[i], l.center
		if m.Detailed {
			box, o, st := &m.Boxes[m.FormOf(i)], &m.Outlines[m.FormOf(i)], &s.stances[i]
			center = center.Add(turn.Apply(lane.Widen(box.X, box.Y)))
			st.X, st.Y = lane.Narrow(center.Add(from))
			st.Cos, st.Sin = lane.Narrow(turn.Apply(lane.Widen(box.Cos, box.Sin)))
			st.HalfX, st.HalfY, st.Margin = box.HalfX, box.HalfY, float32(l.length+least(l.sway, math.Abs(float64(o.Slack))))+o.Radius+float32(1e-6*o.Swing)
			st.WayX, st.WayY, st.Whirl, st.Radius, st.Size = h*a.VX, h*a.VY, h*spin*o.Swing, o.Radius, o.Size
		}
		if s.circles[i] = (grid.Circle{X: a.Origin.X + center.X, Y: a.Origin.Y + center.Y, R: float64(shape.Reach) + l.length}); shape.Traits&model.Hollow != 0 {
			s.circles[i].R = -1
		}
	}
}
