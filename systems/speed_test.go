package systems_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
)

func TestNothingPassesThroughAThinWall(t *testing.T) {
	for _, kind := range []string{"static", "just made static", "kinematic", "dynamic", "segment"} {
		t.Run(kind, func(t *testing.T) {
			variations(t, 60, func(t *testing.T, random *rand.Rand) {
				e, shape := float64(random.IntN(3))/2, random.IntN(6)
				r := inSpace(t).madeOf(0.5*float64(random.IntN(2)), e)
				angle, speed := between(random, 0, 7), []float64{30, 240, 240, 2000}[random.IntN(4)]
				n, b := heading(angle), ecs.Body{Type: ecs.Static, Angle: angle, Colliders: ecs.Solid(spatial.Box(0.1, 400))}
				switch kind {
				case "just made static", "dynamic":
					b.Type = ecs.Dynamic
				case "kinematic":
					b.Type, b.Velocity = ecs.Kinematic, n.Scale(-between(random, 0, 100))
				case "segment":
					b.Colliders = ecs.Solid(spatial.Segment(spatial.V(0, -200), spatial.V(0, 200)))
				}
				wall := r.add(b)
				if kind == "just made static" {
					r.step(1)
					r.edit(wall, func(b *ecs.Body) { b.Type = ecs.Static })
				}
				bullet := r.add(ecs.Body{
					Position: n.Scale(-between(random, 0.3, 9)), Angle: between(random, 0, 7),
					Velocity: heading(angle + between(random, -0.7, 0.7)).Scale(speed),
				}, assorted(0.1)[shape]...)
				for range 30 {
					r.step(1)
					w := r.state(wall)
					if at := r.state(bullet).Center.Sub(w.Position).Rotate(-w.Angle); math.Abs(at.Y) > 190 {
						break
					} else if at.X > 0 {
						t.Fatalf("shape %d at %g m/s, e = %g, is through at step %d", shape, speed, e, r.Steps())
					}
				}
			})
		})
	}
}

func TestFastDiscsMeetHeadOn(t *testing.T) {
	variations(t, 100, func(t *testing.T, random *rand.Rand) {
		e := float64(random.IntN(3)) / 2
		r := inSpace(t).madeOf(0, e)
		n, disc := heading(between(random, 0, 7)), ecs.Solid(spatial.Circle(0.1))
		va, vb := []float64{20, 240, 1000}[random.IntN(3)], -240*float64(random.IntN(2))
		a, b := r.addBoth(random, ecs.Body{Velocity: n.Scale(va), Colliders: disc},
			ecs.Body{Position: n.Scale(between(random, 0.3, 5)), Velocity: n.Scale(vb), Colliders: disc})
		r.step(20)
		what := fmt.Sprintf("at %g and %g m/s, e = %g: ", va, vb, e)
		r.near(what+"the speed of parting", r.state(b).Velocity.Sub(r.state(a).Velocity).Dot(n), e*(va-vb), 0.01*(va-vb))
		if r.state(b).Position.Sub(r.state(a).Position).Dot(n) < 0 {
			t.Error(what + "they passed through each other")
		}
	})
}

func TestStruckBodyIsNotDrivenThroughTheWallBesideIt(t *testing.T) {
	variations(t, 150, func(t *testing.T, random *rand.Rand) {
		e, shape := float64(random.IntN(3))/2, random.IntN(5)
		r := inSpace(t).madeOf(0.3, e)
		angle, mass := between(random, 0, 7), math.Pow(10, between(random, 0, 2))
		n := heading(angle)
		r.add(ecs.Body{Type: ecs.Static, Angle: angle}, spatial.Box(0.1, 400))
		slow := r.add(ecs.Body{Position: n.Scale(-between(random, 0.15, 1.5)), Mass: 1}, assorted(0.1)[shape]...)
		r.step(64 * random.IntN(2)) // asleep, or not
		fast := r.add(ecs.Body{Position: n.Scale(-between(random, 2, 6)), Velocity: n.Scale(240), Mass: mass}, spatial.Circle(0.1))
		for range 20 {
			r.step(1)
			if a, b := r.state(slow).Center.Dot(n), r.state(fast).Center.Dot(n); a > 0 || b > 0 {
				t.Fatalf("shape %d, e = %g, mass %.3g: the struck body is at %g, and the striker at %g", shape, e, mass, a, b)
			}
		}
	})
}

