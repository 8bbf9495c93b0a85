package batch

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/scree2d/scree/internal/engine/convex"
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/solver/lane"
	"github.com/scree2d/scree/internal/engine/solver/model"
	"github.com/scree2d/scree/internal/engine/store"
	"github.com/scree2d/scree/spatial"
)

// randomPart returns a shape of the named kind, and the body's rotation.
func randomPart(r *rand.Rand, kind string, square bool) (*store.Part, convex.Rotation) {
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
	if most := map[string]int{"quad": 4, "polygon": kernel.Corners, "needle": 3, "rounded polygon": kernel.Corners}[kind]; most > 0 {
		points, size := make([]vec, 3+r.IntN(most-2)), vec{X: length(), Y: length()}
		if kind == "needle" {
			size.Y /= 100
		}
		for i := range points {
			p := vec{X: 1}.Rotate(2 * math.Pi * (float64(i) + 0.4*r.Float64()*float64(lane.Bit(!square))) / float64(len(points)))
			points[i] = vec{X: p.X * size.X, Y: p.Y * size.Y}
		}
		if shape = spatial.Polygon(points...); kind == "rounded polygon" {
			shape = shape.Rounded(length() / 3)
		}
	}
	if kind == "centred disc" {
		shape = spatial.Circle(length())
	} else {
		shape = shape.Rotated(angle()).Translated(vec{X: r.Float64(), Y: r.Float64()})
	}
	part := &store.Part{Hull: convex.Hulls(shape)[0]}
	part.Box, part.Boxy = part.Hull.AsBox()
	part.Center, part.Reach = part.Hull.Circle()
	return part, convex.Turn(angle())
}

// collideByKernel returns a batch whose first lane has the manifold of a, at the origin, and b.
func collideByKernel(set kernel.Set, a, b *store.Part, pa, pb convex.Pose, size float64) *kernel.ManifoldBatch {
	batches := make([]kernel.ManifoldBatch, 1)
	m := &batches[0]
	openManifolds(m, Opening{Count: 1}, 2)
	forms := model.Forms{Outlines: make([]kernel.Outline, 2), Boxes: make([]kernel.Box, 2), Hulls: make([]kernel.Hull, 2)}
	forms.Trace(0, a, vec{}, convex.Rotation{Cos: 1})
	forms.Trace(1, b, vec{}, convex.Rotation{Cos: 1})
	oa, ob := forms.Outlines[0], forms.Outlines[1]
	m.SwingA[0], m.SwingB[0], m.RadiusA[0], m.RadiusB[0], m.FormB[0] = oa.Swing, ob.Swing, oa.Radius, ob.Radius, 1
	collide := set.CollideBoxes
	switch {
	case max(len(a.Hull.Points), len(b.Hull.Points)) > 4:
		collide = set.CollideHulls
	case !a.Boxy || !b.Boxy:
		collide = set.CollideQuads
	case oa.Swing == 0 || ob.Swing == 0:
		collide = set.CollidePoints
	}
	m.Contacts.B[0], m.Out[0], m.Size[0] = 1, 1, float32(size)
	m.Contacts.OX[0], m.Contacts.OY[0] = lane.Narrow(pb.Position)
	facing := func(r convex.Rotation) kernel.Facing { return kernel.Facing{Cos: float32(r.Cos), Sin: float32(r.Sin)} }
	collide(batches, &kernel.Pass{Boxes: forms.Boxes, Hulls: forms.Hulls, Bodies: make([]kernel.Body, 3), Facings: []kernel.Facing{facing(pa.Rotation), facing(pb.Rotation), {Cos: 1}}})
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

func TestKernelsAgreeWithExactGeometryInEveryPairing(t *testing.T) {
	const size, tolerance = 0.2, 1e-4
	kinds, sets := []string{"centred disc", "disc", "capsule", "segment", "box", "rounded box", "quad", "polygon", "needle", "rounded polygon"}, kernel.Available()
	for _, first := range kinds {
		for _, second := range kinds {
			t.Run(first+" and "+second, func(t *testing.T) {
				r := rand.New(rand.NewPCG(1, 1))
				for run := range 1000 {
					a, turnA := randomPart(r, first, run%3 == 0)
					b, turnB := randomPart(r, second, run%3 == 0)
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
