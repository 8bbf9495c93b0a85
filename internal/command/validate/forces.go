package validate

import (
	"fmt"
	"math"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

func projectile(t *trial) {
	const v = 20.0
	r, aim := t.onEarth(0, 0), heading(math.Pi/3)
	ball := r.add(ecs.Body{Velocity: aim.Scale(v)}, disc())
	times, tops := peaks(r.sample(3, func() float64 { return r.state(ball).Position.Y }))
	flight := 2 * nth(times, 0) * r.dt
	t.within("height (m)", exactly(nth(tops, 0)), square(v*aim.Y)/(2*g), 1e-4)
	t.within("time of flight (s)", exactly(flight), 2*v*aim.Y/g, 1e-4)
	t.within("range (m)", exactly(r.state(ball).Position.X/r.Time()*flight), 2*v*v*aim.X*aim.Y/g, 1e-4)
}

func orbit(t *trial) {
	const axis, eccentricity, period, m1, m2 = 10.0, 0.5, 500 * defaultStep, 3.0, 1.0
	const gm = 4 * math.Pi * math.Pi * axis * axis * axis / (period * period) // Kepler's third law
	const farthest = axis * (1 + eccentricity)
	speed := math.Sqrt(gm * (1 - eccentricity) / farthest)
	r := t.rig(systems.Config{Fields: []systems.Field{systems.Gravitation{G: gm / (m1 + m2)}}}, 0, 0)
	a := r.add(ecs.Body{Velocity: spatial.V(0, -speed*m2/(m1+m2)), Mass: m1}, disc())
	b := r.add(ecs.Body{Position: spatial.V(farthest, 0), Velocity: spatial.V(0, speed*m1/(m1+m2)), Mass: m2}, disc())
	times, _ := peaks(r.sample(100.25*period, func() float64 { return r.state(b).Position.Sub(r.state(a).Position).Len() }))
	t.within("period (s)", exactly(nth(times, 99)*r.dt/100), period, 0.001)
	energy := r.Totals().KineticEnergy() + r.sim.PotentialEnergy()
	t.within("energy after 100 turns (J)", exactly(energy), -gm/(m1+m2)*m1*m2/(2*axis), 0.001)
}

func pendulum(t *trial) {
	const length = 2.0
	for _, c := range []struct{ degrees, ratio float64 }{{30, 1.017409}, {90, 1.180341}} {
		r := t.onEarth(0, 0)
		start := heading((c.degrees - 90) * math.Pi / 180).Scale(length)
		bob := r.add(ecs.Body{Position: start}, disc())
		r.join(ecs.Joint{Kind: ecs.Distance, B: bob})
		times, tops := peaks(r.sample(4, func() float64 { return r.state(bob).Position.Y }))
		ratio := nth(times, 1) * r.dt / (2 * math.Pi * math.Sqrt(length/g))
		t.within(fmt.Sprintf("period from %g° / that of small swings", c.degrees), exactly(ratio), c.ratio, 0.005)
		t.under("share of energy lost in half a period", exactly(math.Abs(start.Y-nth(tops, 0))/(start.Y+length)), 0.01)
	}
}

func spring(t *trial) {
	const mass, k = 2.0, 80.0
	const sag = mass * g / k
	r, period := t.onEarth(0, 0), 2*math.Pi*math.Sqrt(mass/k)
	bob := r.add(ecs.Body{Position: spatial.V(0, -2), Mass: mass}, disc())
	r.join(ecs.Joint{Kind: ecs.Spring, B: bob, Stiffness: k})
	times, lows := peaks(r.sample(21*period, func() float64 { return -2 - r.state(bob).Position.Y }))
	t.within("period (s)", exactly((nth(times, 20)-nth(times, 0))*r.dt/20), period, 0.005)
	t.within("sag, the middle of the first swing (m)", exactly(nth(lows, 0)/2), sag, 0.005)
	t.within("amplitude after 20 periods (m)", exactly(nth(lows, 20)-sag), sag, 0.05)
}

func chain(t *trial) {
	const links = 30
	r := t.onEarth(0, 0)
	var above ecs.Entity
	hang := func(y, mass float64, shape spatial.Shape) {
		b := r.add(ecs.Body{Position: spatial.V(0, y-0.5), Mass: mass}, shape)
		r.join(ecs.Joint{Kind: ecs.Hinge, A: above, B: b, Anchor: ecs.Some(spatial.V(0, y))})
		above = b
	}
	for i := range links {
		hang(-float64(i), 1, spatial.Box(0.2, 1))
	}
	hang(-links, 100, disc())
	r.run(5)
	stretch := r.sample(5, func() float64 { return (-r.state(above).Position.Y - 0.5 - links) / links })
	t.under("mean stretch over seconds 5 to 10", exactly(math.Abs(mean(stretch))), 0.02)
}
