package systems_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

func (r *rig) contactForce(e ecs.Entity) spatial.Vec {
	r.t.Helper()
	force, err := r.sim.ContactForce(e)
	r.must(err)
	return force
}

func TestABodyAtRestBearsItsWeightAtAnyStepAndAsleep(t *testing.T) {
	for _, shape := range []spatial.Shape{spatial.Circle(0.5), spatial.Box(1, 1), spatial.Capsule(spatial.V(-1, 0), spatial.V(1, 0), 0.5)} {
		for _, step := range []float64{1.0 / 20, dt, 1.0 / 500} {
			for _, substeps := range []int{1, 2, 3, 8, 32} {
				t.Run(fmt.Sprint(shape.Kind(), step, substeps), func(t *testing.T) {
					r := newRig(t, systems.Config{Gravity: spatial.V(0, -g), Substeps: substeps})
					r.dt = step
					floor, e := r.floor(), r.add(ecs.Body{Position: spatial.V(3, 0.5), Mass: 1, NoSleep: true}, shape)
					r.run(3)
					r.nearVec("the force awake", r.contactForce(e), spatial.V(0, g), 0.01*g)
					r.edit(e, func(b *ecs.Body) { b.NoSleep = false })
					if r.run(4); !r.Asleep(e) {
						t.Error("it is awake")
					}
					r.nearVec("the force asleep", r.contactForce(e), spatial.V(0, g), 0.01*g)
					r.dt = step / 3
					r.at(50, 50, spatial.Circle(0.5))
					r.step(2)
					r.nearVec("the floor's load, after a spawn and a change of step", r.contactForce(floor), spatial.V(0, -g), 0.01*g)
				})
			}
		}
	}
}

func TestContactsOnASlopeReportNormalForceAndFriction(t *testing.T) {
	for _, angle := range []float64{0.3, -0.7} { // it sticks, and it slides
		r, normal := onEarth(t), spatial.V(0, 1).Rotate(angle)
		slope := r.add(ecs.Body{Type: ecs.Static, Angle: angle}, spatial.Box(100, 1))
		box := r.add(ecs.Body{Position: normal, Angle: angle, Mass: 3}, spatial.Box(2, 1))
		r.run(2)
		contacts := slices.Collect(r.sim.ContactsOf(box))
		if len(contacts) != 1 || contacts[0].A != slope || contacts[0].B != box {
			t.Fatalf("the contacts are %+v", contacts)
		}
		c, load := contacts[0], 3*g*math.Cos(angle)
		r.nearVec("the normal", c.Normal, normal, 1e-3)
		r.near("the normal force", c.NormalForce, load, 0.01*load)
		r.near("the friction", c.FrictionForce, -math.Copysign(min(3*g*math.Abs(math.Sin(angle)), 0.5*load), angle), 0.01*load)
		r.near("the point's height over the slope", c.Point.Dot(normal), 0.5, 0.01)
	}
}

func TestEachBodyOfAColumnIsStressedByWhatItCarries(t *testing.T) {
	for _, shape := range []spatial.Shape{spatial.Circle(0.5), spatial.Box(1, 1)} {
		r := onEarth(t)
		floor := r.floor()
		var column []ecs.Entity
		for i := range 5 {
			column = append(column, r.add(ecs.Body{Position: spatial.V(0, 0.5+float64(i)), Mass: 1}, shape))
		}
		r.run(3)
		r.nearVec("the floor's load", r.contactForce(floor), spatial.V(0, -5*g), 0.05*g)
		area, _, _ := shape.MassProperties(1)
		for i, e := range column {
			stress, err := r.sim.Stress(e)
			r.must(err)
			want := -g * (4.5 - float64(i)) / area
			r.near("σyy", stress.YY, want, -0.01*want)
			r.near("σxx and σxy", math.Hypot(stress.XX, stress.XY), 0, -0.01*want)
		}
	}
}

func TestContactForcesAccountForEveryChangeOfMomentum(t *testing.T) {
	r := onEarth(t).madeOf(0.4, 0.6)
	r.floor()
	var bodies []ecs.Entity
	for i := range 60 {
		shape := []spatial.Shape{spatial.Circle(0.5), spatial.Box(0.9, 0.7), spatial.Capsule(spatial.V(-0.3, 0), spatial.V(0.3, 0), 0.25)}[i%3]
		bodies = append(bodies, r.add(ecs.Body{Position: spatial.V(float64(i%5)*1.2+0.03*float64(i), 1+float64(i/5)*1.3), Mass: 1, NoSleep: true}, shape))
	}
	for step := range 240 {
		var before []spatial.Vec
		for _, e := range bodies {
			before = append(before, r.state(e).Velocity)
		}
		r.step(1)
		for i, e := range bodies {
			got, want := r.contactForce(e), r.state(e).Velocity.Sub(before[i]).Scale(1/dt).Add(spatial.V(0, g))
			if r.nearVec(fmt.Sprint("at step ", step, " the force on ", e), got, want, 0.01*(g+want.Len())); t.Failed() {
				return
			}
		}
	}
}

func TestHardDiscsHaveThePublishedPressure(t *testing.T) {
	const side, fraction, published = 20, 0.3, 2.06326 // Kolafa and Rottner, 2006
	r, spacing := inSpace(t).madeOf(0, 1), math.Sqrt(math.Pi/4/fraction)
	box := spatial.Rect{Max: spatial.V(side*spacing, side*spacing)}
	r.must(r.SetPeriod(ecs.Period{Size: box.Max}))
	for i := range side * side {
		v := spatial.V(math.Sqrt2, 0).Rotate(float64(i/2*(i/2)) + math.Pi*float64(i))
		r.add(ecs.Body{Position: spatial.V(float64(i%side), float64(i/side)).Scale(spacing), Velocity: v, Mass: 1}, spatial.Circle(0.5))
	}
	r.run(3)
	pressure := 0.0
	for range 1500 {
		r.step(1)
		stress, err := r.sim.StressIn(box)
		r.must(err)
		pressure += stress.Pressure() / 1500
	}
	r.near("Z", pressure*box.Max.X*box.Max.Y/r.Totals().TranslationEnergy, published, 0.02*published)
}

func TestStepEndsALoopOverContacts(t *testing.T) {
	for _, ofFloor := range []bool{false, true} {
		r := onEarth(t)
		floor := r.floor()
		for x := range 40 {
			r.at(float64(2*x), 0.5, spatial.Circle(0.5))
		}
		r.step(5)
		contacts, seen := r.sim.Contacts(), 0
		if ofFloor {
			contacts = r.sim.ContactsOf(floor)
		}
		for range contacts {
			seen++
			r.must(r.Remove(floor))
			r.step(1)
		}
		r.near("the number of contacts seen", float64(seen), 1, 0)
	}
}

func TestBodyThatWasMadeStaticHasNoStress(t *testing.T) {
	r := onEarth(t)
	r.floor()
	box := r.at(0, 0.5, spatial.Box(1, 1))
	r.step(30)
	r.edit(box, func(b *ecs.Body) { b.Type = ecs.Static })
	if stress, err := r.sim.Stress(box); err != nil || stress != (systems.Stress{}) {
		t.Errorf("the stress is %v, with error %v", stress, err)
	}
}
