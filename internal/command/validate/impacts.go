package validate

import (
	"fmt"
	"math"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

func twoDiscs(t *trial) {
	const m1, m2, e = 1.0, 3.0, 0.6
	r, n, v := t.inSpace(e), heading(0.6), spatial.V(4, 0)
	a := r.add(ecs.Body{Velocity: v, Mass: m1}, disc())
	b := r.add(ecs.Body{Position: n, Mass: m2}, disc())
	r.run(0.5)
	closing := v.Dot(n)
	j := n.Scale((1 + e) * closing / (1/m1 + 1/m2))
	miss := max(r.state(a).Velocity.Sub(v.Sub(j.Scale(1/m1))).Len(), r.state(b).Velocity.Sub(j.Scale(1/m2)).Len())
	t.under("error in velocity / closing speed", exactly(miss/closing), 1e-3)
	t.under("relative change of momentum", exactly(r.Totals().Momentum.Sub(v).Len()/v.Len()), 1e-5)
}

// The capsule of radius 0.5 whose ends are 2 apart: a 2 × 1 box, and two half discs.
const (
	capsuleArea    = 2 + math.Pi/4
	capsuleInertia = 2*(4+1)/12.0 + math.Pi/4*(0.125+1+4/(3*math.Pi))
)

func longCapsule() spatial.Shape { return spatial.Capsule(spatial.V(-1, 0), spatial.V(1, 0), 0.5) }

func offCentre(t *trial) {
	const arm, v, mass = 0.7, 3.0, math.Pi / 4
	const j = 2 * v / (1/mass + 1/capsuleArea + arm*arm/capsuleInertia)
	r := t.inSpace(1)
	capsule := r.add(ecs.Body{}, longCapsule())
	striker := r.add(ecs.Body{Position: spatial.V(arm, -2), Velocity: spatial.V(0, v)}, disc())
	r.run(1)
	t.within("disc's velocity (m/s)", exactly(r.state(striker).Velocity.Y), v-j/mass, 0.01)
	t.within("capsule's velocity (m/s)", exactly(r.state(capsule).Velocity.Y), j/capsuleArea, 0.01)
	t.within("capsule's spin (rad/s)", exactly(r.state(capsule).AngularVelocity), j*arm/capsuleInertia, 0.01)
	t.within("angular momentum (kg·m²/s)", exactly(r.Totals().AngularMomentum), mass*v*arm, 0.001)
}

func cradle(t *trial) {
	r := t.inSpace(1)
	last := r.add(ecs.Body{Velocity: spatial.V(1, 0)}, disc())
	for i := 1.0; i < 5; i++ {
		last = r.add(at(1.001*i, 0), disc())
	}
	r.run(1)
	t.over("share of the speed that the last disc takes", exactly(r.state(last).Velocity.X), 0.99)
}

func countPi(t *trial) {
	for _, c := range []struct{ mass, collisions float64 }{{1, 3}, {100, 31}} {
		r := t.rig(systems.Config{Events: systems.ImpactEvents}, 0, 1)
		r.wall(-1, -2, 0, 2)
		r.add(ecs.Body{Position: spatial.V(1.5, 0), FixedRotation: true}, box())
		r.add(ecs.Body{Position: spatial.V(3, 0), Velocity: spatial.V(-0.1, 0), Mass: c.mass, FixedRotation: true}, box())
		count := 0
		for range r.during(120) {
			count += len(r.sim.Events().Impacts)
		}
		t.within(fmt.Sprintf("collisions, mass ratio %g", c.mass), exactly(float64(count)), c.collisions, 0)
	}
}

func drop(t *trial) {
	heights := func(e, seconds float64) []float64 {
		r := t.onEarth(0, e)
		r.floor()
		ball := r.add(at(0, 5.5), disc())
		_, tops := peaks(r.sample(seconds, func() float64 { return r.state(ball).Position.Y - 0.5 }))
		return append([]float64{5}, tops...)
	}
	worst := func(want float64, n int, value func(i int) float64) estimate {
		found := want
		for i := 1; i <= n; i++ {
			if v := value(i); math.IsNaN(v) || math.Abs(v-want) > math.Abs(found-want) {
				found = v
			}
		}
		return exactly(found)
	}
	elastic, damped := heights(1, 203), heights(0.5, 3)
	t.within("worst of 100 peaks, e = 1 (m)", worst(5, 100, func(i int) float64 { return nth(elastic, i) }), 5, 0.01)
	ratio := func(i int) float64 { return nth(damped, i) / nth(damped, i-1) }
	t.within("worst of 3 ratios of peaks, e = 0.5", worst(0.25, 3, ratio), 0.25, 0.03)
}

func rolling(t *trial) {
	const v, friction, resistance = 6.0, 0.3, 0.1
	r := t.onEarth(friction, 0)
	r.floor()
	ball := r.add(ecs.Body{Position: spatial.V(0, 0.5), Velocity: spatial.V(v, 0)}, disc())
	r.run(2)
	t.within("speed once sliding ends (m/s)", exactly(r.state(ball).Velocity.X), 2*v/3, 0.01)

	r = t.onEarth(friction, 0)
	down := heading(-math.Pi / 6)
	r.add(ecs.Body{Type: ecs.Static, Position: down.Perp().Scale(-0.5), Angle: -math.Pi / 6}, spatial.Box(100, 1))
	ball = r.add(ecs.Body{Position: down.Perp().Scale(0.5)}, disc())
	r.run(2)
	t.within("acceleration down 30° (m/s²)", exactly(r.state(ball).Velocity.Dot(down)/2), g/3, 0.01)

	r = t.onEarth(friction, 0)
	r.madeOf(ecs.Material{Friction: friction, RollingResistance: resistance})
	r.floor()
	ball = r.add(ecs.Body{Position: spatial.V(0, 0.5), Velocity: spatial.V(v, 0), AngularVelocity: -2 * v}, disc())
	r.run(12)
	t.within("distance against rolling resistance (m)", exactly(r.state(ball).Position.X), 3*v*v/(4*resistance*g), 0.02)
}

func gasEnergy(t *trial) {
	gas := newGas(t, disc(), pick(t, 16, 8), 0.3)
	gas.dt = defaultStep
	gas.run(10000 * defaultStep)
	t.within("energy after 10,000 steps / at first", exactly(gas.temperature()), 1, 0.001)
}
