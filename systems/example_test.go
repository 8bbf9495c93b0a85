package systems_test

import (
	"bytes"
	"fmt"
	"log"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

func Example() {
	world := ecs.NewWorld()
	ball, err := world.Spawn(ecs.Body{Position: spatial.V(0, 10), Colliders: ecs.Solid(spatial.Circle(0.5))})
	if err != nil {
		log.Fatal(err)
	}
	sim, err := systems.New(world, systems.Config{Gravity: spatial.V(0, -10)})
	if err != nil {
		log.Fatal(err)
	}
	for range 60 {
		if err := sim.Step(1.0 / 60); err != nil {
			log.Fatal(err)
		}
	}
	sim.Close()
	state, _ := world.State(ball)
	fmt.Printf("%.3f m\n", state.Position.Y)
	// Output: 5.000 m
}

// droppedBall returns a ball of 2 kg, 5 m above a floor.
func droppedBall(config systems.Config) (sim *systems.Sim, ball ecs.Entity) {
	world := ecs.NewWorld()
	entities, err := world.SpawnBatch([]ecs.Body{
		{Position: spatial.V(0, 5.5), Mass: 2, Colliders: ecs.Solid(spatial.Circle(0.5))},
		{Type: ecs.Static, Position: spatial.V(0, -0.5), Colliders: ecs.Solid(spatial.Box(20, 1))},
	})
	if err != nil {
		log.Fatal(err)
	}
	config.Gravity, config.Workers = spatial.V(0, -10), 1
	if sim, err = systems.New(world, config); err != nil {
		log.Fatal(err)
	}
	return sim, entities[0]
}

func runSeconds(sim *systems.Sim, seconds float64) {
	for range int(seconds * 60) {
		if err := sim.Step(1.0 / 60); err != nil {
			log.Fatal(err)
		}
	}
}

func ExampleClock() {
	sim, ball := droppedBall(systems.Config{})
	clock, _ := systems.NewClock(sim, 0.02, 5)
	for _, frame := range []float64{0.016, 0.034, 3} {
		steps, _ := clock.Advance(frame)
		position, _, _ := clock.Pose(ball)
		fmt.Printf("%d steps; draw at %.3f m\n", steps, position.Y)
	}
	// Output:
	// 0 steps; draw at 5.500 m
	// 2 steps; draw at 5.495 m
	// 5 steps; draw at 5.415 m
}

func ExampleSim_Events() {
	sim, _ := droppedBall(systems.Config{Events: systems.ImpactEvents})
	_ = sim.AddSystem(systems.System{Name: "thud", Phase: systems.AfterPhysics, Run: func(sim *systems.Sim, _ float64) error {
		for _, impact := range sim.Events().Impacts {
			fmt.Printf("%.0f m/s after %.1f s\n", impact.Speed, sim.World().Time())
		}
		return nil
	}})
	runSeconds(sim, 2)
	// Output: 10 m/s after 1.0 s
}

func ExampleSim_ContactForce() {
	sim, ball := droppedBall(systems.Config{})
	runSeconds(sim, 2)
	force, _ := sim.ContactForce(ball)
	fmt.Printf("%.1f N\n", force.Y)
	// Output: 20.0 N
}

// A trap pulls every body towards a height, as a spring of 1 Hz would.
type trap struct{ height float64 }

func (t trap) Accelerate(b *systems.Bodies) {
	for i, p := range b.Position {
		b.Acceleration[i].Y -= 39.478 * (p.Y - t.height)
	}
}

func ExampleField() {
	sim, ball := droppedBall(systems.Config{Fields: []systems.Field{trap{height: 5.5}}})
	runSeconds(sim, 0.5)
	state, _ := sim.World().State(ball)
	fmt.Printf("it dips %.2f m\n", 5.5-state.Position.Y) // 2g/ω²
	// Output: it dips 0.51 m
}

// ownDrag slows each body at a rate of its own, in 1/s.
type ownDrag struct {
	world *ecs.World
	rate  ecs.Component[float64]
}

func (d ownDrag) Accelerate(b *systems.Bodies) {
	for i, e := range b.Entity {
		rate, _ := d.rate.Get(d.world, e)
		b.Acceleration[i] = b.Acceleration[i].Sub(b.Velocity[i].Scale(rate))
	}
}

func ExampleField_component() {
	sim, ball := droppedBall(systems.Config{})
	rate, _ := ecs.Register[float64](sim.World(), "drag")
	_ = rate.Set(sim.World(), ball, 5)
	_ = sim.SetFields(ownDrag{sim.World(), rate})
	runSeconds(sim, 2)
	state, _ := sim.World().State(ball)
	fmt.Printf("%.1f m/s\n", state.Velocity.Y) // g/rate
	// Output: -2.0 m/s
}

func ExampleNewRandom() {
	random := systems.NewRandom(0)
	fmt.Printf("%x\n", random.Uint64()) // the first number of SplitMix64
	// Output: e220a8397b1dcdaf
}

func ExampleReduce() {
	sim, _ := droppedBall(systems.Config{})
	highest, _ := systems.Reduce(sim, 0, func(t *systems.Task) (top float64) {
		for _, p := range t.Position {
			top = max(top, p.Y)
		}
		return top
	}, func(a, b float64) float64 { return max(a, b) })
	fmt.Println(highest)
	// Output: 5.5
}

func ExampleSim_Save() {
	sim, _ := droppedBall(systems.Config{})
	runSeconds(sim, 0.5)
	var file bytes.Buffer
	if err := sim.Save(&file); err != nil {
		log.Fatal(err)
	}

	resumed, _ := systems.New(ecs.NewWorld(), systems.Config{Workers: 1})
	if err := resumed.Load(&file); err != nil {
		log.Fatal(err)
	}
	runSeconds(sim, 1)
	runSeconds(resumed, 1)
	fmt.Println(resumed.World().Hash() == sim.World().Hash())
	// Output: true
}

func ExampleSim_Restore() {
	sim, ball := droppedBall(systems.Config{})
	checkpoint, _ := sim.Clone()
	runSeconds(sim, 1)
	_ = sim.Restore(checkpoint)
	state, _ := sim.World().State(ball)
	fmt.Println(state.Position.Y)
	// Output: 5.5
}

func ExamplePool_Step() {
	pool, _ := systems.NewPool(0, nil)
	defer pool.Close()
	sims := make([]*systems.Sim, 1000)
	for i := range sims {
		sims[i], _ = droppedBall(systems.Config{Pool: pool})
	}
	fmt.Println(pool.Step(sims, 0.02), sims[999].World().Time())
	// Output: <nil> 0.02
}

func ExampleSim_Figures() {
	sim, _ := droppedBall(systems.Config{})
	for f := range sim.Figures() {
		fmt.Println(f.Type, len(f.Points), f.Radius, f.Closed)
	}
	// Unordered output:
	// dynamic 1 0.5 false
	// static 4 0 true
}

func Example_tracker() {
	sim, _ := droppedBall(systems.Config{})
	world, check := sim.World(), func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	tracker := world.NewTracker()
	tracker.Changes() // all bodies, as spawned
	check(sim.Step(1.0 / 60))
	changes := tracker.Changes()
	fmt.Println(len(changes.Spawned), len(changes.Moved), len(changes.Removed))
	// Output: 0 1 0
}
