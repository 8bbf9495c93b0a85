package particles

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/scree2d/scree/internal/format/frame"
	"github.com/scree2d/scree/spatial"
)

const (
	oneAtom    = "title\n\n1 atoms\n2 atom types\n0 9 xlo xhi\n0 9 ylo yhi\n\n"
	sphereMass = 4 * math.Pi / 3 * 8 * 5 // of diameter 4 and density 5
)

func mustRead(t *testing.T, text string, options Options) *Set {
	t.Helper()
	set, err := read(text, options)
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return set
}

func TestEachAtomStyleHasItsOwnColumns(t *testing.T) {
	for _, c := range []struct {
		style, atom, velocity string
		radius, mass, spin    float64
	}{
		{"atomic", "1 2 2.5 3.5 0", "", 1, 0, 0},
		{"bond", "1 7 2 2.5 3.5 0", "", 1, 0, 0},
		{"full/kk", "1 7 2 -1 2.5 3.5 0", "", 1, 0, 0},
		{"dipole", "1 2 -1 2.5 3.5 0 1 0 0", "", 1, 0, 0},
		{"dpd", "1 2 300 2.5 3.5 0", "", 1, 0, 0},
		{"line", "1 7 2 1 5 2.5 3.5 0", "0 0 6", 1, 0, 6},
		{"ellipsoid", "1 2 1 5 2.5 3.5 0", "0 0 6", 1, 0, 0},
		{"body nparticle 2 6", "1 2 1 5 2.5 3.5 0", "0 0 6", 1, 5, 0},
		{"sphere 1", "1 2 4 5 2.5 3.5 0", "0 0 6", 2, sphereMass, 6},
		{"sphere", "1 2 0 5 2.5 3.5 0", "", 1, 5, 0},
		{"granular", "1 2 4 5 2.5 3.5 0", "0 0 6", 2, math.Pi * 4 * 5, 6},
		{"bpm/sphere", "1 7 2 4 5 2.5 3.5 0", "0 0 6", 2, sphereMass, 6},
		{"hybrid sphere atomic", "1 2 2.5 3.5 0 4 5", "0 0 6", 2, sphereMass, 6},
		{"hybrid charge full sphere", "1 2 2.5 3.5 0 -1 7 4 5", "0 0 6", 2, sphereMass, 6},
	} {
		for _, flags := range []string{"", " 1 -1 0"} {
			body := fmt.Sprintf("\n\n%s%s\n\nVelocities\n\n1 8 9 0 %s\n", c.atom, flags, c.velocity)
			for text, option := range map[string]string{"Atoms # " + c.style + body: "", "Atoms" + body: c.style, "Atoms # charge" + body: c.style} {
				p := mustRead(t, oneAtom+text, Options{Radius: 1, AtomStyle: option}).Particles[0]
				if p.Position != spatial.V(2.5, 3.5) || p.Velocity != spatial.V(8, 9) || p.Species != "2" || p.Angle != 0 ||
					p.Radius != c.radius || math.Abs(p.Mass-c.mass) > 1e-12 || p.AngularVelocity != c.spin {
					t.Errorf("%q as %q gives %+v", text, option, p)
				}
			}
		}
	}
}

func TestAnUncertainAtomStyleIsAskedFor(t *testing.T) {
	for _, atoms := range []string{
		"\n\n1 1 0 2.5 3.5 0",
		"\n\n1 1 2.5 3.5 0 0.5 2500",
		"\n\n1 1 1 1 1 2 3 0",
		"\n\n1 1 0.5 2500 2.5 3.5 0 0 0 0",
		" # hybrid\n\n1 1 2.5 3.5 0 0.5 2500",
		" # full list of grains\n\n1 1 0.5 2500 2.5 3.5 0",
		" # id type radius density x y z\n\n1 1 0.5 2500 2.5 3.5 0",
	} {
		if _, err := read(oneAtom+"Atoms"+atoms, Options{Radius: 1}); !errors.Is(err, ErrAmbiguous) ||
			!strings.HasPrefix(err.Error(), "grains:10: ") || !strings.Contains(err.Error(), "--atom-style") {
			t.Errorf("%q gives %v", atoms, err)
		}
	}
}

func TestAnAtomStyleThatCannotBeRightIsRefused(t *testing.T) {
	for _, c := range [][3]string{
		{"sphere", clean, "is for a LAMMPS data file"},
		{"shpere", oneAtom + "Atoms\n\n1 1 2 3 0\n", "not one of sphere, "},
		{"sphere bond", oneAtom + "Atoms\n\n1 1 2 3 0\n", "not one of sphere, "},
		{"sphere", oneAtom + "Atoms\n\n1 1 2 3 0\n", ":10: the atom's 5 values do not fit"},
		{"atomic", oneAtom + "Atoms\n\n1 1 1 1 1 2.5 3.5 0\n", ":10: the atom's 8 values do not fit"},
	} {
		if _, err := read(c[1], Options{Radius: 1, AtomStyle: c[0]}); !errors.Is(err, ErrInvalid) || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s gives %v, want %q", c[0], err, c[2])
		}
	}
}

