package batch

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/scree2d/scree/internal/engine/convex"
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/solver/lane"
	"github.com/scree2d/scree/internal/engine/store"
	"github.com/scree2d/scree/spatial"
)

// randomBoxy returns a shape of the named kind, and the body's rotation.
func randomBoxy(r *rand.Rand, kind string, square bool) (*store.Part, convex.Rotation) {
	length := func() float64 { return 0.2 + r.Float64() }
	angle := func() float64 {
		if square {
			return float64(r.IntN(4))*math.Pi/2 + 0.01*r.NormFloat64()*float64(r.IntN(2))
		}
		return 7 * r.Float64()
	}
	end := vec{X: length()}
	shape := map[string]spatial.Shape{
		"disc": spatial.Circle(length()), "capsule": spatial.Capsule(end.Neg(), end, length()/2), "segment": spatial.Segment(end.Neg(), end),
		"box": spatial.Box(2*length(), 2*length()), "rounded box": spatial.Box(length(), length()).Rounded(length() / 3),
	}[kind]
	if kind == "centred disc" {
		shape = spatial.Circle(length())
	} else {
		shape = shape.Rotated(angle()).Translated(vec{X: r.Float64(), Y: r.Float64()})
	}
	part := &store.Part{Hull: convex.Hulls(shape)[0]}
	part.Box, _ = part.Hull.AsBox()
	part.Center, part.Reach = part.Hull.Circle()
	return part, convex.Turn(angle())
}

// collideByKernel returns a batch whose first lane has the manifold of a, at the origin, and b.
func collideByKernel(set kernel.Set, a, b *store.Part, pa, pb convex.Pose, size float64) *kernel.ManifoldBatch {
	batches := make([]kernel.ManifoldBatch, 1)
	m := &batches[0]
	openManifolds(m, 1, 2)
	oa, ob := partOutline(a, vec{}), partOutline(b, vec{})
	oa.put(&m.BoxA, 0)
	ob.put(&m.BoxB, 0)
	m.SwingA[0], m.SwingB[0] = oa.swing, ob.swing
	collide := set.CollideBoxes
	if oa.swing == 0 || ob.swing == 0 {
		collide = set.CollidePoints
	}
	m.Contacts.B[0], m.Out[0], m.Size[0] = 1, 1, float32(size)
	m.Contacts.OX[0], m.Contacts.OY[0] = lane.Narrow(pb.Position)
	facing := func(r convex.Rotation) kernel.Facing { return kernel.Facing{Cos: float32(r.Cos), Sin: float32(r.Sin)} }
	collide(batches, &kernel.Pass{Bodies: make([]kernel.Body, 3), Facings: []kernel.Facing{facing(pa.Rotation), facing(pb.Rotation), {Cos: 1}}})
	return m
}

// graze says that two sharp shapes have corners abreast, seen along n. The kernel lets those slip past.
func graze(a, b *store.Part, pa, pb convex.Pose, n vec, slop float64) bool {
	for _, p := range a.Hull.Points {
		for _, q := range b.Hull.Points {
			if math.Abs(n.Cross(pb.Apply(q).Sub(pa.Apply(p)))) < slop {
				return a.Hull.Radius+b.Hull.Radius == 0
			}
		}
	}
	return false
}

func TestBoxKernelAgreesWithExactGeometryInEveryPairing(t *testing.T) {
	const size, tolerance = 0.2, 1e-4
	kinds, sets := []string{"centred disc", "disc", "capsule", "segment", "box", "rounded box"}, kernel.Available()
	for _, first := range kinds {
		for _, second := range kinds {
			t.Run(first+" and "+second, func(t *testing.T) {
				r := rand.New(rand.NewPCG(1, 1))
				for run := range 2000 {
					a, turnA := randomBoxy(r, first, run%3 == 0)
					b, turnB := randomBoxy(r, second, run%3 == 0)
					pa, pb := convex.Pose{Rotation: turnA}, convex.Pose{Position: vec{X: 4 * r.Float64()}.Rotate(7 * r.Float64()), Rotation: turnB}
					// Bring them near touching, where a manifold matters.
					want := convex.Collide(&a.Hull, pa, &b.Hull, pb)
					pb.Position = pb.Position.Sub(want.Normal.Scale(want.Gap() - size*(r.Float64()-0.3)))
					want = convex.Collide(&a.Hull, pa, &b.Hull, pb)

					got := collideByKernel(sets[run%len(sets)], a, b, pa, pb, size)
					n, gap := lane.Widen(got.NX[0], got.NY[0]), float64(min(got.Gap1[0], got.Gap2[0]))
					if gap > kernel.Far/2 && graze(a, b, pa, pb, n, kernel.Slop*size+tolerance) {
						continue
					}
					along := -b.Hull.Extent(pb, n.Neg()) - a.Hull.Extent(pa, n)
					if !(math.Abs(gap-want.Gap()) < tolerance && math.Abs(along-want.Gap()) < tolerance && math.Abs(n.Len()-1) < tolerance) {
						t.Fatalf("run %d: gap %g along %v, where the hulls are %g apart; want %+v", run, gap, n, along, want)
					}
					la, lb := float64(got.A1[0]), float64(got.B1[0])
					if got.Gap2[0] < got.Gap1[0] {
						la, lb = float64(got.A2[0]), float64(got.B2[0])
					}
					onA := n.Scale(float64(got.AT[0])).Sub(n.Perp().Scale(la))
					onB := pb.Position.Add(n.Scale(float64(got.BT[0]))).Sub(n.Perp().Scale(lb))
					offA, offB := a.Hull.Distance(pa.Undo(onA)), b.Hull.Distance(pb.Undo(onB))
					if !(math.Abs(offA) < tolerance && math.Abs(offB) < tolerance && math.Abs(n.Cross(onB.Sub(onA))) < tolerance) {
						t.Fatalf("run %d: points %v and %v are %g and %g off their shapes; want %+v", run, onA, onB, offA, offB, want)
					}
				}
			})
		}
	}
}
