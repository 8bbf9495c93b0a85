package bench

import (
	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
)

// An outline is a rectangle grown by a radius: a disc if it has no size, a capsule
// if it has no height, or else a box with no radius.
type outline struct {
	half   spatial.Vec
	radius float64
}

func disc(radius float64) outline { return outline{radius: radius} }
func box(x, y float64) outline    { return outline{half: spatial.V(x, y)} }

func (o outline) shape() spatial.Shape {
	switch {
	case o.half.Y > 0:
		return spatial.Box(2*o.half.X, 2*o.half.Y)
	case o.half.X > 0:
		return spatial.Capsule(spatial.V(-o.half.X, 0), o.half, o.radius)
	}
	return spatial.Circle(o.radius)
}

// A piece is a body as the judge knows it, with nothing of the engine's in it.
type piece struct {
	outline
	kind               ecs.Type
	position, velocity spatial.Vec
	angle, spin        float64
}

// A pin hinges two pieces at a point of the world.
type pin struct {
	a, b   int
	anchor spatial.Vec
}

// A layout is a workload before it is a world. It has one material, of density 1.
type layout struct {
	Setup
	friction, restitution float64
}

const timeStep = 1.0 / 60

func falling(steps int) *layout {
	return &layout{Setup: Setup{Gravity: spatial.V(0, -10), Dt: timeStep, Steps: steps}, friction: 0.5}
}

func (l *layout) add(kind ecs.Type, o outline, x, y float64) *piece {
	l.pieces = append(l.pieces, piece{outline: o, kind: kind, position: spatial.V(x, y)})
	return &l.pieces[len(l.pieces)-1]
}

// enclose puts four walls, 4 m thick, round a room whose floor is centred on the origin.
func (l *layout) enclose(width, height float64) {
	x, y := float64(width/2), float64(height/2)
	l.Room = spatial.Rect{Min: spatial.V(-x, 0), Max: spatial.V(x, height)}
	l.add(ecs.Static, box(x+4, 2), 0, -2)
	l.add(ecs.Static, box(x+4, 2), 0, height+2)
	l.add(ecs.Static, box(2, y), -x-2, y)
	l.add(ecs.Static, box(2, y), x+2, y)
}

// build spawns one body at a time: a batch would cost more memory than the world does.
func (l *layout) build(w *ecs.World) error {
	if err := w.SetMaterial(ecs.DefaultMaterial, ecs.Material{Density: 1, Friction: l.friction, Restitution: l.restitution}); err != nil {
		return err
	}
	l.entities = make([]ecs.Entity, len(l.pieces))
	for i, p := range l.pieces {
		e, err := w.Spawn(ecs.Body{
			Type: p.kind, Position: p.position, Angle: p.angle,
			Velocity: p.velocity, AngularVelocity: p.spin, Colliders: ecs.Solid(p.shape()),
		})
		if err != nil {
			return err
		}
		l.entities[i] = e
	}
	for _, p := range l.pins {
		if _, err := w.AddJoint(ecs.Joint{Kind: ecs.Hinge, A: l.entities[p.a], B: l.entities[p.b], Anchor: ecs.Some(p.anchor)}); err != nil {
			return err
		}
	}
	return nil
}
