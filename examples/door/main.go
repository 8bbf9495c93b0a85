// Door shoves a swing door, seen from above. A damped spring in its hinge brings it back.
package main

import (
	"fmt"
	"log"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

const (
	mass      = 20.0     // kg
	width     = 0.9      // m
	thickness = 0.04     // m
	stiffness = 30.0     // N·m/rad
	damping   = 6.0      // N·m·s/rad
	stop      = 1.5      // rad, either way
	dt        = 1.0 / 60 // s
)

func main() {
	angles := shove(15)
	for i := 0; i < len(angles); i += 15 {
		fmt.Printf("%6.3f rad\n", angles[i])
	}
}

// shove gives the door's edge an impulse in N·s, and returns its angle after each step.
func shove(impulse float64) (angles []float64) {
	world := ecs.NewWorld()
	leaf := spatial.Box(width, thickness).Translated(spatial.V(width/2, 0))
	door, err := world.Spawn(ecs.Body{Mass: mass, Colliders: ecs.Solid(leaf)})
	check(err)
	hinge, err := world.AddJoint(ecs.Joint{
		Kind:      ecs.Hinge,
		B:         door,
		Limits:    ecs.Some(ecs.Limits{Low: -stop, High: stop}),
		Stiffness: stiffness,
		Damping:   damping,
	})
	check(err)

	sim, err := systems.New(world, systems.Config{})
	check(err)
	defer sim.Close()
	check(world.ApplyImpulseAt(door, spatial.V(0, impulse), spatial.V(width, 0)))
	for range 240 {
		check(sim.Step(dt))
		state, err := world.JointState(hinge)
		check(err)
		angles = append(angles, state.Angle)
	}
	return angles
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
