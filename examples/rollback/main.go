// Rollback takes in an input that arrives late: it goes back to a clone, and replays from there.
// The result is, bit for bit, that of a run which had the input on time.
package main

import (
	"fmt"
	"log"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

// Kicks are the player's impulses, in N·s, by step.
type kicks map[uint64]spatial.Vec

func main() {
	guessed, replayed, onTime := compare()
	fmt.Printf("without the input  %016x\nafter the rollback %016x\nwith it on time    %016x\n", guessed, replayed, onTime)
}

// compare returns the hashes of three runs at step 120.
func compare() (guessed, replayed, onTime uint64) {
	early := kicks{10: spatial.V(3, 0)}
	all := kicks{10: spatial.V(3, 0), 70: spatial.V(2, 3)}

	sim, player := game()
	defer sim.Close()
	play(sim, player, early, 60)
	saved, err := sim.Clone()
	check(err)
	guessed = play(sim, player, early, 120)

	check(sim.Restore(saved)) // the kick of step 70 has come
	replayed = play(sim, player, all, 120)

	peer, player := game()
	defer peer.Close()
	return guessed, replayed, play(peer, player, all, 120)
}

// play steps until the given step, and returns the world's hash.
func play(sim *systems.Sim, player ecs.Entity, input kicks, until uint64) uint64 {
	world := sim.World()
	for world.Steps() < until {
		if kick, ok := input[world.Steps()]; ok {
			check(world.ApplyImpulse(player, kick))
		}
		check(sim.Step(1.0 / 60))
	}
	return world.Hash()
}

// game is a ball and a tower of boxes.
func game() (*systems.Sim, ecs.Entity) {
	world := ecs.NewWorld()
	bodies := []ecs.Body{
		{Position: spatial.V(-3, 0.5), Colliders: ecs.Solid(spatial.Circle(0.5))},
		{Type: ecs.Static, Colliders: ecs.Solid(spatial.Segment(spatial.V(-20, 0), spatial.V(20, 0)))},
	}
	for i := range 8 {
		bodies = append(bodies, ecs.Body{Position: spatial.V(0, float64(i)+0.5), Colliders: ecs.Solid(spatial.Box(1, 1))})
	}
	entities, err := world.SpawnBatch(bodies)
	check(err)
	sim, err := systems.New(world, systems.Config{Gravity: spatial.V(0, -9.8)})
	check(err)
	return sim, entities[0]
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
