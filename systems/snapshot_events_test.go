package systems_test

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

// The bodies of eventfulScene, in the order of spawning.
const (
	struckWall ecs.Entity = 1<<32 + iota
	bouncedBall
	enteredGate
	wokenBody
	tornBob
	spoiledBody
)

// eventfulScene has just taken a step with events of every kind.
func eventfulScene(t testing.TB) *rig {
	r := newRig(t, systems.Config{Events: systems.AllEvents}).madeOf(0, 1)
	r.add(ecs.Body{Type: ecs.Static, Position: spatial.V(1, 0)}, spatial.Circle(0.1).Translated(spatial.V(0, 9)), spatial.Box(1, 4))
	r.add(ecs.Body{Position: spatial.V(-0.05, 1), Mass: 2}, spatial.Circle(0.5))
	r.add(ecs.Body{Type: ecs.Static, Position: spatial.V(20, 0), Colliders: []ecs.Collider{{Shape: spatial.Circle(1), Sensor: true}}})
	r.at(30, 0, spatial.Circle(0.5))
	r.add(ecs.Body{Position: spatial.V(40, 0), Mass: 3}, spatial.Circle(0.5))
	r.at(50, 0, spatial.Circle(0.5))
	r.join(ecs.Joint{Kind: ecs.Fixed, B: tornBob, BreakForce: 1})
	r.run(2)
	r.must(errors.Join(
		r.SetVelocity(bouncedBall, spatial.V(6, 0)), r.Teleport(wokenBody, spatial.V(20, 0), 0), r.ApplyForce(tornBob, spatial.V(0, -30)),
		r.Write(func(c ecs.Chunk) {
			if i := slices.Index(c.Entity, spoiledBody); i >= 0 {
				c.Velocity[i].X = math.NaN()
			}
		})))
	r.step(1)
	if e := r.sim.Events(); min(len(e.Contacts), len(e.Impacts), len(e.Sensors), len(e.Sleeps), len(e.Broken), len(e.SetAside)) == 0 {
		t.Fatalf("a kind is missing from %+v", e)
	}
	return r
}

func TestACopyHasTheLastStepsEventsOfEveryKind(t *testing.T) {
	for way, copyOf := range copies() {
		t.Run(way, func(t *testing.T) {
			r, twin := eventfulScene(t), eventfulScene(t)
			c := copyOf(r)
			if !bytes.Equal(c.save(), r.save()) {
				t.Error("the copy is saved differently")
			}
			r.must(r.SetVelocity(bouncedBall, spatial.V(9, 0)))
			for range 5 { // its second bounce writes over the original's events
				if r.step(1); !sameEvents(c.sim.Events(), twin.sim.Events()) {
					t.Fatalf("the copy has the events\n%+v, not\n%+v", c.sim.Events(), twin.sim.Events())
				}
			}
			inStep(twin, c)
		})
	}
}

func TestGoingBackToAQuietStepLeavesNoEventsAndSpoilsNoneThatAreHeld(t *testing.T) {
	quiet, other := inSpace(t), eventfulScene(t)
	other.must(other.SetVelocity(bouncedBall, spatial.V(9, 0)))
	other.step(1)
	for way, back := range map[string]func(r, to *rig) error{
		"restore": func(r, to *rig) error { return r.sim.Restore(to.sim) },
		"load":    func(r, to *rig) error { return r.sim.Load(bytes.NewReader(to.save())) },
	} {
		for _, to := range []*rig{quiet, other} {
			r := eventfulScene(t)
			held := r.sim.Events()
			before := fmt.Sprint(held)
			if r.must(back(r, to)); !sameEvents(r.sim.Events(), to.sim.Events()) || fmt.Sprint(held) != before {
				t.Errorf("after %s the events are %+v, and those held before are %+v", way, r.sim.Events(), held)
			}
		}
	}
}

