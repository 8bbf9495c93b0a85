package scene_test

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/internal/format/label"
	"github.com/scree2d/scree/scene"
	"github.com/scree2d/scree/spatial"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// open loads a path, or text if it has a colon.
func open(t *testing.T, source string) *scene.Scene {
	t.Helper()
	s, err := scene.Load(source, scene.Options{Workers: 1})
	if strings.Contains(source, ": ") {
		s, err = scene.Read(strings.NewReader(source), "test.yaml", scene.Options{Workers: 1})
	}
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func advance(t *testing.T, s *scene.Scene, steps int) *scene.Scene {
	t.Helper()
	for range steps {
		if err := s.Step(); err != nil {
			t.Fatal(err)
		}
	}
	return s
}

func state(s *scene.Scene, name string) ecs.State {
	e, _ := s.Body(name)
	return must(s.Sim.World().State(e))
}

func near(t *testing.T, what string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%s is %g, want %g ± %g", what, got, want, within)
	}
}

func TestBuiltInScenesHaveNoWarnings(t *testing.T) {
	for _, example := range scene.Examples() {
		if s := advance(t, must(scene.Check(example.Name, scene.Options{Workers: 1})), 2); s.Warnings != nil {
			t.Error(s.Warnings)
		}
	}
}

func TestMechanicsScenesMeetTheirFormulas(t *testing.T) {
	end := func(name string) *scene.Scene { s := open(t, name); return advance(t, s, s.Steps) }
	energy := func(s *scene.Scene) float64 { return s.Sim.World().Totals().KineticEnergy() + s.Sim.PotentialEnergy() }
	near(t, "rolling speed", state(end("rolling-wheel"), "wheel").Velocity.X, 4, 0.02)
	near(t, "miss of the cannon", state(advance(t, open(t, "cannon"), 150), "ball").Position.Sub(spatial.V(30, 4)).Len(), 0, 0.01)
	near(t, "hits", float64(end("cannon").Counts()[0].Bodies), 2, 0)
	near(t, "miss of its second ball", state(end("cannon"), "ball1").Position.Sub(spatial.V(15, 7)).Len(), 0, 0.1)
	near(t, "radius of the curve", state(end("curve-ball"), "ball").Position.Sub(spatial.V(0, 40)).Len(), 40, 0.05)
	near(t, "gap in the orbit", state(end("orbit"), "planet").Position.Sub(spatial.V(10, 0)).Len(), 0, 0.02)
	near(t, "place of the catch", state(end("chaser"), "hound").Position.Sub(spatial.V(0, 8)).Len(), 0, 0.1)
	near(t, "angle of the door", state(end("swing-door"), "door").Angle, 0, 0.01)
	near(t, "way of the car", state(end("car"), "chassis").Position.X, 4*700/60.0, 4)
	for _, name := range []string{"asteroids", "spring-pendulum"} {
		near(t, "energy kept in "+name, energy(end(name))/energy(open(t, name)), 1, 0.005)
	}
}

func TestStoredSceneAndSnapshotGoOnAsWritten(t *testing.T) {
	for path, steps := range map[string]int{"testdata/v1.yaml": 60, "testdata/v1.scree": 30} {
		s := advance(t, open(t, path), steps)
		lift := state(s, "lift") // 1.5 m along its path, after three whole shakes
		near(t, "miss of the lift", lift.Position.Sub(spatial.V(21, 5.5)).Len(), 0, 1e-9)
		near(t, "angle of the lift", lift.Angle, 1.2, 1e-9)
		near(t, "spin of the bob", state(s, "bob").AngularVelocity, 0.01*0.6/(math.Pi/16), 1e-4) // τ·t/I
		if joints := must(label.Of(s.Sim.World())).Joints(s.Sim.World()); len(joints) != 1 || joints[0].Name != "pivot" {
			t.Errorf("%s: named joints are %v", path, joints)
		}
		pit, gate := s.Counts()[0], s.Counts()[1]
		near(t, "bodies there or drained", float64(s.Sim.World().BodyCount()+pit.Bodies), 8+10+20*0.6, 0)
		if pit.Name != "pit" || pit.Bodies == 0 || gate.Bodies < pit.Bodies {
			t.Errorf("%s: counts are %v", path, s.Counts())
		}
	}
}

