package systems_test

import (
	"bytes"
	"errors"
	"fmt"
	"testing"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

// A ledger holds a run's events to their pairing.
type ledger struct {
	touching map[systems.Pair]int // a chain's segments share a pair
	inside   map[systems.SensorEvent]bool
	asleep   map[ecs.Entity]bool
	counts   eventCounts
}

type eventCounts struct{ began, ended, entered, left, slept, woke int }

// watched returns a rig that reports all events, and fails on one that is out of turn.
func watched(t *testing.T, gravity float64) (*rig, *ledger) {
	r := newRig(t, systems.Config{Gravity: spatial.V(0, -gravity), Events: systems.AllEvents})
	return r, r.keepLedger()
}

func (r *rig) keepLedger() *ledger {
	l := &ledger{touching: map[systems.Pair]int{}, inside: map[systems.SensorEvent]bool{}, asleep: map[ecs.Entity]bool{}}
	r.must(r.sim.AddSystem(systems.System{Name: "ledger", Phase: systems.AfterPhysics, Run: func(s *systems.Sim, _ float64) error {
		return l.enter(s.Events())
	}}))
	return l
}

func (l *ledger) enter(events systems.Events) error {
	for _, e := range events.Contacts {
		if e.Began {
			l.touching[e.Pair]++
			l.counts.began++
			continue
		}
		l.counts.ended++
		if l.touching[e.Pair]--; l.touching[e.Pair] < 0 {
			return fmt.Errorf("%+v ended, but had not begun", e.Pair)
		}
	}
	for _, e := range events.Sensors {
		if err := toggle(l.inside, systems.SensorEvent{
			Sensor: e.Sensor, Visitor: e.Visitor, SensorCollider: e.SensorCollider, VisitorCollider: e.VisitorCollider,
		}, e.Entered, &l.counts.entered, &l.counts.left); err != nil {
			return err
		}
	}
	for _, e := range events.Sleeps {
		if err := toggle(l.asleep, e.Entity, e.Asleep, &l.counts.slept, &l.counts.woke); err != nil {
			return err
		}
	}
	return nil
}

func toggle[K comparable](states map[K]bool, key K, on bool, ons, offs *int) error {
	if states[key] == on {
		return fmt.Errorf("%+v is reported %v out of turn", key, on)
	}
	if states[key] = on; on {
		*ons++
	} else {
		*offs++
	}
	return nil
}

func (l *ledger) expect(t *testing.T, want eventCounts) {
	t.Helper()
	if l.counts != want {
		t.Errorf("the events are %+v, want %+v", l.counts, want)
	}
}

func TestLeavingInAnyWayEndsAContactAndAVisitOnce(t *testing.T) {
	for name, leave := range map[string]func(r *rig, e ecs.Entity){
		"removed":    func(r *rig, e ecs.Entity) { r.must(r.Remove(e)) },
		"replaced":   func(r *rig, e ecs.Entity) { r.must(r.Remove(e)); r.at(90, 90, spatial.Circle(0.5)) },
		"disabled":   func(r *rig, e ecs.Entity) { r.edit(e, func(b *ecs.Body) { b.Disabled = true }) },
		"teleported": func(r *rig, e ecs.Entity) { r.must(r.Teleport(e, spatial.V(0, 50), 0)) },
		"refiltered": func(r *rig, e ecs.Entity) { r.edit(e, func(b *ecs.Body) { b.Colliders[0].Filter.Ignore = 1 }) },
		"stripped":   func(r *rig, e ecs.Entity) { r.edit(e, func(b *ecs.Body) { b.Colliders = nil }) },
	} {
		for _, shape := range []spatial.Shape{spatial.Circle(0.5), spatial.Box(1, 1)} {
			for _, steps := range []int{20, 200} { // awake, and asleep
				t.Run(fmt.Sprint(name, shape.Kind(), steps), func(t *testing.T) {
					r, l := watched(t, g)
					r.floor()
					r.add(ecs.Body{Type: ecs.Static, Position: spatial.V(0, 1.2), Colliders: []ecs.Collider{{Shape: spatial.Box(4, 2), Sensor: true}}})
					e, naps := r.at(0, 0.6, shape), steps/200
					r.step(steps)
					l.expect(t, eventCounts{began: 1, entered: 1, slept: naps})
					leave(r, e)
					want := eventCounts{1, 1, 1, 1, naps, naps}
					if !r.Alive(e) {
						want.woke = 0
					}
					r.step(1)
					l.expect(t, want)
					r.step(30)
					l.expect(t, want)
				})
			}
		}
	}
}

func TestABounceWithinOneStepIsReportedWithItsImpulse(t *testing.T) {
	for _, speed := range []float64{3, 30, 200} {
		for _, other := range []ecs.Type{ecs.Static, ecs.Dynamic} {
			for _, shape := range []spatial.Shape{spatial.Circle(0.5), spatial.Box(1, 1)} {
				t.Run(fmt.Sprint(speed, other, shape.Kind()), func(t *testing.T) {
					r, l := watched(t, 0)
					r.madeOf(0, 0.8)
					r.add(ecs.Body{Type: other, Position: spatial.V(1, 0), Mass: 2}, shape)
					ball := r.add(ecs.Body{Position: spatial.V(-0.4*speed*dt, 0), Velocity: spatial.V(speed, 0), Mass: 2}, shape)
					r.step(1)
					l.expect(t, eventCounts{began: 1, ended: 1})
					impacts, impulse := r.sim.Events().Impacts, 1.8*speed
					if len(impacts) != 1 {
						t.Fatalf("the impacts are %+v", impacts)
					}
					if other == ecs.Static {
						impulse *= 2
					}
					hit := impacts[0]
					if hit.B == ball {
						hit.Normal = hit.Normal.Neg()
					}
					r.nearVec("the normal", hit.Normal, spatial.V(1, 0), 1e-4)
					r.near("the point", hit.Point.X, 0.5, 0.01+speed*dt/8)
					r.near("the speed", hit.Speed, speed, 1e-3*speed)
					r.near("the impulse", hit.Impulse, impulse, 1e-3*impulse)
					r.near("the mean force", r.contactForce(ball).X, -impulse/dt, 1e-3*impulse/dt)
				})
			}
		}
	}
}

func TestAFastBodyThatCrossesASensorEntersAndLeaves(t *testing.T) {
	r, l := watched(t, 0)
	r.add(ecs.Body{Type: ecs.Static, Colliders: []ecs.Collider{{Shape: spatial.Box(0.1, 4), Sensor: true}}})
	r.add(ecs.Body{Position: spatial.V(-2, 0), Velocity: spatial.V(240, 0)}, spatial.Circle(0.1))
	r.step(1)
	l.expect(t, eventCounts{entered: 1, left: 1})
}

func TestBodiesMayBeRemovedWhileTheirEventsAreRead(t *testing.T) {
	r, l := watched(t, g)
	r.madeOf(0.3, 0.5).floor()
	for i := range 200 {
		r.add(ecs.Body{Position: spatial.V(float64(i%10)*1.1+0.01*float64(i), 1+float64(i/10)*1.2), Velocity: spatial.V(0, -float64(i%7))}, spatial.Circle(0.5))
	}
	for range 300 {
		r.step(1)
		for _, event := range r.sim.Events().Contacts {
			for _, e := range []ecs.Entity{event.A, event.B} {
				if body, err := r.Body(e); err == nil && body.Type == ecs.Dynamic {
					r.must(r.Remove(e))
				}
			}
		}
	}
	if r.BodyCount() != 1 || l.counts.began < 100 || l.counts.began != l.counts.ended {
		t.Errorf("%d bodies are left, and the events are %+v", r.BodyCount(), l.counts)
	}
}

func TestEventsAreReportedOnlyIfAskedFor(t *testing.T) {
	r := onEarth(t)
	r.floor()
	r.at(0, 1, spatial.Circle(0.5))
	for range 200 {
		if r.step(1); fmt.Sprint(r.sim.Events()) != fmt.Sprint(systems.Events{}) {
			t.Fatalf("the events are %+v", r.sim.Events())
		}
	}
}

func TestAnEntityStaysStaleAfterItsSlotIsReusedOften(t *testing.T) {
	r := inSpace(t)
	stale := r.at(0, 0, spatial.Circle(0.5))
	for i, e := 0, stale; i < 100_000; i++ {
		r.must(r.Remove(e))
		e = r.add(ecs.Body{Mass: 1})
		if _, err := r.sim.ContactForce(stale); !errors.Is(err, ecs.ErrStale) {
			t.Fatalf("after %d reuses the error is %v", i+1, err)
		}
	}
}

func TestARayDoesNotHitAnyShapeThatItStartsInside(t *testing.T) {
	for _, shape := range []spatial.Shape{
		spatial.Circle(1), spatial.Box(2, 2), spatial.Box(1, 1).Rounded(0.5), spatial.Capsule(spatial.V(-1, 0), spatial.V(1, 0), 0.8),
	} {
		r := inSpace(t)
		r.add(ecs.Body{Angle: 0.4}, shape)
		beyond := r.at(6, 0.6, shape)
		hit, err := r.sim.CastRay(systems.Ray{From: spatial.V(0, 0.6), To: spatial.V(9, 0.6)}, systems.QueryFilter{})
		if r.must(err); hit.Entity != beyond {
			t.Errorf("from inside a %v it hit %+v", shape.Kind(), hit)
		}
	}
}

func TestEventsCanBeTurnedOnLaterAndChangeNoResult(t *testing.T) {
	build := func() *rig {
		r := onEarth(t)
		r.floor()
		r.add(ecs.Body{Type: ecs.Static, Colliders: []ecs.Collider{{Shape: spatial.Box(20, 1), Sensor: true}}})
		r.at(0, 0.5, spatial.Circle(0.5))
		r.at(0, 1.5, spatial.Box(1, 1))
		r.at(3, 5.5, spatial.Circle(0.5)) // lands after 1 s
		r.run(0.5)
		return r
	}
	for name, turnOn := range map[string]func(*rig) *rig{
		"SetEvents": func(r *rig) *rig {
			r.must(r.sim.SetEvents(systems.AllEvents))
			return r
		},
		"Load": func(r *rig) *rig {
			var file bytes.Buffer
			to := newRig(t, systems.Config{Events: systems.AllEvents})
			r.must(r.sim.Save(&file))
			r.must(to.sim.Load(&file))
			return to
		},
	} {
		quiet, r := build(), turnOn(build())
		l := r.keepLedger()
		quiet.run(4)
		if r.run(4); l.counts != (eventCounts{began: 3, entered: 2, slept: 3}) || r.Hash() != quiet.Hash() {
			t.Errorf("after %s the counts are %+v, and the hashes %x and %x", name, l.counts, r.Hash(), quiet.Hash())
		}
	}
}
