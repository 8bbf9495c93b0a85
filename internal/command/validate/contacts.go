package validate

import (
	"math"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
)

func capsuleMass(t *trial) {
	r := t.inSpace(0)
	b, err := r.Body(r.add(ecs.Body{}, longCapsule()))
	t.must(err)
	t.within("mass (kg)", exactly(b.Mass), capsuleArea, 1e-7)
	t.within("inertia (kg·m²)", exactly(b.Inertia), capsuleInertia, 1e-7)
}

func tiles(t *trial) {
	r := t.onEarth(0, 0)
	for x := 0.0; x < 40; x++ {
		r.wall(x, -1, x+1, 0)
	}
	slider := r.add(ecs.Body{Position: spatial.V(0.5, 0.5), Velocity: spatial.V(5, 0)}, box())
	highest := math.Inf(-1)
	for range r.during(7.7) {
		highest = max(highest, r.state(slider).Position.Y-0.5)
	}
	t.within("speed (m/s)", exactly(r.state(slider).Velocity.X), 5, 0.01)
	t.under("highest hop (m)", exactly(highest), 0.001)
}

func bullet(t *trial) {
	random, through := t.random(0), 0.0
	for range 100 {
		r := t.inSpace(0)
		r.wall(0, -200, 0.1, 200)
		from, aim := spatial.V(-5-float64(4*random.Float64()), 0), heading(float64(random.Float64())-0.5)
		shot := r.add(ecs.Body{Position: from, Velocity: aim.Scale(240)}, spatial.Circle(0.1))
		if r.run(0.2); r.state(shot).Position.X > 0 {
			through++
		}
	}
	t.within("shots of 100, at 240 m/s, that pass through", exactly(through), 0, 0)
}

func heavyOnLight(t *trial) {
	r := t.onEarth(0.5, 0)
	r.floor()
	r.add(at(0, 0.5), box())
	heavy := r.add(ecs.Body{Position: spatial.V(0, 1.5), Mass: 100}, box())
	r.run(10)
	t.under("deepest overlap after 10 s (m)", exactly(r.deepestOverlap()), 0.02)
	t.under("the heavy box's distance from its start (m)", exactly(r.state(heavy).Position.Sub(spatial.V(0, 1.5)).Len()), 2*0.02)
	t.under("its speed (m/s)", exactly(r.state(heavy).Velocity.Len()), 0.001)
}

func pyramid(t *trial) {
	r, base := t.onEarth(0.5, 0), pick(t, 50.0, 20.0)
	r.floor()
	var top ecs.Entity
	for row := 0.0; row < base; row++ {
		for i := 0.0; i < base-row; i++ {
			top = r.add(at(i-float64((base-row-1)/2), row+0.5), box())
		}
	}
	r.run(60)
	t.under("sideways drift of the top in 60 s (m)", exactly(math.Abs(r.state(top).Position.X)), 0.05)
	t.under("fall of the top (m)", exactly(base-0.5-r.state(top).Position.Y), 0.5)
}
