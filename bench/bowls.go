package bench

import (
	"math"
	"math/rand/v2"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
)

// unstoppable is a motor's torque in N·m that no load here can stall.
const unstoppable = 1e10

// bowl starts a layout whose n bodies fill about the given share of a round hole at the origin.
func bowl(n int, share float64) (l *layout, radius float64) {
	l, radius = falling(400), 3+math.Sqrt(float64(n)*pitch*pitch/share/math.Pi)
	l.Room = spatial.Rect{}.Grow(radius + 1)
	return l, radius
}

// ring is 24 planks, 2 m thick, round a hole of the given radius.
func ring(radius float64) (planks []outline) {
	corner := spatial.Polar(1, math.Pi/24)
	for i := range 24 {
		angle := float64(i) * math.Pi / 12
		planks = append(planks, box(1, (radius+2)*corner.Y/corner.X).at(spatial.Polar(radius+1, angle), angle))
	}
	return planks
}

// drum is one dynamic body with six lifters, whose motor turns its rim at 8 m/s.
func drum(n int, r *rand.Rand) *layout {
	l, radius := bowl(n, 0.8)
	parts := ring(radius)
	for i := range 6 {
		angle := float64(i) * math.Pi / 3
		parts = append(parts, box(1, 0.5).at(spatial.Polar(radius-1, angle), angle))
	}
	l.add(ecs.Static, disc(0.1), 0, -3*radius)
	l.addParts(ecs.Dynamic, spatial.Vec{}, parts...)
	l.pins = []pin{{a: 0, b: 1, speed: 8 / radius, torque: unstoppable}}
	l.scatter(n, l.Room, r, anyOf(brick, ball), func(p spatial.Vec) bool { return p.Len() < radius-2.7 })
	return l
}

// mixer is a fixed bowl, with a dynamic blade whose tips run at 40 m/s.
func mixer(n int, r *rand.Rand) *layout {
	l, radius := bowl(n, 0.6)
	l.friction, l.restitution, l.RestitutionThreshold = 0.2, 0.2, ecs.Some(1.0)
	hub, half := spatial.V(0, -radius).Scale(0.5), float64(0.4*radius)
	l.addParts(ecs.Static, spatial.Vec{}, ring(radius)...)
	l.addParts(ecs.Dynamic, hub, capsule(half, 0.5))
	l.pins = []pin{{a: 0, b: 1, anchor: hub, speed: 40 / half, torque: unstoppable}}
	l.scatter(n, l.Room, r, anyOf(ball, pill, brick), func(p spatial.Vec) bool {
		return p.Len() < radius-0.7 && (math.Abs(p.Y-hub.Y) > 1.1 || math.Abs(p.X) > half+1.1)
	})
	return l
}