func TestSnapshotAndCloneGoOnExactly(t *testing.T) {
	s := advance(t, open(t, "testdata/v1.yaml"), 25)
	var saved bytes.Buffer
	if err := s.Sim.Save(&saved); err != nil {
		t.Fatal(err)
	}
	clone := must(s.Sim.Clone())
	for range 35 {
		if err := clone.Step(s.Dt); err != nil {
			t.Fatal(err)
		}
	}
	resumed := advance(t, must(scene.Read(&saved, "saved", scene.Options{Workers: 1})), 35)
	want := advance(t, s, 35).Sim.World().Hash()
	if resumed.Sim.World().Hash() != want || clone.World().Hash() != want || !slices.Equal(s.Counts(), resumed.Counts()) {
		t.Error("the runs differ")
	}
}

func TestFillsLeaveNoOverlap(t *testing.T) {
	for _, pattern := range []string{"random", "hex", "square"} {
		s := open(t, `
bodies: [{type: static, shapes: [{type: circle, radius: 2}]}]
fills: [{pattern: `+pattern+`, region: {radius: 10}, count: 300, radius: {uniform: [0.2, 0.4]}}]`)
		var all []ecs.Body
		s.Sim.World().Each(func(c ecs.Chunk) {
			for _, e := range c.Entity {
				all = append(all, must(s.Sim.World().Body(e)))
			}
		})
		near(t, "bodies", float64(len(all)), 301, 0)
		for i, a := range all {
			radius := a.Colliders[0].Shape.Radius()
			if a.Position.Len()+radius > 10+1e-6 || slices.ContainsFunc(all[:i], func(b ecs.Body) bool {
				return a.Position.Sub(b.Position).Len() < radius+b.Colliders[0].Shape.Radius()-1e-6
			}) {
				t.Fatalf("%s: the body at %v has no room", pattern, a.Position)
			}
		}
	}
}

func TestAllFaultsComeAtOnce(t *testing.T) {
	_, err := scene.Read(strings.NewReader(`gravty: [0, -1]
bodies:
  - {name: a, shapes: [{type: circel, radius: 1}]}
  - {name: b, material: defualt, shapes: [{type: circle, radius: 1}]}
  - {name: c, position: [0,5, 1]}
joints:
  - {type: hinge, b: a}
  - {type: hinge, b: cc}
`), "s.yaml", scene.Options{})
	faults, _ := errors.AsType[scene.Faults](err)
	want := []string{`1 "gravity"`, `3 "circle"`, `4 "default"`, `5 point`, `8 "c"`}
	if len(faults) != len(want) || !errors.Is(err, scene.ErrInvalid) {
		t.Fatal(err)
	}
	for i, f := range faults {
		if line, fix, _ := strings.Cut(want[i], " "); fmt.Sprint(f.Line) != line || !strings.Contains(f.Message, fix) {
			t.Errorf("got %v, want %s", f, want[i])
		}
	}
}

func TestInputPastALimitIsRefused(t *testing.T) {
	bomb := "a0: &a0 [1, 1]\n"
	for i := range 25 {
		bomb += fmt.Sprintf("a%d: &a%d [*a%d, *a%d, *a%d]\n", i+1, i+1, i, i, i)
	}
	for text, want := range map[string]string{
		bomb:                               "aliases",
		"a: &a [*a]":                       "nested",
		`{"a":` + strings.Repeat("[", 1e5): "nested",
		"fills: [{region: {radius: 1e9}, radius: 1, count: 1e12}]":               "may have",
		"fills: [{region: {radius: 1e9}, radius: 1}]":                            "may have",
		"fills: [{region: {radius: 9}, radius: 1, count: 1e3, pattern: random}]": "cannot lie",
		"{parameters: {a: b, b: a}, dt: a}":                                      "itself",
		"dt: .nan":                                                               "finite",
		"dt:":                                                                    "no value",
		"dt: 1/0":                                                                "finite",
		"version: 2":                                                             "version",
		"dt: 1\ndt: 2":                                                           "twice",
	} {
		if _, err := scene.Read(strings.NewReader(text), "s", scene.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q gives %v, want %q", text, err, want)
		}
	}
}

