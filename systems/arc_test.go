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

// A paddle is a kinematic bar that turns about its end, which is at its stage's origin.
type paddle struct {
	*stage
	bar          ecs.Entity
	length, spin float64
	byPose       bool
}

// eachPaddle runs a test with each way to turn such a bar. It lies along x, and its radius is 2% of its length.
func eachPaddle(t *testing.T, test func(p *paddle, random *rand.Rand)) {
	for name, c := range map[string]struct {
		density float64
		byPose  bool
	}{"by spin": {0, false}, "by MoveTo": {0, true}, "by MoveTo, with its centre of mass halfway": {1, true}} {
		t.Run(name, func(t *testing.T) {
			variations(t, 12, func(t *testing.T, random *rand.Rand) {
				p := &paddle{stage: staged(t, random, systems.Config{}), length: oneOf(random, 0.3, 1, 4), spin: oneOf(random, 10.0, 30, 60), byPose: c.byPose}
				p.madeOf(0, 1)
				b := ecs.Body{Type: ecs.Kinematic, Colliders: ecs.Solid(spatial.Capsule(spatial.Vec{}, spatial.V(p.length, 0), 0.02*p.length))}
				if b.Colliders[0].Material = p.material(ecs.Material{Density: c.density, Restitution: 1}); !c.byPose {
					b.AngularVelocity = p.spin
				}
				p.bar = p.spawn(b)[0]
				test(p, random)
			})
		})
	}
}

func (p *paddle) turnPast(angle float64) {
	for p.spin*p.Time() < angle {
		if p.byPose {
			p.must(p.MoveTo(p.bar, p.origin, p.angle+p.spin*(p.Time()+dt)))
		}
		p.step(1)
	}
}

func TestBarThatTurnsAboutItsEndStrikesWithItsSpeedThere(t *testing.T) {
	eachPaddle(t, func(p *paddle, random *rand.Rand) {
		arm, angle := between(random, 0.6, 0.97)*p.length, between(random, 0.2, 1.2)
		at := spatial.V(arm, 0.05*p.length).Rotate(angle)
		ball := p.spawn(loose(at.X, at.Y, spatial.Circle(0.03*p.length)))[0]
		p.turnPast(angle + p.spin*dt)
		want := 2 * p.spin * arm
		p.near(fmt.Sprintf("at %g rad/s, the ball's speed", p.spin), p.seen(ball).Velocity.Len(), want, 0.03*want)
		p.near("its direction", p.seen(ball).Velocity.Rotate(-angle).Angle(), math.Pi/2, 0.02+p.spin*dt/8) // turning is followed by substeps
	})
}

func TestBarThatTurnsAboutItsEndTouchesNothingOutsideItsArc(t *testing.T) {
	eachPaddle(t, func(p *paddle, _ *rand.Rand) {
		// Were its middle to cut the corner, its end would back into the first of these halfway through a step.
		halfway, disc := heading(p.spin*dt/2).Scale(p.length), spatial.Circle(0.03*p.length)
		balls := p.spawn(loose(-0.055*halfway.X, -0.055*halfway.Y, disc), loose(1.08*halfway.X, 1.08*halfway.Y, disc))
		p.turnPast(1.5)
		for i, where := range []string{"behind the hub", "beyond the tip"} {
			p.near(fmt.Sprintf("at %g rad/s, the speed of a ball %s", p.spin, where), p.seen(balls[i]).Velocity.Len(), 0, 1e-6)
		}
	})
}
