package validate

import (
	"fmt"
	"math"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/internal/engine/detmath"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

// Spans of time in a gas, as the collisions that each body has in them.
const (
	collisionsInStep = 0.1
	toEquilibrium    = 12
	toAverage        = 52 // so that no run has under 50
)

// A fluid is the published state of hard discs at one area fraction.
type fluid struct{ fraction, z float64 }

// fluids are Z = PA/(NT) from Kolafa and Rottner (2006).
func fluids() []fluid {
	return []fluid{{0.1, 1.23614}, {0.2, 1.57037}, {0.3, 2.06326}, {0.4, 2.82933}, {0.5, 4.10636}, {0.6, 6.45535}}
}

// rate is Enskog's collisions for each disc and second, at T/m = 1 and d = 1.
func (f fluid) rate() float64 { return 4 / math.SqrtPi * (f.z - 1) }

// A gas is elastic, frictionless bodies of 1 kg in a periodic square.
type gas struct {
	*rig
	box    spatial.Rect
	bodies float64
}

// newGas starts side² bodies on a lattice at T = 1. All have one speed, as unlike Maxwell as can be.
func newGas(t *trial, shape spatial.Shape, side int, fraction float64) gas {
	area, _, _ := shape.MassProperties(1)
	spacing, random := math.Sqrt(area/fraction), t.random(fraction)
	size := spatial.V(1, 1).Scale(spacing * float64(side))
	s := gas{t.rig(systems.Config{Events: systems.ImpactEvents}, 0, 1), spatial.Rect{Max: size}, float64(side * side)}
	t.must(s.SetPeriod(ecs.Period{Size: size}))
	velocities := make([]spatial.Vec, side*side)
	for i := 0; i < len(velocities); i += 2 { // in opposite pairs, so that the gas is at rest
		velocities[i] = heading(2 * math.Pi * random.Float64()).Scale(math.Sqrt2)
		velocities[i+1] = velocities[i].Neg()
	}
	for i, k := range random.Perm(len(velocities)) {
		place := spatial.V(float64(i%side), float64(i/side)).Scale(spacing)
		s.add(ecs.Body{Position: place, Velocity: velocities[k], Mass: 1}, shape)
	}
	return s
}

// equilibrium returns hard discs that have forgotten their start.
func (f fluid) equilibrium(t *trial, side int) gas {
	s := newGas(t, disc(), side, f.fraction)
	s.dt = collisionsInStep / f.rate()
	s.run(toEquilibrium / f.rate())
	return s
}

// fork returns a copy that goes its own way.
func (s gas) fork() gas {
	sim, err := s.sim.Clone()
	if s.t.must(err); err == nil {
		s.rig = &rig{sim.World(), sim, s.t, s.dt}
	}
	return s
}

func (s gas) temperature() float64 { return s.Totals().TranslationEnergy / s.bodies }

// collisions returns those of each body in the last step. One counts for both of its bodies.
func (s gas) collisions() float64 { return 2 * float64(len(s.sim.Events().Impacts)) / s.bodies }

func (s gas) speeds(yield func(float64) bool) {
	more := true
	s.Each(func(c ecs.Chunk) {
		for _, v := range c.Velocity {
			more = more && yield(v.Len())
		}
	})
}

const speedBin = 0.2 // m/s

// averages are those of a gas at T = 1.
type averages struct {
	z, rate, kurtosis estimate
	density           [20]float64 // of probability, by bin of speed
}

func (s gas) average(seconds float64) (a averages) {
	var z, rate, kurtosis []float64
	area := s.box.Max.X * s.box.Max.Y
	for range s.during(seconds) {
		stress, err := s.sim.StressIn(s.box)
		s.t.must(err)
		var second, fourth float64
		for v := range s.speeds {
			second, fourth = second+square(v), fourth+square(square(v))
			if v/speedBin < float64(len(a.density)) {
				a.density[int(v/speedBin)]++
			}
		}
		z = append(z, stress.Pressure()*area/(second/2))
		rate = append(rate, s.collisions()/s.dt)
		kurtosis = append(kurtosis, s.bodies*fourth/square(second))
	}
	for i := range a.density {
		a.density[i] /= float64(len(z)) * s.bodies * speedBin
	}
	a.z, a.rate, a.kurtosis = blocked(z), blocked(rate), blocked(kurtosis)
	return a
}

func hardDiscs(t *trial) {
	states := pick(t, fluids(), []fluid{fluids()[1], fluids()[4]})
	found := together(states, func(f fluid) averages {
		return f.equilibrium(t, pick(t, 64, 40)).average(toAverage / f.rate())
	})
	pressure := figure{name: "pressure", x: "area fraction φ", y: "Z = PA/(NT)", law: "Kolafa and Rottner"}
	for i, f := range states {
		tolerance := 0.01
		if f.fraction > 0.4 {
			tolerance = 0.02
		}
		t.within(fmt.Sprintf("pressure Z, φ = %g", f.fraction), found[i].z, f.z, tolerance)
		pressure.add(f.fraction, found[i].z, f.z)
	}
	for i, f := range states {
		t.within(fmt.Sprintf("collision rate, φ = %g (1/s)", f.fraction), found[i].rate, f.rate(), 0.03)
	}
	for i, f := range states {
		t.within(fmt.Sprintf("⟨v⁴⟩/⟨v²⟩², φ = %g", f.fraction), found[i].kurtosis, 2, 0.02)
	}
	speeds := figure{name: "speeds", x: "speed (m/s)", y: "probability density (s/m)", law: "Maxwell", falling: true}
	faster := func(v float64) float64 { return detmath.Exp(-v * v / 2) }
	var densities [][]float64
	for i := range found {
		densities = append(densities, found[i].density[:])
	}
	for i := range densities[0] {
		low := float64(float64(i) * speedBin)
		speeds.add(low+speedBin/2, across(densities, i), (faster(low)-faster(low+speedBin))/speedBin)
	}
	t.figures = []figure{pressure, speeds}
}

func equipartition(t *trial) {
	s := newGas(t, spatial.Capsule(spatial.V(-0.5, 0), spatial.V(0.5, 0), 0.5), pick(t, 64, 16), 0.3)
	s.dt = 1.0 / 20
	var ratios []float64
	collisions := 0.0
	for range s.during(100) {
		if collisions += s.collisions(); collisions > toEquilibrium {
			totals := s.Totals()
			ratios = append(ratios, totals.RotationEnergy/totals.TranslationEnergy)
		}
		if collisions > toEquilibrium+toAverage {
			break
		}
	}
	t.within("energy of rotation / of translation", blocked(ratios), 0.5, 0.05)
	t.over("collisions each that were averaged", exactly(collisions-toEquilibrium), 50)
}

// haffTime is t₀ in T = T₀/(1 + t/t₀)².
func (f fluid) haffTime(restitution float64) float64 {
	return 4 / ((1 - square(restitution)) * f.rate())
}

func cooling(t *trial) {
	const restitution, marks = 0.9, 10
	states := pick(t, fluids()[:2], fluids()[:1])
	found := together(states, func(f fluid) (runs [][]float64) {
		elastic := f.equilibrium(t, pick(t, 64, 44))
		for range 3 {
			elastic.run(3 / f.rate())
			s := elastic.fork()
			s.madeOf(ecs.Material{Restitution: restitution})
			s.dt = f.haffTime(restitution) / (20 * marks)
			temperatures := []float64{s.temperature()}
			for range marks {
				s.run(20 * s.dt)
				temperatures = append(temperatures, s.temperature())
			}
			runs = append(runs, temperatures)
		}
		return runs
	})
	haff := func(mark int) float64 { return 1 / square(1+float64(mark)/marks) }
	for i, f := range states {
		off := func(mark int) float64 { return math.Abs(across(found[i], mark).value/haff(mark) - 1) }
		curve, worst := figure{name: "cooling", x: "t/t₀", y: "T/T₀", law: "Haff", falling: true}, 0
		for mark := range marks + 1 {
			curve.add(float64(mark)/marks, across(found[i], mark), haff(mark))
			if off(mark) > off(worst) {
				worst = mark
			}
		}
		quantity := fmt.Sprintf("T/T₀, φ = %g, where worst: t = %g t₀", f.fraction, float64(worst)/marks)
		t.within(quantity, across(found[i], worst), haff(worst), 0.05)
		t.figures = []figure{curve} // that of the densest gas
	}
}
