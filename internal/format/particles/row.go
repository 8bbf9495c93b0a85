package particles

import (
	"math"

	"github.com/scree2d/scree/internal/engine/detmath"
	"github.com/scree2d/scree/internal/format/frame"
	"github.com/scree2d/scree/spatial"
)

const mostLabels = 4096 // that are remembered

// values are the numbers of one row, in SI units.
type values struct {
	of    [fieldCount]float64
	given [fieldCount]bool
}

// row adds the particle in the present cells, unless they say that it is not a disc.
func (r *reader) row() error {
	p := Particle{Line: int32(min(r.line, math.MaxInt32))}
	var v values
	var fault error // of no matter in a row that is left out
	for i, cell := range r.cells[:min(len(r.cells), len(r.columns))] {
		var err error
		switch c := &r.columns[i]; {
		case c.field == shape:
			if !isDisc(cell) {
				r.set.Skipped++
				return nil
			}
		case len(cell) == 0:
			if c.field == x || c.field == y || c.field == scaledX || c.field == scaledY {
				err = r.invalid("column %q is empty", c.heading)
			}
		case c.field >= x:
			number, ok := r.number(cell)
			if c.times != c.by {
				number = number * c.times / c.by
			}
			if !ok || !finite(number) {
				err = r.invalid("%.40q in column %q is not a finite number", decode(cell), c.heading)
			}
			v.of[c.field], v.given[c.field] = number, true
		case c.field > step:
			err = r.setLabel(&p, c.field, cell)
		}
		if fault == nil {
			fault = err
		}
	}
	if fault != nil {
		return fault
	}
	if err := r.setSize(&p, &v); err != nil {
		return err
	}
	if err := r.setMotion(&p, &v); err != nil {
		return err
	}
	return r.add(p)
}

func isDisc(cell []byte) bool {
	switch string(cell) {
	case "disc", "1", "1.0", "1,0":
		return true
	}
	switch key(string(cell)) {
	case "", "disc", "disk", "circle", "sphere", "ball", "round", "t", "true", "yes":
		return true
	}
	return false
}

func (r *reader) setLabel(p *Particle, f field, cell []byte) error {
	switch f {
	case id:
		var ok bool
		if p.ID, ok = r.integer(cell); !ok {
			if p.ID = 0; p.Name == "" {
				p.Name = r.parseLabel(decode(cell)) // such as "p17"
			}
		}
	case name:
		p.Name = r.parseLabel(decode(cell))
	case material:
		p.Material = r.label(cell)
	case species:
		p.Species = r.label(cell)
	case kind:
		return r.setKind(p, cell)
	case motion:
		t, ok := bodyType(cell)
		if !ok {
			n, whole := r.integer(cell)
			t, ok = frame.Type(n), whole && n >= 0 && n <= int64(frame.Static)
		}
		if !ok {
			return r.invalid("%.40q is not dynamic, kinematic or static", decode(cell))
		}
		p.Type = t
	}
	return nil
}

// setKind reads a column named type, which holds either types of body or species, but not both.
func (r *reader) setKind(p *Particle, cell []byte) error {
	k, seen := r.kinds[string(cell)]
	if !seen {
		k.motion, k.isMotion = bodyType(cell)
		if k.isMotion {
			r.aMotion = decode(cell)
		} else {
			r.aSpecies = decode(cell)
		}
		if r.aMotion != "" && r.aSpecies != "" {
			return r.ambiguous("the type column has both %.40q, which says how a body moves, and %.40q, which is not dynamic, kinematic or static", r.aMotion, r.aSpecies)
		}
		if len(r.kinds) < mostLabels {
			r.kinds[string(cell)] = k
		}
	}
	if k.isMotion {
		p.Type = k.motion
	} else if p.Species == "" {
		p.Species = r.label(cell)
	}
	return nil
}

type kindOfBody struct {
	motion   frame.Type
	isMotion bool
}