func TestLongJSONListKeepsItsLinesAndLaterKeys(t *testing.T) {
	row := `{"material": "m", "shapes": [{"type": "circle", "radius": "2*r"}]}, // ]` + "\n"
	text := `{"bodies": [` + strings.Repeat(row, 2000) + `%s], "materials": {"m": {"density": 3}}, "parameters": {"r": 9}}`
	s := must(scene.Read(strings.NewReader(fmt.Sprintf(text, "")), "s.json", scene.Options{Workers: 1, Set: map[string]string{"r": "1/2"}}))
	near(t, "mass", s.Sim.World().Totals().Mass, 2000*3*math.Pi, 1e-6)
	for _, bad := range []string{`{"mas": 1}`, `{"mass" 1}`, `{"position": [1}`} {
		if _, err := scene.Read(strings.NewReader(fmt.Sprintf(text, bad)), "s.json", scene.Options{}); err == nil || !strings.HasPrefix(err.Error(), "s.json:2001:") {
			t.Errorf("%s gives %v", bad, err)
		}
	}
}

func TestSpeciesBecomeMaterialsAndCheckWarns(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"p.csv": "x;y;species\n0,5;0;1\n5;2;2\n",
		"s.yaml": `{gravity: [0, -10], dt: 0.2, materials: {lead: {density: 10}}, particles: [{file: p.csv, radius: 1, species: {1: lead, 2: default}}],
bodies: [{type: static, shapes: [{type: segment, a: [-9, 0], b: [9, 0]}]}]}`,
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	s := must(scene.Check(filepath.Join(dir, "s.yaml"), scene.Options{Workers: 1}))
	near(t, "mass", s.Sim.World().Totals().Mass, 11*math.Pi, 1e-9)
	if all := fmt.Sprint(s.Warnings); !strings.Contains(all, "inside a wall") || !strings.Contains(all, "coarse") {
		t.Error(all)
	}
}

