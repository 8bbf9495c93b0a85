package particles

import (
	"slices"
	"strings"
	"unicode"
)

// An atomStyle says what the rows of a LAMMPS data file hold.
type atomStyle struct {
	name     string
	atom     string // the columns of Atoms
	velocity string // those of Velocities, after id vx vy vz
}

func atomStyles() []atomStyle {
	const omega, momentum = "wx wy wz", "lx ly lz"
	return []atomStyle{
		{"sphere", "id type diameter density x y z", omega},
		{"granular", "id type diameter density x y z", omega}, // of LIGGGHTS
		{"bpm/sphere", "id mol type diameter density x y z", omega},
		{"atomic", "id type x y z", ""},
		{"charge", "id type q x y z", ""},
		{"molecular", "id mol type x y z", ""},
		{"bond", "id mol type x y z", ""},
		{"angle", "id mol type x y z", ""},
		{"full", "id mol type q x y z", ""},
		{"dipole", "id type q x y z mux muy muz", ""},
		{"ellipsoid", "id type ellipsoidflag density x y z", momentum},
		{"line", "id mol type lineflag density x y z", omega},
		{"tri", "id mol type triangleflag density x y z", omega + " " + momentum},
		{"body", "id type bodyflag mass x y z", momentum},
		{"peri", "id type volume density x y z", ""},
		{"sph", "id type rho esph cv x y z", ""},
		{"dpd", "id type theta x y z", ""},
		{"edpd", "id type edpd_temp edpd_cv x y z", ""},
		{"mdpd", "id type rho x y z", ""},
		{"spin", "id type x y z spx spy spz sp", ""},
	}
}

func styleNames() string {
	var names []string
	for _, s := range atomStyles() {
		names = append(names, s.name)
	}
	return strings.Join(names, ", ")
}

// styleNamed understands what follows LAMMPS's atom_style command, such as "hybrid sphere bond".
func styleNamed(text string) (atomStyle, bool) {
	words := strings.Fields(strings.ReplaceAll(strings.ToLower(text), "/kk", ""))
	hybrid := len(words) > 0 && words[0] == "hybrid"
	if hybrid {
		words = words[1:]
	}
	var parts []atomStyle
	for i, word := range words {
		styles := atomStyles()
		if at := slices.IndexFunc(styles, func(s atomStyle) bool { return s.name == word }); at >= 0 {
			parts = append(parts, styles[at])
		} else if i == 0 || words[i-1] != "body" && !unicode.IsDigit(rune(word[0])) { // else an argument of a style
			return atomStyle{}, false
		}
	}
	switch {
	case hybrid && len(parts) > 0:
		return hybridOf(parts), true
	case len(parts) == 1:
		return parts[0], true
	}
	return atomStyle{}, false
}

// hybridOf puts the position first, and then each column of the parts, once.
func hybridOf(parts []atomStyle) atomStyle {
	join := func(have, more string) string {
		columns := strings.Fields(have)
		for column := range strings.FieldsSeq(more) {
			if !slices.Contains(columns, column) {
				columns = append(columns, column)
			}
		}
		return strings.Join(columns, " ")
	}
	s := atomStyle{name: "hybrid", atom: "id type x y z"}
	for _, part := range parts {
		s = atomStyle{s.name + " " + part.name, join(s.atom, part.atom), join(s.velocity, part.velocity)}
	}
	return s
}

// styleInComment understands a comment that names a style, or lists its columns. Any other is only a remark.
func styleInComment(comment string) (atomStyle, bool) {
	comment = strings.TrimPrefix(strings.ToLower(strings.TrimSpace(comment)), "atom_style")
	if s, ok := styleNamed(comment); ok {
		return s, true
	}
	synonyms := strings.NewReplacer("atom-id", "id", "atom-type", "type", "molecule-id", "mol", ",", " ")
	listed := strings.Join(strings.Fields(synonyms.Replace(comment)), " ")
	for _, s := range atomStyles() {
		if slices.Contains([]string{s.atom, s.atom + " nx ny nz", s.atom + " ix iy iz"}, listed) {
			return s, true
		}
	}
	return atomStyle{}, false
}

// columns gives a density a meaning only where a diameter alone turns it into a mass.
func (s atomStyle) columns() (columns []column) {
	fields := map[string]field{"id": id, "type": species, "x": x, "y": y, "z": z, "diameter": diameter, "mass": mass}
	switch {
	case !strings.Contains(s.atom, "diameter") || strings.Contains(s.atom, "flag"):
	case strings.Contains(s.name, "granular"):
		fields["density"] = discDensity
	default:
		fields["density"] = sphereDensity
	}
	for heading := range strings.FieldsSeq(s.atom) {
		columns = append(columns, column{meaning: meaning{field: fields[heading]}, heading: heading, times: 1, by: 1})
	}
	return columns
}
