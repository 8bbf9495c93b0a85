package particles

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/scree2d/scree/spatial"
)

const (
	clean    = "x,y,radius\n0.5,-2,0.25\n1200.5,3,0.5\n"
	dumpHead = "ITEM: TIMESTEP\n0\nITEM: NUMBER OF ATOMS\n2\nITEM: BOX BOUNDS pp ff pp\n0 2048\n-4 4\n-1 1\n"
	dataHead = "title\n\n2 atoms\n1 atom types\n0 9 xlo xhi\n0 9 ylo yhi\n\n"
)

func gzipped(text string) string {
	var packed bytes.Buffer
	z := gzip.NewWriter(&packed)
	_, _ = z.Write([]byte(text))
	_ = z.Close()
	return packed.String()
}

func utf16(order unicode.Endianness, bom unicode.BOMPolicy) string {
	text, _ := unicode.UTF16(order, bom).NewEncoder().String(clean)
	return text
}

// spellingsOfClean are files that hold the same two discs.
func spellingsOfClean() map[string]string {
	return map[string]string{
		"clean":             clean,
		"CRLF and BOM":      "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":                strings.ReplaceAll(clean, "\n", "\r"),
		"UTF-16":            utf16(unicode.LittleEndian, unicode.UseBOM),
		"bare UTF-16":       utf16(unicode.BigEndian, unicode.IgnoreBOM),
		"bare UTF-16LE":     utf16(unicode.LittleEndian, unicode.IgnoreBOM),
		"gzip members":      gzipped(clean[:15]) + gzipped(clean[15:]),
		"German":            "sep=;\nX;Y;Radius\n0,5;−2;0,250\n1.200,5;3;0,5\n;;\n",
		"French":            "x\ty\tr\n0,5\t-2\t0,25\n1\u00a0200,5\t3\t0,5",
		"quoted commas":     "\"x\",\"y\",\"r\"\n\"0,5\",-2,\"0,25\"\n\"1200,5\",3,\"0,5\"\n",
		"accountant":        "x,y,r\n0.5,(2),0.25\n\"1,200.5\",3,0.5\n",
		"titles and total":  "Positions x y of run 3\n\nname,x,y,r\n\na,0.5,-2,0.25\nb,1200.5,3,0.5\nTotal,1201,1,0.75\n",
		"NumPy":             "# x, y, d\n5.0e-01 -2 0.5\n  1200.5   3 1D0\n",
		"pandas":            ",Diameter,Position.Y,Position.X,note\n0,0.5,-2,0.5,\"two\nlines, \"\"q\"\"\"\n1,1,3,1200.5\n",
		"Markdown":          "| x | y | r |\n|---|---|---|\n| 0.5 | -2 | 0.25 |\n| 1200.5 | 3 | 0.5 |\n",
		"units":             "x (mm),y_cm,radius [\xb5m]\n500,-200,250000\n1200500,300,500000\n",
		"units and spaces":  "x (mm)  y (m)  r (m)\n500 -2 0.25\n1200500 3 0.5\n",
		"row of units":      "x,y,r\n(mm),(m),(cm)\n500,-2,25\n1200500,3,50\n",
		"colours":           "x,y,r,g,b,diameter\n0.5,-2,9,9,9,0.5\n1200.5,3,9,9,9,1\n",
		"frames":            "frame,x,y,r\n0,9,9,9\n1,0.5,-2,0.25\n1,1200.5,3,0.5\n",
		"joined files":      "x,y,r\n0.5,-2,0.25\nx,y,r\n# a comment\n1200.5,3,0.5\n",
		"hash in a name":    "name,x,y,r\n#1,0.5,-2,0.25\n#2,1200.5,3,0.5\n",
		"XYZ":               "2\nproperties=species:S:1:pos:R:3:Z:I:1:radius:R:1\nH 0.5 -2 7 1 0.25\nC 1200.5 3 7 6 0.5\n\n",
		"dump":              dumpHead + "ITEM: ATOMS id x y diameter\n2 1200.5 3 1\n1 0.5 -2 0.5\n",
		"scaled dump":       dumpHead + "ITEM: ATOMS id xs ys zs radius\n1 0.000244140625 0.25 0.5 0.25\n2 0.586181640625 0.875 0.5 0.5\n",
		"data":              dataHead + "Atoms # sphere\n\n2 1 1 5 1200.5 3 0 0 0 0\n1 1 0.5 5 0.5 -2 0 0 0 0 # one\n",
		"data with columns": dataHead + "Atoms # atom-ID atom-type diameter density x y z\n\n1 1 0.5 5 0.5 -2 0\n2 1 1 5 1200.5 3 0\n",
	}
}

