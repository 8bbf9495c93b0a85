// Package gravity sums mutual gravitation, F = G·m·M/r², in the plane: exactly for
// few bodies, and by a fast multipole method, in time linear in their number, for many.
package gravity

import (
	"math"
	"slices"

	"github.com/scree2d/scree/internal/engine/bvh"
	"github.com/scree2d/scree/internal/engine/pool"
	"github.com/scree2d/scree/spatial"
)

const (
	// ExactBodies is the most bodies for which every pair is summed.
	ExactBodies = 512
	// Among more, up to maxGiants bodies that each outweigh giantShare of all lighter
	// ones are still summed exactly, so that orbits round a sun stay true.
	maxGiants  = 16
	giantShare = 0.01
	// coincident is the r² below which two bodies have no direction, and do not pull.
	coincident = 1e-100
	// exactBlock is how many exactly summed bodies make one task.
	exactBlock = 64
)

// A Solver keeps its memory between calls, so that a steady run allocates nothing.
// The zero value is ready. It must not be copied, or shared between goroutines.
//
// Softening ε makes the potential −G·m·M/√(r²+ε²). A body of mass 0 is pulled but
// does not pull. One whose position or mass is not finite takes no part. Results do
// not depend on the worker count.
type Solver struct {
	bodies  []body  // the exact ones, and then the rest in tree order
	fields  []field // at each of bodies
	rows    []int32 // where the caller keeps each of bodies
	exact   int
	soften2 float64

	tree  bvh.Tree
	boxes []spatial.Rect
	cells []cell
	local []expansion // of each cell
	roots []int32     // cells that are one task each
	task  func(i, worker int)
}

type body struct {
	at   spatial.Vec
	mass float64
}

// A field is ψ = Σ m/r and its gradient. The potential is −G·ψ.
type field struct {
	pull  spatial.Vec
	depth float64
}

// Accelerate adds to accel the acceleration of each body towards all the others.
func (s *Solver) Accelerate(workers *pool.Pool, position []spatial.Vec, mass []float64, g, softening float64, accel []spatial.Vec) {
	s.solve(workers, position, mass, softening)
	for i, row := range s.rows {
		accel[row] = accel[row].Add(s.fields[i].pull.Scale(g))
	}
}

// Potential returns the potential energy of all the bodies, in joules.
func (s *Solver) Potential(workers *pool.Pool, position []spatial.Vec, mass []float64, g, softening float64) float64 {
	s.solve(workers, position, mass, softening)
	sum := 0.0
	for i, b := range s.bodies {
		sum -= float64(b.mass * s.fields[i].depth)
	}
	return float64(g * sum / 2)
}

func (s *Solver) solve(workers *pool.Pool, position []spatial.Vec, mass []float64, softening float64) {
	s.soften2 = float64(softening * softening)
	s.arrange(position, mass)
	s.fields = slices.Grow(s.fields[:0], len(s.bodies))[:len(s.bodies)]
	clear(s.fields)
	if s.task == nil {
		s.task = s.run
	}
	workers.Run(len(s.roots)+(s.exact+exactBlock-1)/exactBlock, s.task)
	s.balance()
}

// arrange picks the bodies to sum exactly, and builds the tree over the rest.
func (s *Solver) arrange(position []spatial.Vec, mass []float64) {
	s.bodies, s.rows, s.cells, s.roots = s.bodies[:0], s.rows[:0], s.cells[:0], s.roots[:0]
	add := func(row int) {
		s.bodies, s.rows = append(s.bodies, body{position[row], mass[row]}), append(s.rows, int32(row))
	}
	sound := func(row int) bool { return position[row].IsFinite() && mass[row] >= 0 && mass[row] <= math.MaxFloat64 }
	if len(position) <= ExactBodies {
		for row := range position {
			if sound(row) {
				add(row)
			}
		}
		s.exact = len(s.bodies)
		return
	}

	absent := spatial.Rect{Min: spatial.V(1, 1)} // the tree leaves out a box that is inside out
	s.boxes = slices.Grow(s.boxes[:0], len(position))[:len(position)]
	for row, p := range position {
		if s.boxes[row] = (spatial.Rect{Min: p, Max: p}); !sound(row) {
			s.boxes[row] = absent
		}
	}
	for s.exact = 0; s.exact < maxGiants; s.exact++ {
		giant, most, total := 0, 0.0, 0.0
		for row, m := range mass[:len(position)] {
			if s.boxes[row].Min == s.boxes[row].Max {
				if total += m; m > most {
					giant, most = row, m
				}
			}
		}
		if most <= giantShare*total {
			break
		}
		add(giant)
		s.boxes[giant] = absent
	}
	s.tree.Build(s.boxes)
	for place := range s.tree.Len() {
		add(int(s.tree.Index(place)))
	}
	if s.tree.Len() > 0 {
		s.addCell(0, false)
		s.local = slices.Grow(s.local[:0], len(s.cells))[:len(s.cells)]
	}
}

// run finds the fields in one subtree, or at one block of exact bodies. It writes no others.
func (s *Solver) run(task, _ int) {
	if task >= len(s.roots) {
		first := (task - len(s.roots)) * exactBlock
		s.sumPairs(span{first, min(first+exactBlock, s.exact)}, span{0, len(s.bodies)})
		return
	}
	root := s.roots[task]
	clear(s.local[root:s.cells[root].after])
	s.interact(root, 0)
	s.passDown(root)
	s.sumPairs(s.cells[root].span, span{0, s.exact})
}

// A span is a run of the solver's bodies.
type span struct{ first, end int }

// sumPairs adds the exact field of the sources at each target.
func (s *Solver) sumPairs(targets, sources span) {
	from := s.bodies[sources.first:sources.end]
	for i := targets.first; i < targets.end; i++ {
		at, f, self := s.bodies[i].at, s.fields[i], i-sources.first
		for j, b := range from {
			d := b.at.Sub(at)
			r2 := d.Dot(d) + s.soften2
			if r2 < coincident || j == self {
				continue
			}
			// The root and the quotient do not wait for each other.
			inverse2 := 1 / r2
			depth := float64(b.mass * inverse2 * math.Sqrt(r2))
			f.pull, f.depth = f.pull.Add(d.Scale(depth*inverse2)), f.depth+depth
		}
		s.fields[i] = f
	}
}

// balance takes away the small net force that truncated series leave, so that
// momentum is kept. Each body gives up the same fraction of its pull.
func (s *Solver) balance() {
	if len(s.roots) == 0 {
		return
	}
	var net spatial.Vec
	total := 0.0
	for i, b := range s.bodies {
		net = net.Add(s.fields[i].pull.Scale(b.mass))
		if i >= s.exact {
			total += float64(b.mass * s.fields[i].pull.Len())
		}
	}
	if !(net.Len() < 0.01*total) {
		return // the giants' rounding, which bodies this light must not pay for
	}
	excess := net.Scale(1 / total)
	for i := s.exact; i < len(s.fields); i++ {
		pull := &s.fields[i].pull
		*pull = pull.Sub(excess.Scale(pull.Len()))
	}
}
