package model

import (
	"math"

	"github.com/scree2d/scree/internal/engine/convex"
	"github.com/scree2d/scree/internal/engine/detmath"
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/solver/lane"
	"github.com/scree2d/scree/internal/engine/store"
)

// A Kinematic is a body that moves as it is told.
type Kinematic struct {
	Entity store.Entity
	Row    int32
	Reach  float64 // from its centre of mass to its farthest point
	Sample Sample  // of the last search
	margin float64 // how far any point may move before the next

	Velocity vec  // when the step begins
	Arcs     bool // the velocity turns as the body does, so that it goes round a pivot
	Spin     float64
	Record   kernel.Body // when the step begins
	Facing   kernel.Facing
}

// Moves says that the body does, in this step.
func (k *Kinematic) Moves() bool { return k.Velocity != vec{} || k.Spin != 0 }

// Travel is the farthest that a point of the body moves when its centre does, and it turns.
func (k *Kinematic) Travel(distance, angle float64) float64 {
	return float64(distance) + float64(k.Reach*min(math.Abs(angle), 2))
}

// VelocityAt returns that of the centre of mass, at a time into the step.
func (k *Kinematic) VelocityAt(t float64) vec {
	if k.Arcs {
		return k.Velocity.Rotate(k.Spin * t)
	}
	return k.Velocity
}

// WayAt returns how far the centre of mass has come by then.
func (k *Kinematic) WayAt(t float64) vec {
	if k.Arcs {
		return k.VelocityAt(t / 2).Scale(t * chordOverArc(k.Spin*t))
	}
	return k.Velocity.Scale(t)
}

func chordOverArc(angle float64) float64 {
	if angle == 0 {
		return 1
	}
	sin, _ := detmath.Sincos(angle / 2)
	return 2 * sin / angle
}

// RecordAt returns the body's record at a time into the step.
func (k *Kinematic) RecordAt(t float64) kernel.Body {
	b := k.Record
	b.Motion.VX, b.Motion.VY = lane.Narrow(k.VelocityAt(t))
	b.Place.X, b.Place.Y = lane.Narrow(lane.Widen(b.Place.X, b.Place.Y).Add(k.WayAt(t)))
	b.Place.Turn = float32(k.Spin * t)
	return b
}

// KinematicOf finds a body among the Kinematics, which are in the order of entity indexes.
func (m *Model) KinematicOf(e store.Entity) int32 {
	low, high := 0, len(m.Kinematics)-1
	for low < high {
		if mid := (low + high) / 2; uint32(m.Kinematics[mid].Entity) < uint32(e) {
			low = mid + 1
		} else {
			high = mid
		}
	}
	return int32(low)
}

// MovedRow returns the row of the body that a move is for, or -1 if the move no longer applies.
func (m *Model) MovedRow(move store.Move) int {
	if row := m.World.Row(move.Entity); row >= 0 && m.World.State[row].Flags&(store.Kinematic|store.Disabled) == store.Kinematic {
		return row
	}
	return -1
}

// steer works out how each kinematic body moves in this step.
func (m *Model) steer() {
	w := m.World
	for i := range m.Kinematics {
		k := &m.Kinematics[i]
		k.Velocity, k.Spin, k.Arcs = w.Velocity[k.Row], w.AngularVelocity[k.Row], false
	}
	for _, move := range w.Moves {
		if row := m.MovedRow(move); row >= 0 {
			shift := w.Period.Nearest(move.Position.Sub(w.Position[row]))
			m.Kinematics[m.KinematicOf(move.Entity)].aim(shift, w.Arm(row), move.Angle-w.Angle[row], m.DT)
		}
	}
}

// aim sets the motion that shifts a body's frame and turns it. Any such move is a turn about one pivot,
// and that is how it is made. Near a whole turn the pivot may be far off, and the body then goes straight.
func (k *Kinematic) aim(shift, arm vec, turn, dt float64) {
	way := shift.Add(arm.Rotate(turn).Sub(arm))
	k.Velocity, k.Spin = way.Scale(1/dt), turn/dt
	chord := chordOverArc(turn)
	if k.Arcs = turn != 0 && way != (vec{}) && way.Len() <= 2*math.Abs(chord)*(shift.Len()+float64(math.Abs(turn)*arm.Len())); k.Arcs {
		k.Velocity = k.Velocity.Rotate(-turn / 2).Scale(1 / chord)
	}
}

// PlaceKinematics indexes the kinematic shapes, with room for some steps of their motion.
// It takes samples afresh, unless it is given those of a saved search.
func (m *Model) PlaceKinematics(saved []Sample) {
	w := m.World
	if saved == nil {
		m.steer()
	}
	for i := range m.Kinematics {
		k := &m.Kinematics[i]
		if saved == nil {
			k.Sample = NewSample(m.CenterOf(k.Row, Quirky), k.Velocity, k.Spin, w.Angle[k.Row])
		} else {
			k.Sample = saved[i]
		}
		k.margin = float64(kernel.Skin*m.Typical) + float64(1e-6*k.Reach) +
			k.Travel(k.Sample.Velocity().Len()*max(m.Outlook, 2)*m.Horizon, float64(k.Sample.Spin)*max(m.Outlook, 2)*m.Horizon)
	}
	for i := m.statics; i < len(m.Obstacles); i++ {
		o := &m.Obstacles[i]
		k := &m.Kinematics[o.Kinematic]
		o.Pose = PoseAbout(k.Sample.Origin, convex.Turn(float64(k.Sample.Angle)), w.Center(int(k.Row)))
	}
	moving := m.Obstacles[m.statics:]
	m.plant(&m.moving, moving)
	for i := range moving {
		moving[i].Abuts = m.Periodic || !m.moving.Each(moving[i].surroundings(), func(k int32) bool { return int(k) == i })
	}
}

// LoadKinematics writes their records, and reports whether all stay within their margins in this step.
func (m *Model) LoadKinematics() (within bool) {
	w := m.World
	m.steer()
	within = true
	for i := range m.Kinematics {
		k := &m.Kinematics[i]
		moved, turned := m.CenterOf(k.Row, Quirky).Sub(k.Sample.Origin), Shortest(w.Angle[k.Row]-float64(k.Sample.Angle))
		within = within && k.Travel(moved.Len()+float64(k.Velocity.Len()*m.DT), math.Abs(turned)+math.Abs(float64(k.Spin*m.DT))) <= k.margin
		body := kernel.Body{Motion: kernel.Motion{Spin: float32(k.Spin)}}
		body.Place.X, body.Place.Y = lane.Narrow(moved)
		k.Record, k.Facing = body, FacingOf(w.Angle[k.Row])
	}
	return within
}

// Driven says that some kinematic body moves in this step.
func (m *Model) Driven() bool {
	for i := range m.Kinematics {
		if m.Kinematics[i].Moves() {
			return true
		}
	}
	return false
}