func bodyType(cell []byte) (frame.Type, bool) {
	if string(cell) == "dynamic" {
		return frame.Dynamic, true
	}
	word := key(string(cell))
	for t := range frame.Static + 1 {
		if word == t.String() {
			return t, true
		}
	}
	return frame.Static, word == "fixed"
}

// label returns text that many rows repeat.
func (r *reader) label(cell []byte) string {
	text, ok := r.labels[string(cell)]
	if !ok {
		text = r.parseLabel(decode(cell))
		if len(r.labels) < mostLabels {
			r.labels[string(cell)] = text
		}
	}
	return text
}

func (r *reader) setSize(p *Particle, v *values) error {
	dense := v.given[sphereDensity] || v.given[discDensity]
	if dense && v.of[diameter] == 0 { // a point, whose density LAMMPS takes for its mass
		v.of[mass] = v.of[sphereDensity] + v.of[discDensity]
		v.given[diameter], v.given[sphereDensity], v.given[discDensity] = false, false, false
	}
	half := float64(v.of[diameter] / 2)
	switch {
	case v.given[radius]:
		p.Radius = v.of[radius]
		if v.given[diameter] && math.Abs(half-p.Radius) > float64(0.01*p.Radius) {
			return r.ambiguous("the diameter %v is not twice the radius %v; remove one of the columns", v.of[diameter], p.Radius)
		}
	case v.given[diameter]:
		p.Radius = half
	case r.options.Radius > 0:
		p.Radius = r.options.Radius
	default:
		return r.invalid("the particle has no radius or diameter; fill it in, or set radius for all such particles")
	}
	if p.Radius <= 0 {
		return r.invalid("the radius must be above 0, but is %v", p.Radius)
	}
	switch {
	case v.given[sphereDensity]:
		p.Mass = 4 * math.Pi / 3 * p.Radius * p.Radius * p.Radius * v.of[sphereDensity]
	case v.given[discDensity]:
		p.Mass = math.Pi * p.Radius * p.Radius * v.of[discDensity]
	default:
		p.Mass = v.of[mass]
	}
	if dense && p.Mass <= 0 {
		return r.invalid("the density must be above 0; is the atom style right?")
	}
	if p.Mass < 0 || !finite(p.Mass) {
		return r.invalid("the mass must be finite and not negative, but is %v", p.Mass)
	}
	return nil
}

func (r *reader) setMotion(p *Particle, v *values) error {
	p.Position = spatial.V(v.of[x], v.of[y])
	if !v.given[x] || !v.given[y] {
		box := r.set.Max.Sub(r.set.Min)
		p.Position = r.set.Min.Add(spatial.V(float64(v.of[scaledX]*box.X), float64(v.of[scaledY]*box.Y)))
	}
	p.Velocity = spatial.V(v.of[vx], v.of[vy])
	if !v.given[vx] && (v.of[momentumX] != 0 || v.of[momentumY] != 0) {
		if p.Mass == 0 {
			return r.ambiguous("momenta give no velocity without masses; in ASE, call set_masses before writing")
		}
		p.Velocity = spatial.V(v.of[momentumX]/p.Mass, v.of[momentumY]/p.Mass)
	}
	p.Angle, p.AngularVelocity = v.of[angle], v.of[spin]
	if !v.given[angle] && v.given[quatK] && v.given[quatW] {
		p.Angle = 2 * detmath.Atan2(v.of[quatK], v.of[quatW])
	}
	if !p.Position.IsFinite() || !p.Velocity.IsFinite() {
		return r.invalid("the position or velocity is too large")
	}
	if len(r.blocks) == 0 {
		r.plane = v.of[z]
	}
	if math.Abs(v.of[z]-r.plane) > float64(1e-3*p.Radius) {
		return r.invalid("z is %v here but %v for the first particle; the particles must lie in one x-y plane", v.of[z], r.plane)
	}
	return nil
}
