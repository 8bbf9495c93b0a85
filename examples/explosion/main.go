// Explosion sets off a blast among crates. The farther a crate, the slower it flies.
package main

import (
	"fmt"
	"log"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

const mass = 4.0 // kg, of a crate

func main() {
	blast := ecs.Explosion{Impulse: 40, Core: 2, Radius: 10}
	for _, crate := range scatter(blast) {
		fmt.Printf("%6.2f m away at %5.2f m/s\n", crate.Position.Len(), crate.Velocity.Len())
	}
}

// scatter returns the crates a second after the blast. They start 1 to 12 m from the origin, on a spiral.
func scatter(blast ecs.Explosion) (states []ecs.State) {
	world := ecs.NewWorld()
	bodies := make([]ecs.Body, 12)
	for i := range bodies {
		bodies[i] = ecs.Body{
			Position:  spatial.Polar(float64(i+1), float64(i)),
			Mass:      mass,
			Colliders: ecs.Solid(spatial.Box(0.4, 0.4)),
		}
	}
	crates, err := world.SpawnBatch(bodies)
	check(err)

	sim, err := systems.New(world, systems.Config{})
	check(err)
	defer sim.Close()
	check(world.Explode(blast))
	for range 60 {
		check(sim.Step(1.0 / 60))
	}
	for _, crate := range crates {
		state, err := world.State(crate)
		check(err)
		states = append(states, state)
	}
	return states
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
