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

// pressedOverlap returns the mean overlap of sixty grains at rest under a piston, in a periodic world without gravity.
// They are about 1 m across and weigh 1 kg, and the pressure is 1 N/m.
func pressedOverlap(t *testing.T, seed uint64, restitution, step float64) float64 {
	const width = 9
	r, random := newRig(t, systems.Config{NoSleep: true}), rand.New(rand.NewPCG(seed, 2))
	r.dt = step
	r.must(r.SetMaterial(0, ecs.Material{Density: 4 / math.Pi, Friction: 0.4, Restitution: restitution}))
	r.must(r.SetPeriod(ecs.Period{Size: spatial.V(width, 0)}))
	r.add(scenery(0, 0, spatial.Segment(spatial.Vec{}, spatial.V(width, 0))))
	third := spatial.Box(width/3, 1)
	piston := r.add(ecs.Body{Position: spatial.V(width/2, 14), FixedRotation: true, LinearDrag: 0.5},
		third.Translated(spatial.V(-width/3, 0)), third, third.Translated(spatial.V(width/3, 0)))
	for _, i := range random.Perm(60) {
		r.at(1.5*float64(i%6)+between(random, 0.6, 0.9), 0.7+1.3*float64(i/6), spatial.Circle(between(random, 0.4, 0.6)))
	}
	for r.Time() < 60 {
		r.must(r.ApplyForce(piston, spatial.V(0, -width)))
		r.step(1)
	}
	r.near(fmt.Sprintf("with e = %g, the force that holds the piston", restitution), r.contactForce(piston).Y, width, 0.1*width)
	var sum, contacts float64
	for c := range r.sim.Contacts() {
		if c.Overlap > 0 { // one that is only near would cancel ten that bear a load
			sum, contacts = sum+c.Overlap, contacts+1
		}
	}
	return sum / contacts
}

func TestRestitutionDoesNotSoftenAPacking(t *testing.T) {
	for seed, c := range []struct{ restitution, step float64 }{{0.1, 0.2}, {0.5, 0.2}, {0.1, 0.1}, {0.7, 0.15}} {
		t.Run(fmt.Sprintf("%+v", c), func(t *testing.T) {
			// A contact bears about 1 N, on an effective mass of 0.5 kg, and sinks in by F/(mω²).
			omega := 2 * math.Pi / c.step
			law := 1 / (0.5 * omega * omega)
			dead, lively := pressedOverlap(t, uint64(seed), 0, c.step), pressedOverlap(t, uint64(seed), c.restitution, c.step)
			if !(dead <= 2*law && lively <= 2*dead) {
				t.Errorf("they overlap by %.3g m, and by %.3g m with no restitution; the contact law gives %.3g m", lively, dead, law)
			}
		})
	}
}
