package viewer

import (
	"encoding/binary"
	"encoding/json"
	"math"
	"slices"

	"github.com/scree2d/scree/internal/format/frame"
	"github.com/scree2d/scree/spatial"
)

// An encoder turns one tab's views into messages. Each is, in little-endian order:
//
//	uint32   the length of the header, a multiple of 4
//	JSON     the header
//	float32  for each part of a body: x, y, angle, radius, first point, points, value, paint
//	float32  for each line: x and y of both ends, width in pixels, paint
//	float32  for each point of the outlines: x and y in its body's frame, unless they are as last time
//
// Places are relative to the header's origin, so that a scene far from zero keeps its detail.
type encoder struct {
	generation int
	origin     spatial.Vec

	parts, lines, points, sentPoints []float32
	firstPoint                       map[*spatial.Vec]int // of each outline; bodies share them
	sample                           []float64
	message                          []byte
}

type header struct {
	status
	Origin [2]float64 `json:"origin"` // m
	Top    reading    `json:"top"`    // the value for the top of the colour scale
	Grain  float64    `json:"grain"`  // m: the mean radius of the dynamic bodies
	Parts  int        `json:"parts"`
	Lines  int        `json:"lines"`
}

// The paints; page/shaders.js gives them their colours.
const (
	paintValue = iota
	paintKinematic
	paintStatic
	paintSelected
	paintChain
	paintJoint
	paintSeam
)

// encode returns a message that lasts until the next.
func (e *encoder) encode(v *view) ([]byte, error) {
	if e.generation != v.Generation {
		e.generation, e.origin = v.Generation, spatial.Rect{Min: v.frame.Min, Max: v.frame.Max}.Center()
	}
	top, grain := e.addBodies(v)
	e.addLines(v)
	text, err := json.Marshal(header{v.status, [2]float64{e.origin.X, e.origin.Y}, reading(top), grain, len(e.parts) / 8, len(e.lines) / 6})
	if err != nil {
		return nil, err
	}
	for len(text)%4 != 0 {
		text = append(text, ' ')
	}
	m := append(binary.LittleEndian.AppendUint32(e.message[:0], uint32(len(text))), text...)
	m = appendFloats(appendFloats(m, e.parts), e.lines)
	if !slices.Equal(e.points, e.sentPoints) {
		m = appendFloats(m, e.points)
		e.points, e.sentPoints = e.sentPoints, e.points
	}
	e.message = m
	return m, nil
}

func appendFloats(m []byte, values []float32) []byte {
	for _, v := range values {
		m = binary.LittleEndian.AppendUint32(m, math.Float32bits(v))
	}
	return m
}

// addBodies lists the parts, and returns a value that few bodies exceed and their mean radius.
func (e *encoder) addBodies(v *view) (top, grain float64) {
	e.parts, e.points, e.sample = e.parts[:0], e.points[:0], e.sample[:0]
	clear(e.firstPoint)
	measure, stride := measureOf(v.Color), len(v.frame.Bodies)/1000|1
	for i := range v.frame.Bodies {
		b := &v.frame.Bodies[i]
		value, paint := measure(b), float32(b.Type) // the first paints are in the order of the types
		if b.Type == frame.Dynamic && i%stride == 0 {
			e.sample = append(e.sample, value)
			grain += b.Radius
		}
		if b.ID == v.selected {
			paint = paintSelected
		}
		x, y := e.place(b.Position)
		angle := float32(math.Remainder(b.Angle, 2*math.Pi))
		if len(b.Outlines) == 0 {
			e.parts = append(e.parts, x, y, angle, float32(b.Radius), 0, 0, float32(value), paint)
		}
		for _, o := range b.Outlines {
			e.parts = append(e.parts, x, y, angle, float32(o.Radius), float32(e.intern(o.Points)), float32(len(o.Points)), float32(value), paint)
		}
	}
	if len(e.sample) == 0 {
		return 0, 0
	}
	slices.Sort(e.sample)
	return e.sample[len(e.sample)*98/100], grain / float64(len(e.sample))
}

// intern returns where an outline's points start in the table. Those of a chain overlap, so only
// a polygon is known by its first.
func (e *encoder) intern(points []spatial.Vec) int {
	first := len(e.points) / 2
	if len(points) > 2 {
		if known, ok := e.firstPoint[&points[0]]; ok {
			return known
		}
		if e.firstPoint == nil {
			e.firstPoint = map[*spatial.Vec]int{}
		}
		e.firstPoint[&points[0]] = first
	}
	for _, p := range points {
		e.points = append(e.points, float32(p.X), float32(p.Y))
	}
	return first
}

func (e *encoder) addLines(v *view) {
	e.lines = e.lines[:0]
	f := &v.frame
	topLeft, bottomRight := spatial.V(f.Min.X, f.Max.Y), spatial.V(f.Max.X, f.Min.Y)
	if f.Periodic[0] {
		e.addLine(f.Min, topLeft, 1, paintSeam)
		e.addLine(bottomRight, f.Max, 1, paintSeam)
	}
	if f.Periodic[1] {
		e.addLine(f.Min, bottomRight, 1, paintSeam)
		e.addLine(topLeft, f.Max, 1, paintSeam)
	}
	for _, j := range v.joints {
		e.addLine(j[0], j[1], 1.5, paintJoint)
		e.addLine(j[0], j[0], 4, paintJoint)
	}
	if v.Chains {
		e.addChains(f)
	}
}

// addChains draws the contacts that bear over half the mean force, as wide as they are strong.
func (e *encoder) addChains(f *frame.Frame) {
	mean := 0.0
	for i := range f.Contacts {
		mean += f.Contacts[i].NormalForce / float64(len(f.Contacts))
	}
	for i := range f.Contacts {
		if c := &f.Contacts[i]; c.NormalForce > mean/2 {
			a, b := f.Link(c)
			e.addLine(a, b, float32(min(c.NormalForce/mean, 6)), paintChain)
		}
	}
}

func (e *encoder) addLine(a, b spatial.Vec, width, paint float32) {
	ax, ay := e.place(a)
	bx, by := e.place(b)
	e.lines = append(e.lines, ax, ay, bx, by, width, paint)
}

func (e *encoder) place(p spatial.Vec) (x, y float32) {
	return float32(p.X - e.origin.X), float32(p.Y - e.origin.Y)
}
