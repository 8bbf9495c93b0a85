package particles

import (
	"bytes"
	"slices"
	"strings"

	"github.com/scree2d/scree/spatial"
)

// dump reads the text files of LAMMPS's dump atom and dump custom.
func (r *reader) dump() error {
	r.parseLabel, r.sortByID = strings.Clone, true
	count, started := -1, false
	for r.nextWords() {
		item, isItem := strings.CutPrefix(strings.ToLower(string(bytes.Join(r.cells, []byte(" ")))), "item:")
		if item = strings.TrimSpace(item); !isItem {
			if r.set.Frames > 0 && !started {
				return r.invalid("there are more rows than NUMBER OF ATOMS says")
			}
			continue // a title, or the value of an item that does not matter here
		}
		if !started {
			r.startFrame()
			count, started = -1, true
		}
		var err error
		switch words := strings.Fields(item); {
		case item == "units" && r.nextWords():
			r.noteUnits(string(r.cells[0]))
		case item == "number of atoms" && r.nextWords():
			count, err = r.count(r.cells[0])
		case strings.HasPrefix(item, "number of") && item != "number of atoms":
			err = r.invalid("this is a dump of bonds or contacts, not of particles")
		case strings.HasPrefix(item, "box bounds"):
			err = r.dumpBox(words[2:])
		case len(words) > 0 && words[0] == "atoms":
			if count < 0 {
				return r.invalid("ITEM: NUMBER OF ATOMS must come before the atoms")
			}
			if err = r.setHeadings(words[1:]); err == nil {
				err = r.rows(count)
			}
			if started = false; r.done() {
				return err
			}
		}
		if err != nil {
			return err
		}
	}
	if started {
		return r.cutShort("before ITEM: ATOMS")
	}
	return nil
}

func (r *reader) dumpBox(flags []string) error {
	var bounds [2][3]float64 // low, high and tilt, for x and y
	for axis := range bounds {
		if !r.nextWords() {
			return r.cutShort("in the box bounds")
		}
		if err := r.numbers(bounds[axis][:min(max(len(r.cells), 2), 3)], r.cells); err != nil {
			return err
		}
	}
	var periodic [2]bool
	if n := len(flags); n >= 3 {
		periodic = [2]bool{flags[n-3] == "pp", flags[n-2] == "pp"}
	}
	tilted := bounds[0][2] != 0 || slices.Contains(flags, "abc")
	r.setBox(spatial.V(bounds[0][0], bounds[1][0]), spatial.V(bounds[0][1], bounds[1][1]), periodic, tilted)
	return nil
}

// numbers fills into from the first words.
func (r *reader) numbers(into []float64, words [][]byte) error {
	if len(words) < len(into) {
		return r.invalid("expected %d numbers, but found %d", len(into), len(words))
	}
	for i := range into {
		var ok bool
		if into[i], ok = r.number(words[i]); !ok {
			return r.invalid("%.40q is not a finite number", decode(words[i]))
		}
	}
	return nil
}

func (r *reader) noteUnits(style string) {
	if !strings.EqualFold(style, "si") && !strings.EqualFold(style, "lj") {
		r.note("its LAMMPS units are %.20q, but its numbers are taken as SI", style)
	}
}
