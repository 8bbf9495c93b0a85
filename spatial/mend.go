package spatial

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// Lengths stay in a range where inertia, which grows as their fourth power, is a float64.
const (
	minLength   = 1e-30
	maxLength   = 1e30
	lengthRange = "positive, between 1e-30 and 1e30"
)

// adopt checks and mends a shape whose points it may change and keep. Its own
// result passes through it unchanged, which is what lets ShapeOf rebuild a shape.
func adopt(kind Kind, points []Vec, radius float64) Shape {
	s := Shape{kind: kind, points: points, radius: radius}
	err := checkRadius(radius)
	if err == nil {
		err = checkPoints(points)
	}
	if err == nil {
		err = s.mend()
	}
	if err != nil {
		return refuse(kind, err)
	}
	return s
}

func checkRadius(radius float64) error {
	if radius != 0 && !(radius >= minLength && radius <= maxLength) {
		return fmt.Errorf("radius is %g, and must be %s", radius, lengthRange)
	}
	return nil
}

func checkPoints(points []Vec) error {
	for i, p := range points {
		if !(math.Abs(p.X) <= maxLength && math.Abs(p.Y) <= maxLength) {
			return fmt.Errorf("point %d is (%g, %g), and must be finite and within 1e30", i, p.X, p.Y)
		}
	}
	return nil
}

func (s *Shape) mend() (err error) {
	switch s.kind {
	case KindCircle:
		return s.mendCircle()
	case KindCapsule, KindSegment:
		return s.mendCapsule()
	case KindPolygon:
		s.points, err = mendPolygon(s.points)
	case KindChain, KindLoop:
		s.points, err = mendChain(s.points, s.kind == KindLoop)
	default:
		err = fmt.Errorf("unknown kind %d", s.kind)
	}
	return err
}

func (s *Shape) mendCircle() error {
	switch {
	case len(s.points) > 1:
		return fmt.Errorf("needs 1 point, has %d", len(s.points))
	case s.radius == 0:
		return errors.New("zero size: radius must be positive")
	case len(s.points) == 1 && s.points[0] == Vec{}:
		s.points = nil
	}
	return nil
}

func (s *Shape) mendCapsule() error {
	if len(s.points) != 2 {
		return fmt.Errorf("needs 2 points, has %d", len(s.points))
	}
	coincide := s.points[1].Sub(s.points[0]).Len() <= max(tolerance(s.points), resolution*s.radius)
	switch {
	case coincide && s.radius == 0:
		return errors.New("zero size: its ends coincide")
	case coincide:
		s.kind, s.points = KindCircle, s.points[:1]
		return s.mendCircle()
	case s.radius == 0:
		s.kind = KindSegment
	default:
		s.kind = KindCapsule
	}
	return nil
}

func mendChain(points []Vec, closed bool) ([]Vec, error) {
	for before := 0; len(points) != before; {
		before = len(points)
		points = dropRepeats(points, closed, tolerance(points))
	}
	least := 2
	if closed {
		least = 3
	}
	if len(points) < least {
		return nil, fmt.Errorf("needs %d distinct points, has %d", least, len(points))
	}
	return points, nil
}

func mendPolygon(points []Vec) ([]Vec, error) {
	points, err := mendOutline(points, MaxPolygonPoints)
	if err != nil {
		return nil, err
	}
	for i, p := range points {
		if before, after := neighbours(points, i); turn(before, p, after) <= 0 {
			return nil, fmt.Errorf("concave at (%g, %g); Decompose splits such an outline into convex parts", p.X, p.Y)
		}
	}
	return points, nil
}

// mendOutline returns the corners of a simple closed outline, counter-clockwise.
func mendOutline(points []Vec, limit int) ([]Vec, error) {
	if len(points) < 3 {
		return nil, fmt.Errorf("needs 3 points, has %d", len(points))
	}
	if doubleArea(points) < 0 {
		slices.Reverse(points)
	}
	var tol float64
	for before := 0; len(points) != before && len(points) >= 3; {
		before, tol = len(points), tolerance(points)
		points = dropCollinear(dropRepeats(points, true, tol), tol)
	}
	if isFlat(points, tol) {
		return nil, errNoArea
	}
	if len(points) > limit {
		return nil, fmt.Errorf("has %d corners, and the limit is %d", len(points), limit)
	}
	if at, crosses := findCrossing(points, tol); crosses {
		return nil, fmt.Errorf("the outline crosses or touches itself at (%g, %g)", at.X, at.Y)
	}
	return points, nil
}

