package particles

import (
	"bufio"
	"cmp"
	"fmt"
	"slices"
)

const blockSize = 1024

// A reader holds what the parsers of all formats share.
type reader struct {
	name    string
	options Options

	lines  *bufio.Scanner
	line   int
	text   []byte   // the present line, with its ending
	cells  [][]byte // its parts
	broken error    // why the lines ended early

	words             map[string]meaning // the known headings
	columns           []column
	parseLabel        func(string) string   // undoes the format's escaping of names
	labels            map[string]string     // materials and species, each stored once
	kinds             map[string]kindOfBody // the values of a type column
	aMotion, aSpecies string                // one of each from it
	marks             decimalMarks

	set      Set
	blocks   [][]Particle // the present frame; one growing slice would be copied again and again
	plane    float64      // the z of its first particle
	sortByID bool
}

func (r *reader) errorAt(line int, kind error, format string, args ...any) error {
	return &Error{File: r.name, Line: line, Kind: kind, Message: fmt.Sprintf(format, args...)}
}

func (r *reader) invalid(format string, args ...any) error {
	return r.errorAt(r.line, ErrInvalid, format, args...)
}

func (r *reader) ambiguous(format string, args ...any) error {
	return r.errorAt(r.line, ErrAmbiguous, format, args...)
}

func (r *reader) note(format string, args ...any) {
	const mostNotes = 20
	if text := r.name + ": " + fmt.Sprintf(format, args...); len(r.set.Notes) < mostNotes && !slices.Contains(r.set.Notes, text) {
		r.set.Notes = append(r.set.Notes, text)
	}
}

// done reports whether the frame that the user chose has been read.
func (r *reader) done() bool { return r.options.Frame > 0 && r.set.Frames == r.options.Frame }

// startFrame forgets the frame before.
func (r *reader) startFrame() {
	r.set = Set{Frames: r.set.Frames + 1, Notes: r.set.Notes}
	r.blocks = r.blocks[:0]
}

func (r *reader) add(p Particle) error {
	n := len(r.blocks)
	if n == 0 || len(r.blocks[n-1]) == blockSize {
		if n*blockSize >= MaxParticles {
			return r.errorAt(r.line, ErrTooLarge, "there are more than %d particles", MaxParticles)
		}
		r.blocks = slices.Grow(r.blocks, 1)[:n+1] // finds the block of an earlier frame, if there is one
		r.blocks[n] = slices.Grow(r.blocks[n][:0], blockSize)
		n++
	}
	r.blocks[n-1] = append(r.blocks[n-1], p)
	return nil
}

// count reads a line that holds only the number of particles in a frame.
func (r *reader) count(word []byte) (int, error) {
	n, ok := r.integer(word)
	switch {
	case !ok || n < 0:
		return 0, r.invalid("expected the number of particles, but found %.40q", word)
	case n > MaxParticles:
		return 0, r.errorAt(r.line, ErrTooLarge, "%d particles are more than the limit of %d", n, MaxParticles)
	}
	return int(n), nil
}

// rows reads the n rows of a frame whose values are parted by white space.
func (r *reader) rows(n int) error {
	for i := range n {
		if !r.nextWords() {
			return r.cutShort(fmt.Sprintf("after %d of %d particles", i, n))
		}
		if len(r.cells) < len(r.columns) && r.text[len(r.text)-1] > ' ' {
			return r.cutShort("in the middle of a line")
		}
		if len(r.cells) != len(r.columns) {
			return r.invalid("particle %d of %d has %d values, but there are %d columns", i+1, n, len(r.cells), len(r.columns))
		}
		if err := r.row(); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) cutShort(where string) error {
	if r.set.Frames > 1 {
		return r.invalid("the file ends %s; set frame to %d to read the last whole frame", where, r.set.Frames-1)
	}
	return r.invalid("the file ends %s", where)
}

// finish makes the checks that need the whole frame.
func (r *reader) finish() (*Set, error) {
	if err := r.checkDecimalMarks(); err != nil {
		return nil, err
	}
	set := r.set
	if set.Particles == nil {
		set.Particles = slices.Concat(r.blocks...)
	}
	switch {
	case r.options.Frame > set.Frames && set.Frames > 0:
		return nil, r.errorAt(0, ErrInvalid, "there is no frame %d: the last is %d", r.options.Frame, set.Frames)
	case len(set.Particles) == 0 && set.Skipped > 0:
		return nil, r.errorAt(0, ErrInvalid, "none of its %d bodies is a disc", set.Skipped)
	case len(set.Particles) == 0:
		return nil, r.errorAt(0, ErrInvalid, "there are no particles in it")
	}
	if r.sortByID {
		sortByID(set.Particles)
	}
	if err := r.checkIDs(set.Particles); err != nil {
		return nil, err
	}
	if set.Skipped > 0 {
		r.note("left out walls and other bodies that are not discs: %d", set.Skipped)
	}
	if set.Frames > 1 && r.options.Frame == 0 {
		r.note("read the last of %d frames", set.Frames)
	}
	set.Notes = r.set.Notes
	return &set, nil
}

// sortByID keeps the order of equal IDs, as in a file that has none.
func sortByID(particles []Particle) {
	slices.SortFunc(particles, func(a, b Particle) int { return cmp.Or(cmp.Compare(a.ID, b.ID), cmp.Compare(a.Line, b.Line)) })
}

// checkIDs catches frames that follow each other with nothing to part them.
func (r *reader) checkIDs(particles []Particle) error {
	ids := make([]int64, 0, len(particles))
	for i := range particles {
		if id := particles[i].ID; id != 0 {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	for i := 1; i < len(ids); i++ {
		if ids[i] == ids[i-1] {
			same := func(p Particle) bool { return p.ID == ids[i] }
			first := slices.IndexFunc(particles, same)
			second := first + 1 + slices.IndexFunc(particles[first+1:], same)
			return r.errorAt(int(particles[second].Line), ErrAmbiguous,
				"id %d is on line %d too; if these are different frames, number them in a column named step or frame", ids[i], particles[first].Line)
		}
	}
	return nil
}
