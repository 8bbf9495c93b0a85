package spatial

import (
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/scree2d/scree/internal/allocation"
)

func path(xy ...float64) (points []Vec) {
	for pair := range slices.Chunk(xy, 2) {
		points = append(points, V(pair[0], pair[1]))
	}
	return points
}

// star returns a simple outline whose radius varies by up to depth.
func star(r *rand.Rand, n int, depth float64) []Vec {
	points := make([]Vec, n)
	for i := range points {
		points[i] = V(1-depth*r.Float64(), 0).Rotate(2 * math.Pi * (float64(i) + 0.4*r.Float64()) / float64(n))
	}
	return points
}

func TestBadShapesSayWhy(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	five := star(r, 5, 0)
	for _, c := range []struct {
		shape Shape
		why   string
	}{
		{Shape{}, "zero Shape"},
		{Shape{}.Rounded(1).Rotated(1).Translated(V(1, 1)), "zero Shape"},
		{Circle(0), "zero size"},
		{Circle(-1).Rounded(2), "radius is -1"},
		{Circle(2).Rounded(-1), "radius is -1"},
		{Circle(math.NaN()), "NaN"},
		{Circle(1).Rotated(math.Inf(1)), "angle"},
		{Circle(1).Translated(V(math.NaN(), 0)), "point 0"},
		{Box(1, 0), "1 by 0"},
		{Box(-1, -1), "-1 by -1"},
		{Segment(V(1, 1), V(1, 1)), "coincide"},
		{Polygon(), "needs 3"},
		{Polygon(path(0, 0, 1, 1, 3, 3, 2, 2)...), "zero area"},
		{Polygon(path(1, 1, 1, 1, 1, 1)...), "zero area"},
		{Polygon(path(0, 0, 1, 1, 1, 0, 0, 1)...), "crosses"},
		{Polygon(five[0], five[2], five[4], five[1], five[3]), "crosses"},
		{Polygon(slices.Concat(five, five)...), "crosses"},
		{Polygon(path(0, 0, 2, 0, 1, 0, 1, 1)...), "crosses"},
		{Polygon(path(0, 0, 2, 1, 0, 2, 1, 1)...), "Decompose"},
		{Polygon(star(r, MaxPolygonPoints+1, 0)...), "limit"},
		{Chain(V(1, 1), V(1, 1)), "needs 2"},
		{Chain(), "needs 2"},
		{Loop(path(0, 0, 1, 0, 0, 0)...), "needs 3"},
		{ShapeOf(9, nil, 1), "unknown kind"},
		{ShapeOf(KindCircle, nil, 1), "needs 1"},
		{ShapeOf(KindCapsule, five, 1), "needs 2"},
	} {
		if err := c.shape.Err(); !errors.Is(err, ErrShape) || !strings.Contains(err.Error(), c.why) || c.shape.Kind() != 0 {
			t.Errorf("got %v, want an error with %q", err, c.why)
		}
	}
}

func TestPlainMeaningsAreMendedAtAnyScale(t *testing.T) {
	for _, k := range []float64{1e-9, 1, 1e9} {
		for _, c := range []struct {
			shape  Shape
			kind   Kind
			points int
		}{
			{Capsule(V(k, k), V(k, k), k), KindCircle, 1},
			{Capsule(V(0, 0), V(k, k), 0), KindSegment, 2},
			{Segment(V(0, 0), V(k, k)).Rounded(k), KindCapsule, 2},
			{Polygon(path(0, k/3, 0, k, k, k, k, k, k, k/7, k, 0, 0, 0, 0, k/3)...), KindPolygon, 4},
			{Box(1000*k, k/1000).Rotated(1), KindPolygon, 4},
			{Chain(path(0, 0, 0, 0, k, 0, k, k)...), KindChain, 3},
			{Loop(path(0, 0, k, 0, k, k, 0, 0)...), KindLoop, 3},
		} {
			points := c.shape.Points()
			if c.shape.Kind() != c.kind || len(points) != c.points || doubleArea(points) < 0 {
				t.Errorf("got %v %v (%v), want a %v of %d points", c.shape.Kind(), points, c.shape.Err(), c.kind, c.points)
			}
		}
	}
}

func TestShapesRebuildExactlyAndShareNoMemory(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 300 {
		points := star(r, 3+r.IntN(20), 0)
		for _, s := range []Shape{Circle(1), Box(1, 2), Capsule(points[0], points[1], 1), Polygon(points...), Chain(points...), Loop(points...)} {
			s = s.Rotated(r.Float64()).Translated(V(1e7, 1).Scale(float64(r.IntN(2)))).Rounded(float64(r.IntN(2)))
			own := s.Points()
			again := ShapeOf(s.Kind(), own, s.Radius())
			clear(own)
			if s.Err() != nil || !reflect.DeepEqual(s, again) {
				t.Fatalf("%v became %v", s, again)
			}
		}
	}
}

