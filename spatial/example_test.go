package spatial_test

import (
	"errors"
	"fmt"
	"math"

	"github.com/scree2d/scree/spatial"
)

func ExamplePolar() {
	v := spatial.Polar(2, math.Pi/6)
	fmt.Printf("(%.3f, %.3f) at %.0f°\n", v.X, v.Y, v.Angle()*180/math.Pi)
	// Output: (1.732, 1.000) at 30°
}

func ExampleGrid() {
	var grid spatial.Grid
	err := grid.Build([]spatial.Vec{{X: 0}, {X: 5}, {X: 1.5}}, []float64{1, 1, 1})
	fmt.Println(grid.Pairs(nil), err)
	// Output: [{0 2}] <nil>
}

func ExampleShape_MassProperties() {
	rod := spatial.Capsule(spatial.V(0, 0), spatial.V(2, 0), 0.5)
	mass, center, inertia := rod.MassProperties(1)
	fmt.Printf("%.6f kg at %v, %.6f kg·m²\n", mass, center, inertia)
	// Output: 2.785398 kg at {1 0}, 2.050240 kg·m²
}

func ExampleShape_Err() {
	// The fault travels with the shape, so one check at the end is enough.
	arrow := spatial.Polygon(spatial.V(0, 0), spatial.V(2, 1), spatial.V(0, 2), spatial.V(1, 1))
	fmt.Println(arrow.Rounded(0.1).Translated(spatial.V(5, 0)).Err())
	// Output: bad shape: polygon: concave at (1, 1); Decompose splits such an outline into convex parts
}

func ExampleDecompose() {
	parts, err := spatial.Decompose(spatial.V(0, 0), spatial.V(2, 1), spatial.V(0, 2), spatial.V(1, 1))
	fmt.Println(len(parts), err)
	// Output: 2 <nil>
}

func ExampleLaunchByApex() {
	launch, err := spatial.LaunchByApex(spatial.V(0, 0), spatial.V(30, 0), spatial.V(0, -10), 5)
	fmt.Println(launch.Velocity, launch.Time, err)
	// Output: {15 10} 2 <nil>
}

func ExampleLaunchBySpeed() {
	cannon, gravity := spatial.V(0, 0), spatial.V(0, -10)
	low, high, err := spatial.LaunchBySpeed(cannon, spatial.V(60, 0), gravity, 25)
	fmt.Printf("%.0f or %.0f, %v\n", low.Velocity, high.Velocity, err)

	_, _, err = spatial.LaunchBySpeed(cannon, spatial.V(90, 0), gravity, 25)
	fmt.Println(errors.Is(err, spatial.ErrOutOfReach))
	// Output:
	// {20 15} or {15 20}, <nil>
	// true
}
