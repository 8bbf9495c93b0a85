// Chaser steers a kinematic body straight at a runner until it catches up.
package main

import (
	"fmt"
	"log"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

const (
	gap         = 20.0 // m, at the start
	runnerSpeed = 3.0  // m/s, across the line between them
	dt          = 0.01 // s
)

func main() {
	fmt.Printf("at 5 m/s, caught after %.2f s\n", chase(5))
}

// chase returns how long the chase lasts, up to a minute.
func chase(speed float64) float64 {
	world, disc := ecs.NewWorld(), ecs.Solid(spatial.Circle(0.25))
	chaser, err := world.Spawn(ecs.Body{Type: ecs.Kinematic, Colliders: disc})
	check(err)
	runner, err := world.Spawn(ecs.Body{
		Type:      ecs.Kinematic,
		Position:  spatial.V(gap, 0),
		Velocity:  spatial.V(0, runnerSpeed),
		Colliders: disc,
	})
	check(err)

	sim, err := systems.New(world, systems.Config{})
	check(err)
	defer sim.Close()
	for world.Time() < 60 {
		from, err := world.State(chaser)
		check(err)
		to, err := world.State(runner)
		check(err)
		way, stride := to.Position.Sub(from.Position), speed*dt
		if way.Len() <= stride {
			break
		}
		check(world.MoveTo(chaser, from.Position.Add(way.Unit().Scale(stride)), 0))
		check(sim.Step(dt))
	}
	return world.Time()
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
