package systems_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

func TestBarWeldedToTheWorldIsAWall(t *testing.T) {
	variations(t, 24, func(t *testing.T, random *rand.Rand) {
		s, e, size, speed := staged(t, random, systems.Config{}), oneOf(random, 1, 0.5), oneOf(random, 0.3, 1, 3), between(random, 2, 5)
		s.madeOf(0, e)
		bar, ball := loose(0, 0, spatial.Box(2*size, 0.2*size)), loose(oneOf(random, 0, 0.6)*size, between(random, 0.3, 0.5)*size, spatial.Circle(0.1*size))
		bar.Mass, ball.Mass, ball.Velocity = 1, oneOf(random, 0.2, 1, 2), spatial.V(0, -speed)
		both := s.spawn(bar, ball)
		s.join(ecs.Joint{Kind: ecs.Fixed, B: both[0]})
		s.run(size/speed + 0.1)
		s.nearVec(fmt.Sprintf("with e = %g and %g kg, the ball's velocity", e, ball.Mass), s.seen(both[1]).Velocity, spatial.V(0, e*speed), 0.05*speed)
	})
}

func TestWeldedPairBouncesAsOneBody(t *testing.T) {
	for name, apart := range map[string]spatial.Vec{"side by side": spatial.V(1.2, 0), "end on": spatial.V(0, 1.2)} {
		t.Run(name, func(t *testing.T) {
			variations(t, 12, func(t *testing.T, random *rand.Rand) {
				s, e, size, speed := staged(t, random, systems.Config{}), oneOf(random, 1, 0.5), oneOf(random, 0.3, 1, 3), between(random, 2, 5)
				s.madeOf(0, e)
				a := loose(0, between(random, 0.6, 0.9)*size, oneOf(random, spatial.Circle(size/2), spatial.Box(size, size)))
				a.Velocity, a.Mass = spatial.V(0, -speed), 1
				b := a
				b.Position, b.Mass = a.Position.Add(apart.Scale(size)), oneOf(random, 0.5, 1, 2)
				pair := s.spawn(a, b, slab())[:2]
				s.join(ecs.Joint{Kind: ecs.Fixed, A: pair[0], B: pair[1]})
				s.run(size/speed + 0.2)
				for _, half := range pair {
					s.nearVec(fmt.Sprintf("with e = %g, the velocity", e), s.seen(half).Velocity, spatial.V(0, e*speed), 0.05*speed)
					s.near("the spin", s.seen(half).AngularVelocity, 0, 0.02*speed/size)
				}
			})
		})
	}
}

func TestBallMeetsTheWholeMassOfAJoinedPair(t *testing.T) {
	variations(t, 24, func(t *testing.T, random *rand.Rand) {
		s, e, radius, speed := staged(t, random, systems.Config{}), oneOf(random, 1, 0.5), between(random, 0.2, 1), between(random, 2, 5)
		s.madeOf(0, e)
		disc := spatial.Circle(radius)
		ball, front, back := loose(-between(random, 2.1, 3)*radius, 0, disc), loose(0, 0, disc), loose(3*radius, 0, disc)
		ball.Mass, front.Mass, back.Mass, ball.Velocity = 1, 1, oneOf(random, 1.0, 3), spatial.V(speed, 0)
		all, kind := s.spawn(ball, front, back), oneOf(random, ecs.Fixed, ecs.Distance)
		s.join(ecs.Joint{Kind: kind, A: all[1], B: all[2]})
		s.run(radius/speed + 0.2)
		j := (1 + e) * speed / (1 + 1/(1+back.Mass))
		s.nearVec(fmt.Sprintf("with e = %g and a %v joint, the ball's velocity", e, kind), s.seen(all[0]).Velocity, spatial.V(speed-j, 0), 0.05*speed)
		s.nearVec("the far disc's", s.seen(all[2]).Velocity, spatial.V(j/(1+back.Mass), 0), 0.05*speed)
	})
}

func TestHingedBarTakesABlowWithItsInertiaAboutTheHinge(t *testing.T) {
	variations(t, 24, func(t *testing.T, random *rand.Rand) {
		s, e, length, speed := staged(t, random, systems.Config{}), oneOf(random, 1, 0.5), between(random, 1, 4), between(random, 2, 5)
		s.madeOf(0, e)
		arm := between(random, 0.2, 0.45) * length // well short of the centre of percussion, so that the hinge bears much
		bar, ball := loose(length/2, 0, spatial.Box(length, 0.1)), loose(arm, -between(random, 0.16, 0.3), spatial.Circle(0.1))
		bar.Mass, ball.Mass, ball.Velocity = 1, between(random, 0.3, 0.7), spatial.V(0, speed)
		both := s.spawn(bar, ball)
		s.join(ecs.Joint{Kind: ecs.Hinge, B: both[0], Anchor: ecs.Some(s.origin)})
		s.run(0.15/speed + 0.1)
		inertia := length*length/3 + 0.1*0.1/12
		j := (1 + e) * speed / (1/ball.Mass + arm*arm/inertia)
		s.nearVec(fmt.Sprintf("with e = %g, the ball's velocity", e), s.seen(both[1]).Velocity, spatial.V(0, speed-j/ball.Mass), 0.05*speed)
		s.near("the bar's speed where it was struck", s.seen(both[0]).AngularVelocity*arm, j*arm*arm/inertia, 0.05*speed)
	})
}

func TestFlipperStrikesWithItsMotorBehindIt(t *testing.T) {
	variations(t, 24, func(t *testing.T, random *rand.Rand) {
		s, e, length := staged(t, random, systems.Config{}), oneOf(random, 1, 0.5), oneOf(random, 0.5, 1, 2)
		s.madeOf(0, e)
		// So near the tip, the ball is clear of the flipper before that can catch up.
		spin, arm, turn := between(random, 5, 20), between(random, 0.75, 0.9)*length, between(random, 0.3, 0.8)
		at := spatial.V(arm, 0.1*length).Rotate(turn)
		flipper, ball := loose(length/2, 0, rod(length, 0.05*length)), loose(at.X, at.Y, spatial.Circle(0.05*length))
		flipper.Mass, flipper.AngularVelocity, flipper.Velocity, ball.Mass = 1, spin, spatial.V(0, spin*length/2), oneOf(random, 0.2, 1)
		both := s.spawn(flipper, ball)
		s.join(ecs.Joint{Kind: ecs.Hinge, B: both[0], Anchor: ecs.Some(s.origin), MotorSpeed: spin, MotorMax: 1e7})
		s.run(turn/spin + 3*dt)
		want := (1 + e) * spin * arm
		s.near(fmt.Sprintf("with e = %g and %g kg, the ball's speed", e, ball.Mass), s.seen(both[1]).Velocity.Len(), want, 0.03*want)
	})
}

func TestElasticBallComesBackFromItsTwinThatLiesOnTheFloor(t *testing.T) {
	variations(t, 12, func(t *testing.T, random *rand.Rand) {
		s, size, drop := staged(t, random, systems.Config{Gravity: spatial.V(0, -g)}), between(random, 0.5, 2), between(random, 1, 3)
		s.madeOf(0, 1)
		shape := oneOf(random, spatial.Circle(size/2), spatial.Box(size, size))
		ball := s.spawn(loose(0, 1.5*size+drop, shape), loose(0, size/2, shape), slab())[0]
		s.run(2 * math.Sqrt(2*drop/g))
		s.near("the height that it regains", s.seen(ball).Position.Y-1.5*size, drop, 0.05*drop)
	})
}
