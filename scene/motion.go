package scene

import (
	"errors"
	"math"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/internal/engine/detmath"
	"github.com/scree2d/scree/spatial"
)

// A motion gives a pose for each time, as the sum of its parts. So errors never build up.
type motion struct {
	place
	Spin     float64  `json:"spin" doc:"rad/s, about the body's position"`
	Velocity pair     `json:"velocity" doc:"m/s"`
	Shake    *shake   `json:"shake" doc:"a sine wave"`
	Path     *route   `json:"path" doc:"straight lines from the body's position"`
	Chase    *chase   `json:"chase" doc:"heads for another body"`
	Start    float64  `json:"start" is:"nonnegative" doc:"s"`
	Stop     *float64 `json:"stop" is:"nonnegative" doc:"s"`
}

type shake struct {
	Amplitude pair    `json:"amplitude" doc:"m"`
	Angle     float64 `json:"angle" doc:"rad, the amplitude of rocking"`
	Frequency float64 `json:"frequency" need:"all" is:"positive" doc:"Hz"`
}

type route struct {
	Points []pair  `json:"points" need:"all" doc:"m, in the world"`
	Speed  float64 `json:"speed" need:"all" is:"positive" doc:"m/s"`
	Loop   bool    `json:"loop" doc:"returns to the start and goes round again"`
}

type chase struct {
	Body  string  `json:"body" need:"all" doc:"its name"`
	Speed float64 `json:"speed" need:"all" is:"positive" doc:"m/s"`
}

// A mover is a body with a motion, and its pose at the start.
type mover struct {
	Body, Quarry ecs.Entity
	Position     pair
	Angle        float64
	Motion       motion
}

func (m *motion) check() error {
	if m.Chase != nil && (m.Path != nil || m.Shake != nil || m.Velocity != pair{}) {
		return errors.New("a chase cannot be joined with a path, a shake or a velocity; keep one")
	}
	return checkSpan(m.Start, m.Stop)
}

func checkSpan(start float64, stop *float64) error {
	if or(stop, start) < start {
		return errors.New("stop is before start; swap them")
	}
	return nil
}

// elapsed returns how much of the span from start to stop has passed at time t.
func elapsed(t, start float64, stop *float64) float64 { return max(0, min(t, or(stop, t))-start) }

func (b *builder) linkMotions() {
	for i := range b.plan.Movers {
		if m := &b.plan.Movers[i]; m.Motion.Chase != nil {
			var err error
			m.Quarry, err = b.find(m.Motion.Chase.Body)
			b.failIf(m.Motion.Line, err)
		}
	}
}

func (s *script) move(w *ecs.World, dt float64) error {
	for i := range s.Movers {
		m := &s.Movers[i]
		if !w.IsBody(m.Body) {
			continue
		}
		t := elapsed(w.Time()+dt, m.Motion.Start, m.Motion.Stop)
		position, angle := m.pose(t)
		if m.Motion.Chase != nil {
			position = m.pursue(w, t-elapsed(w.Time(), m.Motion.Start, m.Motion.Stop))
		}
		if err := w.MoveTo(m.Body, position, angle); err != nil {
			return err
		}
	}
	return nil
}

func (m *mover) pose(t float64) (position spatial.Vec, angle float64) {
	if position = m.Position.vec(); m.Motion.Path != nil {
		position = m.Motion.Path.at(position, t)
	}
	position, angle = position.Add(m.Motion.Velocity.vec().Scale(t)), m.Angle+float64(m.Motion.Spin*t)
	if s := m.Motion.Shake; s != nil {
		sin, _ := detmath.Sincos(float64(2 * math.Pi * s.Frequency * t))
		position, angle = position.Add(s.Amplitude.vec().Scale(sin)), angle+float64(s.Angle*sin)
	}
	return position, angle
}

func (m *mover) pursue(w *ecs.World, dt float64) spatial.Vec {
	self, _ := w.State(m.Body)
	quarry, err := w.State(m.Quarry)
	if err != nil { // it is gone
		return self.Position
	}
	way := w.Period().Nearest(quarry.Position.Sub(self.Position))
	return self.Position.Add(way.Unit().Scale(min(way.Len(), m.Motion.Chase.Speed*dt)))
}

func (r *route) at(start spatial.Vec, t float64) spatial.Vec {
	distance := float64(r.Speed * t)
	if r.Loop {
		if _, lap := r.walk(start, math.Inf(1)); lap > 0 {
			distance = math.Mod(distance, lap)
		}
	}
	position, _ := r.walk(start, distance)
	return position
}

// walk goes up to some distance along the route, once round at most.
func (r *route) walk(start spatial.Vec, distance float64) (at spatial.Vec, gone float64) {
	at = start
	for i := range len(r.Points) + 1 {
		next := start
		if i < len(r.Points) {
			next = r.Points[i].vec()
		} else if !r.Loop {
			break
		}
		leg := next.Sub(at)
		if gone+leg.Len() > distance {
			return at.Add(leg.Unit().Scale(distance - gone)), distance
		}
		at, gone = next, gone+leg.Len()
	}
	return at, gone
}
