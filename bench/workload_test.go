package bench

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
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
		for _, bodies := range []int{1, 1600} {
			w, setup := built(t, workload.Name, bodies, 1)
			v := setup.Judge(w)
			if v.Escaped != 0 || v.MeanOverlap > 1e-12 || v.Travel != 0 || v.JointGap > 1e-12 || w.BodyCount() < bodies*99/100 {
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
	w, setup := built(t, "net", 4, 1)
	e := setup.entities
	if err := errors.Join(w.Teleport(e[1], spatial.V(0.5, 0), 0), w.SetVelocity(e[2], spatial.V(3, 0)), w.Teleport(e[3], spatial.V(99, 0), 0)); err != nil {
		t.Fatal(err)
	}
	v := setup.Judge(w)
	got := []float64{float64(v.Escaped), v.MeanOverlap, v.P99Overlap, v.Speed, v.Travel, v.JointGap}
	want := []float64{1, 0.3 / 3, 0.3, math.Sqrt(3), 0.5 / 3, 0.5}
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
	diamond := piece{outline: box(1, 1), angle: math.Pi / 4, position: spatial.V(0, 1.5)}
	capsule := piece{outline: outline{spatial.V(2, 0), 0.3}}
	if got, want := depth(diamond.hull(), capsule.hull()), math.Sqrt2+0.3-1.5; math.Abs(got-want) > 1e-12 {
		t.Errorf("got %v, want %v", got, want)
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
