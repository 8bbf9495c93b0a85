package particles

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/scree2d/scree/internal/format/frame"
)

// xyz reads frames of a count, a line of key=value pairs, and a row for each particle.
func (r *reader) xyz() error {
	r.parseLabel = frame.ParseWord
	pair := regexp.MustCompile(`(\w+)\s*=\s*("(?:[^"\\]|\\.)*"|'[^']*'|\{[^}]*\}|\[(?:[^\[\]]|\[[^\]]*\])*\]|\S+)`)
	for !r.done() && r.nextWords() {
		n, err := r.count(r.cells[0])
		if err != nil {
			return err
		}
		if len(r.cells) > 1 {
			return r.invalid("expected only the number of particles, but found %d values", len(r.cells))
		}
		r.startFrame()
		if !r.next() {
			return r.cutShort("after the number of particles")
		}
		info := map[string]string{}
		for _, match := range pair.FindAllSubmatch(r.text, -1) {
			info[strings.ToLower(string(match[1]))] = strings.Trim(string(match[2]), `"'{}[] `)
		}
		if err := r.xyzBox(info); err != nil {
			return err
		}
		if err := r.xyzColumns(info["properties"]); err != nil {
			return err
		}
		if err := r.rows(n); err != nil {
			return err
		}
	}
	return nil
}

// xyzColumns reads a list such as species:S:1:pos:R:3.
func (r *reader) xyzColumns(properties string) error {
	if properties == "" {
		properties = "species:S:1:pos:R:3"
	}
	parts := strings.Split(properties, ":")
	if len(parts)%3 != 0 {
		return r.invalid("Properties must be a list of name:type:count")
	}
	var headings []string
	for ; len(parts) > 0 && len(headings) <= MaxColumns; parts = parts[3:] {
		property := parts[0]
		n, err := strconv.Atoi(parts[2])
		switch {
		case err != nil || n < 1 || n > MaxColumns:
			return r.invalid("the property %.40q cannot have %.40q columns", property, parts[2])
		case property == "Z": // the atomic number
			property = "atomic_number"
		case strings.EqualFold(property, "positions"):
			property = "pos"
		}
		for i := range n {
			switch {
			case n == 1:
				headings = append(headings, property)
			case n <= 4:
				headings = append(headings, property+"."+"xyzw"[i:i+1])
			default:
				headings = append(headings, property+".column"+strconv.Itoa(i+1))
			}
		}
	}
	return r.setHeadings(headings, r.parseHeading)
}

func (r *reader) xyzBox(info map[string]string) error {
	list := func(key string) []string {
		return strings.FieldsFunc(info[key], func(c rune) bool { return strings.ContainsRune(" \t,[]", c) })
	}
	if info["lattice"] == "" {
		return nil
	}
	var v [12]float64 // the lattice, then the origin
	words := append(list("lattice"), list("origin")...)
	if len(words) != 9 && len(words) != 12 {
		return r.invalid("Lattice must have nine numbers, and Origin three")
	}
	for i, word := range words {
		var ok bool
		if v[i], ok = r.number([]byte(word)); !ok {
			return r.invalid("%.40q in Lattice or Origin is not a finite number", word)
		}
	}
	periodic := [2]bool{true, true}
	if pbc := list("pbc"); len(pbc) > 0 {
		for axis := range periodic {
			periodic[axis] = strings.ContainsAny(pbc[min(axis, len(pbc)-1)], "Tt1")
		}
	}
	r.setCell(cell{origin: [3]float64(v[9:]), a: [3]float64(v[0:]), b: [3]float64(v[3:])}, periodic)
	return nil
}
