// Asteroids drifts elastic discs through a world that wraps. They keep their energy and momentum.
package main

import (
	"fmt"
	"log"
	"math/rand/v2"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

func main() {
	before, after, impacts := drift(20)
	fmt.Println(impacts, "impacts")
	fmt.Printf("energy    %.3f -> %.3f J\n", before.KineticEnergy(), after.KineticEnergy())
	fmt.Printf("momentum  %.3f -> %.3f kg·m/s\n", before.Momentum, after.Momentum)
}

func drift(seconds float64) (before, after ecs.Totals, impacts int) {
	world := ecs.NewWorld()
	check(world.SetPeriod(ecs.Period{Size: spatial.V(24, 24)}))
	check(world.SetMaterial(ecs.DefaultMaterial, ecs.Material{Density: 1, Restitution: 1}))
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 64 {
		_, err := world.Spawn(ecs.Body{
			Position:  spatial.V(float64(i%8*3), float64(i/8*3)),
			Velocity:  spatial.Polar(3, float64(random.IntN(628))/100),
			Colliders: ecs.Solid(spatial.Circle(float64(4+random.IntN(7)) / 10)),
		})
		check(err)
	}

	sim, err := systems.New(world, systems.Config{Events: systems.ImpactEvents})
	check(err)
	defer sim.Close()
	before = world.Totals()
	for world.Time() < seconds {
		check(sim.Step(1.0 / 60))
		impacts += len(sim.Events().Impacts)
	}
	return before, world.Totals(), impacts
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
