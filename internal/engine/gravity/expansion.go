package gravity

import (
	"math"

	"github.com/scree2d/scree/spatial"
)

const order = 4

// An expansion is ψ near a cell's centre as a polynomial: [i][j] multiplies xⁱyʲ, for i + j ≤ order.
type expansion [order + 1][order + 1]float64

// plus returns a + b·c, unfused.
func plus(a, b, c float64) float64 { return a + float64(b*c) }

// addCell adds the mass and quadrupole of a cell that lies at −d, with r2 = d² + ε².
func (e *expansion) addCell(from *cell, d spatial.Vec, r2 float64) {
	k1 := 1 / math.Sqrt(r2)
	k2 := k1 * k1
	k3, k4 := k2*k1, k2*k2
	k5 := k4 * k1
	x, y := d.X*k1, d.Y*k1
	xx, xy, yy := float64(x*x), x*y, float64(y*y)

	// gij is ∂xⁱ∂yʲ of 1/r.
	g10, g01 := -k2*x, -k2*y
	g20, g11, g02 := k3*plus(-1, 3, xx), k3*3*xy, k3*plus(-1, 3, yy)
	g30, g21 := k4*x*plus(9, -15, xx), k4*y*plus(3, -15, xx)
	g03, g12 := k4*y*plus(9, -15, yy), k4*x*plus(3, -15, yy)
	g40, g31 := k5*plus(9, xx, plus(-90, 105, xx)), k5*xy*plus(-45, 105, xx)
	g04, g13 := k5*plus(9, yy, plus(-90, 105, yy)), k5*xy*plus(-45, 105, yy)
	g22 := k5 * plus(plus(3, -15, xx+yy), 105*xx, yy)

	// Each derivative of ψ is M·g + ½·Q:∇∇g; its coefficient is that over i!·j!.
	m, qxx, qxy, qyy := from.mass, from.xx/2, from.xy, from.yy/2
	both := func(g, gxx, gxy, gyy float64) float64 {
		return float64(m*g) + float64(qxx*gxx) + float64(qxy*gxy) + float64(qyy*gyy)
	}
	e[0][0] += both(k1, g20, g11, g02)
	e[1][0] += both(g10, g30, g21, g12)
	e[0][1] += both(g01, g21, g12, g03)
	e[2][0] += float64(both(g20, g40, g31, g22) / 2)
	e[1][1] += both(g11, g31, g22, g13)
	e[0][2] += float64(both(g02, g22, g13, g04) / 2)
	m2, m4, m6, m24 := m/2, m/4, m*(1.0/6), m*(1.0/24)
	e[3][0] += float64(m6 * g30)
	e[2][1] += float64(m2 * g21)
	e[1][2] += float64(m2 * g12)
	e[0][3] += float64(m6 * g03)
	e[4][0] += float64(m24 * g40)
	e[3][1] += float64(m6 * g31)
	e[2][2] += float64(m4 * g22)
	e[1][3] += float64(m6 * g13)
	e[0][4] += float64(m24 * g04)
}

// addShifted adds an expansion about a centre that lies at −d, by Horner's shift on each axis.
func (e *expansion) addShifted(p expansion, d spatial.Vec) {
	for j := range order {
		for done := range order - j {
			for i := order - j - 1; i >= done; i-- {
				p[i][j] = plus(p[i][j], d.X, p[i+1][j])
			}
		}
	}
	for i := range order + 1 {
		for done := range order + 1 - i {
			for j := order - i - 1; j >= done; j-- {
				p[i][j] = plus(p[i][j], d.Y, p[i][j+1])
			}
			e[i][done] += p[i][done]
		}
	}
}

// at returns the field at d from the centre.
func (e *expansion) at(d spatial.Vec) (f field) {
	for i := order; i >= 0; i-- {
		var value, slope float64 // of the polynomial in y that multiplies xⁱ
		for j := order - i; j >= 0; j-- {
			value, slope = plus(e[i][j], d.Y, value), plus(value, d.Y, slope)
		}
		f = field{spatial.V(plus(f.depth, d.X, f.pull.X), plus(slope, d.X, f.pull.Y)), plus(value, d.X, f.depth)}
	}
	return f
}
