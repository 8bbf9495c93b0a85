package spatial

import (
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/scree2d/scree/internal/engine/detmath"
)

// MaxPolygonPoints is the most corners that one polygon may have.
// [Decompose] splits a larger outline.
const MaxPolygonPoints = 256

// A Kind says what a shape's points mean. The numbers never change.
type Kind uint8

// The kinds of shape. A bad shape has the zero Kind.
const (
	KindCircle  Kind = iota + 1 // one point, the centre
	KindCapsule                 // two points, the centres of its ends
	KindPolygon                 // the corners of a convex polygon or box, counter-clockwise
	KindSegment                 // two points, and no radius
	KindChain                   // points joined by segments
	KindLoop                    // a chain whose last point is joined to its first
)

// String returns the kind's name in lower case.
func (k Kind) String() string {
	if k < KindCircle || k > KindLoop {
		return "invalid"
	}
	return [...]string{"circle", "capsule", "polygon", "segment", "chain", "loop"}[k-1]
}

// A Shape is a core of points grown by a radius, in metres. It never changes, so
// any number of bodies and goroutines may share one.
//
// Constructors mend what has a plain meaning, such as repeated points. Anything
// else gives a bad shape, which carries its fault through every method to
// [Shape.Err] and to whatever is given the shape. The zero Shape is bad too.
type Shape struct {
	points []Vec // nil for a circle at the origin, which so needs no memory
	radius float64
	fault  error
	kind   Kind
}

// Circle returns a disc centred on the origin.
func Circle(radius float64) Shape { return adopt(KindCircle, nil, radius) }

// Capsule returns all points within radius of the segment from a to b. It is a
// circle if the ends coincide, and a segment if radius is zero.
func Capsule(a, b Vec, radius float64) Shape { return adopt(KindCapsule, []Vec{a, b}, radius) }

// Box returns a rectangle of the given full width and height, centred on the origin.
func Box(width, height float64) Shape {
	if !(width >= minLength && width <= maxLength && height >= minLength && height <= maxLength) {
		return Shape{fault: fmt.Errorf("%w: box: size is %g by %g, and each must be %s", ErrShape, width, height, lengthRange)}
	}
	x, y := float64(width/2), float64(height/2)
	return adopt(KindPolygon, []Vec{{-x, -y}, {x, -y}, {x, y}, {-x, y}}, 0)
}

// Polygon returns the convex polygon with the given corners, in either winding.
// Repeated and collinear points are dropped, and at most [MaxPolygonPoints] may
// remain. For a concave outline, use [Decompose].
func Polygon(points ...Vec) Shape { return ShapeOf(KindPolygon, points, 0) }

// Segment returns the line from a to b. It is solid from both sides and has no mass.
func Segment(a, b Vec) Shape { return adopt(KindSegment, []Vec{a, b}, 0) }

// Chain returns a run of segments through the points, for terrain.
func Chain(points ...Vec) Shape { return ShapeOf(KindChain, points, 0) }

// Loop returns a closed chain. It is hollow, so it serves as a container.
func Loop(points ...Vec) Shape { return ShapeOf(KindLoop, points, 0) }

// ShapeOf returns a shape of any kind. Given a shape's own Kind, Points and Radius,
// it rebuilds that shape bit for bit.
func ShapeOf(kind Kind, points []Vec, radius float64) Shape {
	if kind == KindCircle && len(points) == 0 {
		return refuse(kind, errors.New("needs 1 point, has 0"))
	}
	return adopt(kind, slices.Clone(points), radius)
}

// Err returns why s is bad, wrapping [ErrShape], or nil if it is good.
func (s Shape) Err() error {
	if s.kind == 0 && s.fault == nil {
		return fmt.Errorf("%w: the zero Shape; use a constructor such as Circle", ErrShape)
	}
	return s.fault
}

// Kind returns what s is after mending, or zero if it is bad.
func (s Shape) Kind() Kind { return s.kind }

// Radius returns how far s reaches beyond its core.
func (s Shape) Radius() float64 { return s.radius }

// Points returns a copy of the points of the core. [Kind] says what they mean.
func (s Shape) Points() []Vec {
	if s.kind == KindCircle && s.points == nil {
		return []Vec{{}}
	}
	return slices.Clone(s.points)
}

// AllPoints yields what Points returns, without allocating.
func (s Shape) AllPoints() iter.Seq2[int, Vec] {
	return func(yield func(int, Vec) bool) {
		points := s.points
		if s.kind == KindCircle && points == nil {
			points = []Vec{{}}
		}
		for i, p := range points {
			if !yield(i, p) {
				return
			}
		}
	}
}

// Bounds returns the least rectangle that holds s. It allocates nothing.
func (s Shape) Bounds() Rect {
	if s.points == nil {
		return Rect{}.Grow(s.radius)
	}
	return boundsOf(s.points).Grow(s.radius)
}

// Rounded returns s grown by radius on every side, which rounds its corners.
// A segment becomes a capsule.
func (s Shape) Rounded(radius float64) Shape {
	if s.kind == 0 {
		return s
	}
	if err := checkRadius(radius); err != nil {
		return refuse(s.kind, err)
	}
	return adopt(s.kind, slices.Clone(s.points), s.radius+radius)
}

// Translated returns s moved by offset.
func (s Shape) Translated(offset Vec) Shape {
	if s.kind == 0 || offset == (Vec{}) {
		return s
	}
	points := s.Points()
	for i, p := range points {
		points[i] = p.Add(offset)
	}
	return adopt(s.kind, points, s.radius)
}

// Rotated returns s turned counter-clockwise about the origin by angle, in radians.
func (s Shape) Rotated(angle float64) Shape {
	if s.kind == 0 || angle == 0 {
		return s
	}
	sin, cos := detmath.Sincos(angle)
	if !V(sin, cos).IsFinite() {
		return refuse(s.kind, fmt.Errorf("angle is %g", angle))
	}
	points := slices.Clone(s.points)
	for i, p := range points {
		points[i] = p.Scale(cos).Add(p.Perp().Scale(sin))
	}
	return adopt(s.kind, points, s.radius)
}

// refuse returns the bad shape that names its kind and cause.
func refuse(kind Kind, cause error) Shape {
	return Shape{fault: fmt.Errorf("%w: %v: %w", ErrShape, kind, cause)}
}
