package convex

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/scree2d/scree/internal/allocation"
	"github.com/scree2d/scree/spatial"
)

func near(got, want, tol float64) bool { return math.Abs(got-want) <= tol }

func TestEveryPairingGivesTheTrueDistanceAndNormal(t *testing.T) {
	eachPair(1, 1000, func(_ *rand.Rand, a *Hull, pa Pose, b *Hull, pb Pose) {
		m, want := Collide(a, pa, b, pb), slowGap(a, pa, b, pb)
		along := gapAlong(m.Normal, corners(a, pa), corners(b, pb)) - a.Radius - b.Radius
		if !near(m.Gap(), want, 1e-9) || !near(along, want, 1e-9) || !near(m.Normal.Len(), 1, 1e-12) {
			t.Fatalf("%v at %v, %v at %v: %+v; want gap %v, and the normal has %v", a, pa, b, pb, m, want, along)
		}
		for _, p := range m.Points[:m.Count] {
			coreA, coreB := p.OnA.Sub(m.Normal.Scale(a.Radius)), p.OnA.Add(m.Normal.Scale(p.Gap+b.Radius))
			if !near(a.Distance(pa.Undo(coreA)), -a.Radius, 1e-9) || !near(b.Distance(pb.Undo(coreB)), -b.Radius, 1e-9) {
				t.Fatalf("%v at %v, %v at %v: %+v is off the surfaces", a, pa, b, pb, m)
			}
		}
		if m.Count == 2 && m.Normal.Cross(m.Points[1].OnA.Sub(m.Points[0].OnA)) < -1e-12 {
			t.Fatalf("%+v is out of order", m)
		}
	})
}

func TestFacingEdgesGiveBothEndsOfTheirSpan(t *testing.T) {
	floor, box := &Hulls(spatial.Box(10, 2))[0], &Hulls(spatial.Box(2, 2))[0]
	m := Collide(floor, at(0, -1), box, Pose{spatial.V(0, 5), Turn(0.5)})
	if m.Count != 2 || !near(m.Points[0].Gap-m.Points[1].Gap, 2*math.Sin(0.5), 1e-12) {
		t.Errorf("tilted box: %+v", m)
	}
	m = Collide(floor, at(0, -1), box, at(5, 1))
	if m.Count != 2 || m.Points[0].OnA != spatial.V(5, 0) || m.Points[1].OnA != spatial.V(4, 0) {
		t.Errorf("overhanging box: %+v", m)
	}
	rod := &Hulls(spatial.Capsule(spatial.V(-1, 0), spatial.V(1, 0), 0.5))[0]
	r := rand.New(rand.NewPCG(2, 2))
	for range 1000 {
		m = Collide(rod, at(0, 0), rod, Pose{spatial.V(1e-4*r.NormFloat64(), 1), Turn(1e-4 * r.NormFloat64())})
		if m.Count != 2 || !near(m.Points[0].OnA.X, 1, 0.01) || !near(m.Points[1].OnA.X, -1, 0.01) {
			t.Fatalf("stacked capsules: %+v", m)
		}
	}
}

func TestAMillimetreGrainOnAKilometreWallIsExact(t *testing.T) {
	wall := &Hulls(spatial.Box(1000, 1))[0]
	for _, shape := range []spatial.Shape{spatial.Circle(0.0005), spatial.Box(0.001, 0.001)} {
		for _, origin := range []float64{0, 1e7} {
			pw := Pose{spatial.V(origin, origin), Turn(0.3)}
			pg := Pose{pw.Apply(spatial.V(499, 0.5005-1e-6)), pw.Rotation}
			m := Collide(&Hulls(shape)[0], pg, wall, pw)
			if !near(m.Gap(), -1e-6, 1e-12+2e-16*origin) || m.Normal.Add(pw.Rotation.Apply(spatial.V(0, 1))).Len() > 1e-9 || m.Count != min(2, len(shape.Points())) {
				t.Errorf("%v at %g: %+v", shape.Kind(), origin, m)
			}
		}
	}
}

