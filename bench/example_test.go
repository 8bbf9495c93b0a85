package bench_test

import (
	"fmt"
	"log"

	"github.com/scree2d/scree/bench"
	"github.com/scree2d/scree/systems"
)

func Example() {
	pile, err := bench.Find("pile")
	if err != nil {
		log.Fatal(err)
	}
	world, setup, err := pile.Build(100, 1)
	if err != nil {
		log.Fatal(err)
	}
	sim, err := systems.New(world, setup.Config())
	if err != nil {
		log.Fatal(err)
	}
	for range setup.Steps {
		if err := sim.Step(setup.Dt); err != nil {
			log.Fatal(err)
		}
	}
	sim.Close()
	fmt.Println(setup.Judge(world).Escaped, "escaped")
	// Output: 0 escaped
}
