// Curveball kicks a spinning ball, seen from above. Magnus lift bends its path into an arc.
package main

import (
	"fmt"
	"log"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

const (
	mass   = 0.43  // kg
	speed  = 25.0  // m/s
	magnus = 0.003 // kg
)

func main() {
	for _, spin := range []float64{-60, 0, 60} {
		fmt.Printf("spin %3v rad/s: at %.2f m after a second\n", spin, kick(spin).Position)
	}
}

// kick returns the ball one second after it leaves the origin along x.
func kick(spin float64) ecs.State {
	world := ecs.NewWorld()
	ball, err := world.Spawn(ecs.Body{
		Velocity:        spatial.V(speed, 0),
		AngularVelocity: spin,
		Mass:            mass,
		Colliders:       ecs.Solid(spatial.Circle(0.11)),
	})
	check(err)

	sim, err := systems.New(world, systems.Config{Fields: []systems.Field{systems.Air{Magnus: magnus}}})
	check(err)
	defer sim.Close()
	for range 60 {
		check(sim.Step(1.0 / 60))
	}
	state, err := world.State(ball)
	check(err)
	return state
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
