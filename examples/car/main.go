// Car settles on its suspension, and then drives over hills.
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
	chassisMass = 400.0   // kg
	stiffness   = 20000.0 // N/m, at each wheel
	radius      = 0.4     // m, of a wheel
	wheelSpeed  = 12.0    // rad/s
	torque      = 400.0   // N·m, at each wheel
	g           = 9.8     // m/s²
)

func main() {
	sag, cruise := drive()
	fmt.Printf("sags by %.3f m; past the hills, at x = %.1f m, it makes %.2f m/s\n", sag, cruise.Position.X, cruise.Velocity.X)
}

// drive returns how far the parked car sags, and its chassis after 15 s on the road.
func drive() (sag float64, cruise ecs.State) {
	world := ecs.NewWorld()
	check(world.SetMaterial(ecs.DefaultMaterial, ecs.Material{Density: 40, Friction: 1}))
	_, err := world.Spawn(ecs.Body{Type: ecs.Static, Colliders: ecs.Solid(road())})
	check(err)
	chassis, err := world.Spawn(ecs.Body{Position: spatial.V(0, 1), Mass: chassisMass, Colliders: ecs.Solid(spatial.Box(3, 0.5))})
	check(err)
	var axles []ecs.JointID
	for _, x := range []float64{-1.1, 1.1} {
		wheel, err := world.Spawn(ecs.Body{Position: spatial.V(x, radius), Colliders: ecs.Solid(spatial.Circle(radius))})
		check(err)
		axle, err := world.AddJoint(ecs.Joint{
			Kind: ecs.Wheel, A: chassis, B: wheel, Axis: spatial.V(0, 1),
			Stiffness: stiffness, Damping: 2500, MotorMax: torque,
		})
		check(err)
		axles = append(axles, axle)
	}

	sim, err := systems.New(world, systems.Config{Gravity: spatial.V(0, -g)})
	check(err)
	defer sim.Close()
	run := func(seconds int) {
		for range seconds * 60 {
			check(sim.Step(1.0 / 60))
		}
	}
	run(3)
	parked, err := world.JointState(axles[0])
	check(err)

	for _, axle := range axles {
		check(world.SetMotor(axle, -wheelSpeed, torque)) // clockwise
	}
	run(15)
	cruise, err = world.State(chassis)
	check(err)
	return parked.Travel, cruise
}

// road is flat but for three hills, a metre high, from x = 5 to 50.
func road() spatial.Shape {
	points := []spatial.Vec{{X: -10}}
	for x := 5; x <= 50; x++ {
		cosine := spatial.Polar(0.5, float64(x-5)*(2*math.Pi/15)).X
		points = append(points, spatial.V(float64(x), 0.5-cosine))
	}
	return spatial.Chain(append(points, spatial.V(200, 0))...)
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