func TestCastsStopAtTheFirstTouch(t *testing.T) {
	hits := 0
	eachPair(3, 16, func(r *rand.Rand, a *Hull, pa Pose, b *Hull, pb Pose) {
		dir, limit := spatial.V(1, 0).Rotate(math.Pi/8*float64(r.IntN(16))), 20*r.Float64()
		pa.Position = pa.Position.Sub(dir.Scale(6))
		check := func(a *Hull, hit Hit, ok bool) {
			want, least := slowCast(a, pa, dir, limit, b, pb)
			if math.Abs(least) < 1e-6 {
				return
			}
			if ok != (least < 0) || ok && !near(hit.Distance, want, 1e-7) {
				t.Fatalf("%v from %v along %v at %v, %v: %v %v, want %v", a, pa, dir, b, pb, hit, ok, want)
			}
			if ok && hit.Distance > 0 {
				hits++
				if !near(b.Distance(pb.Undo(hit.Point.Add(hit.Normal))), 1, 1e-7) {
					t.Fatalf("%+v is not on the surface of %v, facing out", hit, b)
				}
			}
		}
		hit, ok := Cast(a, pa, dir, limit, b, pb)
		check(a, hit, ok)
		hit, ok = b.CastRay(pb, pa.Position, dir, limit)
		if slowGap(dot(), pa, b, pb) > 1e-9 {
			check(dot(), hit, ok)
		}
	})
	if hits < 200 {
		t.Errorf("only %d hits were checked", hits)
	}
}

func TestARayFromInsideMisses(t *testing.T) {
	eachPair(4, 100, func(r *rand.Rand, _ *Hull, pa Pose, b *Hull, pb Pose) {
		if _, ok := b.CastRay(pb, pa.Position, spatial.V(1, 0).Rotate(7*r.Float64()), 100); ok && slowGap(dot(), pa, b, pb) < -1e-9 {
			t.Fatalf("a ray from %v hit %v at %v", pa.Position, b, pb)
		}
	})
}

func TestNoRaySlipsThroughTheCornersOfALoop(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	for range 500 {
		h, pose := randomHull(r, 5, false)
		links := Hulls(spatial.Loop(h.Points...))
		from := pose.Apply(h.Points[0].Add(h.Points[1]).Add(h.Points[2]).Scale(1.0 / 3))
		for _, corner := range corners(h, pose) {
			stopped := false
			for i := range links {
				_, ok := links[i].CastRay(pose, from, corner.Sub(from).Unit(), 100)
				stopped = stopped || ok
			}
			if !stopped || len(links) != len(h.Points) {
				t.Fatalf("a ray left %v at %v", h, corner)
			}
		}
	}
}

func TestMeasuresAgreeWithTheCorners(t *testing.T) {
	r := rand.New(rand.NewPCG(6, 6))
	for i := range 300 {
		h, pose := randomHull(r, i%kinds, false)
		center, reach := h.Circle()
		width, bounds := math.Inf(1), h.Bounds(pose)
		for k := range 2000 {
			dir := spatial.V(1, 0).Rotate(math.Pi * float64(k) / 1000)
			width = min(width, h.Extent(pose, dir)+h.Extent(pose, dir.Neg()))
			nudged := 0.0
			for _, p := range h.Points {
				nudged = max(nudged, p.Sub(center).Sub(dir.Scale(1e-3)).Len()+h.Radius)
			}
			if nudged < reach-1e-9 || h.Extent(at(0, 0), dir) > dir.Dot(center)+reach+1e-9 {
				t.Fatalf("%v, %v is not the least circle round %v", center, reach, h)
			}
		}
		if !near(width/2, h.Size(), 0.01) || !near(bounds.Max.X, h.Extent(pose, spatial.V(1, 0)), 1e-12) || !near(-bounds.Min.Y, h.Extent(pose, spatial.V(0, -1)), 1e-12) {
			t.Fatalf("%v: size %v for width %v, bounds %v", h, h.Size(), width, bounds)
		}
		if _, ok := h.AsBox(); ok != (i%kinds != 5) {
			t.Fatalf("%v: AsBox says %v", h, ok)
		}
	}
	for _, half := range []spatial.Vec{{X: 500, Y: 0.0005}, {X: 0.0005, Y: 500}} {
		box, ok := Hulls(spatial.Box(2*half.X, 2*half.Y).Rotated(1).Translated(spatial.V(30, 40)))[0].AsBox()
		if !ok || box.Half.Sub(half).Len() > 1e-9 || box.Position.Sub(spatial.V(30, 40)).Len() > 1e-9 || !near(box.Rotation.Sin, math.Sin(1), 1e-12) {
			t.Errorf("a thin box gave %+v, %v", box, ok)
		}
	}
}

func TestGeometryAllocatesNothing(t *testing.T) {
	eachPair(7, 1, func(_ *rand.Rand, a *Hull, pa Pose, b *Hull, pb Pose) {
		if n := allocation.Count(2, func() {
			Cast(a, pa, spatial.V(1, 0), 10, b, pb)
			b.CastRay(pb, pa.Position, spatial.V(1, 0), 10)
			a.Circle()
		}); n != 0 {
			t.Errorf("%v allocations", n)
		}
	})
}
