// Planet puts a planet on an ellipse round a sun, and times its year.
package main

import (
	"fmt"
	"log"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

const (
	sunMass    = 1000.0    // kg, with G = 1
	planetMass = 10.0      // kg
	distance   = 10.0      // m, at the start
	dt         = 1.0 / 120 // s
)

func main() {
	for _, speed := range []float64{8, 10, 12} {
		fmt.Printf("launched at %2v m/s, its year is %.2f s\n", speed, year(speed))
	}
}

// year returns the time in which the planet goes once round, up to a minute.
func year(speed float64) float64 {
	world := ecs.NewWorld()
	sun, err := world.Spawn(ecs.Body{Mass: sunMass, Colliders: ecs.Solid(spatial.Circle(1))})
	check(err)
	planet, err := world.Spawn(ecs.Body{
		Position:  spatial.V(distance, 0),
		Velocity:  spatial.V(0, speed),
		Mass:      planetMass,
		Colliders: ecs.Solid(spatial.Circle(0.2)),
	})
	check(err)

	sim, err := systems.New(world, systems.Config{Fields: []systems.Field{systems.Gravitation{G: 1}}})
	check(err)
	defer sim.Close()
	for wasBelow := false; world.Time() < 60; {
		check(sim.Step(dt))
		s, err := world.State(sun)
		check(err)
		p, err := world.State(planet)
		check(err)
		below := p.Position.Y < s.Position.Y
		if wasBelow && !below {
			break
		}
		wasBelow = below
	}
	return world.Time()
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
