package bench

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

func built(t *testing.T, name string, bodies int, seed uint64) (*ecs.World, Setup) {
	t.Helper()
	workload, err := Find(name)
	if err != nil {
		t.Fatal(err)
	}
	w, setup, err := workload.Build(bodies, seed)
	if err != nil {
		t.Fatal(err)
	}
	return w, setup
}

func TestWorkloadsStartInsideTheirRoomsAndApart(t *testing.T) {
	for _, workload := range Workloads() {
		for _, bodies := range []int{1, 150, 1600} {
			w, setup := built(t, workload.Name, bodies, 1)
			v := setup.Judge(w)
			// Rounding down may cost most of a pyramid.
			if v.Escaped != 0 || v.MeanOverlap > 1e-12 || v.Travel != 0 || v.JointGap > 1e-12 || w.BodyCount() < min(bodies*99/100, bodies-54) {
				t.Errorf("%s of %d starts with %d bodies, as %+v", workload.Name, bodies, w.BodyCount(), v)
			}
			if again, _ := built(t, workload.Name, bodies, 1); again.Hash() != w.Hash() {
				t.Errorf("%s differs from itself", workload.Name)
			}
		}
	}
}

func TestWorkloadsHoldWhatTheyClaim(t *testing.T) {
	gas, setup := built(t, "gas", 2500, 1)
	size := setup.Room.Size()
	if fraction := gas.Totals().Mass / (size.X * size.Y); math.Abs(fraction-0.3) > 1e-9 {
		t.Errorf("the gas has area fraction %v", fraction)
	}
	if v := setup.Judge(gas); v.Energy != 1 || math.Abs(v.Speed-3*math.Sqrt2) > 0.15 {
		t.Errorf("the gas starts as %+v", v)
	}
	if other, _ := built(t, "gas", 2500, 2); other.Hash() == gas.Hash() {
		t.Error("the seed changes nothing")
	}
	if net, _ := built(t, "net", 100, 1); len(slices.Collect(net.Joints())) != 2*10*9 {
		t.Error("a net of 10 by 10 has 180 hinges")
	}
}

func TestTheJudgeMeasuresFaultsThatWerePutThere(t *testing.T) {
	// In a net of 2 by 2, the first disc is static, and all are 1 m apart with radius 0.4.
	// The second is put against the third, to which it has no hinge.
	w, setup := built(t, "net", 4, 1)
	e := setup.entities
	if err := errors.Join(w.Teleport(e[1], spatial.V(0.5, -1), 0), w.SetVelocity(e[2], spatial.V(3, 0)), w.Teleport(e[3], spatial.V(99, 0), 0)); err != nil {
		t.Fatal(err)
	}
	v := setup.Judge(w)
	got := []float64{float64(v.Escaped), v.MeanOverlap, v.P99Overlap, v.Speed, v.Travel, v.JointGap}
	want := []float64{1, 0.3 / 3, 0.3, math.Sqrt(3), math.Sqrt(1.25) / 3, math.Sqrt(1.25)}
	if !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 1e-12 }) {
		t.Errorf("got %v, want %v", got, want)
	}
	if err := errors.Join(w.Write(func(c ecs.Chunk) { c.Velocity[2].X = math.NaN() }), w.Remove(e[1])); err != nil {
		t.Fatal(err)
	}
	if v := setup.Judge(w); v != (Verdict{Escaped: 3}) {
		t.Errorf("with one body out, one NaN and one removed: %+v", v)
	}
}

func TestACornerSinksIntoACapsuleByItsDistancePastTheSurface(t *testing.T) {
	diamond := piece{angle: math.Pi / 4, position: spatial.V(0, 1.5)}.hull(box(1, 1))
	if got, want := depth(diamond, piece{}.hull(capsule(2, 0.3))), math.Sqrt2+0.3-1.5; math.Abs(got-want) > 1e-12 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTheJudgeCountsEachOverlapOfPartsThatShouldCollide(t *testing.T) {
	// A dumbbell stands on its end. A wedge's tip is 0.1 m deep in its upper disc, and a plank 0.2 m deep in both.
	for name, c := range map[string]struct {
		groups [3]int32
		pins   []pin
		total  float64
	}{
		"unrelated":         {total: 0.5},
		"in other groups":   {groups: [3]int32{1, 2, 3}, total: 0.5},
		"sharing a group":   {groups: [3]int32{1, 2, 1}, total: 0.1},
		"hinged to a wedge": {pins: []pin{{a: 0, b: 1}}, total: 0.4},
	} {
		l := falling(0)
		l.Room, l.pins = spatial.Rect{}.Grow(9), c.pins
		l.addParts(ecs.Dynamic, spatial.V(1, 0), disc(0.5).at(spatial.V(0.4, 0), 0), disc(0.5).at(spatial.V(-0.4, 0), 0)).angle = math.Pi / 2
		l.add(ecs.Dynamic, polygon(spatial.V(0, 0), spatial.V(2, -1), spatial.V(2, 1)), 1.4, 0.4)
		l.add(ecs.Dynamic, box(3, 0.5).at(spatial.V(0.2, 0), math.Pi/2), 0, 0)
		for i, group := range c.groups {
			l.pieces[i].group = group
		}
		if got := 3 * l.Judge(l.trial(t, l.Config()).world).MeanOverlap; math.Abs(got-c.total) > 1e-12 {
			t.Errorf("%s: the overlaps sum to %v m, want %v", name, got, c.total)
		}
	}
}

func TestMachinesRunAtTheSpeedsThatTheyClaim(t *testing.T) {
	// Each is the second piece. The blade's core is 0.4 of the bowl's radius long on either side.
	for name, c := range map[string]struct{ arm, speed float64 }{"drum": {1, 8}, "mixer": {0.4, 40}} {
		r := start(t, must(Find(name)), 50, systems.Config{}).step(10)
		if got := must(r.world.State(r.entities[1])).AngularVelocity * c.arm * (r.Room.Max.X - 1); math.Abs(got-c.speed) > 0.01*c.speed {
			t.Errorf("the %s runs at %v m/s, want %v", name, got, c.speed)
		}
	}
}

func TestOnlyDollsMaySleep(t *testing.T) {
	for _, w := range Workloads() {
		if _, setup := built(t, w.Name, 1, 1); setup.Config().NoSleep == (w.Name == "dolls") {
			t.Errorf("%s has NoSleep %t", w.Name, setup.Config().NoSleep)
		}
	}
}

func TestBadRequestsAreRefused(t *testing.T) {
	_, unknown := Find("heap")
	_, _, negative := Workloads()[0].Build(-1, 1)
	_, _, zero := Workload{}.Build(1, 1)
	for _, err := range []error{unknown, negative, zero} {
		if !errors.Is(err, ecs.ErrInvalid) {
			t.Errorf("got %v", err)
		}
	}
}
