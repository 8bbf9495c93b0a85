package query

import (
	"math"

	"github.com/scree2d/scree/internal/engine/convex"
	"github.com/scree2d/scree/internal/engine/store"
	"github.com/scree2d/scree/spatial"
)

// A mark is where a body was when a step began.
type mark struct {
	position spatial.Vec
	angle    float64
	wraps    [2]int32
}

// A mover is a part, or a plain disc, and the way it went during a step.
type mover struct {
	entity store.Entity
	static bool
	part   *store.Part // nil for a plain disc
	radius float64     // of a plain disc
	pivot  spatial.Vec // the centre of mass, in the body's frame

	end    convex.Pose
	travel spatial.Vec // of the pivot
	turn   float64
}

func (s *Sensors) moverOf(row int) mover {
	w := s.world
	m := mover{entity: w.Entity[row], radius: w.Radius[row], end: unturned(w.Position[row])}
	m.static = w.State[row].Flags&store.Static != 0
	was := &s.before[uint32(m.entity)]
	crossed := spatial.V(float64(float64(w.Wraps[row][0]-was.wraps[0])*w.Period.Size.X),
		float64(float64(w.Wraps[row][1]-was.wraps[1])*w.Period.Size.Y))
	m.travel = w.Position[row].Sub(was.position).Add(crossed)
	if d := w.Detail[row]; d != nil {
		m.pivot, m.turn, m.end.Rotation = d.Center, w.Angle[row]-was.angle, convex.Turn(w.Angle[row])
		if m.pivot != (spatial.Vec{}) && m.turn != 0 {
			m.travel = m.travel.Add(m.end.Rotation.Apply(m.pivot).Sub(convex.Turn(was.angle).Apply(m.pivot)))
		}
	}
	return m
}

// at returns the pose when the given fraction of the step is still to go.
func (m *mover) at(left float64) convex.Pose {
	pose := convex.Pose{Position: m.end.Position.Sub(m.travel.Scale(left)), Rotation: m.end.Rotation}
	if m.turn != 0 {
		pose.Rotation = m.end.Rotation.Then(convex.Turn(float64(-left * m.turn)))
		pose.Position = pose.Position.Add(m.end.Rotation.Apply(m.pivot).Sub(pose.Rotation.Apply(m.pivot)))
	}
	return pose
}

// swing bounds how far turning moved any point of the core.
func (m *mover) swing() float64 {
	if m.turn == 0 {
		return 0
	}
	return float64(math.Abs(m.turn) * m.arm())
}

func (m *mover) arm() float64 {
	return m.part.Center.Sub(m.pivot).Len() + m.part.Reach - m.part.Hull.Radius
}

// path returns a box that holds the mover throughout the step.
func (m *mover) path() spatial.Rect {
	if m.part == nil {
		return swept(around(m.end.Position, m.radius), m.travel.Neg())
	}
	return swept(m.part.Hull.Bounds(m.end).Grow(min(m.swing(), float64(2*m.arm()))), m.travel.Neg())
}

// maxSlices bounds the work on a body that spins very fast.
const maxSlices = 64

// sight appends the visit, if the visitor's shifted image met the sensor during the step.
func sight(seen []sighting, sensor, visitor *mover, shift spatial.Vec) []sighting {
	var origin [1]spatial.Vec
	part := store.Part{Hull: convex.Hull{Points: origin[:], Radius: visitor.radius}, Size: visitor.radius}
	if visitor.part != nil {
		part = *visitor.part
	}
	if sensor.entity == visitor.entity || sensor.part.Filter.Ignores(part.Filter) {
		return seen
	}
	visit := Visit{sensor.entity, visitor.entity, sensor.part.Collider, part.Collider}
	image := *visitor
	image.end.Position = image.end.Position.Add(shift)
	gap := convex.Collide(&sensor.part.Hull, sensor.end, &part.Hull, image.end).Gap()
	if gap <= 0 {
		return append(seen, sighting{visit, true})
	}
	swing := sensor.swing() + visitor.swing()
	if !(gap <= visitor.travel.Sub(sensor.travel).Len()+swing) {
		return seen
	}
	// A cast cannot turn, so the step is cut into slices in which turning skips nothing.
	count := 1
	if swing > 0 {
		count += int(min(swing/(sensor.part.Size+part.Size), maxSlices-1))
	}
	from, against := image.at(1), sensor.at(1)
	for i := count - 1; i >= 0; i-- {
		left := float64(i) / float64(count)
		to, next := image.at(left), sensor.at(left)
		path := to.Apply(part.Center).Sub(from.Apply(part.Center))
		path = path.Sub(next.Apply(sensor.part.Center).Sub(against.Apply(sensor.part.Center)))
		if _, hit := convex.Cast(&part.Hull, from, path.Unit(), path.Len(), &sensor.part.Hull, against); hit {
			return append(seen, sighting{visit, false})
		}
		from, against = to, next
	}
	return seen
}