var errNoArea = errors.New("zero area: its points are collinear or repeated")

// resolution is the fraction of a shape's size below which lengths count as nothing.
const resolution = 1e-9

// tolerance is the length that counts as nothing among points: a fraction of their
// spread, or the rounding of their coordinates if they lie far from the origin.
func tolerance(points []Vec) float64 {
	if len(points) == 0 {
		return 0
	}
	r := boundsOf(points)
	size, far := r.Size(), max(-r.Min.X, -r.Min.Y, r.Max.X, r.Max.Y)
	return max(resolution*max(size.X, size.Y), 0x1p-51*far, resolution*minLength)
}

func dropRepeats(points []Vec, closed bool, tol float64) []Vec {
	kept := points[:0]
	for _, p := range points {
		if len(kept) == 0 || p.Sub(kept[len(kept)-1]).Len() > tol {
			kept = append(kept, p)
		}
	}
	for closed && len(kept) > 1 && kept[0].Sub(kept[len(kept)-1]).Len() <= tol {
		kept = kept[:len(kept)-1]
	}
	return kept
}

// dropCollinear drops each point of a closed outline that lies between its neighbours.
func dropCollinear(points []Vec, tol float64) []Vec {
	kept := points[:0]
	for i, p := range points {
		before, after := neighbours(points, i)
		if len(kept) > 0 {
			before = kept[len(kept)-1]
		}
		if distanceToSegment(p, before, after) > tol {
			kept = append(kept, p)
		}
	}
	return kept
}

// isFlat reports whether all points lie on one line.
func isFlat(points []Vec, tol float64) bool {
	if len(points) < 3 {
		return true
	}
	var longest Vec
	for _, p := range points {
		if d := p.Sub(points[0]); d.Dot(d) > longest.Dot(longest) {
			longest = d
		}
	}
	along := longest.Unit()
	return !slices.ContainsFunc(points, func(p Vec) bool { return math.Abs(along.Cross(p.Sub(points[0]))) > tol })
}

// findCrossing returns a place where a closed outline meets itself.
func findCrossing(points []Vec, tol float64) (at Vec, found bool) {
	for i, a := range points {
		next := (i + 1) % len(points)
		b := points[next]
		near := Rect{a, a}.Union(Rect{b, b}).Grow(tol)
		for j, c := range points {
			if j == i || j == next {
				continue
			}
			if near.Contains(c) && distanceToSegment(c, a, b) <= tol {
				return c, true
			}
			_, d := neighbours(points, j)
			if sc, sd := turn(a, b, c), turn(a, b, d); sc*sd < 0 && turn(c, d, a)*turn(c, d, b) < 0 {
				// Edges on one line can seem to cross by rounding, however far apart.
				if at = c.Add(d.Sub(c).Scale(sc / (sc - sd))); near.Contains(at) {
					return at, true
				}
			}
		}
	}
	return Vec{}, false
}

func neighbours(points []Vec, i int) (before, after Vec) {
	switch last := len(points) - 1; i {
	case 0:
		return points[last], points[min(1, last)]
	case last:
		return points[i-1], points[0]
	}
	return points[i-1], points[i+1]
}

// turn is twice the area of the triangle abc, positive if the path turns left at b.
func turn(a, b, c Vec) float64 { return b.Sub(a).Cross(c.Sub(a)) }

func doubleArea(points []Vec) float64 {
	sum := 0.0
	for i := 2; i < len(points); i++ {
		sum += turn(points[0], points[i-1], points[i])
	}
	return sum
}

func distanceToSegment(p, a, b Vec) float64 {
	edge, offset := b.Sub(a), p.Sub(a)
	if along := offset.Dot(edge); along > 0 {
		offset = offset.Sub(edge.Scale(min(along/edge.Dot(edge), 1)))
	}
	return offset.Len()
}
