package ecs_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func Example() {
	world := ecs.NewWorld()
	crate, err := world.Spawn(ecs.Body{Position: spatial.V(0, 10), Colliders: ecs.Solid(spatial.Box(2, 1))})
	check(err)
	check(world.ApplyImpulse(crate, spatial.V(6, 0)))
	state, err := world.State(crate)
	check(err)
	fmt.Println(state.Velocity, world.Totals().KineticEnergy())

	check(world.Remove(crate))
	fmt.Println(errors.Is(world.Wake(crate), ecs.ErrStale))
	// Output:
	// {3 0} 9
	// true
}

func ExampleWorld_SetBody() {
	world := ecs.NewWorld()
	crate, err := world.Spawn(ecs.Body{Colliders: ecs.Solid(spatial.Box(2, 1))})
	check(err)
	steel, err := world.AddMaterial(ecs.Material{Density: 7800, Friction: 0.6})
	check(err)

	body, err := world.Body(crate)
	check(err)
	body.Colliders[0].Material = steel
	body.Mass, body.Inertia = 0, 0 // weigh it again
	check(world.SetBody(crate, body))
	fmt.Println(world.Totals().Mass)
	// Output: 15600
}

func ExampleWorld_AddJoint() {
	world := ecs.NewWorld()
	door, err := world.Spawn(ecs.Body{Position: spatial.V(0.5, 0), Colliders: ecs.Solid(spatial.Box(1, 0.05))})
	check(err)
	hinge := ecs.Joint{Kind: ecs.Hinge, B: door, Anchor: ecs.Some(spatial.V(0, 0)), Limits: ecs.Some(ecs.Limits{High: 1.5})}
	id, err := world.AddJoint(hinge)
	check(err)

	hinge.MotorSpeed, hinge.MotorMax = 1, 20 // open it
	check(world.SetJoint(id, hinge))
	hinge.MotorMax = -1
	fmt.Println(world.SetJoint(id, hinge))
	// Output: ecs: set joint: joint 0.1: invalid value: the motor's maximum is -1, not between 0 and 1e+70
}

func ExampleRegister() {
	world := ecs.NewWorld()
	charge, err := ecs.Register[float64](world, "charge")
	check(err)
	ion, err := world.Spawn(ecs.Body{Mass: 1})
	check(err)
	check(charge.Set(world, ion, -2))

	field := spatial.V(3, 4)
	check(world.Write(func(c ecs.Chunk) {
		q, charged := charge.Column(c)
		for i := range c.Len() {
			if charged[i] {
				c.Force[i] = c.Force[i].Add(field.Scale(q[i]))
			}
		}
	}))
	world.Each(func(c ecs.Chunk) { fmt.Println(c.Entity, c.Force) })
	// Output: [entity 0.1] [{-6 -8}]
}

func ExampleWorld_Restore() {
	world := ecs.NewWorld()
	ball, err := world.Spawn(ecs.Body{Colliders: ecs.Solid(spatial.Circle(0.5))})
	check(err)
	checkpoint := world.Clone()
	check(world.Remove(ball))
	check(world.Restore(checkpoint))
	fmt.Println(world.Alive(ball), world.Hash() == checkpoint.Hash())
	// Output: true true
}

func ExampleBridge() {
	type sprite int // the host's own entity
	world := ecs.NewWorld()
	sprites, err := ecs.Register[sprite](world, "sprite")
	check(err)
	bridge, err := ecs.NewBridge(world, sprites)
	check(err)
	_, err = bridge.Spawn(42, ecs.Body{Position: spatial.V(1, 2), Colliders: ecs.Solid(spatial.Circle(0.5))})
	check(err)
	bridge.CopyPoses(func(s sprite, position spatial.Vec, _ float64) { fmt.Println(s, position) })
	// Output: 42 {1 2}
}
