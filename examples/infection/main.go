// Infection spreads through a gas of discs by contact, with a component and contact events.
package main

import (
	"fmt"
	"log"
	"math/rand/v2"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

const radius = 0.25 // m

func main() {
	random := rand.New(rand.NewPCG(1, 2))
	people := make([]ecs.Body, 900)
	for i := range people {
		people[i].Position = spatial.V(float64(i%30*2), float64(i/30*2))
		people[i].Velocity = spatial.Polar(2, float64(random.IntN(628))/100)
	}
	times := spread(people, 40)
	for i := 0; i < len(times); i += 100 {
		fmt.Printf("case %3d at %5.2f s\n", i+1, times[i])
	}
}

// spread infects the first of some people in a 60 m world that wraps, and returns when each case began.
func spread(people []ecs.Body, seconds float64) (times []float64) {
	world := ecs.NewWorld()
	check(world.SetPeriod(ecs.Period{Size: spatial.V(60, 60)}))
	check(world.SetMaterial(ecs.DefaultMaterial, ecs.Material{Density: 1, Restitution: 1}))
	for i := range people {
		people[i].Colliders = ecs.Solid(spatial.Circle(radius))
	}
	entities, err := world.SpawnBatch(people)
	check(err)

	infected, err := ecs.Register[struct{}](world, "infected")
	check(err)
	infect := func(e ecs.Entity) {
		check(infected.Set(world, e, struct{}{}))
		times = append(times, world.Time())
	}
	infect(entities[0])

	sim, err := systems.New(world, systems.Config{Events: systems.ContactEvents})
	check(err)
	defer sim.Close()
	for world.Time() < seconds {
		check(sim.Step(1.0 / 60))
		for _, contact := range sim.Events().Contacts {
			_, a := infected.Get(world, contact.A)
			_, b := infected.Get(world, contact.B)
			switch {
			case contact.Began && a && !b:
				infect(contact.B)
			case contact.Began && b && !a:
				infect(contact.A)
			}
		}
	}
	return times
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
