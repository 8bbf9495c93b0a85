// Silo pours grains between two walls, weighs what the walls and the floor bear, and then drains it.
package main

import (
	"fmt"
	"log"
	"math"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

const (
	rows   = 30
	perRow = 9
	g      = 9.8       // m/s²
	dt     = 1.0 / 240 // s
)

type result struct {
	weight, onWalls, onFloor float64 // N
	drained                  int
}

func main() {
	r := pour()
	fmt.Printf("of %.0f N, the walls bear %.0f N and the floor %.0f N; %d grains drained\n", r.weight, r.onWalls, r.onFloor, r.drained)
}

func pour() (r result) {
	world := ecs.NewWorld()
	check(world.SetMaterial(ecs.DefaultMaterial, ecs.Material{Density: 100, Friction: 0.6, RollingResistance: 0.1}))
	walls, err := world.Spawn(ecs.Body{Type: ecs.Static, Colliders: ecs.Solid(
		spatial.Segment(spatial.V(-0.5, 0), spatial.V(-0.5, 6)),
		spatial.Segment(spatial.V(0.5, 0), spatial.V(0.5, 6)),
	)})
	check(err)
	floor, err := world.Spawn(ecs.Body{Type: ecs.Kinematic, Position: spatial.V(0, -0.1), Colliders: ecs.Solid(spatial.Box(1, 0.2))})
	check(err)

	sim, err := systems.New(world, systems.Config{Gravity: spatial.V(0, -g)})
	check(err)
	defer sim.Close()

	random := systems.NewRandom(1)
	for row := range rows {
		dropRow(world, &random, float64(row+5)/10)
		run(sim, 0.2)
	}
	run(sim, 1)

	// Friction at rest may point either way. Lowering the floor a little turns it upwards.
	check(world.SetVelocity(floor, spatial.V(0, -0.01)))
	run(sim, 1)
	check(world.SetVelocity(floor, spatial.Vec{}))
	run(sim, 1)
	r.weight = world.Totals().Mass * g

	wallForce, err := sim.ContactForce(walls)
	check(err)
	floorForce, err := sim.ContactForce(floor)
	check(err)
	r.onWalls, r.onFloor = -wallForce.Y, -floorForce.Y

	check(world.Remove(floor))
	check(sim.AddSystem(systems.System{Name: "drain", Phase: systems.AfterPhysics, Run: drain}))
	run(sim, 3)
	r.drained = rows*perRow - (world.BodyCount() - 1) // the walls remain
	return r
}

// dropRow adds a row of grains at a height.
func dropRow(world *ecs.World, random *systems.Random, height float64) {
	for i := range perRow {
		place := spatial.V(float64(float64(i-perRow/2)*0.105), height)
		jitter := spatial.Polar(0.002, 2*math.Pi*random.Float64())
		radius := 0.035 + float64(0.015*random.Float64())
		_, err := world.Spawn(ecs.Body{Position: place.Add(jitter), Colliders: ecs.Solid(spatial.Circle(radius))})
		check(err)
	}
}

func run(sim *systems.Sim, seconds float64) {
	for range int(seconds / dt) {
		check(sim.Step(dt))
	}
}

func drain(sim *systems.Sim, _ float64) error {
	return sim.Each(func(t *systems.Task) {
		for i, position := range t.Position {
			if position.Y < -1 {
				t.Remove(t.Entity[i])
			}
		}
	})
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
