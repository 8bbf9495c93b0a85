package systems_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
)

func (r *rig) weld(a, b ecs.Entity, breakForce float64) {
	_, err := r.AddJoint(ecs.Joint{Kind: ecs.Fixed, A: a, B: b, BreakForce: breakForce})
	r.must(err)
}

// There are so many that some are cut by the border of a tile.
func TestEveryWeldedPairOfALargeWorldBouncesAsOneBody(t *testing.T) {
	r, disc := inSpace(t).madeOf(0, 1), spatial.Circle(0.5)
	var balls []ecs.Entity
	for i := range 1000 {
		at := spatial.V(float64(i/4)*7, float64(i%4)*1.5)
		ahead := spatial.V(float64(1-2*(i%2)), 0)
		r.weld(r.add(ecs.Body{Position: at, Mass: 1}, disc), r.add(ecs.Body{Position: at.Add(ahead.Scale(1.1)), Mass: 2}, disc), 0)
		balls = append(balls, r.add(ecs.Body{Position: at.Sub(ahead.Scale(1.1)), Velocity: ahead.Scale(2), Mass: 1}, disc))
	}
	r.run(0.2)
	for i := 0; i < len(balls) && !t.Failed(); i++ {
		r.near(fmt.Sprint("the speed of ball ", i), r.state(balls[i]).Velocity.X*float64(1-2*(i%2)), 2*(1.0-3)/(1+3), 0.01)
	}
}

func TestBallOfAnyMassBouncesOffALightWeldedBar(t *testing.T) {
	for _, mass := range []float64{0.01, 1, 100, 1e4} {
		r := inSpace(t).madeOf(0, 0.8)
		r.weld(0, r.add(ecs.Body{Mass: 1}, spatial.Box(2, 0.2)), 0)
		ball := r.add(ecs.Body{Position: spatial.V(0.7, 0.5), Velocity: spatial.V(0, -5), Mass: mass}, spatial.Circle(0.1))
		r.run(0.3)
		r.nearVec(fmt.Sprintf("the velocity of %g kg", mass), r.state(ball).Velocity, spatial.V(0, 4), 0.04)
	}
}

func TestFrailWeldBreaksUnderABounceAndHardlyTakesPartInIt(t *testing.T) {
	r := inSpace(t).madeOf(0, 1)
	bar := r.add(ecs.Body{Mass: 1}, spatial.Box(2, 0.2))
	r.weld(0, bar, 1)
	// They meet in the last substep of a step, when the weld has had no time to pull.
	ball := r.add(ecs.Body{Position: spatial.V(0, 0.2+0.99*5*dt), Velocity: spatial.V(0, -5), Mass: 1}, spatial.Circle(0.1))
	r.step(1)
	if broken := r.sim.Events().Broken; len(broken) != 1 || math.Abs(r.state(ball).Velocity.Y) > 0.25 {
		t.Errorf("%d joints broke, and the ball has %v, where a free bar would have stopped it", len(broken), r.state(ball).Velocity)
	}
}

func TestBulletDoesNotStrikeWhatIsBehindAWall(t *testing.T) {
	for _, e := range []float64{0, 0.5, 1} {
		for _, shape := range assorted(0.1) {
			r := inSpace(t).madeOf(0, e)
			r.add(ecs.Body{Type: ecs.Static, Position: spatial.V(0.5, 0)}, spatial.Box(0.05, 10))
			behind := r.at(1.5, 0, shape...)
			r.add(ecs.Body{Velocity: spatial.V(1000, 0)}, spatial.Circle(0.1))
			r.step(3)
			r.nearVec(fmt.Sprintf("with e = %g, the velocity of a %v", e, shape[0].Kind()), r.state(behind).Velocity, spatial.Vec{}, 0)
		}
	}
}

func TestSleeperThatIsWokenWithinAStepBearsNoMoreThanItsWeight(t *testing.T) {
	r := onEarth(t).madeOf(0, 1)
	// They are near enough to be one island, and fill several tiles, which sweeps then pass by.
	var hung ecs.Entity
	for i := range 1000 {
		hung = r.add(ecs.Body{Position: spatial.V(1.05*float64(i), 0), Mass: 1}, spatial.Circle(0.5))
		_, err := r.AddJoint(ecs.Joint{Kind: ecs.Hinge, B: hung, BreakForce: 1.3 * g})
		r.must(err)
	}
	r.run(3)
	r.wantAsleep("hanging", true, hung)
	// A relay takes a blow within a step, and only then comes near the sleeper. It passes by.
	at, floats := r.state(hung).Position, ecs.Some(0.0)
	r.add(ecs.Body{Position: at.Add(spatial.V(1, 1.05)), GravityScale: floats}, spatial.Circle(0.5))
	r.add(ecs.Body{Position: at.Add(spatial.V(5.1, 1.05)), Velocity: spatial.V(-60, 0), GravityScale: floats}, spatial.Circle(0.5))
	r.step(3)
	r.wantAsleep("before the blow", true, hung)
	r.step(1)
	r.wantAsleep("after it", false, hung)
	if broken := r.sim.Events().Broken; len(broken) > 0 {
		t.Errorf("%d pins broke as they woke", len(broken))
	}
}