func TestAnAtomStyleIsGivenInASceneOrAsAnOption(t *testing.T) {
	dir := t.TempDir()
	data, style := filepath.Join(dir, "p.data"), scene.Options{Workers: 1, AtomStyle: "hybrid sphere atomic"}
	if err := os.WriteFile(data, []byte("title\n1 atoms\nAtoms\n\n1 1 2.5 3.5 0 2 3\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	const text = "particles: [{file: p.data, atom_style: hybrid sphere atomic}]"
	for _, s := range []*scene.Scene{must(scene.Load(data, style)), must(scene.Read(strings.NewReader(text), filepath.Join(dir, "s.yaml"), scene.Options{Workers: 1}))} {
		near(t, "mass", s.Sim.World().Totals().Mass, 4*math.Pi, 1e-12)
	}
	if _, err := scene.Load("cannon", style); err == nil {
		t.Error("a scene took an atom style")
	}
}

func TestExyzIsAParticleFile(t *testing.T) {
	s := must(scene.Read(strings.NewReader("1\nplain\nX 2 3 0\n"), "p.exyz", scene.Options{Workers: 1, Radius: 1}))
	near(t, "mass", s.Sim.World().Totals().Mass, math.Pi, 1e-12)
}

func FuzzRead(f *testing.F) {
	f.Add(must(os.ReadFile("testdata/v1.yaml")))
	f.Add([]byte(`{"dt": "sqrt(2)/100", /* c */ "bodies": [{"name": "\u00e9", "shapes": [{"type": "box", "size": [1, 2]}]}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		if bytes.Contains(data, []byte("particles")) {
			t.Skip("it would read other files")
		}
		if s, err := scene.Read(bytes.NewReader(data), "s", scene.Options{Workers: 1}); err == nil && s.Sim.World().BodyCount() < 100 {
			_ = s.Step() // an error is a fair answer; a panic is not
		} else if err != nil && !errors.Is(err, scene.ErrInvalid) && data[0] != 0x89 {
			t.Errorf("a fault has no place: %v", err)
		}
	})
}

func ExampleLoad() {
	s, err := scene.Load("cannon", scene.Options{Set: map[string]string{"x": "50"}})
	if err != nil {
		panic(err)
	}
	defer s.Sim.Close()
	for range s.Steps {
		if err := s.Step(); err != nil {
			panic(err)
		}
	}
	fmt.Println("hits:", s.Counts()[0].Bodies)
	// Output: hits: 2
}

func TestPolygonRegionFillsAndDrainsOnlyItsInside(t *testing.T) {
	const ell = "{points: [[0, 0], [0, 8], [2, 8], [2, 2], [8, 2], [8, 0]]}"
	s := open(t, "fills: [{region: "+ell+", pattern: square, radius: 0.5, spacing: 1}]")
	near(t, "unit cells in the L", float64(s.Sim.World().BodyCount()), 28, 0)
	s = open(t, "fills: [{region: {min: [-2, -2], max: [10, 10]}, pattern: square, radius: 0.5, spacing: 1}]\nsinks: [{region: "+ell+"}]")
	near(t, "bodies drained", float64(advance(t, s, 1).Counts()[0].Bodies), 28, 0)
	s = open(t, "fills: [{region: {points: [[0, 0], [9, 9], [-9, 9], [0, 0]]}, pattern: random, radius: 0.3, count: 100}]")
	s.Sim.World().Each(func(c ecs.Chunk) {
		for _, p := range c.Position {
			if clearance := min((p.Y-math.Abs(p.X))/math.Sqrt2, 9-p.Y); clearance < 0.3-1e-6 {
				t.Errorf("the body at %v is not inside the funnel", p)
			}
		}
	})
}

func TestWhatWouldBeIgnoredOrMisreadIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"view: {points: [[0, 0], [1, 1], [1, 0], [0, 1]]}":                      "once round",
		"view: {points: [[0, 0], [1, 1], [1, 0]], radius: 1}":                   "either",
		"bodies: [{mass: 1, force: [1e300, 0]}]":                                "force",
		"emitters: [&e {name: g, rate: 1, radius: 1, region: {radius: 5}}, *e]": "rename",
		"view: {points: []}":                      "either",
		"bodies: [{type: static, force: [1, 0]}]": "dynamic",
		"{bodies: [{name: a, mass: 1}], joints: [{name: a, type: fixed, b: a}]}": "rename",
		"measure: {region: {radius: 1}}":                                         "rectangle",
	} {
		if _, err := scene.Read(strings.NewReader(text), "s", scene.Options{}); err == nil || !strings.HasPrefix(err.Error(), "s:1: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}

func TestFaultsLeadANewcomerToTheFix(t *testing.T) {
	for _, c := range [][3]string{
		{"s", "bodies: [{shapes: [{type: disk, radius: 1}]}]", `s:1: unknown type "disk"; did you mean "circle"?`},
		{"s", "timestep: 0.1", `s:1: unknown key "timestep"; did you mean "dt"?`},
		{"s", "fills: [{region: {radius: 9}, radius: [1, 2]}]", "s:1: radius must be a single value, or a map with keys from value, uniform"},
		{"s", "bodies: [{}]", "s:1: a dynamic body with no area"},
		{"p.csv", "", "p.csv: the file is empty"},
		{"p.parquet", "PAR1\x15\x04", "p.parquet: Parquet and VTK files cannot be read"},
		{"p.xlsx", "PK\x03\x04\x14\x01", "p.xlsx: this is a spreadsheet"},
	} {
		if _, err := scene.Read(strings.NewReader(c[1]), c[0], scene.Options{}); err == nil || !strings.HasPrefix(err.Error(), c[2]) {
			t.Errorf("%q gives %v, want %s", c[1], err, c[2])
		}
	}
}
