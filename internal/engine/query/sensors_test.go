package query

import (
	"maps"
	"slices"
	"testing"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/internal/allocation"
	"github.com/scree2d/scree/internal/engine/convex"
	"github.com/scree2d/scree/internal/engine/store"
	"github.com/scree2d/scree/spatial"
)

// step moves every body at its velocity for a second.
func (s *scene) step(sensors *Sensors) []SensorEvent {
	w := s.store
	w.Audit(nil)
	sensors.Begin(w, nil)
	for row := range w.Bodies {
		w.Position[row], w.Wraps[row] = w.Period.Wrap(w.Position[row].Add(w.Velocity[row]), w.Wraps[row])
		w.Angle[row] += w.AngularVelocity[row]
	}
	w.Motions++
	return sensors.End(w, nil, &s.index, s.workers)
}

// story spells the events of some steps: + to enter, - to leave, and a dot after each step.
func (s *scene) story(sensors *Sensors, steps int) (story string) {
	for range steps {
		for _, event := range s.step(sensors) {
			story += map[bool]string{true: "+", false: "-"}[event.Enter]
		}
		story += "."
	}
	return story
}

func sensor(shape spatial.Shape) []ecs.Collider { return []ecs.Collider{{Shape: shape, Sensor: true}} }

func TestWhatCrossesASensorWithinAStepEntersAndLeaves(t *testing.T) {
	gate, ball := sensor(spatial.Box(0.1, 2)), ecs.Solid(spatial.Circle(0.1))
	rod := ecs.Solid(spatial.Box(0.1, 8))
	for name, c := range map[string]struct {
		a, b ecs.Body
		want string
	}{
		"slow":        {ecs.Body{Type: ecs.Static, Colliders: gate}, ecs.Body{Position: spatial.V(-1, 0), Velocity: spatial.V(1, 0), Colliders: ball}, "+.-."},
		"fast":        {ecs.Body{Type: ecs.Static, Colliders: gate}, ecs.Body{Position: spatial.V(-3, 0), Velocity: spatial.V(8, 0), Colliders: ball}, "+-.."},
		"near miss":   {ecs.Body{Type: ecs.Static, Colliders: gate}, ecs.Body{Position: spatial.V(-2, 3.4), Velocity: spatial.V(5, -5), Colliders: ball}, ".."},
		"seam":        {ecs.Body{Type: ecs.Static, Position: spatial.V(14, 0), Colliders: gate}, ecs.Body{Position: spatial.V(12, 0), Velocity: spatial.V(8, 0), Colliders: ball}, "+-.."},
		"fast sensor": {ecs.Body{Type: ecs.Kinematic, Velocity: spatial.V(8, 0), Colliders: gate}, ecs.Body{Type: ecs.Static, Position: spatial.V(3, 0), Colliders: ball}, "+-.."},
		"in convoy":   {ecs.Body{Type: ecs.Kinematic, Velocity: spatial.V(8, 0), Colliders: gate}, ecs.Body{Position: spatial.V(3, 0), Velocity: spatial.V(8, 0), Colliders: ball}, ".."},
		"spinning":    {ecs.Body{Type: ecs.Static, Colliders: gate}, ecs.Body{Position: spatial.V(3, 0), AngularVelocity: 2, Colliders: rod}, "+-.."},
	} {
		s := newScene(t, periods[3], 0)
		s.spawn(c.a)
		s.spawn(c.b)
		if got := s.story(new(Sensors), 2); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestAVisitThatIsCutShortEndsOnce(t *testing.T) {
	change := func(w *ecs.World, e ecs.Entity, edit func(*ecs.Body)) error {
		b, _ := w.Body(e)
		edit(&b)
		return w.SetBody(e, b)
	}
	for name, cut := range map[string]func(*ecs.World, ecs.Entity) error{
		"removed":    func(w *ecs.World, e ecs.Entity) error { return w.Remove(e) },
		"teleported": func(w *ecs.World, e ecs.Entity) error { return w.Teleport(e, spatial.V(9, 9), 0) },
		"disabled":   func(w *ecs.World, e ecs.Entity) error { return change(w, e, func(b *ecs.Body) { b.Disabled = true }) },
		"refiltered": func(w *ecs.World, e ecs.Entity) error {
			return change(w, e, func(b *ecs.Body) { b.Colliders[0].Filter.Ignore = 1 })
		},
	} {
		for victim := range 2 {
			s, sensors := newScene(t, periods[0], 0), new(Sensors)
			s.spawn(ecs.Body{Type: ecs.Static, Colliders: sensor(spatial.Box(2, 2))})
			visitor := s.spawn(ecs.Body{Colliders: ecs.Solid(spatial.Circle(0.5))})
			got := s.story(sensors, 1)
			s.store.Sleep(s.store.Row(uint64(visitor)))
			got += s.story(sensors, 1)
			s.must(cut(s.world, s.entities[victim]))
			restored := &Sensors{Visits: slices.Clone(sensors.Visits)}
			if got += s.story(sensors, 2) + s.story(restored, 2); got != "+..-..-.." {
				t.Errorf("body %d %s: %q", victim, name, got)
			}
		}
	}
}

// visits finds by brute force what overlaps each sensor.
func (s *scene) visits() (visits []Visit) {
	for _, e := range s.entities {
		b, _ := s.world.Body(e)
		for i, c := range b.Colliders {
			if !c.Sensor || b.Disabled {
				continue
			}
			f := &Filter{As: ecs.Some(c.Filter), Except: e, NoStatic: b.Type == ecs.Static}
			for _, hit := range s.brute(f, 0, gapTo(convex.Hulls(c.Shape), convex.Pose{Position: b.Position, Rotation: convex.Turn(b.Angle)})) {
				visits = append(visits, Visit{uint64(e), uint64(hit.Entity), int32(i), int32(hit.Collider)})
			}
		}
	}
	slices.SortFunc(visits, Visit.Compare)
	return visits
}

func TestEventsAlternateAndAddUpToWhatOverlaps(t *testing.T) {
	for _, period := range periods {
		s, sensors, inside, events := newScene(t, period, 200), new(Sensors), map[Visit]bool{}, 0
		for row, state := range s.store.State[:s.store.Bodies] {
			if state.Flags&store.Static == 0 {
				s.store.Velocity[row], s.store.AngularVelocity[row] = s.point(1), s.Float64()
			}
		}
		for range 25 {
			s.edit()
			for _, event := range s.step(sensors) {
				if inside[event.Visit] == event.Enter {
					t.Fatalf("%+v twice running", event)
				}
				inside[event.Visit] = event.Enter
				events++
			}
			maps.DeleteFunc(inside, func(_ Visit, in bool) bool { return !in })
			if want := s.visits(); !slices.Equal(sensors.Visits, want) || !slices.Equal(slices.SortedFunc(maps.Keys(inside), Visit.Compare), want) {
				t.Fatalf("period %v: visits %v, want %v", period, sensors.Visits, want)
			}
		}
		clear(s.store.Velocity)
		clear(s.store.AngularVelocity)
		if n := allocation.Count(2, func() { s.step(sensors) }); n != 0 || events < 50 {
			t.Errorf("%v allocations in a steady step, %d events checked", n, events)
		}
	}
}
