package spatial

import (
	"math"

	"github.com/scree2d/scree/internal/engine/detmath"
)

// A Vec is a point or a direction in the plane, with y up.
//
// Its methods round each product before they add, so that no compiler fuses
// the two and every machine gives the same bits.
type Vec struct{ X, Y float64 }

// V returns the vector (x, y).
func V(x, y float64) Vec { return Vec{x, y} }

// Polar returns the vector of a length, at an angle in radians from the x axis. Polar(1, angle) is
// the cosine and the sine, with the same bits on every machine, which package math does not promise.
func Polar(length, angle float64) Vec {
	sin, cos := detmath.Sincos(angle)
	return Vec{cos, sin}.Scale(length)
}

// Add returns v + w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y} }

// Sub returns v − w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y} }

// Neg returns −v.
func (v Vec) Neg() Vec { return Vec{-v.X, -v.Y} }

// Scale returns k·v.
func (v Vec) Scale(k float64) Vec { return Vec{float64(k * v.X), float64(k * v.Y)} }

// Dot returns v·w.
func (v Vec) Dot(w Vec) float64 { return float64(v.X*w.X) + float64(v.Y*w.Y) }

// Cross returns the z component of v × w.
func (v Vec) Cross(w Vec) float64 { return float64(v.X*w.Y) - float64(v.Y*w.X) }

// Perp returns v turned a quarter turn counter-clockwise.
func (v Vec) Perp() Vec { return Vec{-v.Y, v.X} }

// Len returns the length of v.
func (v Vec) Len() float64 { return math.Sqrt(v.Dot(v)) }

// Angle returns the direction of v, in radians from the x axis, between −π and π.
func (v Vec) Angle() float64 { return detmath.Atan2(v.Y, v.X) }

// Unit returns v scaled to length 1, or the zero vector if v has no length.
func (v Vec) Unit() Vec {
	if l := v.Len(); l > 0 {
		return Vec{v.X / l, v.Y / l}
	}
	return Vec{}
}

// Rotate returns v turned counter-clockwise by angle, in radians.
func (v Vec) Rotate(angle float64) Vec {
	sin, cos := detmath.Sincos(angle)
	return v.Scale(cos).Add(v.Perp().Scale(sin))
}

// IsFinite reports whether neither component is NaN or infinite.
func (v Vec) IsFinite() bool {
	return math.Abs(v.X) <= math.MaxFloat64 && math.Abs(v.Y) <= math.MaxFloat64
}
