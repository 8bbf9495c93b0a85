package picture

import (
	"bytes"
	"cmp"
	"compress/lzw"
	"encoding/binary"
	"image"
	"image/color"
	"math"
	"slices"
)

const gifTrailer = ";"

// A gifEncoder makes a GIF89a file a frame at a time; image/gif needs all frames at once.
type gifEncoder struct {
	palette color.Palette
	nearest []uint16 // for each colour of six bits a channel, one more than its index, or 0 if not yet known
	delay   uint16   // hundredths of a second
	indices []byte
	packed  bytes.Buffer
}

func newGIF(style Style) *gifEncoder {
	return &gifEncoder{palette: palette(style), nearest: make([]uint16, 1<<18), delay: uint16(math.Round(100 / cmp.Or(style.FPS, 25)))}
}

// encode returns the blocks of one frame, after those of the file if it is the first.
func (g *gifEncoder) encode(img *image.RGBA, first bool) (out []byte) {
	le := binary.LittleEndian
	size := le.AppendUint16(le.AppendUint16(nil, uint16(img.Rect.Dx())), uint16(img.Rect.Dy()))
	if first {
		out = slices.Concat([]byte("GIF89a"), size, []byte{0xf7, 0, 0}) // a table of 256 colours follows
		for _, c := range g.palette {
			r, green, b, _ := c.RGBA()
			out = append(out, byte(r>>8), byte(green>>8), byte(b>>8))
		}
		out = append(out, "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"...) // loop for ever
	}
	out = append(le.AppendUint16(append(out, 0x21, 0xf9, 4, 4), g.delay), 0, 0)
	out = append(append(append(out, 0x2c, 0, 0, 0, 0), size...), 0, 8) // the whole screen, in codes of 8 bits

	g.indices = g.indices[:0]
	for p := img.Pix; len(p) >= 4; p = p[4:] {
		index := &g.nearest[int(p[0]>>2)<<12|int(p[1]>>2)<<6|int(p[2]>>2)]
		if *index == 0 {
			*index = 1 + uint16(g.palette.Index(color.RGBA{p[0]&^3 | 2, p[1]&^3 | 2, p[2]&^3 | 2, 255}))
		}
		g.indices = append(g.indices, byte(*index-1))
	}
	g.packed.Reset()
	z := lzw.NewWriter(&g.packed, lzw.LSB, 8)
	_, _ = z.Write(g.indices) // a buffer cannot fail
	_ = z.Close()
	for block := range slices.Chunk(g.packed.Bytes(), 255) {
		out = append(append(out, byte(len(block))), block...)
	}
	return append(out, 0)
}
