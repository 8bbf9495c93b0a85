// Pendulum hangs a bob on a spring. It bounces and swings, and keeps its energy.
package main

import (
	"fmt"
	"log"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

const (
	mass      = 2.0      // kg
	stiffness = 40.0     // N/m
	length    = 1.5      // m, at rest
	g         = 9.8      // m/s²
	dt        = 1.0 / 60 // s
)

func main() {
	path, energy := release(spatial.V(1, -1.5), 300)
	for i := 0; i < len(path); i += 30 {
		fmt.Printf("at %6.3f m with %.3f J\n", path[i], energy[i])
	}
}

// release lets the bob go from rest, and returns its place and energy after each step.
func release(from spatial.Vec, steps int) (path []spatial.Vec, energy []float64) {
	world := ecs.NewWorld()
	bob, err := world.Spawn(ecs.Body{Position: from, Mass: mass, Colliders: ecs.Solid(spatial.Circle(0.1))})
	check(err)
	_, err = world.AddJoint(ecs.Joint{Kind: ecs.Spring, B: bob, Length: ecs.Some(length), Stiffness: stiffness})
	check(err)

	sim, err := systems.New(world, systems.Config{Gravity: spatial.V(0, -g)})
	check(err)
	defer sim.Close()
	for range steps {
		check(sim.Step(dt))
		state, err := world.State(bob)
		check(err)
		path = append(path, state.Position)
		energy = append(energy, world.Totals().KineticEnergy()+sim.PotentialEnergy())
	}
	return path, energy
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
