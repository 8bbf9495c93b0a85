package systems_test

import (
	"fmt"
	"log"
	"math"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

// threeDiscs returns discs of radius 0.5 at x = 0, 3 and 7.
func threeDiscs() (*systems.Sim, []ecs.Entity) {
	world, disc := ecs.NewWorld(), ecs.Solid(spatial.Circle(0.5))
	discs, err := world.SpawnBatch([]ecs.Body{
		{Position: spatial.V(0, 0), Colliders: disc},
		{Position: spatial.V(3, 0), Colliders: disc},
		{Position: spatial.V(7, 0), Colliders: disc},
	})
	if err != nil {
		log.Fatal(err)
	}
	sim, err := systems.New(world, systems.Config{})
	if err != nil {
		log.Fatal(err)
	}
	return sim, discs
}

func ExampleSim_CastRay() {
	sim, discs := threeDiscs()
	defer sim.Close()

	// The ray starts inside the first disc, so it sees past it.
	hit, err := sim.CastRay(systems.Ray{From: spatial.V(0, 0), To: spatial.V(10, 0)}, systems.QueryFilter{})
	fmt.Println(hit.Entity == discs[1], hit.Distance, hit.Point, err)
	// Output: true 2.5 {2.5 0} <nil>
}

func ExampleSim_CastShape() {
	sim, discs := threeDiscs()
	defer sim.Close()

	drop := systems.Ray{From: spatial.V(7, 5), To: spatial.V(7, 0)}
	hit, err := sim.CastShape(spatial.Box(2, 2), 0, drop, systems.QueryFilter{})
	fmt.Println(hit.Entity == discs[2], hit.Distance, err)
	// Output: true 3.5 <nil>
}

func ExampleSim_OverlapCircle() {
	sim, _ := threeDiscs()
	defer sim.Close()

	var hits []systems.Hit // reused, so that a query stops allocating
	for _, radius := range []float64{1, 3, 9} {
		hits, _ = sim.OverlapCircle(hits[:0], spatial.V(0, 0), radius, systems.QueryFilter{})
		fmt.Println(len(hits), "within", radius)
	}
	// Output:
	// 1 within 1
	// 2 within 3
	// 3 within 9
}

func ExampleSim_Nearest() {
	sim, discs := threeDiscs()
	defer sim.Close()

	hits, err := sim.Nearest(nil, spatial.V(3, 0), 2, math.Inf(1), systems.QueryFilter{Except: discs[1]})
	fmt.Println(hits[0].Distance, hits[1].Distance, err)
	// Output: 2.5 3.5 <nil>
}

func ExampleSim_FindNeighbors() {
	sim, _ := threeDiscs()
	defer sim.Close()

	var neighbors systems.Neighbors
	if err := sim.FindNeighbors(&neighbors, 3.5, systems.QueryFilter{}); err != nil {
		fmt.Println(err)
	}
	for _, list := range neighbors.All() {
		for _, other := range list {
			fmt.Println(other.Offset)
		}
	}
	// Output:
	// {3 0}
	// {-3 0}
}