func read(text string, options Options) (*Set, error) {
	return Read(strings.NewReader(text), "grains", options)
}

func TestFilesAsPeopleSaveThemReadLikeCleanOnes(t *testing.T) {
	want := [][3]float64{{0.5, -2, 0.25}, {1200.5, 3, 0.5}}
	for name, text := range spellingsOfClean() {
		set, err := read(text, Options{})
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		var got [][3]float64
		for _, p := range set.Particles {
			got = append(got, [3]float64{p.Position.X, p.Position.Y, p.Radius})
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestBadFilesAreRefusedWithThePlaceAndCause(t *testing.T) {
	oneFrame := dumpHead + "ITEM: ATOMS id x y radius\n1 0 0 1\n2 3 0 1\n"
	for _, c := range []struct {
		text string
		kind error
		want string
	}{
		{"", ErrInvalid, "empty"},
		{"1,2,3\n4,5,6\n", ErrAmbiguous, ":1: no row names"},
		{"x,y,size\n1,2,3\n", ErrAmbiguous, ":1: column \"size\" could be a radius or a diameter"},
		{"x;y;r\n1;2;3\n1,234;2;3\n", ErrAmbiguous, ":3: \"1,234\" could be a fraction or 1234"},
		{"x;y;r\n1.234;2;0,5\n", ErrAmbiguous, ":2: \"1.234\""},
		{"x,y,r\n1,5,2,5,0,5\n", ErrAmbiguous, ":2: the row has 6 values"},
		{"x,y,r,\n1,5,2,5,\n", ErrAmbiguous, ":2: the row has 5 values"},
		{"x,y,radius,diameter\n1,2,3,3\n", ErrAmbiguous, "not twice"},
		{"x,X,y,r\n1,2,3,4\n", ErrAmbiguous, "mean the same"},
		{"x (mm),y (mm),r\n1,2,3\n", ErrAmbiguous, "\"r\" has no unit"},
		{"id,x,y,r\n7,1,2,3\n7,1,2,3\n", ErrAmbiguous, ":3: id 7 is on line 2"},
		{"step,x,y,r\n1,1,2,3\n0,1,2,3\n", ErrAmbiguous, "goes back"},
		{"type,x,y,r\nstatic,1,2,3\nstatik,1,2,3\n", ErrAmbiguous, "statik"},
		{"x (px),y (px),r (px)\n1,2,3\n", ErrInvalid, "\"px\""},
		{"x,y\n1,2\n", ErrInvalid, "no radius"},
		{"x,y,r\n1,NaN,3\n", ErrInvalid, ":2: \"NaN\" in column \"y\""},
		{"x,y,r\n#N/A,1,3\n", ErrInvalid, "#N/A"},
		{"x,y,r\n1,2,-3\n", ErrInvalid, "above 0"},
		{"x,y,r\n1,2\n", ErrInvalid, "only 2 values"},
		{"x,y,r\n1,2,\"3\n", ErrInvalid, "not closed"},
		{"x,y,z,r\n1,2,0,3\n1,2,5,3\n", ErrInvalid, ":3: z is 5"},
		{"PK\x03\x04", ErrInvalid, "save the table as CSV"},
		{gzipped(clean)[:40], ErrInvalid, "middle of its compressed data"},
		{oneFrame + oneFrame[:len(oneFrame)-8], ErrInvalid, "set frame to 1"},
		{oneFrame + "3 6 0 1\n", ErrInvalid, "more rows"},
		{dataHead + "Masses\n\n1 2\n\nAtoms\n\n1 1 1 5 0 0 0\n2 1 1 5 3 0 0\n", ErrAmbiguous, "name the style"},
		{"99999999999\nProperties=pos:R:3\n", ErrTooLarge, "limit"},
		{clean + strings.Repeat("1", MaxLine+1), ErrTooLarge, ":4: the line is longer"},
		{gzipped(clean) + strings.Repeat(gzipped("# "+strings.Repeat("-", 500_000)+"\n"), 200), ErrTooLarge, "unpacks"},
	} {
		if _, err := read(c.text, Options{}); !errors.Is(err, c.kind) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.50q: got %v, want %v with %q", c.text, err, c.kind, c.want)
		}
	}
}

func TestOptionsSettleWhatAFileLeavesOpen(t *testing.T) {
	const text = "step;x;y\n0;1,234;0\n5;2,500;0\n"
	for options, want := range map[Options]float64{
		{Radius: 2, Decimal: ','}: 2.5, {Radius: 2, Decimal: '.'}: 2500, {Radius: 2, Decimal: ',', Frame: 1}: 1.234,
	} {
		set, err := read(text, options)
		if err != nil || len(set.Particles) != 1 || set.Particles[0].Position.X != want || set.Particles[0].Radius != 2 {
			t.Errorf("%+v: got %+v, %v", options, set, err)
		}
	}
	if _, err := read(text, Options{Radius: 2, Decimal: ',', Frame: 3}); !errors.Is(err, ErrInvalid) {
		t.Errorf("a frame past the last gave %v", err)
	}
}

func TestUnitsBecomeSI(t *testing.T) {
	set, err := read("x_m,y_m,r_m,vx (cm/s),vy_mm_s,angle (°),omega [rpm],mass/g,colour\n0,0,1,50,250,90,60,500,red\n", Options{})
	if err != nil {
		t.Fatal(err)
	}
	p := set.Particles[0]
	if p.Velocity != spatial.V(0.5, 0.25) || p.Mass != 0.5 || math.Abs(p.Angle-math.Pi/2)+math.Abs(p.AngularVelocity-2*math.Pi) > 1e-14 {
		t.Errorf("got %+v", p)
	}
	if len(set.Notes) != 1 || !strings.Contains(set.Notes[0], "colour") {
		t.Errorf("the notes are %q", set.Notes)
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range spellingsOfClean() {
		f.Add(text, byte(0))
	}
	f.Add(dataHead+"Masses\n\n1 2\n\nAtoms\n\n1 1 0 0 0\n2 1 3 0 0\n\nVelocities\n\n1 1 0 0\n2 0 1 0\n", byte(1))
	f.Add("1\nLattice=\"1 0 0 0 1 0 0 0 1\" pbc=\"T F F\" Properties=pos:R:3:momenta:R:3:masses:R:1\n0 0 0 1 1 0 2\n", byte(1))
	f.Fuzz(func(t *testing.T, text string, choice byte) {
		set, err := read(text, Options{Radius: float64(choice & 1), Frame: int(choice >> 1 & 3), Decimal: "\x00.,\x00"[choice>>3&3]})
		if err != nil {
			if _, ok := errors.AsType[*Error](err); !ok {
				t.Fatalf("an error without a place: %v", err)
			}
			return
		}
		for _, p := range set.Particles {
			if !p.Position.IsFinite() || !p.Velocity.IsFinite() || !finite(p.Angle) || !finite(p.AngularVelocity) ||
				!finite(p.Radius) || !finite(p.Mass) || p.Radius <= 0 || p.Mass < 0 {
				t.Fatalf("got %+v", p)
			}
		}
	})
}

func FuzzNumber(f *testing.F) {
	f.Add(1234.5)
	f.Add(-1.25e-300)
	f.Fuzz(func(t *testing.T, v float64) {
		for _, mark := range []string{".", ","} {
			text := strings.Replace(fmt.Sprint(v), ".", mark, 1)
			if got, ok := new(reader).number([]byte(text)); ok != finite(v) || ok && got != v {
				t.Fatalf("%s read as %v, %v", text, got, ok)
			}
		}
	})
}

func BenchmarkRead100000Rows(b *testing.B) {
	text := []byte("name,x,y,angle,vx,vy,angular_velocity,id,type,shape,material,radius,mass\n")
	for i := range 100_000 {
		v := math.Sqrt(float64(i) + 2)
		text = fmt.Appendf(text, ",%v,%v,%v,%v,%v,%v,%d,dynamic,disc,sand,%v,%v\n", v, -v, v, v, v, v, i+1, v, v)
	}
	b.ReportAllocs()
	for b.Loop() {
		if _, err := Read(bytes.NewReader(text), "grains.csv", Options{}); err != nil {
			b.Fatal(err)
		}
	}
}
