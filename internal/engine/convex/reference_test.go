package convex

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/scree2d/scree/spatial"
)

const kinds = 6

// randomHull draws from whole numbers half the time, since ties and parallels are the hard cases.
func randomHull(r *rand.Rand, kind int, whole bool) (*Hull, Pose) {
	length := func() float64 {
		if whole {
			return float64(1 + r.IntN(3))
		}
		return 0.05 + 3*r.Float64()
	}
	corners := make([]spatial.Vec, 3+r.IntN(6))
	for i := range corners {
		p := spatial.V(1, 0).Rotate(2 * math.Pi * (float64(i) + 0.9*r.Float64()) / float64(len(corners)))
		corners[i] = spatial.V(2*p.X, p.Y)
	}
	segment, box := spatial.Segment(spatial.V(-length(), 0), spatial.V(length(), 0)), spatial.Box(2*length(), 2*length())
	shape := [kinds]spatial.Shape{
		spatial.Circle(length()).Translated(spatial.V(length(), 0)), segment, segment.Rounded(length() / 2),
		box, box.Rounded(length() / 2), spatial.Polygon(corners...).Rounded(float64(r.IntN(2)) / 4),
	}[kind]
	pose := Pose{spatial.V(r.NormFloat64(), r.NormFloat64()).Scale(2), Turn(7 * r.Float64())}
	if whole {
		pose = Pose{spatial.V(float64(r.IntN(7)), float64(r.IntN(5))), Turn(math.Pi / 2 * float64(r.IntN(4)))}
	}
	return &Hulls(shape)[0], pose
}

// eachPair tries every pairing of kinds.
func eachPair(seed uint64, trials int, try func(r *rand.Rand, a *Hull, pa Pose, b *Hull, pb Pose)) {
	r := rand.New(rand.NewPCG(seed, seed))
	for i := range trials * kinds * kinds {
		whole := r.IntN(2) == 0
		a, pa := randomHull(r, i%kinds, whole)
		b, pb := randomHull(r, i/kinds%kinds, whole)
		if r.IntN(2) == 0 { // the same ties, blurred by rounding
			turn := Turn(r.Float64())
			pa = Pose{turn.Apply(pa.Position), pa.Rotation.Then(turn)}
			pb = Pose{turn.Apply(pb.Position), pb.Rotation.Then(turn)}
		}
		try(r, a, pa, b, pb)
	}
}

func corners(h *Hull, pose Pose) (points []spatial.Vec) {
	for _, p := range h.Points {
		points = append(points, pose.Apply(p))
	}
	return points
}

// gapAlong is the room between the shadows of two sets of points on a unit axis.
func gapAlong(axis spatial.Vec, a, b []spatial.Vec) float64 {
	high, low := math.Inf(-1), math.Inf(1)
	for _, p := range a {
		high = max(high, axis.Dot(p))
	}
	for _, p := range b {
		low = min(low, axis.Dot(p))
	}
	return low - high
}

// slowGap is the signed distance by its definition, the greatest room along any axis.
// The best axis is along or across the line through some two corners, so it tries them all.
func slowGap(a *Hull, pa Pose, b *Hull, pb Pose) float64 {
	onA, onB := corners(a, pa), corners(b, pb)
	best := gapAlong(spatial.V(1, 0), onA, onB)
	all := slices.Concat(onA, onB)
	for _, p := range all {
		for _, q := range all {
			if axis := q.Sub(p).Unit(); p != q {
				best = max(best, gapAlong(axis, onA, onB), gapAlong(axis.Perp(), onA, onB))
			}
		}
	}
	return best - a.Radius - b.Radius
}

func at(x, y float64) Pose { return Pose{spatial.V(x, y), Turn(0)} }

func dot() *Hull { return &Hull{Points: []spatial.Vec{{}}} }

// slowCast finds the deepest place on the path by ternary search and then the first
// touch by bisection. It also returns that depth, since a graze may go either way.
func slowCast(a *Hull, pa Pose, dir spatial.Vec, limit float64, b *Hull, pb Pose) (distance, least float64) {
	gap := func(t float64) float64 { return slowGap(a, Pose{pa.Position.Add(dir.Scale(t)), pa.Rotation}, b, pb) }
	low, high := 0.0, limit
	for range 60 {
		if third := (high - low) / 3; gap(low+third) < gap(high-third) {
			high -= third
		} else {
			low += third
		}
	}
	least, low = gap(high), 0
	for range 40 {
		if middle := (low + high) / 2; gap(middle) > 0 {
			low = middle
		} else {
			high = middle
		}
	}
	return high, least
}
