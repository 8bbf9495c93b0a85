package systems_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

func TestBodiesThatFlyTogetherHaveThePairsThatTheyHaveAtRest(t *testing.T) {
	count := func(velocity spatial.Vec) int {
		r := inSpace(t)
		for i := range 400 {
			r.add(ecs.Body{Position: spatial.V(float64(i%20), float64(i/20)).Scale(0.021), Velocity: velocity}, spatial.Circle(0.01))
		}
		r.step(3)
		return r.pairs()
	}
	if still, flying := count(spatial.Vec{}), count(spatial.V(60, -80)); flying != still {
		t.Errorf("there are %d pairs at 100 m/s, and %d at rest", flying, still)
	}
}

func TestFlyingSwarmBouncesOffAWall(t *testing.T) {
	variations(t, 6, func(t *testing.T, random *rand.Rand) {
		r, along := inSpace(t).madeOf(0, 1), heading(between(random, 0, 7))
		r.add(ecs.Body{Type: ecs.Static, Angle: along.Angle()}, spatial.Segment(spatial.V(0, -200), spatial.V(0, 200)))
		velocity, start := along.Scale(between(random, 50, 300)), along.Scale(-between(random, 3, 20))
		var swarm []ecs.Entity
		for i := range 100 {
			swarm = append(swarm, r.add(ecs.Body{Position: start.Add(along.Perp().Scale(float64(i) - 50)), Velocity: velocity}, spatial.Circle(0.1)))
		}
		r.run(0.5)
		for _, e := range swarm {
			r.nearVec("the velocity", r.state(e).Velocity, velocity.Neg(), 1e-4*velocity.Len())
		}
	})
}

// escort adds a row of discs that fly at a velocity, clear of all else, so that nearly all bodies do.
func (r *rig) escort(velocity spatial.Vec) {
	for i := range 300 {
		r.add(ecs.Body{Position: spatial.V(0, 5+0.2*float64(i)), Velocity: velocity}, spatial.Circle(0.05))
	}
}

func TestBodiesThatFallTogetherAreSeldomSearched(t *testing.T) {
	const steps = 200
	r, searches := onEarth(t), 0
	r.add(ecs.Body{Type: ecs.Static, Position: spatial.V(0, -1000)}, spatial.Box(100, 1))
	r.escort(spatial.V(0, -30))
	last := r.add(ecs.Body{Position: spatial.V(3, 0), Velocity: spatial.V(0, -30)}, spatial.Box(0.1, 0.1))
	for range steps {
		r.step(1)
		searches += r.sim.Stats().Counts["full searches"]
	}
	if searches > steps/20 {
		t.Errorf("%d of %d steps searched", searches, steps)
	}
	r.near("the fall", r.state(last).Position.Y, -30*r.Time()-g*r.Time()*r.Time()/2, 1e-9)
}

// Each disc is a tenth as heavy as the one before, so the last is thrown off its leash within the second step.
func TestBlowIsPassedAlongAFlyingRowAsAlongOneAtRest(t *testing.T) {
	const radius, first, gap, wide = 0.05, 0.026, 0.008, 0.03
	for _, flow := range []float64{0, 40, -90} {
		r, x, speed, instant := inSpace(t).madeOf(0, 1), 0.0, 1.5, 0.0
		r.escort(spatial.V(flow, 0))
		disc := func(mass, speed float64) ecs.Entity {
			return r.add(ecs.Body{Position: spatial.V(x, 0), Mass: mass, Velocity: spatial.V(flow+speed, 0)}, spatial.Circle(radius))
		}
		disc(1000, speed)
		for k, way := range []float64{first, gap, gap} {
			x, instant, speed = x+2*radius+way, instant+way/speed, speed*2/1.1
			disc(math.Pow(10, float64(2-k)), 0)
		}
		x, instant = x+2*radius+wide, instant+wide/speed
		target := disc(1, 0)
		for range 3 {
			twin := must(r.sim.Clone())
			r.must(twin.Step(r.dt))
			if r.step(1); twin.World().Hash() != r.Hash() {
				t.Errorf("at %g m/s, a clone went another way at %.3f s", flow, r.Time())
			}
			twin.Close()
		}
		r.near("the target's speed", r.state(target).Velocity.X-flow, speed, 1e-3*speed)
		r.near("its place", r.state(target).Position.X-flow*r.Time(), x+speed*(r.Time()-instant), 1e-3)
	}
}

func TestFlyingSwarmWakesWhatItReaches(t *testing.T) {
	r := inSpace(t).madeOf(0, 1)
	sleeper := r.at(30, 0, spatial.Circle(0.05))
	if r.run(2); !r.state(sleeper).Asleep {
		t.Fatal("the disc is awake")
	}
	r.escort(spatial.V(50, 0))
	r.add(ecs.Body{Velocity: spatial.V(50, 0)}, spatial.Circle(0.05))
	r.run(1)
	r.nearVec("the sleeper's velocity", r.state(sleeper).Velocity, spatial.V(50, 0), 1e-3)
}

// The cloud is large enough for its tiles to run ahead of each other, were nothing able to stop a body.
func TestBodyThatIsStoppedInALargeCloudStopsTheOneBehindIt(t *testing.T) {
	water := systems.Water{Region: spatial.Rect{Min: spatial.V(-2, -50), Max: spatial.V(2, 0)}, Density: 1000, Drag: 50}
	for name, fields := range map[string][]systems.Field{"a rope": nil, "water": {water}} {
		r, velocity := newRig(t, systems.Config{Fields: fields}), spatial.V(0, -60)
		disc := func(x, y float64) ecs.Entity {
			return r.add(ecs.Body{Position: spatial.V(x, y), Velocity: velocity, Mass: 0.8}, spatial.Circle(0.05))
		}
		for i := range 8500 {
			disc(5+0.3*float64(i%100), 0.3*float64(i/100))
		}
		leader, follower := disc(0, 2.3), disc(0, 2.65)
		if fields == nil {
			r.join(ecs.Joint{Kind: ecs.Distance, B: leader, AnchorA: ecs.Some(spatial.V(0, 3.3)), Limits: ecs.Some(ecs.Limits{High: 3.3})})
		}
		for range 5 {
			r.step(1)
			if apart := r.state(follower).Position.Y - r.state(leader).Position.Y; !(apart > 0.09) {
				t.Errorf("with %s, the follower is %.3f m behind at %.3f s", name, apart, r.Time())
			}
		}
	}
}
