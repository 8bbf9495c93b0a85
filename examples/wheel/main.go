// Wheel throws a disc along a rough floor. It skids, and then rolls at two thirds of its speed.
package main

import (
	"fmt"
	"log"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

const radius = 0.5 // m

func main() {
	state := roll(6)
	fmt.Printf("thrown at 6 m/s, it rolls at %.3f m/s and %.3f rad/s\n", state.Velocity.X, state.AngularVelocity)
}

// roll returns the wheel two seconds after it is thrown without spin.
func roll(speed float64) ecs.State {
	world := ecs.NewWorld()
	_, err := world.Spawn(ecs.Body{
		Type:      ecs.Static,
		Colliders: ecs.Solid(spatial.Segment(spatial.V(-1, 0), spatial.V(50, 0))),
	})
	check(err)
	wheel, err := world.Spawn(ecs.Body{
		Position:  spatial.V(0, radius),
		Velocity:  spatial.V(speed, 0),
		Colliders: ecs.Solid(spatial.Circle(radius)),
	})
	check(err)

	sim, err := systems.New(world, systems.Config{Gravity: spatial.V(0, -9.8)})
	check(err)
	defer sim.Close()
	for range 120 {
		check(sim.Step(1.0 / 60))
	}
	state, err := world.State(wheel)
	check(err)
	return state
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
