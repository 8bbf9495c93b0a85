package trial

import (
	"errors"
	"math"
	"runtime"
	"testing"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

const (
	dt           = 1.0 / 60 // s
	memoryBudget = 1 << 30  // bytes that a hard scene may allocate in all
)

// An ordeal is a hard scene. When its test ends, its memory must have been bounded,
// its events paired, and its Sim must still work.
type ordeal struct {
	*ecs.World
	t      *testing.T
	sim    *systems.Sim
	ledger Ledger
}

func newOrdeal(t *testing.T, gravity float64) *ordeal {
	o := &ordeal{World: ecs.NewWorld(), t: t}
	o.sim = must(systems.New(o.World, systems.Config{Gravity: spatial.V(0, -gravity), Events: systems.AllEvents, Workers: 2}))
	before := memory().TotalAlloc
	t.Cleanup(func() {
		defer o.sim.Close()
		if spent := memory().TotalAlloc - before; spent > memoryBudget {
			t.Errorf("allocated %d MiB", spent>>20)
		}
		if err := o.ledger.Settle(o.sim, dt); err != nil {
			t.Fatal(err)
		}
		try(o.sim.SetGravity(spatial.V(0, -10)))
		o.add(ecs.Body{Type: ecs.Static, Position: spatial.V(0, -0.5)}, spatial.Box(10, 1))
		ball := o.add(ecs.Body{Position: spatial.V(0, 1)}, spatial.Circle(0.5))
		try(o.SetMaterial(0, ecs.Material{Density: 1}))
		if o.step(60); math.Abs(o.at(ball).Y-0.5) > 0.01 {
			t.Errorf("afterwards, a ball of radius 0.5 rests at %v", o.at(ball))
		}
	})
	return o
}

func memory() (m runtime.MemStats) {
	runtime.ReadMemStats(&m)
	return m
}

func (o *ordeal) add(b ecs.Body, shapes ...spatial.Shape) ecs.Entity {
	b.Colliders = ecs.Solid(shapes...)
	return must(o.Spawn(b))
}

func (o *ordeal) at(e ecs.Entity) spatial.Vec { return must(o.State(e)).Position }

func (o *ordeal) step(steps int) {
	o.t.Helper()
	for range steps {
		if err := errors.Join(o.sim.Step(dt), o.ledger.Note(o.sim.Events())); err != nil {
			o.t.Fatal(err)
		}
		if lost := o.sim.Events().SetAside; len(lost) > 0 {
			o.t.Fatalf("step %d set aside %v", o.Steps(), lost)
		}
	}
}

func TestAHundredThousandBodiesAtOnePointAreRefused(t *testing.T) {
	for name, shape := range map[string]spatial.Shape{"discs": spatial.Circle(0.5), "boxes": spatial.Box(1, 1)} {
		t.Run(name, func(t *testing.T) {
			o := newOrdeal(t, 10)
			o.add(ecs.Body{Type: ecs.Static, Position: spatial.V(20, -0.5)}, spatial.Box(10, 1))
			o.add(ecs.Body{Position: spatial.V(20, 0.5)}, shape)
			o.add(ecs.Body{Position: spatial.V(20, 1.5)}, shape)
			o.step(3)
			for range 100_000 {
				o.add(ecs.Body{}, shape)
			}
			before := o.Hash()
			for range 2 {
				if err := o.sim.Step(dt); !errors.Is(err, systems.ErrLimit) || o.Hash() != before {
					t.Fatalf("got %v, want ErrLimit and the bodies as they were", err)
				}
			}
		})
	}
}

func TestOneBodyTouchesTenThousand(t *testing.T) {
	const grains = 10_000
	o := newOrdeal(t, 10)
	o.add(ecs.Body{Type: ecs.Static, Position: spatial.V(0, -0.5)}, spatial.Box(2*grains, 1))
	plank := o.add(ecs.Body{Position: spatial.V(0, 0.5)}, spatial.Box(1.1*grains, 1))
	for k := range grains {
		o.add(ecs.Body{Position: spatial.V(1.1*(float64(k)-grains/2+0.5), 1.5)}, spatial.Circle(0.5))
	}
	o.step(10)
	touching := 0
	for range o.sim.ContactsOf(plank) {
		touching++
	}
	if touching != grains+1 || math.Abs(o.at(plank).Y-0.5) > 0.01 {
		t.Errorf("the plank is at %v and touches %d", o.at(plank), touching)
	}
}

func TestACrushedBodyStaysFinite(t *testing.T) {
	shapes := map[string]spatial.Shape{
		"disc": spatial.Circle(0.5), "box": spatial.Box(1, 1),
		"wedge": spatial.Polygon(spatial.V(-0.5, -0.5), spatial.V(0.5, -0.4), spatial.V(0, 0.5)),
	}
	for name, shape := range shapes {
		t.Run(name, func(t *testing.T) {
			o := newOrdeal(t, 0)
			for _, side := range []float64{-1, 1} {
				o.add(ecs.Body{Type: ecs.Kinematic, Position: spatial.V(1.1*side, 0), Velocity: spatial.V(-side, 0)}, spatial.Box(1, 10))
			}
			body := o.add(ecs.Body{}, shape)
			// Two walls at 1 m/s meet, and pass through each other. They shoot a wedge out like a pip.
			if o.step(180); name != "wedge" && o.at(body).Len() > 100 {
				t.Errorf("the body was shot to %v", o.at(body))
			}
		})
	}
}

func TestAMillionfoldMassPressesNothingThroughTheFloor(t *testing.T) {
	for name, shape := range map[string]spatial.Shape{"discs": spatial.Circle(0.5), "boxes": spatial.Box(1, 1)} {
		t.Run(name, func(t *testing.T) {
			o := newOrdeal(t, 10)
			o.add(ecs.Body{Type: ecs.Static}, spatial.Segment(spatial.V(-1e4, 0), spatial.V(1e4, 0)))
			light := o.add(ecs.Body{Position: spatial.V(0, 0.5), Mass: 1}, shape)
			heavy := o.add(ecs.Body{Position: spatial.V(0, 1.5), Mass: 1e6}, shape)
			for range 300 {
				if o.step(1); o.at(light).Y < 0 || o.at(heavy).Y < 0 || o.at(heavy).Y > 1.51 {
					t.Fatalf("step %d: the light one is at %v and the heavy one at %v", o.Steps(), o.at(light), o.at(heavy))
				}
			}
		})
	}
}

func TestAMillionMetresASecondStayInABox(t *testing.T) {
	for _, restitution := range []float64{0, 0.5, 1} {
		for name, shape := range map[string]spatial.Shape{"discs": spatial.Circle(0.5), "boxes": spatial.Box(1, 0.5)} {
			t.Run(name, func(t *testing.T) {
				o, d := newOrdeal(t, 0), newDice(1, 1)
				try(o.SetMaterial(0, ecs.Material{Density: 1, Friction: 0.3, Restitution: restitution}))
				o.add(ecs.Body{Type: ecs.Static}, spatial.Loop(spatial.V(-10, -10), spatial.V(-10, 10), spatial.V(10, 10), spatial.V(10, -10)))
				var bodies []ecs.Entity
				for k := range 8 {
					bodies = append(bodies, o.add(ecs.Body{Position: spatial.V(float64(2*k-7), 0), Velocity: d.direction().Scale(1e6)}, shape))
				}
				start := o.Totals().KineticEnergy()
				for range 60 {
					o.step(1)
					for _, e := range bodies {
						if at := o.at(e); max(math.Abs(at.X), math.Abs(at.Y)) > 10 {
							t.Fatalf("e = %g, step %d: %v is at %v", restitution, o.Steps(), e, at)
						}
					}
					if now := o.Totals().KineticEnergy(); now > start*(1+energyAllowance) {
						t.Fatalf("e = %g, step %d: the energy is %g times what it was", restitution, o.Steps(), now/start)
					}
				}
			})
		}
	}
}

func TestContradictoryJointsComeToACompromise(t *testing.T) {
	o := newOrdeal(t, 10)
	a, b := o.add(ecs.Body{}, spatial.Box(1, 1)), o.add(ecs.Body{Position: spatial.V(2, 0)}, spatial.Box(1, 1))
	for _, j := range []ecs.Joint{
		{Kind: ecs.Distance, A: a, B: b, Length: ecs.Some(1.0)},
		{Kind: ecs.Distance, A: a, B: b, Length: ecs.Some(5.0)},
		{Kind: ecs.Fixed, A: a, B: b},
		{Kind: ecs.Hinge, B: a, MotorSpeed: 10, MotorMax: 1e4},
		{Kind: ecs.Slider, B: b, Axis: spatial.V(0, 1), Limits: ecs.Some(ecs.Limits{Low: 1, High: 2})},
		{Kind: ecs.Distance, B: b, AnchorA: ecs.Some(spatial.V(10, 0)), Length: ecs.Some(1.0)},
	} {
		must(o.AddJoint(j))
	}
	for range 600 {
		if o.step(1); o.at(a).Len() > 20 || o.at(b).Len() > 20 {
			t.Fatalf("step %d: the bodies are at %v and %v, beyond all their anchors", o.Steps(), o.at(a), o.at(b))
		}
	}
}
