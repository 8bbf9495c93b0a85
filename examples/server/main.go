// Server drives a car through gates, and rolls back when a player's input arrives late.
// The score is a component, so it rolls back with the bodies.
package main

import (
	"fmt"
	"log"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

type game struct {
	sim     *systems.Sim
	car     ecs.Entity
	axles   []ecs.JointID
	score   ecs.Component[int]
	brakeAt uint64 // the step at which the player brakes
}

type outcome struct {
	score int
	hash  uint64
}

func main() {
	guessed, replayed, onTime := compare()
	fmt.Printf("gates passed: %d as guessed, %d after the rollback, %d with the input on time\n", guessed.score, replayed.score, onTime.score)
}

func compare() (guessed, replayed, onTime outcome) {
	server := newGame(1000)
	defer server.sim.Close()
	server.play(120)
	saved, err := server.sim.Clone()
	check(err)
	guessed = server.play(480)

	server.brakeAt = 150 // the input arrives
	check(server.sim.Restore(saved))
	replayed = server.play(480)

	client := newGame(150)
	defer client.sim.Close()
	return guessed, replayed, client.play(480)
}

func newGame(brakeAt uint64) *game {
	world, g := ecs.NewWorld(), &game{brakeAt: brakeAt}
	spawn := func(body ecs.Body) ecs.Entity {
		e, err := world.Spawn(body)
		check(err)
		return e
	}
	spawn(ecs.Body{Type: ecs.Static, Colliders: ecs.Solid(spatial.Segment(spatial.V(-5, 0), spatial.V(100, 0)))})
	for _, x := range []float64{5, 15, 25} {
		gate := ecs.Collider{Shape: spatial.Box(0.1, 4), Sensor: true}
		spawn(ecs.Body{Type: ecs.Static, Position: spatial.V(x, 2), Colliders: []ecs.Collider{gate}})
	}
	g.car = spawn(ecs.Body{Position: spatial.V(0, 1), Mass: 400, Colliders: ecs.Solid(spatial.Box(3, 0.5))})
	for _, x := range []float64{-1.1, 1.1} {
		wheel := spawn(ecs.Body{Position: spatial.V(x, 0.4), Mass: 20, Colliders: ecs.Solid(spatial.Circle(0.4))})
		axle, err := world.AddJoint(ecs.Joint{Kind: ecs.Wheel, A: g.car, B: wheel, Axis: spatial.V(0, 1), Stiffness: 20000, Damping: 2500})
		check(err)
		g.axles = append(g.axles, axle)
	}

	var err error
	g.score, err = ecs.Register[int](world, "score")
	check(err)
	check(g.score.Set(world, g.car, 0))
	g.sim, err = systems.New(world, systems.Config{Gravity: spatial.V(0, -9.8), Events: systems.SensorEvents})
	check(err)
	check(g.sim.AddSystem(systems.System{Name: "score", Phase: systems.AfterPhysics, Run: g.countGates}))
	return g
}

func (g *game) countGates(sim *systems.Sim, _ float64) error {
	for _, event := range sim.Events().Sensors {
		if points, isPlayer := g.score.Get(sim.World(), event.Visitor); isPlayer && event.Entered {
			if err := g.score.Set(sim.World(), event.Visitor, points+1); err != nil {
				return err
			}
		}
	}
	return nil
}

func (g *game) play(until uint64) outcome {
	world := g.sim.World()
	for world.Steps() < until {
		speed := -10.0 // rad/s: clockwise, so to the right
		if world.Steps() >= g.brakeAt {
			speed = 0
		}
		for _, axle := range g.axles {
			check(world.SetMotor(axle, speed, 400))
		}
		check(g.sim.Step(1.0 / 60))
	}
	score, _ := g.score.Get(world, g.car)
	return outcome{score, world.Hash()}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
