package systems_test

import (
	"errors"
	"math"
	"testing"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

func (r *rig) clock() *systems.Clock {
	r.t.Helper()
	clock, err := systems.NewClock(r.sim, 0.02, 5)
	r.must(err)
	return clock
}

func (r *rig) advance(clock *systems.Clock, seconds float64) int {
	r.t.Helper()
	steps, err := clock.Advance(seconds)
	r.must(err)
	return steps
}

func TestAClockTakesWholeStepsAndLimitsCatchUp(t *testing.T) {
	r := inSpace(t)
	clock := r.clock()
	for range 1000 {
		r.advance(clock, 0.002)
	}
	r.near("the steps in 2 s", float64(r.Steps()), 100, 0)
	r.near("the steps after a stall", float64(r.advance(clock, 60.01)), 5, 0)
	r.near("the fraction", clock.Fraction(), 0.5, 1e-6)
	for _, bad := range []float64{-1, math.NaN(), math.Inf(1)} {
		if _, err := clock.Advance(bad); !errors.Is(err, ecs.ErrInvalid) || r.Steps() != 105 {
			t.Errorf("%g s gives %v", bad, err)
		}
	}
}

func TestPosesMoveSmoothlyThroughSeamsAndRemovals(t *testing.T) {
	r, v, arm := inSpace(t), spatial.V(31, -17), spatial.V(0.3, 0)
	r.must(r.SetPeriod(ecs.Period{Size: spatial.V(40, 10)}))
	var bodies []ecs.Entity
	for i := range 20 {
		bodies = append(bodies, r.add(ecs.Body{Position: spatial.V(float64(2*i), 5), Velocity: v, AngularVelocity: 9}, spatial.Circle(0.2).Translated(arm)))
	}
	clock, shown := r.clock(), 0.0
	r.advance(clock, 0.02)
	for frame := range 100 {
		elapsed := 0.003 * float64(frame*7%13)
		r.advance(clock, elapsed)
		if shown += elapsed; frame < 10 {
			r.must(r.Remove(bodies[frame]))
		}
		for i := 10; i < 20; i++ {
			position, angle, err := clock.Pose(bodies[i])
			r.must(err)
			want := spatial.V(float64(2*i), 5).Add(v.Scale(shown)).Add(arm).Sub(arm.Rotate(9 * shown))
			r.nearVec("the position", position, spatial.V(math.Mod(want.X+400, 40), math.Mod(want.Y+100, 10)), 1e-6)
			r.near("the angle", angle, 9*shown, 1e-6)
		}
	}
}

func TestASpawnOrATeleportIsNeverDrawnAsMotion(t *testing.T) {
	r, far := inSpace(t), spatial.V(100, 0)
	clock, e := r.clock(), r.add(ecs.Body{Mass: 1, Velocity: spatial.V(0, 1)})
	drawn := func(what string, want spatial.Vec) {
		position, _, err := clock.Pose(e)
		r.must(err)
		r.nearVec(what, position, want, 1e-9)
	}
	r.advance(clock, 0.03)
	r.must(r.Teleport(e, far, 0))
	drawn("after a teleport", far)
	r.must(r.Remove(e))
	e = r.add(ecs.Body{Mass: 1, Velocity: spatial.V(0, 1)})
	drawn("after a spawn in the same slot", spatial.Vec{})
	r.before("jump", func(*systems.Sim, float64) error { return r.Teleport(e, far, 0) })
	r.advance(clock, 0.02)
	drawn("after a system's teleport", far.Add(spatial.V(0, 0.01)))
}

func TestFiguresShowShapesJointsAndContactsWhereTheyAre(t *testing.T) {
	r := onEarth(t)
	r.must(r.SetPeriod(ecs.Period{Size: spatial.V(1000, 0)}))
	r.add(ecs.Body{Type: ecs.Static, Position: spatial.V(10, -1), Angle: math.Pi / 2}, spatial.Capsule(spatial.V(0, -2), spatial.V(0, 2), 1))
	r.at(10, 0.5, spatial.Circle(0.5))
	r.add(ecs.Body{Disabled: true}, spatial.Circle(1))
	r.join(ecs.Joint{Kind: ecs.Fixed, A: r.add(ecs.Body{Type: ecs.Static, Position: spatial.V(999, 9)}), B: r.add(ecs.Body{Position: spatial.V(1, 9), Mass: 1})})
	r.run(1)
	want := []systems.Figure{
		{Kind: systems.ColliderFigure, Points: []spatial.Vec{{X: 12, Y: -1}, {X: 8, Y: -1}}, Radius: 1},
		{Kind: systems.ColliderFigure, Points: []spatial.Vec{{X: 10, Y: 0.5}}, Radius: 0.5},
		{Kind: systems.JointFigure, Points: []spatial.Vec{{X: -1, Y: 9}, {X: 1, Y: 9}, {X: 1, Y: 9}, {X: 1, Y: 9}}},
		{Kind: systems.ContactFigure, Points: []spatial.Vec{{X: 10}}},
	}
	count := 0
	for f := range r.sim.Figures() {
		for _, w := range want {
			for i := 0; w.Kind == f.Kind && w.Radius == f.Radius && i < len(w.Points); i++ {
				r.nearVec("a point", f.Points[i], w.Points[i], 0.002)
			}
		}
		count++
	}
	r.near("the number of figures", float64(count), float64(len(want)), 0)
}