func TestCentredCircleAllocatesNothing(t *testing.T) {
	var s Shape
	var mass float64
	if n := allocation.Count(10, func() {
		s = Circle(2)
		mass, _, _ = s.MassProperties(1)
		for _, p := range s.AllPoints() {
			mass += p.X + s.Bounds().Center().X
		}
	}); n != 0 || mass != 4*math.Pi {
		t.Errorf("%v allocations, mass %v", n, mass)
	}
}

// inside counts the edges that a ray from p crosses.
func inside(outline []Vec, p Vec) (in bool) {
	for i, a := range outline {
		b := outline[(i+1)%len(outline)]
		if (a.Y > p.Y) != (b.Y > p.Y) && p.X < a.X+(p.Y-a.Y)/(b.Y-a.Y)*(b.X-a.X) {
			in = !in
		}
	}
	return in
}

func TestMassIsThatOfAFinePolygonRoundTheShape(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for i := range 40 {
		points := star(r, 3+r.IntN(5), 0)
		s := []Shape{Polygon(points...), Segment(points[0], points[1])}[i%2].Rounded(r.Float64())
		const n = 20000
		core := s.Points()
		rim := func(k int) Vec {
			dir := V(1, 0).Rotate(2 * math.Pi * float64(k) / n)
			far := slices.MaxFunc(core, func(a, b Vec) int { return int(math.Copysign(1, a.Sub(b).Dot(dir))) })
			return far.Add(dir.Scale(s.Radius()))
		}
		var area, second float64
		var first Vec
		for k := range n {
			a, b := rim(k), rim((k+1)%n)
			piece := a.Cross(b) / 2
			area, first = area+piece, first.Add(a.Add(b).Scale(piece/3))
			second += piece * (a.Dot(a) + a.Dot(b) + b.Dot(b)) / 6
		}
		want, far := first.Scale(1/area), V(1e6, -1e6)
		mass, center, inertia := s.Translated(far).MassProperties(3)
		if math.Abs(mass/area-3) > 1e-6 || center.Sub(far).Sub(want).Len() > 1e-6 || math.Abs(inertia/(second-area*want.Dot(want))-3) > 1e-6 {
			t.Errorf("%v: mass %v, centre %v, inertia %v", s, mass, center, inertia)
		}
	}
	if mass, center, inertia := Box(3, 4).Rotated(1).MassProperties(2); math.Abs(mass-24) > 1e-13 || center != (Vec{}) || math.Abs(inertia-50) > 1e-13 {
		t.Errorf("box: mass %v, centre %v, inertia %v", mass, center, inertia)
	}
	if mass, _, inertia := Loop(star(r, 5, 0)...).MassProperties(1); mass != 0 || inertia != 0 {
		t.Errorf("a loop has mass %v and inertia %v", mass, inertia)
	}
}

// skyline returns columns of whole heights, which are full of collinear corners.
func skyline(r *rand.Rand, n int) []Vec {
	points := path(1, -1, -1, -1)
	for i := range n {
		h := float64(r.IntN(4)) / 4
		points = append(points, V(2*float64(i)/float64(n)-1, h), V(2*float64(i+1)/float64(n)-1, h))
	}
	return points
}

func TestConvexPartsTileTheOutline(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	for trial := range 600 {
		outline := [][]Vec{star(r, 4+r.IntN(40), 0.9), skyline(r, 1+r.IntN(20)), star(r, 3+r.IntN(30), 0)}[trial%3]
		angle := float64(r.IntN(2)) * r.Float64()
		for i, p := range outline {
			outline[i] = p.Rotate(angle)
		}
		parts, err := Decompose(outline...)
		corners, _ := mendOutline(slices.Clone(outline), maxOutlinePoints)
		most := 1
		for i, p := range corners {
			if before, after := neighbours(corners, i); turn(before, p, after) < 0 {
				most += 2
			}
		}
		if err != nil || len(parts) > most {
			t.Fatalf("trial %d: %d parts, at most %d expected: %v", trial, len(parts), most, err)
		}
		for range 100 {
			p, covers := V(3*r.Float64()-1.5, 3*r.Float64()-1.5), 0
			for _, part := range parts {
				if inside(part.points, p) {
					covers++
				}
			}
			if covers > 1 || covers == 1 != inside(outline, p) {
				t.Fatalf("trial %d: %d parts cover %v", trial, covers, p)
			}
		}
	}
	if parts, err := Decompose(star(r, 600, 0)...); err != nil || len(parts) < 3 || len(parts) > 6 {
		t.Errorf("600 convex corners gave %d parts: %v", len(parts), err)
	}
	if _, err := Decompose(path(0, 0, 2, 2, 2, 0, 0, 1)...); !errors.Is(err, ErrShape) {
		t.Errorf("a crossed outline gave %v", err)
	}
}
