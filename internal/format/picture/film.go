package picture

import (
	"image/png"
	"io"

	"github.com/scree2d/scree/internal/format/atomicfile"
	"github.com/scree2d/scree/internal/format/frame"
)

// A Mark is a place in a film, fit to be saved as JSON. Its zero value starts a new one.
type Mark struct {
	atomicfile.Mark
	Frames int  `json:"frames,omitempty"`
	View   view `json:"view"`
}

// A Film is an animated GIF or a sequence of PNG files. It holds one picture in memory.
type Film struct {
	painter *painter
	frames  int

	files *atomicfile.Sequence // for PNG

	log *atomicfile.Log // for GIF
	gif *gifEncoder
}

// Open starts a film, in place of any at path, or continues one from a mark.
// The frames of pile.png are pile_000000.png, pile_000001.png and so on.
func Open(path string, style Style, from Mark) (*Film, error) {
	if err := Check(path, style); err != nil {
		return nil, err
	}
	p, err := newPainter(style, from.View)
	if err != nil {
		return nil, err
	}
	film := &Film{painter: p, frames: from.Frames}
	if isGIF(path) {
		film.gif = newGIF(style)
		film.log, err = atomicfile.OpenLog(path, gifTrailer, from.Mark)
	} else {
		dot := len(path) - len(".png")
		if film.files, err = atomicfile.OpenSequence(path[:dot]+"_", path[dot:], from.Frames); err == nil {
			err = film.files.Expect(from.Frames)
		}
	}
	if err != nil {
		return nil, err
	}
	return film, nil
}

// Write adds a picture of the frame, whole or not at all.
func (m *Film) Write(f *frame.Frame) (err error) {
	img := m.painter.paint(f)
	if m.gif != nil {
		err = m.log.AppendBytes(m.gif.encode(img, m.log.Empty()))
	} else {
		err = m.files.Write(m.frames, func(w io.Writer) error {
			return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(w, img)
		})
	}
	if err == nil {
		m.frames++
	}
	return err
}

// Mark puts all pictures on the disk, and returns the place after them.
func (m *Film) Mark() (mark Mark, err error) {
	mark = Mark{Frames: m.frames, View: m.painter.view}
	if m.gif == nil {
		return mark, m.files.Sync()
	}
	mark.Mark, err = m.log.Mark()
	return mark, err
}

// Close finishes the film. The last mark stays good.
func (m *Film) Close() error {
	if m.gif == nil {
		return nil
	}
	return m.log.Close()
}