func TestASystemThatActsOnTheStepBeforeActsInACopyToo(t *testing.T) {
	for way, copyOf := range copies() {
		r := eventfulScene(t)
		c := copyOf(r)
		for _, each := range []*rig{r, c} {
			each.must(each.sim.AddSystem(systems.System{Name: "burst", Phase: systems.BeforePhysics, Run: func(s *systems.Sim, _ float64) error {
				if len(s.Events().Impacts) > 0 {
					return s.World().Remove(bouncedBall)
				}
				return nil
			}}))
		}
		if inStep(r, c); c.Alive(bouncedBall) {
			t.Errorf("after %s the ball outlives its impact", way)
		}
	}
}

func TestDamagedEventsAreRefusedAndChangeNothing(t *testing.T) {
	file := eventfulScene(t).save()
	count := bytes.LastIndex(file, []byte("events")) + len("events") + 4 // past the block's length
	for what, at := range map[string]int{"too many contacts": count + 3, "a negative collider": count + 4 + 19, "a bool of 128": count + 4 + 24} {
		r, damaged := eventfulScene(t), slices.Clone(file)
		damaged[at] = 128
		if err := r.sim.Load(bytes.NewReader(sealed(damaged))); !errors.Is(err, systems.ErrCorrupt) || !bytes.Equal(r.save(), file) {
			t.Errorf("with %s the error is %v, or the Sim changed", what, err)
		}
	}
}

// The stored file is of eventfulScene, and is never written again.
func TestStoredEventsStillOpen(t *testing.T) {
	file, err := os.ReadFile("testdata/v1-events.scree")
	r := inSpace(t)
	r.must(errors.Join(err, r.sim.Load(bytes.NewReader(file))))
	got, pair := r.sim.Events(), systems.Pair{A: struckWall, B: bouncedBall, ColliderA: 1}
	if len(got.Impacts) != 1 || len(got.Broken) != 1 {
		t.Fatalf("the events are %+v", got)
	}
	hit, torn := got.Impacts[0], got.Broken[0]
	want := systems.Events{
		Contacts: []systems.ContactEvent{{Pair: pair, Began: true}, {Pair: pair}},
		Impacts:  []systems.Impact{{Pair: pair, Point: hit.Point, Normal: spatial.V(-1, 0), Speed: hit.Speed, Impulse: hit.Impulse}},
		Sensors:  []systems.SensorEvent{{Sensor: enteredGate, Visitor: wokenBody, Entered: true}},
		Sleeps:   []systems.SleepEvent{{Entity: bouncedBall}, {Entity: wokenBody}, {Entity: tornBob}, {Entity: spoiledBody}},
		Broken:   []systems.BrokenJoint{{Joint: 1 << 32, B: tornBob, Force: torn.Force}},
		SetAside: []ecs.Entity{spoiledBody},
	}
	if !sameEvents(got, want) {
		t.Errorf("the events are\n%+v, want\n%+v", got, want)
	}
	r.nearVec("the impact's point", hit.Point, spatial.V(0.5, 1), 0.02)
	r.near("its speed", hit.Speed, 6, 1e-3)
	r.near("its impulse", hit.Impulse, 24, 1e-3)
	r.nearVec("the force that broke the joint", torn.Force, spatial.V(0, 30), 3)
}

// In the stored file a box rests on what was the third of three tiles when they met. One tile was removed
// before the last step and one after it, so there are sections of both aliases and renumbered colliders.
func TestStoredAliasesStillOpen(t *testing.T) {
	const tiles, box = ecs.Entity(1 << 32), ecs.Entity(1<<32 + 1)
	file, err := os.ReadFile("testdata/v1-aliases.scree")
	r := inSpace(t)
	r.must(errors.Join(err, r.sim.Load(bytes.NewReader(file))))
	r.step(1)
	if got := r.sim.Events().Contacts; len(got) > 0 {
		t.Errorf("the contact goes on, but the events are %+v", got)
	}
	r.must(r.Remove(tiles))
	r.step(1)
	want := []systems.ContactEvent{{Pair: systems.Pair{A: tiles, B: box, ColliderA: 2}}}
	if got := r.sim.Events().Contacts; !slices.Equal(got, want) {
		t.Errorf("the events are %+v, want %+v", got, want)
	}
}
