package particles

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/scree2d/scree/spatial"
)

// A dataFile is the state of reading a file for LAMMPS's read_data.
type dataFile struct {
	*reader
	liggghts   bool // the title says so
	atoms      int
	box        cell
	style      atomStyle
	typeOf     map[string]string  // the number of each label
	masses     map[string]float64 // by atom type, as a number or a label
	velocities []velocity
}

type velocity struct {
	id     int64
	line   int
	linear spatial.Vec
	spin   float64
}

func (r *reader) data() error {
	r.parseLabel, r.sortByID = strings.Clone, true
	r.startFrame()
	d := &dataFile{reader: r, typeOf: map[string]string{}, masses: map[string]float64{}}
	if r.next() {
		d.readTitle()
	}
	section := ""
	for r.nextWords() {
		var err error
		switch {
		case section == "" && d.atoms == 0 && d.isHeading(section):
			d.readTitle() // it has more lines
		case d.isHeading(section):
			section = strings.ToLower(string(bytes.Join(r.cells, []byte(" "))))
			if first, _, _ := strings.Cut(section, " "); first == "atoms" || first == "masses" || first == "velocities" {
				section = first
			}
			err = d.startSection(section)
		case section == "":
			err = d.readHeaderLine()
		case section == "atoms":
			err = r.invalid("there are more than the %d atoms that the header says", d.atoms)
		case section == "atom type labels":
			err = d.readLabel()
		case section == "masses":
			err = d.readMass()
		case section == "velocities":
			err = d.readVelocity()
		}
		if err != nil {
			return err
		}
	}
	r.setCell(d.box, [2]bool{})
	return d.merge()
}

// readTitle takes any line, as LAMMPS does, even one that starts with a number.
func (d *dataFile) readTitle() {
	d.liggghts = d.liggghts || bytes.Contains(bytes.ToUpper(d.text), []byte("LIGGGHTS"))
	if _, style, ok := strings.Cut(string(d.text), "units = "); ok {
		d.noteUnits(strings.TrimSpace(style))
	}
	if marks := d.marks; d.splitWords() {
		_ = d.readHeaderLine() // in case the title was left out
		d.marks = marks        // "1,000 atoms" in a title says nothing of the numbers below
	}
}

// isHeading tells the name of a section from a row, which may start with the label of a type.
func (d *dataFile) isHeading(section string) bool {
	if (section == "masses" || strings.HasSuffix(section, " coeffs")) && len(d.cells) > 1 && !unicode.IsLetter(rune(d.cells[1][0])) {
		return false
	}
	return unicode.IsLetter(rune(d.cells[0][0]))
}

func (d *dataFile) startSection(section string) error {
	switch {
	case section == "atoms":
		return d.readAtoms()
	case section != "masses" && section != "velocities" && !strings.HasSuffix(section, " coeffs") && !strings.HasSuffix(section, " labels"):
		d.note("ignored the section %.40q", bytes.Join(d.cells, []byte(" ")))
	}
	return nil
}

func (d *dataFile) readHeaderLine() (err error) {
	if len(d.cells) > 1 && bytes.EqualFold(d.cells[1], []byte("atoms")) {
		d.atoms, err = d.count(d.cells[0])
		return err
	}
	var v [3]float64
	switch strings.ToLower(string(d.cells[len(d.cells)-1])) {
	case "xhi":
		err = d.numbers(v[:2], d.cells)
		d.box.origin[0], d.box.a[0] = v[0], v[1]-v[0]
	case "yhi":
		err = d.numbers(v[:2], d.cells)
		d.box.origin[1], d.box.b[1] = v[0], v[1]-v[0]
	case "yz":
		err = d.numbers(d.box.b[:1], d.cells)
	case "avec":
		err = d.numbers(d.box.a[:], d.cells)
	case "bvec":
		err = d.numbers(d.box.b[:], d.cells)
	case "origin":
		err = d.numbers(d.box.origin[:], d.cells)
	}
	return err
}

func (d *dataFile) readAtoms() error {
	if len(d.blocks) > 0 {
		return d.invalid("there is a second Atoms section")
	}
	_, comment, _ := strings.Cut(string(d.text), "#")
	for i := range d.atoms {
		if !d.nextWords() || d.isHeading("atoms") {
			return d.invalid("the Atoms section ends after %d of %d atoms", i, d.atoms)
		}
		if i == 0 {
			if err := d.setStyle(comment); err != nil {
				return err
			}
		}
		if n := len(d.columns); len(d.cells) != n && (len(d.cells) != n+3 || !d.areImageFlags(d.cells[n:])) {
			return d.invalid("the atom's %d values do not fit the style %s, which has %q and perhaps three whole image flags", len(d.cells), d.style.name, d.style.atom)
		}
		if err := d.row(); err != nil {
			return err
		}
	}
	return nil
}

