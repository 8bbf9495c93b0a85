package trajectory

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/klauspost/compress/zlib"

	"github.com/scree2d/scree/internal/format/frame"
)

// polyData is a VTK XML PolyData file with raw appended arrays. It keeps its memory between frames.
type polyData struct {
	compress             bool
	points, verts, lines int
	arrays               []vtkArray
	outlined             []int // the bodies that fillBodies left to fillOutlines
}

type vtkArray struct {
	section, name, kind string
	components, tuples  int
	data                cells
}

// cells are the bytes of an array, set by the index of a value.
type cells []byte

func (c cells) float(i int, v float64) { binary.LittleEndian.PutUint64(c[8*i:], math.Float64bits(v)) }
func (c cells) int64(i int, v int64)   { binary.LittleEndian.PutUint64(c[8*i:], uint64(v)) }
func (c cells) int32(i, v int)         { binary.LittleEndian.PutUint32(c[4*i:], uint32(v)) }

func (c cells) triple(i int, x, y, z float64) {
	c = c[24*i : 24*i+24]
	c.float(0, x)
	c.float(1, y)
	c.float(2, z)
}

func (d *polyData) reset(f *frame.Frame) {
	d.points, d.verts, d.lines, d.arrays = 0, 0, 0, d.arrays[:0]
	d.add("FieldData", "TimeValue", "Float64", 1, 1).float(0, f.Time)
	d.add("FieldData", "step", "Int64", 1, 1).int64(0, int64(f.Step))
	d.addStrings("FieldData", "materials", len(f.Materials), func(i int) string { return f.Materials[i] })
}

// add returns the bytes of a new array, all of which the caller must set.
func (d *polyData) add(section, name, kind string, components, tuples int) cells {
	size := components * tuples * map[string]int{"Float64": 8, "Int64": 8, "Int32": 4, "UInt8": 1}[kind]
	d.arrays = slices.Grow(d.arrays, 1)[:len(d.arrays)+1]
	a := &d.arrays[len(d.arrays)-1]
	*a = vtkArray{section, name, kind, components, tuples, slices.Grow(a.data[:0], size)[:size]}
	return a.data
}

// addStrings stores text as bytes with a zero after each, so it never meets the XML.
func (d *polyData) addStrings(section, name string, count int, text func(int) string) {
	data := d.add(section, name, "String", 1, count)
	for i := range count {
		data = append(append(data, strings.ReplaceAll(text(i), "\x00", "\ufffd")...), 0)
	}
	d.arrays[len(d.arrays)-1].data = data
}

func (d *polyData) encode(w io.Writer) error {
	compressor := ""
	if d.compress {
		compressor = ` compressor="vtkZLibDataCompressor"`
	}
	var blocks [][]byte
	sections, offset := map[string]string{}, 0
	for _, a := range d.arrays {
		header, data := binary.LittleEndian.AppendUint64(nil, uint64(len(a.data))), []byte(a.data)
		if d.compress {
			header, data = deflate(data)
		}
		element := "DataArray"
		if a.kind == "String" {
			element = "Array"
		}
		sections[a.section] += fmt.Sprintf(`<%s type="%s" Name="%s" NumberOfComponents="%d" NumberOfTuples="%d" format="appended" offset="%d"/>`+"\n",
			element, a.kind, a.name, a.components, a.tuples, offset)
		blocks, offset = append(blocks, header, data), offset+len(header)+len(data)
	}
	xml := fmt.Appendf(nil, `<?xml version="1.0"?>
<VTKFile type="PolyData" version="1.0" byte_order="LittleEndian" header_type="UInt64"%s>
<PolyData>
<FieldData>
%s</FieldData>
<Piece NumberOfPoints="%d" NumberOfVerts="%d" NumberOfLines="%d" NumberOfStrips="0" NumberOfPolys="0">
`, compressor, sections["FieldData"], d.points, d.verts, d.lines)
	for _, name := range []string{"PointData", "CellData", "Points", "Verts", "Lines"} {
		xml = fmt.Appendf(xml, "<%s>\n%s</%[1]s>\n", name, sections[name])
	}
	xml = append(xml, "</Piece>\n</PolyData>\n<AppendedData encoding=\"raw\">\n_"...)
	for _, block := range slices.Concat([][]byte{xml}, blocks, [][]byte{[]byte("\n</AppendedData>\n</VTKFile>\n")}) {
		if _, err := w.Write(block); err != nil {
			return err
		}
	}
	return nil
}

// deflate packs an array as one block. The header holds the number of blocks,
// the size of a whole one, that of a last partial one, and the packed size of each.
func deflate(data []byte) (header, packed []byte) {
	if len(data) == 0 {
		return make([]byte, 24), nil
	}
	var buffer bytes.Buffer
	z, _ := zlib.NewWriterLevel(&buffer, zlib.BestSpeed) // a valid level, and a buffer, cannot fail
	_, _ = z.Write(data)
	_ = z.Close()
	for _, n := range []int{1, len(data), 0, buffer.Len()} {
		header = binary.LittleEndian.AppendUint64(header, uint64(n))
	}
	return header, buffer.Bytes()
}