func TestWhatADataFileLeavesOpenIsNoted(t *testing.T) {
	const atom = "\n\n1 1 4 5 2 3 0\n"
	for _, c := range [][3]string{
		{"", oneAtom + "Atoms # granular" + atom, "took the mass of a disc"},
		{"", "LIGGGHTS " + oneAtom + "Atoms # sphere" + atom, "took the mass of a sphere"},
		{"sphere", oneAtom + "Atoms" + atom, "took the mass of a sphere"},
		{"sphere", oneAtom + "Atoms # full" + atom, "though it says full"},
		{"", "# units = metal\n" + oneAtom + "Atoms # sphere" + atom, `"metal"`},
		{"", oneAtom + "Masses\n\n2 7\n\nAtoms\n\n1 1 2 3 0\n", "gives type 1 no mass"},
		{"", oneAtom + "Atoms # ellipsoid" + atom + "Velocities\n\n1 0 0 0 0 0 1\n", "angular momenta"},
		{"", oneAtom + "Atoms # sphere" + atom + "Velocites\n\n1 1 0 0\n", `ignored the section "Velocites"`},
		{"", "title\n1 atoms\n9 0 0 avec\n1 9 0 bvec\nAtoms # sphere" + atom, "ignored the box"},
	} {
		if notes := mustRead(t, c[1], Options{Radius: 1, AtomStyle: c[0]}).Notes; !strings.Contains(fmt.Sprint(notes), c[2]) {
			t.Errorf("%q has the notes %q, want %q", c[1], notes, c[2])
		}
	}
}

func TestTheFirstLineOfADataFileMayBeAnything(t *testing.T) {
	for _, title := range []string{"2D packing of 2 atoms", "1,000 atoms", "0.5 atoms a metre", "Atoms", "", "# note", "two\nlines"} {
		text := title + strings.TrimPrefix(oneAtom, "title") + "Atoms\n\n1 1 2.5 3.5 0\n"
		if p := mustRead(t, text, Options{Radius: 1}).Particles[0]; p.Position != spatial.V(2.5, 3.5) {
			t.Errorf("%q gives %+v", title, p)
		}
	}
	mustRead(t, strings.TrimPrefix(oneAtom, "title\n\n")+"Atoms\n\n1 1 2.5 3.5 0\n", Options{Radius: 1})
}

func TestLabelsAndNumbersNameTheSameAtomTypes(t *testing.T) {
	spellings := [][]any{{"1", "2"}, {"big", "fixed"}}
	for _, inMasses := range spellings {
		for _, inAtoms := range spellings {
			text := dataHead + "Atom Type Labels\n\n1 big\n2 fixed\n\n" + fmt.Sprintf("Masses\n\n%s 7\n%s 3\n\n", inMasses...) +
				"Pair Coeffs # lj/cut\n\n1 1 1\n2 1 1\n\n" + fmt.Sprintf("Atoms # atomic\n\n1 %s 2 3 0\n2 %s 6 7 0\n", inAtoms...)
			if p := mustRead(t, text, Options{Radius: 1}).Particles; p[0].Mass != 7 || p[1].Mass != 3 || p[1].Species != inAtoms[1] || p[1].Type != frame.Dynamic {
				t.Errorf("%q gives %+v", text, p)
			}
		}
	}
}

func TestADumpsVariablesAndComputesAreLeftAlone(t *testing.T) {
	const text = "ITEM: NUMBER OF ATOMS\n1\nITEM: ATOMS id typelabel x y v_x v_y c_x d_m i_d v_angle v_disc\n1 sand 2 3 4 4 4 4 4 4 0\n"
	want := Particle{ID: 1, Species: "sand", Position: spatial.V(2, 3), Radius: 1, Line: 4}
	if set := mustRead(t, text, Options{Radius: 1}); set.Particles[0] != want || !strings.Contains(fmt.Sprint(set.Notes), "v_x") {
		t.Errorf("got %+v", set)
	}
}

func TestADumpKeepsItsBoxOnlyIfItIsARectangle(t *testing.T) {
	for bounds, kept := range map[string]bool{
		"pp ff pp\n1 11\n2 22\n-1 1":                              true,
		"xy xz yz pp ff pp\n1 11 0\n2 22 0\n-1 1 0":               true,
		"abc origin pp ff pp\n10 0 0 1\n0 20 0 2\n0 0 1 -0.5":     true,
		"xy xz yz pp ff pp\n1 14 3\n2 22 0\n-1 1 0":               false,
		"xy xz yz pp ff pp\n1 11 0\n2 25 0\n-1 1 3":               false,
		"abc origin pp ff pp\n10 0 0 1\n3 20 0 2\n0 0 1 -0.5":     false,
		"abc origin pp ff pp\n-10 0 0 11\n0 -20 0 22\n0 0 1 -0.5": false,
	} {
		set := mustRead(t, "ITEM: NUMBER OF ATOMS\n1\nITEM: BOX BOUNDS "+bounds+"\nITEM: ATOMS x y\n2 3\n", Options{Radius: 1})
		if has := set.Min == spatial.V(1, 2) && set.Max == spatial.V(11, 22) && set.Periodic == [2]bool{true, false}; has != kept || (set.Notes == nil) != kept {
			t.Errorf("%q gives %+v", bounds, set)
		}
	}
}