func TestFastBodiesStayInAClosedRoom(t *testing.T) {
	variations(t, 12, func(t *testing.T, random *rand.Rand) {
		e := float64(random.IntN(3)) / 2
		r := inSpace(t).madeOf(0, e)
		r.add(ecs.Body{Type: ecs.Static}, spatial.Loop(spatial.V(-5, -5), spatial.V(5, -5), spatial.V(5, 5), spatial.V(-5, 5)))
		var bodies []ecs.Entity
		for i, shapes := range assorted(0.1) {
			bodies = append(bodies, r.add(ecs.Body{Position: spatial.V(float64(i)-3, 0), Velocity: heading(between(random, 0, 7)).Scale(240)}, shapes...))
		}
		before := r.Totals().KineticEnergy()
		r.run(2)
		for i, body := range bodies {
			if at := r.state(body).Center; max(math.Abs(at.X), math.Abs(at.Y)) > 5 {
				t.Errorf("with e = %g, shape %d got out, to %v", e, i, at)
			}
		}
		if after := r.Totals().KineticEnergy(); after > 1.001*before {
			t.Errorf("with e = %g, the energy grew from %g to %g", e, before, after)
		}
	})
}

func TestBodyDoesNotBounceOffACornerThatItMisses(t *testing.T) {
	variations(t, 150, func(t *testing.T, random *rand.Rand) {
		r := inSpace(t).madeOf(0.5, float64(random.IntN(2)))
		angle, speed, kind := between(random, 0, 7), math.Pow(10, between(random, 0.5, 3)), random.IntN(5)
		along, own := heading(angle), assorted(between(random, 0.1, 0.5))[kind][0]
		other, otherType := assorted(1)[random.IntN(5)][0].Rotated(between(random, 0, 7)), ecs.Type(random.IntN(3))
		r.add(ecs.Body{Type: otherType, Angle: angle}, other)
		height := other.Bounds().Max.Y - own.Bounds().Min.Y + 0.01
		body := r.add(ecs.Body{Position: spatial.V(-between(random, 2, 4), height).Rotate(angle), Angle: angle, Velocity: along.Scale(speed)}, own)
		r.run(6/speed + dt)
		r.nearVec(fmt.Sprintf("shape %d past a %v %v: the velocity", kind, otherType, other.Kind()), r.state(body).Velocity, along.Scale(speed), 1e-4*speed)
	})
}

func TestThereIsNoSpeedLimit(t *testing.T) {
	for _, speed := range []float64{500, 3e4, 1e7} {
		r := inSpace(t)
		body := r.add(ecs.Body{Velocity: spatial.V(speed, 0), AngularVelocity: speed}, spatial.Box(1, 1))
		r.at(0, 5, spatial.Circle(0.5))
		r.run(1)
		r.near("the distance", r.state(body).Position.X, speed, 1e-9*speed)
		r.near("the angle", r.state(body).Angle, speed, 1e-9*speed)
	}
}

func TestFastPaddleStrikesWhatIsInItsWay(t *testing.T) {
	variations(t, 30, func(t *testing.T, random *rand.Rand) {
		r := inSpace(t).madeOf(0, 1)
		// A ball nearer the hub than 2 m would be caught up and struck again.
		spin, arm := between(random, 5, 60), between(random, 2.5, 4.5)
		r.add(ecs.Body{Type: ecs.Kinematic, AngularVelocity: spin}, spatial.Box(10, 0.1))
		ball := r.add(ecs.Body{Position: heading(between(random, 0.5, 1.5)).Scale(arm)}, spatial.Circle(0.1))
		r.run(1.5/spin + dt)
		want := 2 * spin * math.Sqrt(arm*arm-0.15*0.15)
		r.near(fmt.Sprintf("at %.3g rad/s, the ball's speed", spin), r.state(ball).Velocity.Len(), want, 0.02*want)
	})
}
