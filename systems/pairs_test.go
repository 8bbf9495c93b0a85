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

// pairs returns how many the last step solved.
func (r *rig) pairs() int { return r.sim.Stats().Systems[0].Count }

func TestRodsThatLieApartAreNoPairs(t *testing.T) {
	r := inSpace(t)
	for i := range 50 {
		r.add(ecs.Body{Position: spatial.V(0, 0.3*float64(i)).Rotate(1), Angle: 1}, spatial.Capsule(spatial.V(-2, 0), spatial.V(2, 0), 0.05))
	}
	if r.step(1); r.pairs() != 0 {
		t.Errorf("there are %d pairs", r.pairs())
	}
}

// The search has seen the two far apart, and at rest.
func TestRodThatIsSetSpinningHitsItsNeighbour(t *testing.T) {
	variations(t, 30, func(t *testing.T, random *rand.Rand) {
		r := inSpace(t).madeOf(0, 1)
		rod, speed := spatial.Capsule(spatial.V(-1, 0), spatial.V(1, 0), 0.02), math.Pow(10, between(random, 0.5, 2.3))
		struck, beside := r.at(0, 0, rod), r.at(0, between(random, 0.3, 0.8), rod)
		r.add(ecs.Body{Position: spatial.V(0.9, -0.2), Velocity: spatial.V(0, speed)}, spatial.Circle(0.05))
		for hit := false; !hit; {
			r.step(1)
			if hit = r.state(beside).Velocity != (spatial.Vec{}); r.deepest() > 0.01 || !hit && math.Abs(r.state(struck).Angle) > 1 || r.Time() > 5 {
				t.Fatalf("at %.3g m/s the rod has turned by %.3g, and the overlap is %.3g m", speed, r.state(struck).Angle, r.deepest())
			}
		}
	})
}

func TestEveryOverlapInATumblingHeapIsAContact(t *testing.T) {
	r, random := sleepless(t), rand.New(rand.NewPCG(1, 1))
	r.add(ecs.Body{Type: ecs.Kinematic, AngularVelocity: 2}, spatial.Loop(spatial.V(-7, -7), spatial.V(7, -7), spatial.V(7, 7), spatial.V(-7, 7)))
	shapes := append(assorted(0.5), []spatial.Shape{spatial.Capsule(spatial.V(-0.45, 0), spatial.V(0.45, 0), 0.05)})
	bodies := map[ecs.Entity][]spatial.Shape{}
	for i := range 144 {
		own := shapes[random.IntN(len(shapes))]
		bodies[r.add(ecs.Body{Position: spatial.V(float64(i%12)-5.5, float64(i/12)-5.5).Scale(1.1), Angle: between(random, 0, 7)}, own...)] = own
	}
	overlaps := 0
	for range 60 {
		r.step(4)
		known := map[[2]ecs.Entity]bool{}
		for c := range r.sim.Contacts() {
			known[[2]ecs.Entity{c.A, c.B}], known[[2]ecs.Entity{c.B, c.A}] = true, true
		}
		for e, own := range bodies {
			radius, ends := own[0].Radius(), own[0].Points()
			if radius == 0 || len(ends) > 2 {
				continue
			}
			// What reaches this thinner twin overlaps the shape by more than a leash allows.
			twin := spatial.Circle(0.5 * radius).Translated(ends[0])
			if len(ends) == 2 {
				twin = spatial.Capsule(ends[0], ends[1], 0.5*radius)
			}
			hits, err := r.sim.OverlapShape(nil, twin, r.state(e).Position, r.state(e).Angle, systems.QueryFilter{})
			r.must(err)
			for _, hit := range hits {
				if overlaps++; hit.Entity != e && !known[[2]ecs.Entity{e, hit.Entity}] {
					t.Fatalf("at %.2f s, %v is in %v with no contact", r.Time(), e, hit.Entity)
				}
			}
		}
	}
	if overlaps == 0 {
		t.Error("the queries found nothing")
	}
}

func TestStraightChainIsOneSegmentHoweverFinelyCut(t *testing.T) {
	const slope, friction = 0.3, 0.1
	for _, cuts := range []int{1, 40, 5000} {
		r := onEarth(t).madeOf(friction, 0)
		points := make([]spatial.Vec, cuts+1)
		for i := range points {
			points[i] = spatial.V(20*float64(i)/float64(cuts), 0).Rotate(-slope)
		}
		r.add(ecs.Body{Type: ecs.Static}, spatial.Chain(points...))
		box := r.add(ecs.Body{Position: spatial.V(1, 0.5).Rotate(-slope), Angle: -slope}, spatial.Box(1, 1))
		r.run(3)
		want := g * (math.Sin(slope) - friction*math.Cos(slope)) * 3
		if r.near(fmt.Sprintf("the speed on %d segments", cuts), r.state(box).Velocity.Len(), want, 0.002*want); r.pairs() > 4 {
			t.Errorf("on %d segments, the box has %d pairs", cuts, r.pairs())
		}
	}
}

func TestRodThatStartsToSpinInALargeCalmWorldStopsAtAPeg(t *testing.T) {
	for name, spin := range map[string]func(r *rig, rod ecs.Entity, hinge ecs.JointID){
		"by a torque": func(r *rig, rod ecs.Entity, _ ecs.JointID) { r.must(r.ApplyTorque(rod, 80)) },
		"by a motor":  func(r *rig, _ ecs.Entity, hinge ecs.JointID) { r.must(r.SetMotor(hinge, 25, 100)) },
		"by a blow": func(r *rig, _ ecs.Entity, _ ecs.JointID) {
			r.add(ecs.Body{Position: spatial.V(0.15, -0.25), Velocity: spatial.V(0, 5), Mass: 100}, spatial.Circle(0.1))
		},
	} {
		r := inSpace(t).madeOf(0, 0)
		for i := range 8300 {
			r.at(100+float64(i%100), float64(i/100), spatial.Circle(0.1))
		}
		rod := r.at(0, 0, spatial.Capsule(spatial.V(-1, 0), spatial.V(1, 0), 0.02))
		r.add(ecs.Body{Type: ecs.Static, Position: spatial.V(0.9, 0.2)}, spatial.Circle(0.02))
		hinge, err := r.AddJoint(ecs.Joint{Kind: ecs.Hinge, B: rod})
		r.must(err)
		r.step(2)
		spin(r, rod, hinge)
		r.step(4)
		r.near("the angle of a rod turned "+name, r.state(rod).Angle, math.Atan2(0.2, 0.9)-math.Asin(0.04/math.Hypot(0.9, 0.2)), 0.02)
	}
}

func TestGrainThatIsFlungAtABoulderBesideItHasOneContact(t *testing.T) {
	r := inSpace(t).madeOf(0, 0)
	for i := range 200 {
		r.at(100+float64(i%20), float64(i/20), spatial.Circle(0.1))
	}
	r.at(0, 0, spatial.Circle(2))
	grain := r.at(2.1, 0, spatial.Circle(0.1))
	r.step(1)
	r.must(r.SetVelocity(grain, spatial.V(-40, 0)))
	if r.step(1); r.pairs() != 1 {
		t.Errorf("there are %d pairs", r.pairs())
	}
}