func (d *dataFile) areImageFlags(cells [][]byte) bool {
	return !slices.ContainsFunc(cells, func(cell []byte) bool { _, whole := d.integer(cell); return !whole })
}

// setStyle never goes by the width of a row, unless it is five: each greater one fits styles that put x in different places.
func (d *dataFile) setStyle(comment string) error {
	given, isGiven := styleNamed(d.options.AtomStyle)
	written, isWritten := styleInComment(comment)
	switch {
	case isGiven:
		if d.style = given; isWritten && written != given {
			d.note("read it in the atom style %s, though it says %s", given.name, written.name)
		}
	case isWritten:
		d.style = written
	case len(d.cells) == 5:
		d.style, _ = styleNamed("atomic")
	case strings.TrimSpace(comment) == "":
		return d.ambiguous("rows of %d values fit several atom styles; %s", len(d.cells), askForStyle)
	default:
		return d.ambiguous("the comment %.40q does not tell the columns of the atoms; %s", strings.TrimSpace(comment), askForStyle)
	}
	switch d.columns = d.style.columns(); {
	case d.has(discDensity):
		d.note("took the mass of a disc, πr²ρ, as LIGGGHTS does in 2D; the atom style sphere gives ⁴⁄₃πr³ρ")
	case d.has(sphereDensity) && (d.liggghts || !isWritten):
		d.note("took the mass of a sphere, ⁴⁄₃πr³ρ, as LAMMPS does; the atom style granular gives πr²ρ, as LIGGGHTS does in 2D")
	}
	return d.settleColumns()
}

const askForStyle = `name the style, such as sphere or "hybrid sphere bond", with --atom-style, as atom_style in a scene, or in the file as "Atoms # sphere"`

func (d *dataFile) readLabel() error {
	if len(d.cells) != 2 || len(d.typeOf) > MaxColumns {
		return d.invalid("expected an atom type and its label, for up to %d types", MaxColumns)
	}
	d.typeOf[d.label(d.cells[1])] = d.atomType(string(d.cells[0]))
	return nil
}

// atomType spells a type in one way, whether it is written as a label, as 1, or as 1.0.
func (d *dataFile) atomType(written string) string {
	if number, ok := d.typeOf[written]; ok {
		return number
	}
	if n, ok := d.integer([]byte(written)); ok {
		return strconv.FormatInt(n, 10)
	}
	return written
}

func (d *dataFile) readMass() error {
	var mass [1]float64
	err := d.numbers(mass[:], d.cells[1:])
	if err == nil && (mass[0] < 0 || len(d.masses) > MaxColumns) {
		err = d.invalid("a mass is negative, or there are over %d atom types", MaxColumns)
	}
	d.masses[d.atomType(d.label(d.cells[0]))] = mass[0]
	return err
}

func (d *dataFile) readVelocity() error {
	headings := strings.Fields("vx vy vz " + cmp.Or(d.style.velocity, "wx wy wz"))
	id, ok := d.integer(d.cells[0])
	if n := len(d.cells) - 1; !ok || n != 3 && n != len(headings) {
		return d.invalid(`expected "id vx vy vz", and perhaps %q too`, strings.Join(headings[3:], " "))
	}
	if len(d.velocities) == d.atoms {
		return d.invalid("there are more velocities than the %d atoms", d.atoms)
	}
	values := make([]float64, len(headings))
	err := d.numbers(values[:len(d.cells)-1], d.cells[1:])
	v := velocity{id: id, line: d.line, linear: spatial.V(values[0], values[1])}
	if at := slices.Index(headings, "wz"); at >= 0 {
		v.spin = values[at]
	} else if values[len(values)-1] != 0 {
		d.note("ignored the angular momenta")
	}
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
		particles[i].Velocity, particles[i].AngularVelocity = v.linear, v.spin
	}
	for i := range particles {
		if p := &particles[i]; p.Mass == 0 && len(d.masses) > 0 {
			if p.Mass = d.masses[d.atomType(p.Species)]; p.Mass == 0 {
				d.note("the Masses section gives type %.40s no mass, so its material does", p.Species)
			}
		}
	}
	d.set.Particles = particles
	return nil
}
