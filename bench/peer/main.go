// Peer races Scree's plain Go kernels against ByteArena's Go port of Box2D, on one core.
// It is a module of its own, so that users of Scree never download the peer.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"time"

	"github.com/ByteArena/box2d"

	"github.com/scree2d/scree/bench"
	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

// A result is one engine's run of the pile.
type result struct {
	step time.Duration
	bench.Verdict
}

func main() {
	bodies := flag.Int("bodies", 10_000, "number of discs")
	flag.Parse()
	scree, peer, err := race(*bodies)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("scree, plain Go ", scree)
	fmt.Println("ByteArena/box2d ", peer)
	fmt.Printf("Scree is %.1f times as fast\n", peer.step.Seconds()/scree.step.Seconds())
}

func (r result) String() string {
	return fmt.Sprintf("%7.2f ms a step, overlap mean %.1f mm, p99 %.1f mm, escaped %d, speed %.3f m/s",
		1e3*r.step.Seconds(), 1e3*r.MeanOverlap, 1e3*r.P99Overlap, r.Escaped, r.Speed)
}

func race(bodies int) (scree, peer result, err error) {
	pile, err := bench.Find("pile")
	if err != nil {
		return scree, peer, err
	}
	world, setup, err := pile.Build(bodies, 1)
	if err != nil {
		return scree, peer, err
	}
	peer, peerErr := runPeer(world.Clone(), setup)
	scree, err = runScree(world, setup)
	return scree, peer, errors.Join(err, peerErr)
}

func runScree(world *ecs.World, setup bench.Setup) (result, error) {
	config := setup.Config()
	config.Workers, config.Kernel = 1, "scalar"
	sim, err := systems.New(world, config)
	if err != nil {
		return result{}, err
	}
	defer sim.Close()
	start := time.Now()
	for range setup.Steps {
		if err := sim.Step(setup.Dt); err != nil {
			return result{}, err
		}
	}
	return result{time.Since(start) / time.Duration(setup.Steps), setup.Judge(world)}, nil
}

// runPeer steps a copy of the world at Box2D's usual 8 and 3 iterations, and writes the end back to be judged.
func runPeer(world *ecs.World, setup bench.Setup) (result, error) {
	peer := box2d.MakeB2World(convert(setup.Gravity))
	peer.SetAllowSleeping(false)
	twins := map[ecs.Entity]*box2d.B2Body{}
	var err error
	world.Each(func(c ecs.Chunk) {
		for _, e := range c.Entity {
			body, missing := world.Body(e)
			material, unknown := world.Material(body.Colliders[0].Material)
			twins[e], err = mirror(&peer, body, material), errors.Join(err, missing, unknown)
		}
	})
	start := time.Now()
	for range setup.Steps {
		peer.Step(setup.Dt, 8, 3)
	}
	step := time.Since(start) / time.Duration(setup.Steps)
	err = errors.Join(err, world.Write(func(c ecs.Chunk) {
		for i, e := range c.Entity {
			p, v := twins[e].GetPosition(), twins[e].GetLinearVelocity()
			c.Position[i], c.Velocity[i] = spatial.V(p.X, p.Y), spatial.V(v.X, v.Y)
			c.Angle[i], c.AngularVelocity[i] = twins[e].GetAngle(), twins[e].GetAngularVelocity()
		}
	}))
	return result{step, setup.Judge(world)}, err
}

// mirror adds one of the pile's discs or walls.
func mirror(peer *box2d.B2World, body ecs.Body, material ecs.Material) *box2d.B2Body {
	def := box2d.MakeB2BodyDef()
	def.Position, def.Angle = convert(body.Position), body.Angle
	fixture := box2d.MakeB2FixtureDef()
	fixture.Density, fixture.Friction = material.Density, material.Friction
	if shape := body.Colliders[0].Shape; body.Type == ecs.Dynamic {
		disc := box2d.MakeB2CircleShape()
		disc.M_radius = shape.Radius()
		def.Type, fixture.Shape = box2d.B2BodyType.B2_dynamicBody, &disc
	} else {
		box, size := box2d.MakeB2PolygonShape(), shape.Bounds().Size()
		box.SetAsBox(size.X/2, size.Y/2)
		fixture.Shape = &box
	}
	twin := peer.CreateBody(&def)
	twin.CreateFixtureFromDef(&fixture)
	return twin
}

func convert(v spatial.Vec) box2d.B2Vec2 { return box2d.MakeB2Vec2(v.X, v.Y) }
