package gravity

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/scree2d/scree/internal/allocation"
	"github.com/scree2d/scree/internal/engine/pool"
	"github.com/scree2d/scree/spatial"
)

type cloud struct {
	position []spatial.Vec
	mass     []float64
}

func newCloud(kind string, n int) (c cloud) {
	r := rand.New(rand.NewPCG(1, uint64(n)))
	for i := range n {
		p := spatial.V(r.Float64(), r.Float64()).Scale(100)
		switch kind {
		case "clusters":
			p = spatial.V(r.ExpFloat64()*float64(1+i%5), 0).Rotate(7 * r.Float64()).Add(spatial.V(float64(i%5*20), 0))
		case "lattice":
			p = spatial.V(float64(i%317), float64(i/317))
		}
		c.position, c.mass = append(c.position, p), append(c.mass, 1+r.Float64()/100)
	}
	return c
}

// direct is the textbook sum for one body, with G = 2.
func (c cloud) direct(i int, softening float64) (accel spatial.Vec, potential float64) {
	for j, p := range c.position {
		d := p.Sub(c.position[i])
		if r := math.Sqrt(d.Dot(d) + softening*softening); j != i && r > 0 {
			accel, potential = accel.Add(d.Scale(2*c.mass[j]/(r*r*r))), potential-2*c.mass[j]/r
		}
	}
	return accel, potential
}

func (c cloud) solve(workers int, softening float64) []spatial.Vec {
	p := pool.New(workers, nil)
	defer p.Close()
	accel := make([]spatial.Vec, len(c.mass))
	new(Solver).Accelerate(p, c.position, c.mass, 2, softening, accel)
	return accel
}

// errors returns the sorted relative errors of a sample of bodies.
func (c cloud) errors(accel []spatial.Vec, softening float64) (errors []float64) {
	for i := 0; i < len(accel); i += 1 + len(accel)/200 {
		want, _ := c.direct(i, softening)
		errors = append(errors, accel[i].Sub(want).Len()/want.Len())
	}
	slices.Sort(errors)
	return errors
}

func TestFewBodiesAreSummedExactly(t *testing.T) {
	for _, n := range []int{2, 65, ExactBodies} {
		for _, softening := range []float64{0, 3} {
			c := newCloud("clusters", n)
			if worst := slices.Max(c.errors(c.solve(2, softening), softening)); !(worst < 1e-12) {
				t.Errorf("%d bodies: error %g", n, worst)
			}
		}
	}
}

func TestMedianErrorAmong100000IsUnderOnePercent(t *testing.T) {
	for _, kind := range []string{"uniform", "clusters", "lattice"} {
		c := newCloud(kind, 100000)
		errors := c.errors(c.solve(2, 0), 0)
		t.Logf("%s: median %.2g, worst %.2g", kind, errors[len(errors)/2], errors[len(errors)-1])
		if median := errors[len(errors)/2]; !(median < 0.01) {
			t.Errorf("%s: median error %g", kind, median)
		}
	}
}

// countWork follows the solver's rule for opening cells, and counts what it would sum.
func (s *Solver) countWork(target, source int32) (cells, pairs int) {
	t, from := &s.cells[target], &s.cells[source]
	a, b, c, d := target, target, source, source
	switch {
	case t.apart(from):
		return 1, 0
	case t.leaf() && from.leaf():
		return 0, (t.end - t.first) * (from.end - from.first)
	case t.opensBefore(from):
		a, b = s.children(target)
	default:
		c, d = s.children(source)
	}
	cells, pairs = s.countWork(a, c)
	moreCells, morePairs := s.countWork(b, d)
	return cells + moreCells, pairs + morePairs
}

func TestTenTimesTheBodiesTakeUnder14TimesTheSums(t *testing.T) {
	var cells, pairs [2]int
	for i, n := range []int{10000, 100000} {
		var s Solver
		c := newCloud("uniform", n)
		s.arrange(c.position, c.mass)
		for _, root := range s.roots {
			moreCells, morePairs := s.countWork(root, 0)
			cells[i], pairs[i] = cells[i]+moreCells, pairs[i]+morePairs
		}
	}
	t.Logf("cells %v, pairs %v", cells, pairs)
	if cells[1] > 14*cells[0] || pairs[1] > 14*pairs[0] {
		t.Errorf("cell sums %v, pair sums %v", cells, pairs)
	}
}

func TestHeapsStraysAndTracersKeepMomentumAndEnergy(t *testing.T) {
	c := newCloud("clusters", 2000)
	for i := range 300 {
		c.position[i], c.mass[300+i] = spatial.V(3, 3), 0
	}
	c.position[1999], c.mass[1000] = spatial.V(1e9, -1e9), 500
	workers := pool.New(1, nil)
	defer workers.Close()
	for _, softening := range []float64{0, 0.5} {
		accel := c.solve(1, softening)
		if !slices.Equal(accel, c.solve(4, softening)) {
			t.Error("the worker count changes the result")
		}
		var net spatial.Vec
		var total, energy float64
		for i, a := range accel {
			_, potential := c.direct(i, softening)
			net, total, energy = net.Add(a.Scale(c.mass[i])), total+c.mass[i]*a.Len(), energy+c.mass[i]*potential/2
		}
		stray, _ := c.direct(1999, softening)
		errors := c.errors(accel, softening)
		if !(errors[len(errors)*9/10] < 0.01 && accel[1999].Sub(stray).Len() < 0.01*stray.Len() && net.Len() < 1e-13*total) {
			t.Errorf("errors %v, stray %v for %v, net force %v", errors[len(errors)*9/10:], accel[1999], stray, net)
		}
		if got := new(Solver).Potential(workers, c.position, c.mass, 2, softening); !(math.Abs(got/energy-1) < 1e-3) {
			t.Errorf("potential %v, want %v", got, energy)
		}
	}
}

func TestASunIsSummedExactlyAmongManyBodies(t *testing.T) {
	c := newCloud("uniform", 3000)
	c.mass[7] = 1e15
	if worst := slices.Max(c.errors(c.solve(2, 0), 0)); !(worst < 1e-9) {
		t.Errorf("error %g", worst)
	}
}

func TestABodyThatIsNotFiniteInfectsNoOther(t *testing.T) {
	for _, n := range []int{10, 1000} {
		c := newCloud("uniform", n)
		c.position[0].X, c.position[1].Y, c.mass[2] = math.NaN(), math.Inf(1), math.NaN()
		for i, a := range c.solve(1, 0) {
			if !a.IsFinite() || (a == spatial.Vec{}) != (i < 3) {
				t.Fatalf("body %d of %d: %v", i, n, a)
			}
		}
	}
}

func TestAccelerateAddsAndAllocatesNothing(t *testing.T) {
	workers := pool.New(2, nil)
	defer workers.Close()
	var s Solver
	c, accel := newCloud("uniform", 2000), make([]spatial.Vec, 2000)
	n := allocation.Count(1, func() { s.Accelerate(workers, c.position, c.mass, 2, 0, accel) })
	if twice := c.solve(1, 0)[5].Scale(2); n != 0 || accel[5] != twice {
		t.Errorf("%v allocations; two calls gave %v, want %v", n, accel[5], twice)
	}
}

func BenchmarkAccelerate(b *testing.B) {
	workers := pool.New(1, nil)
	defer workers.Close()
	for _, n := range []int{ExactBodies, 10000, 100000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			var s Solver
			c, accel := newCloud("uniform", n), make([]spatial.Vec, n)
			for b.Loop() {
				s.Accelerate(workers, c.position, c.mass, 1, 0, accel)
			}
		})
	}
}
