package particles

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/scree2d/scree/spatial"
)

// A dataFile is the state of reading a file for LAMMPS's read_data.
type dataFile struct {
	*reader
	atoms      int
	x, y       [2]float64 // the box
	tilt       [1]float64
	masses     map[string]float64 // by atom type
	velocities []velocity
}

type velocity struct {
	id     int64
	line   int
	values [6]float64 // vx vy vz wx wy wz
}

func (r *reader) data() error {
	r.parseLabel, r.sortByID = strings.Clone, true
	r.startFrame()
	d := &dataFile{reader: r, masses: map[string]float64{}}
	section := ""
	for r.nextWords() {
		var err error
		switch first := r.cells[0]; {
		case section == "" && d.atoms == 0 && unicode.IsLetter(rune(first[0])): // the title
			if _, style, ok := strings.Cut(string(r.text), "units = "); ok {
				r.noteUnits(strings.TrimSpace(style))
			}
		case unicode.IsLetter(rune(first[0])):
			if section = strings.ToLower(string(first)); section == "atoms" {
				err = d.readAtoms()
			} else if section == "bonds" || section == "ellipsoids" || section == "lines" || section == "bodies" {
				r.note("ignored the section %s", first)
			}
		case section == "":
			err = d.readHeaderLine()
		case section == "atoms":
			err = r.invalid("there are more than the %d atoms that the header says", d.atoms)
		case section == "masses":
			var mass [1]float64
			if err = r.numbers(mass[:], r.cells[1:]); err == nil && (mass[0] < 0 || len(d.masses) > MaxColumns) {
				err = r.invalid("a mass is negative, or there are over %d atom types", MaxColumns)
			}
			d.masses[string(first)] = mass[0]
		case section == "velocities":
			err = d.readVelocity()
		}
		if err != nil {
			return err
		}
	}
	r.setBox(spatial.V(d.x[0], d.y[0]), spatial.V(d.x[1], d.y[1]), [2]bool{}, d.tilt[0] != 0)
	return d.merge()
}

func (d *dataFile) readHeaderLine() (err error) {
	switch strings.ToLower(string(d.cells[len(d.cells)-1])) {
	case "atoms":
		d.atoms, err = d.count(d.cells[0])
	case "xhi":
		err = d.numbers(d.x[:], d.cells)
	case "yhi":
		err = d.numbers(d.y[:], d.cells)
	case "yz":
		err = d.numbers(d.tilt[:], d.cells)
	}
	return err
}

func (d *dataFile) readAtoms() error {
	if len(d.blocks) > 0 {
		return d.invalid("there is a second Atoms section")
	}
	_, comment, _ := bytes.Cut(bytes.ToLower(d.text), []byte("#"))
	style := strings.TrimSpace(string(comment))
	for i := range d.atoms {
		if !d.nextWords() || unicode.IsLetter(rune(d.cells[0][0])) {
			return d.invalid("the Atoms section ends after %d of %d atoms", i, d.atoms)
		}
		if i == 0 {
			if err := d.setStyle(style); err != nil {
				return err
			}
		}
		if n := len(d.columns); len(d.cells) != n && len(d.cells) != n+3 { // with image flags
			return d.invalid("the atom has %d values, but its style has %d", len(d.cells), n)
		}
		if err := d.row(); err != nil {
			return err
		}
	}
	return nil
}

// setStyle chooses the columns by the comment after "Atoms", or else by the width of the first row.
func (d *dataFile) setStyle(style string) error {
	switch n := len(d.cells); {
	case style != "":
	case n == 5 || n == 8:
		style = "atomic"
	case (n == 7 || n == 10) && len(d.masses) == 0: // spheres have no Masses section
		style = "sphere"
	default:
		return d.ambiguous(`rows of %d values fit several atom styles; name the style, as in "Atoms # sphere"`, n)
	}
	headings, ok := map[string]string{
		"sphere":    "id type diameter density x y z",
		"granular":  "id type diameter density x y z", // LIGGGHTS
		"atomic":    "id type x y z",
		"charge":    "id type q x y z",
		"molecular": "id mol type x y z",
		"full":      "id mol type q x y z",
	}[strings.TrimSuffix(style, "/kk")]
	if !ok {
		return d.invalid("the atom style %.40q is not sphere, atomic, charge, molecular or full", style)
	}
	d.columns = nil
	for heading := range strings.FieldsSeq(headings) {
		c := d.parseHeading(heading)
		if heading == "density" {
			c.field = sphereDensity
		}
		d.columns = append(d.columns, c)
	}
	return d.settleColumns()
}

func (d *dataFile) readVelocity() error {
	id, ok := d.integer(d.cells[0])
	if n := len(d.cells); !ok || n != 4 && n != 7 {
		return d.invalid(`expected "id vx vy vz", and for spheres "wx wy wz" too`)
	}
	if len(d.velocities) == d.atoms {
		return d.invalid("there are more velocities than the %d atoms", d.atoms)
	}
	v := velocity{id: id, line: d.line}
	err := d.numbers(v.values[:len(d.cells)-1], d.cells[1:])
	d.velocities = append(d.velocities, v)
	return err
}

// merge gives the atoms their masses and velocities.
func (d *dataFile) merge() error {
	particles := slices.Concat(d.blocks...)
	sortByID(particles)
	if n := len(d.velocities); n > 0 && n < len(particles) {
		return d.invalid("the Velocities section ends after %d of %d atoms", n, len(particles))
	}
	for _, v := range d.velocities {
		i, found := slices.BinarySearchFunc(particles, v.id, func(p Particle, id int64) int { return cmp.Compare(p.ID, id) })
		if !found {
			return d.errorAt(v.line, ErrInvalid, "there is no atom %d for this velocity", v.id)
		}
		particles[i].Velocity, particles[i].AngularVelocity = spatial.V(v.values[0], v.values[1]), v.values[5]
	}
	for i := range particles {
		if p := &particles[i]; p.Mass == 0 {
			p.Mass = d.masses[p.Species]
		}
	}
	d.set.Particles = particles
	return nil
}
