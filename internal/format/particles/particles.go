// Package particles reads discs from CSV and TSV, extended XYZ, and LAMMPS dump and data files.
//
// Call [Load], show the user the Notes of the result, and spawn a body for each of its Particles.
// The format, compression, encoding and separator are told from the content; [Matches] says
// whether a name on the command line looks like a particle file rather than a scene. Give users
// a way to set each field of [Options], under the names radius, frame, decimal and atom_style,
// since error messages point to them.
package particles

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/scree2d/scree/internal/format/frame"
	"github.com/scree2d/scree/spatial"
)

// Limits on a file.
const (
	MaxParticles = 1 << 24 // in one frame
	MaxLine      = 1 << 20 // bytes in a line, or in a row that spans lines
	MaxColumns   = 1 << 14
	MaxSwelling  = 200 // bytes out of a compressed file for each byte in, after the first 32 MiB
)

// The kinds of [Error].
var (
	ErrInvalid   = errors.New("invalid particle file")
	ErrAmbiguous = errors.New("ambiguous particle file")
	ErrTooLarge  = errors.New("particle file past a limit")
)

// An Error is a fault at one place in a file.
type Error struct {
	File    string
	Line    int // from 1; 0 for the file as a whole
	Kind    error
	Message string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.File + ": " + e.Message
	}
	return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Message)
}

// Unwrap returns the kind of the error.
func (e *Error) Unwrap() error { return e.Kind }

// Options supply what a file may not say.
type Options struct {
	Radius  float64 // m, for particles that have none; 0 makes them an error
	Frame   int     // counted from 1; 0 is the last
	Decimal byte    // the decimal mark, '.' or ','; 0 tells it from the file

	AtomStyle string // of a LAMMPS data file, as its atom_style command takes it; empty leaves it to the file
}

// A Particle is a disc. Its numbers are finite and in SI units.
type Particle struct {
	ID              int64  // 0 if the file has none
	Name            string // may be empty
	Material        string // a name from a material column, or empty
	Species         string // a LAMMPS atom type, an element or a like label, or empty
	Position        spatial.Vec
	Velocity        spatial.Vec
	Angle           float64
	AngularVelocity float64
	Radius          float64 // above 0
	Mass            float64 // 0 if the file has none
	Line            int32
	Type            frame.Type
}

// A Set is one frame of a file.
type Set struct {
	Particles []Particle  // at least one; in order of ID for LAMMPS files, else in the file's order
	Min, Max  spatial.Vec // the file's box; both zero if it has none
	Periodic  [2]bool
	Frames    int      // how many were read: all of them, unless Options.Frame chose one
	Skipped   int      // rows that are not discs
	Notes     []string // what was skipped or assumed, as sentences for the user
}

// Matches reports whether path has an extension that particle files have. Among them are
// some that cannot be read, for which [Read] says what to do.
func Matches(path string) bool {
	name := plainName(path)
	const extensions = ".csv .tsv .tab .txt .dat .xyz .extxyz .exyz .dump .lammpstrj .data .lmp .parquet .pvd .vtp .xlsx .xls .ods"
	return slices.Contains(strings.Fields(extensions), filepath.Ext(name)) ||
		(strings.HasPrefix(name, "dump.") || strings.HasPrefix(name, "data.")) &&
			!slices.Contains([]string{".json", ".yaml", ".yml"}, filepath.Ext(name))
}

func plainName(path string) string {
	return strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(filepath.Base(path)), ".gz"), ".zst")
}

// Load reads the file at path.
func Load(path string, options Options) (*Set, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return Read(file, path, options)
}

// Read reads a file from a stream. Its errors are of type [*Error], and call the file name.
func Read(stream io.Reader, name string, options Options) (*Set, error) {
	r := &reader{name: name, options: options, labels: map[string]string{}, kinds: map[string]kindOfBody{}}
	if !(options.Radius >= 0 && finite(options.Radius)) || options.Frame < 0 || !strings.Contains("\x00.,", string(rune(options.Decimal))) {
		return nil, r.invalid(`radius and frame cannot be negative, and decimal must be "." or ","`)
	}
	if _, ok := styleNamed(options.AtomStyle); !ok && options.AtomStyle != "" {
		return nil, r.invalid("the atom style %.40q is not one of %s, nor hybrid followed by some of them", options.AtomStyle, styleNames())
	}
	text, release, err := r.unpack(stream)
	if err != nil {
		return nil, err
	}
	defer release()
	head, _ := text.Peek(headSize) // a failure comes again when the lines are read
	parse, err := r.recognise(head)
	if err != nil {
		return nil, err
	}
	r.scan(text)
	err = parse()
	if r.broken != nil {
		return nil, r.broken // the cause of whatever the parser then found missing
	}
	if err != nil {
		return nil, err
	}
	return r.finish()
}
