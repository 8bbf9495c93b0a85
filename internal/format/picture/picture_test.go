package picture

import (
	"bytes"
	"encoding/json"
	"errors"
	"image"
	"image/gif"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/scree2d/scree/internal/format/frame"
	"github.com/scree2d/scree/spatial"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestShapesCoverTheirArea(t *testing.T) {
	triangle := []spatial.Vec{{X: 20.3, Y: 20.1}, {X: 80.3, Y: 20.1}, {X: 20.3, Y: 100.1}} // sides 60, 80 and 100
	reversed := []spatial.Vec{triangle[2], triangle[1], triangle[0]}
	for name, shape := range map[string]struct {
		fill func(*canvas)
		area float64
	}{
		"disc":     {func(c *canvas) { c.disc(spatial.V(50.3, 50.7), 9.4, 0xffffff) }, math.Pi * 9.4 * 9.4},
		"circle":   {func(c *canvas) { c.hull(triangle[:1], 9.4, 0xffffff, 1) }, math.Pi * 9.4 * 9.4},
		"capsule":  {func(c *canvas) { c.hull(triangle[1:], 5, 0xffffff, 1) }, 1000 + 25*math.Pi},
		"triangle": {func(c *canvas) { c.hull(triangle, 0, 0xffffff, 1) }, 2400},
		"rounded":  {func(c *canvas) { c.hull(reversed, 5, 0xffffff, 1) }, 2400 + 240*5 + 25*math.Pi},
	} {
		img := image.NewRGBA(image.Rect(0, 0, 128, 128))
		shape.fill(&canvas{img, img.Rect})
		area, partial := 0.0, 0
		for p := range slices.Chunk(img.Pix, 4) {
			if area += float64(p[0]) / 255; p[0] != 0 && p[0] != 255 {
				partial++
			}
		}
		if math.Abs(area/shape.area-1) > 0.003 || partial < 40 {
			t.Errorf("%s covers %v pixels, %d in part; want %v", name, area, partial, shape.area)
		}
	}
}

// scene has a slow disc, and a fast one across the periodic seam.
func scene(speed float64) *frame.Frame {
	return &frame.Frame{
		Time: speed, Max: spatial.V(10, 6), Periodic: [2]bool{true, false}, Materials: []string{"sand", "steel"},
		Bodies: []frame.Body{
			{ID: 1, Position: spatial.V(7.8, 4), Radius: 1},
			{ID: 2, Position: spatial.V(9.8, 4), Radius: 1, Velocity: spatial.V(0, speed), Material: 1, Stress: [3]float64{-2, -4, 9}},
		},
		Contacts: []frame.Contact{{A: 1, B: 2, Point: spatial.V(8.8, 4), NormalForce: 5}},
	}
}

func TestColoursShowTheChosenQuantityInTheRightPlace(t *testing.T) {
	for _, c := range []struct {
		style Style
		x, y  float64
		want  ink
	}{
		{Style{}, 7.8, 4.5, ramp(0)},
		{Style{}, 7.8, 1.5, backdrop},
		{Style{}, 0.3, 4.5, ramp(1)},
		{Style{Top: 4}, 9.5, 4.5, ramp(0.5)},
		{Style{Color: Stress, Top: 12}, 9.5, 4.5, ramp(0.25)},
		{Style{Color: Size}, 9.5, 4.5, ramp(0.5)},
		{Style{Color: Material}, 9.5, 4.5, swatch(1)},
		{Style{Chains: true}, 8.5, 4, chainInk},
	} {
		p, err := newPainter(c.style, view{})
		must(t, err)
		img := p.paint(scene(2))
		at := p.toPixels(spatial.V(c.x, c.y))
		if got := img.RGBAAt(int(at.X), int(at.Y)); got != c.want.rgba() || p.toPixels(spatial.V(c.x, c.y+1)).Y >= at.Y {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestResumedFilmEqualsAnUnbrokenOne(t *testing.T) {
	t.Chdir(t.TempDir())
	style := Style{Size: 240, FPS: 10}
	shoot := func(path string, from Mark, speeds ...float64) (mark Mark) {
		film, err := Open(path, style, from)
		must(t, err)
		for _, speed := range speeds {
			must(t, film.Write(scene(speed)))
		}
		last, err := film.Mark()
		saved, _ := json.Marshal(last)
		must(t, errors.Join(err, film.Close(), json.Unmarshal(saved, &mark)))
		return mark
	}
	read := func(pattern string) (all []byte) {
		paths, _ := filepath.Glob(pattern)
		for _, path := range paths {
			data, err := os.ReadFile(path)
			must(t, err)
			all = append(all, data...)
		}
		return all
	}
	for _, extension := range []string{".png", ".gif"} {
		shoot("whole"+extension, Mark{}, 1, 8, 2)
		mark := shoot("resumed"+extension, Mark{}, 1, 8)
		shoot("resumed"+extension, mark, 50, 60, 70)
		shoot("resumed"+extension, mark, 2)
		if want := read("whole*" + extension); len(want) == 0 || !bytes.Equal(read("resumed*"+extension), want) {
			t.Errorf("the %s films differ", extension)
		}
	}
	film, err := gif.DecodeAll(bytes.NewReader(read("whole.gif")))
	must(t, err)
	if !slices.Equal(film.Delay, []int{10, 10, 10}) || film.LoopCount != 0 {
		t.Fatalf("delays %v, loops %d", film.Delay, film.LoopCount)
	}
	want, err := Draw(scene(1), style)
	must(t, err)
	for i, index := range film.Image[0].Pix {
		r, g, b, _ := film.Image[0].Palette[index].RGBA()
		for channel, v := range []uint32{r, g, b} {
			if math.Abs(float64(v>>8)-float64(want.Pix[4*i+channel])) > 255.0/5/2+2 { // half of one of five blends, and of a six-bit step
				t.Fatalf("pixel %d is %v, want %v", i, film.Image[0].Palette[index], want.Pix[4*i:][:3])
			}
		}
	}
}

func TestOddFramesAreDrawnWithinTheSize(t *testing.T) {
	for _, v := range []float64{0, -1, 1e-300, 1e30, 1e300, math.Inf(1), math.NaN()} {
		for _, box := range []spatial.Vec{{X: 10, Y: 6}, {X: v, Y: v}, {X: 1, Y: v}} {
			f := scene(v)
			f.Max, f.Bodies[0].Radius, f.Bodies[1].Position.Y, f.Contacts[0].NormalForce = box, v, v, v
			f.Bodies[1].Outlines = []frame.Outline{{}, {Points: []spatial.Vec{{}, {X: v}, {Y: 1}}, Radius: v}}
			img, err := Draw(f, Style{Size: 200, Chains: true})
			if err != nil || img.Rect.Empty() || !img.Rect.In(image.Rect(0, 0, 200, 200)) {
				t.Fatalf("%v in %v: %v", v, box, err)
			}
		}
	}
	for _, style := range []Style{{Size: 1}, {Color: "heat"}, {FPS: -1}, {Top: math.NaN()}, {Max: spatial.V(1, 0)}} {
		if _, err := Draw(scene(1), style); !errors.Is(err, ErrStyle) {
			t.Errorf("%+v: %v", style, err)
		}
	}
}

func BenchmarkDraw100000Discs(b *testing.B) {
	f := &frame.Frame{Max: spatial.V(400, 250)}
	for i := range 100_000 {
		f.Bodies = append(f.Bodies, frame.Body{Position: spatial.V(float64(i%400), float64(i/400)), Radius: 0.5})
	}
	for b.Loop() {
		_, err := Draw(f, Style{})
		must(b, err)
	}
}
