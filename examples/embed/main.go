// Embed drops a ball for a second.
package main

import (
	"fmt"
	"log"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

func main() {
	world := ecs.NewWorld()
	ball, err := world.Spawn(ecs.Body{Position: spatial.V(0, 10), Colliders: ecs.Solid(spatial.Circle(0.5))})
	check(err)

	sim, err := systems.New(world, systems.Config{Gravity: spatial.V(0, -9.8)})
	check(err)
	defer sim.Close()
	for range 60 {
		check(sim.Step(1.0 / 60))
	}

	state, err := world.State(ball)
	check(err)
	fmt.Printf("y = %.3f m\n", state.Position.Y)
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
