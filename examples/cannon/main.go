// Cannon lobs shells at a target that moves after each hit.
package main

import (
	"fmt"
	"log"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

const (
	muzzleSpeed = 25.0     // m/s
	g           = 9.8      // m/s²
	dt          = 1.0 / 60 // s
)

func main() {
	places := []spatial.Vec{{X: 30}, {X: 15, Y: 12}, {X: -40, Y: -5}}
	for i, flight := range shoot(places) {
		fmt.Printf("hit %v after %.2f s\n", places[i], flight)
	}
}

// shoot fires from the origin at each place in turn, and returns the times of flight.
func shoot(places []spatial.Vec) (flights []float64) {
	world, gravity := ecs.NewWorld(), spatial.V(0, -g)
	target, err := world.Spawn(ecs.Body{
		Type:      ecs.Static,
		Colliders: []ecs.Collider{{Shape: spatial.Circle(0.1), Sensor: true}},
	})
	check(err)
	sim, err := systems.New(world, systems.Config{Gravity: gravity, Events: systems.SensorEvents})
	check(err)
	defer sim.Close()

	for _, place := range places {
		check(world.Teleport(target, place, 0))
		_, lob, err := spatial.LaunchBySpeed(spatial.Vec{}, place, gravity, muzzleSpeed)
		check(err)
		shell, err := world.Spawn(ecs.Body{Velocity: lob.Velocity, Colliders: ecs.Solid(spatial.Circle(0.05))})
		check(err)
		for fired := world.Time(); world.Time() < fired+10; {
			check(sim.Step(dt))
			if events := sim.Events().Sensors; len(events) > 0 && events[0].Entered {
				flights = append(flights, world.Time()-fired)
				break
			}
		}
		check(world.Remove(shell))
	}
	return flights
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
