package trial

import (
	"slices"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

// A town is long and low, and calm enough that its edits are patched in and its bodies fall asleep.
type town struct {
	shelves, props []ecs.Entity // static bodies of several colliders, and of one
	busy           int          // one step in so many has edits
}

const townHeight = 12

func newTown(seed uint64, config systems.Config) *scene {
	s := &scene{dice: newDice(seed, 4), kind: Town, world: ecs.NewWorld(), length: 1, time: 1, dt: 1.0 / 60}
	s.columns, s.discs, s.repeats[0], s.busy = 300+s.IntN(400), s.oneIn(3), s.oneIn(4), pick(s.dice, 1, 2, 8)
	if seed%16 == 15 {
		s.columns = 6000 // for the schedule of large worlds
	}
	s.half = float64(float64(s.columns) * cell / 2)
	config.Events, config.NoSleep, config.Gravity = systems.AllEvents, s.oneIn(5), spatial.V(0, -10)
	if s.oneIn(4) {
		config.Fields = []systems.Field{systems.Air{Drag: 0.01}}
	}
	s.sim = must(systems.New(s.world, config))
	for range 3 {
		must(s.world.AddMaterial(ecs.Material{Density: s.between(1, 3), Friction: 0.6, Restitution: pick(s.dice, 0, 0, 0.4), RollingResistance: 0.3}))
	}
	try(s.world.SetMaterial(0, must(s.world.Material(1))))
	s.enclose()
	restless := pick(s.dice, 2, 3, 20)
	for k := range s.columns {
		at := s.cellAt(k)
		if k%16 == 8 {
			s.furnish(at)
			continue
		}
		for range 2 {
			b := s.body(at)
			b.GravityScale, b.NoSleep, at.Y = ecs.Optional[float64]{}, k/16%restless == 0, at.Y+cell
			s.bodies = append(s.bodies, must(s.world.Spawn(b)))
		}
		if n := len(s.bodies); s.oneIn(30) {
			must(s.world.AddJoint(ecs.Joint{Kind: ecs.Distance, A: s.bodies[n-2], B: s.bodies[n-1], Limits: ecs.Some(ecs.Limits{High: 3}), Collide: true}))
		}
	}
	return s
}

// furnish puts a post between two blocks of the town, with a shelf, a sensor or a lift above.
func (s *scene) furnish(at spatial.Vec) {
	s.props = append(s.props, must(s.world.Spawn(ecs.Body{Type: ecs.Static, Position: at, Colliders: ecs.Solid(spatial.Box(1.5, 2))})))
	above := ecs.Body{Type: ecs.Static, Position: at.Add(spatial.V(0, 6))}
	for x := -3.0; x <= 3; x++ {
		above.Colliders = append(above.Colliders, ecs.Collider{Shape: spatial.Box(1, 0.5).Translated(spatial.V(x, 0)), Sensor: s.oneIn(8)})
	}
	if !s.oneIn(4) {
		s.shelves = append(s.shelves, must(s.world.Spawn(above)))
		s.bodies = append(s.bodies, must(s.world.Spawn(s.body(above.Position.Add(spatial.V(1, 1.3))))))
		return
	}
	above.Type, above.Colliders = ecs.Kinematic, above.Colliders[2:5]
	s.paddles = append(s.paddles, must(s.world.Spawn(above)))
}

func (s *scene) street() spatial.Vec {
	return spatial.V(s.between(3-s.half, s.half-3), s.between(1, townHeight)-s.half)
}

// edit makes some random calls, mostly of the kinds that need no full search.
func (s *scene) edit() {
	for w := s.world; s.oneIn(s.busy) && !s.oneIn(4); {
		k := s.IntN(len(s.bodies))
		e := s.bodies[k]
		switch s.IntN(12) {
		case 0, 1, 2:
			s.bodies = append(s.bodies, must(w.Spawn(s.body(s.street()))))
		case 3, 4:
			try(w.Remove(e))
			s.bodies = slices.Delete(s.bodies, k, k+1)
		case 5:
			if len(w.JointsOf(e)) == 0 {
				try(w.Teleport(e, pick(s.dice, s.street(), must(w.State(e)).Position.Add(spatial.V(0, 1e-3))), must(w.State(e)).Angle))
			}
		case 6:
			try(w.SetVelocity(e, spatial.V(pick(s.dice, 0.0, 2, 40, -150), s.between(0, 5))))
		case 7:
			try(w.ApplyForce(e, s.within(100)))
		case 8:
			s.write(e)
		case 9:
			if len(s.paddles) > 0 {
				try(w.SetVelocity(pick(s.dice, s.paddles...), spatial.V(s.between(-3, 3), 0)))
			}
		case 10:
			if s.oneIn(4) {
				s.rebuild(e)
			}
		case 11:
			if s.oneIn(8) {
				s.dt = pick(s.dice, 1.0/60, 1.0/70, 1.0/200)
			}
		}
	}
}

func (s *scene) write(e ecs.Entity) {
	column, jointed := s.IntN(3), len(s.world.JointsOf(e)) > 0
	try(s.sim.Write(func(t *systems.Task) {
		switch i := slices.Index(t.Entity, e); {
		case i < 0:
		case column == 0 && !jointed:
			t.Position[i].Y += 0.5
		case column == 1:
			t.Mass[i], t.Inertia[i] = 2*t.Mass[i], 2*t.Inertia[i]
		default:
			t.Force[i].X = 50
		}
	}))
}

// rebuild changes the scenery, or takes a collider off a body.
func (s *scene) rebuild(e ecs.Entity) {
	w := s.world
	switch k := s.IntN(len(s.props)); s.IntN(4) {
	case 0:
		try(w.Remove(s.props[k]))
		s.props[k] = must(w.Spawn(ecs.Body{Type: ecs.Static, Position: s.street().Add(spatial.V(0, 4)), Colliders: ecs.Solid(spatial.Box(1, 1))}))
		return
	case 1:
		try(w.Teleport(s.props[k], s.street().Add(spatial.V(0, 4)), 0))
		return
	case 2:
		e = pick(s.dice, s.shelves...)
	}
	if b := must(w.Body(e)); len(b.Colliders) > 1 {
		k := s.IntN(len(b.Colliders))
		if b.Type == ecs.Dynamic {
			k = max(k, 1) // the first holds its position
		}
		b.Colliders = slices.Delete(b.Colliders, k, k+1)
		try(w.SetBody(e, b))
	}
}
