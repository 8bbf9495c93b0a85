package validate

import (
	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

// These cases go past where the contact model is right. They measure how far off it is, and judge nothing.

func overlapUnderLoad(t *trial) {
	rows := together(pick(t, []float64{10, 100, 300, 1000}, []float64{10, 100}), func(discs float64) []float64 {
		row := []float64{discs}
		for _, substeps := range []int{8, 16, 32} {
			r := t.rig(systems.Config{Gravity: spatial.V(0, -g), Substeps: substeps, NoSleep: true}, 0, 0)
			r.floor()
			for y := 0.5; y < discs; y++ {
				r.add(ecs.Body{Position: spatial.V(0, y), LinearDrag: 1}, disc()) // drag stills the column's ringing
			}
			r.run(15)
			row = append(row, 100*r.deepestOverlap())
		}
		return row
	})
	t.tabulate(rows, "discs in a column", "overlap, 8 substeps (% of d)", "16 substeps", "32 substeps")
}

func stepAgainstRate(t *trial) {
	f := fluids()[3]
	start := f.equilibrium(t, pick(t, 44, 16))
	percent := func(ratio float64) float64 { return 100 * (ratio - 1) }
	var rows [][]float64
	for _, collisions := range []float64{0.1, 0.3, 1, 2, 3} {
		s := start.fork()
		s.dt = collisions / f.rate()
		a := s.average(toAverage / f.rate())
		rows = append(rows, []float64{
			collisions, percent(a.z.value / f.z), 100 * a.z.err / f.z, percent(a.rate.value / f.rate()), percent(s.temperature()),
		})
	}
	t.tabulate(rows, "w·dt", "error in Z (%)", "± (%)", "error in collision rate (%)", "change of energy (%)")
}

func collapse(t *trial) {
	const haffTimes = 20
	f := fluids()[3]
	start := f.equilibrium(t, pick(t, 32, 12))
	var rows [][]float64
	for _, restitution := range []float64{0.9, 0.7, 0.5, 0.3, 0.1} {
		s := start.fork()
		s.madeOf(ecs.Material{Restitution: restitution})
		s.dt *= 2
		s.run(haffTimes * f.haffTime(restitution))
		before := s.pushing()
		var contacts, lasting, deepest float64
		for range s.steps(50) {
			now := s.pushing()
			for pair := range now {
				if contacts++; before[pair] {
					lasting++
				}
			}
			before, deepest = now, max(deepest, s.deepestOverlap())
		}
		rows = append(rows, []float64{restitution, 100 * lasting / max(contacts, 1), 100 * deepest})
	}
	t.tabulate(rows, "e", "pairs that also pushed a step before (%)", "deepest overlap (% of d)")
}

// pushing returns the pairs that put a force on each other in the last step.
func (r *rig) pushing() map[systems.Pair]bool {
	pairs := map[systems.Pair]bool{}
	for c := range r.sim.Contacts() {
		if c.NormalForce > 0 {
			pairs[c.Pair] = true
		}
	}
	return pairs
}
