// Package picture draws frames as anti-aliased PNG files and animated GIFs.
//
// [Save] draws one frame. For a film, [Check] its path, [Open] it before the first step, Write a
// frame every so many steps, and Close it. For a checkpoint, save the result of Mark with the
// world, and open the film with it to resume. Fill in the frames' contacts for force chains,
// and their stress for [Stress].
package picture

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/scree2d/scree/internal/format/atomicfile"
	"github.com/scree2d/scree/internal/format/frame"
	"github.com/scree2d/scree/spatial"
)

// Errors of this package.
var (
	ErrFormat = errors.New("unsupported format")
	ErrStyle  = errors.New("invalid picture style")
)

// A Coloring is what the colour of a dynamic body shows.
type Coloring string

// The colorings.
const (
	Speed    Coloring = "speed"
	Size     Coloring = "size"
	Material Coloring = "material"
	Stress   Coloring = "stress" // the size of the mean normal stress
)

// Colorings returns all colorings, for help and completion.
func Colorings() []Coloring { return []Coloring{Speed, Size, Material, Stress} }

// A Style says how frames are drawn. Its zero value is a good one.
type Style struct {
	Size     int         // pixels on the longer side, from 200 to 8,192; 0 is 960
	Color    Coloring    // empty is Speed
	Top      float64     // the top of the colour scale; 0 follows the frames, and never falls in a film
	Chains   bool        // draw contacts, as wide as they are strong, over dimmed bodies
	Min, Max spatial.Vec // the region shown; both zero for the first frame's box
	FPS      float64     // frames a second of a GIF, up to 50; 0 is 25
}

// Check reports what is out of range.
func (s Style) Check() error {
	switch size := s.Max.Sub(s.Min); {
	case s.Size != 0 && (s.Size < 200 || s.Size > 8192):
		return fmt.Errorf("%w: the size must be from 200 to 8192 pixels, not %d", ErrStyle, s.Size)
	case !slices.Contains(Colorings(), cmp.Or(s.Color, Speed)):
		return fmt.Errorf("%w: the colour must be one of %v, not %q", ErrStyle, Colorings(), s.Color)
	case s.FPS != 0 && !(s.FPS >= 0.01 && s.FPS <= 50):
		return fmt.Errorf("%w: a GIF shows from 0.01 to 50 frames a second, not %v", ErrStyle, s.FPS)
	case !(s.Top >= 0 && s.Top < farthest):
		return fmt.Errorf("%w: the top of the colour scale cannot be %v", ErrStyle, s.Top)
	case (s.Min != spatial.Vec{} || s.Max != spatial.Vec{}) && !(size.X > 0 && size.Y > 0 && size.IsFinite()):
		return fmt.Errorf("%w: the region from %v to %v is empty or endless", ErrStyle, s.Min, s.Max)
	}
	return nil
}

// Check reports why path cannot be written in this style, without changing anything.
func Check(path string, style Style) error {
	if !isGIF(path) && !strings.EqualFold(filepath.Ext(path), ".png") {
		return fmt.Errorf("%s: %w: end the name of a picture in .png or .gif", path, ErrFormat)
	}
	return cmp.Or(style.Check(), atomicfile.CheckWritable(path))
}

func isGIF(path string) bool { return strings.EqualFold(filepath.Ext(path), ".gif") }

// Draw returns a picture of one frame.
func Draw(f *frame.Frame, style Style) (*image.RGBA, error) {
	if err := style.Check(); err != nil {
		return nil, err
	}
	p, err := newPainter(style, view{})
	if err != nil {
		return nil, err
	}
	return p.paint(f), nil
}

// Save writes a picture of one frame to a PNG or GIF file, whole or not at all.
func Save(path string, f *frame.Frame, style Style) error {
	if err := Check(path, style); err != nil {
		return err
	}
	img, err := Draw(f, style)
	if err != nil {
		return err
	}
	return atomicfile.Write(path, func(w io.Writer) error {
		if !isGIF(path) {
			return png.Encode(w, img)
		}
		_, err := w.Write(append(newGIF(style).encode(img, true), gifTrailer...))
		return err
	})
}
