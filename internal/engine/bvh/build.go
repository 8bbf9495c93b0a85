package bvh

import (
	"math"
	"math/bits"
	"slices"

	"github.com/scree2d/scree/spatial"
)

const (
	leafSize = 4
	axisBits = 11
	// oversize is the code of a box 2^oversizeOctaves times larger than is usual in its
	// group. Such boxes get a subtree of their own, so that they swell no other.
	oversize        = 1 << (2 * axisBits)
	oversizeOctaves = 4
)

// A key is a box's place along a Morton curve.
type key struct {
	code  uint32
	index int32
}

type seed struct {
	box   spatial.Rect
	index int32
}

// Build replaces the tree's contents, reusing its memory. It does not keep boxes.
func (t *Tree) Build(boxes []spatial.Rect) {
	t.seeds = slices.Grow(t.seeds[:0], len(boxes))
	for i := range boxes {
		t.Add(boxes[i], int32(i))
	}
	t.Grow()
}

// Clear begins a build: Add gives it boxes, and Grow ends it.
func (t *Tree) Clear() { t.seeds = t.seeds[:0] }

// Add leaves out a box that is inside out or has a NaN.
func (t *Tree) Add(box spatial.Rect, index int32) {
	if box.Min.X <= box.Max.X && box.Min.Y <= box.Max.Y {
		t.seeds = append(t.seeds, seed{box, index})
	}
}

// Grow makes the tree of the boxes added since Clear.
func (t *Tree) Grow() {
	n := len(t.seeds)
	t.keys, t.spare = slices.Grow(t.keys[:0], n)[:n], slices.Grow(t.spare[:0], n)[:n]
	t.boxes, t.nodes = slices.Grow(t.boxes[:0], n)[:n], slices.Grow(t.nodes[:0], n)
	t.grafts, t.strain = t.grafts[:0], 0
	for i := range t.keys {
		t.keys[i] = key{index: int32(i)}
	}
	if n > 0 {
		t.split(0, n)
	}
}

// split adds the subtree over keys[low:high] and returns its bounds. Keys that share
// a code are sorted afresh on a scale of their own, so a stray box costs one more sort.
func (t *Tree) split(low, high int) spatial.Rect {
	self := len(t.nodes)
	if high-low <= leafSize {
		bounds := nowhere()
		for i := low; i < high; i++ {
			s := &t.seeds[t.keys[i].index]
			t.boxes[i], t.keys[i].index = s.box, s.index
			bounds = bounds.Union(t.boxes[i])
		}
		t.nodes = append(t.nodes, node{bounds, int32(self + 1), int32(low), int32(high - low), 0})
		return bounds
	}
	keys := t.keys[low:high]
	if keys[0].code == keys[len(keys)-1].code {
		encode(keys, t.seeds)
		sortKeys(keys, t.spare[low:high])
	}
	middle := low + divide(keys)
	t.nodes = append(t.nodes, node{})
	bounds := t.split(low, middle).Union(t.split(middle, high))
	t.nodes[self] = node{bounds, int32(len(t.nodes)), int32(low), int32(high - low), 0}
	return bounds
}

// divide returns where the highest bit that differs among sorted keys turns on,
// or their middle if none does.
func divide(keys []key) int {
	differ := keys[0].code ^ keys[len(keys)-1].code
	if differ == 0 {
		return len(keys) / 2
	}
	shift := bits.Len32(differ) - 1
	last := 0 // with the bit off
	for n := len(keys); n > 1; n -= n / 2 {
		last += n / 2 & (int(keys[last+n/2].code>>shift&1) - 1)
	}
	return last + 1
}

// encode gives each key its code within the bounds of these keys' centres.
func encode(keys []key, seeds []seed) {
	bounds := nowhere()
	var octaves, sized int64
	for _, k := range keys {
		c := center(&seeds[k.index].box)
		bounds = bounds.Union(spatial.Rect{Min: c, Max: c})
		if o := octave(&seeds[k.index].box); o > 0 {
			octaves, sized = octaves+o, sized+1
		}
	}
	usual := octaves / max(sized, 1)
	size := bounds.Size()
	scale := (1<<axisBits - 1) / max(size.X, size.Y, 1e-300)
	for i := range keys {
		box := &seeds[keys[i].index].box
		cell := center(box).Sub(bounds.Min).Scale(scale)
		keys[i].code = spread(uint32(cell.X)) | spread(uint32(cell.Y))<<1
		if octave(box) > usual+oversizeOctaves {
			keys[i].code = oversize
		}
	}
}

// center returns twice the centre of a box, or the origin if it is boundless.
func center(box *spatial.Rect) spatial.Vec {
	if c := box.Min.Add(box.Max); math.Abs(c.X)+math.Abs(c.Y) < 1e300 {
		return c
	}
	return spatial.Vec{}
}

// octave returns the biased exponent of a box's size, which is 0 for a point.
func octave(box *spatial.Rect) int64 {
	size := box.Size()
	return int64(math.Float64bits(size.X+size.Y) >> 52 & 0x7ff)
}

// spread puts a zero between the bits of v.
func spread(v uint32) uint32 {
	v = (v | v<<8) & 0x00ff00ff
	v = (v | v<<4) & 0x0f0f0f0f
	v = (v | v<<2) & 0x33333333
	return (v | v<<1) & 0x55555555
}

// sortKeys sorts keys by code and keeps the order of equal ones.
func sortKeys(keys, spare []key) {
	if len(keys) > 48 {
		sortByByte(spare, keys, 0)
		sortByByte(keys, spare, 8)
		sortByByte(spare, keys, 16)
		copy(keys, spare)
		return
	}
	for i, k := range keys {
		for ; i > 0 && keys[i-1].code > k.code; i-- {
			keys[i] = keys[i-1]
		}
		keys[i] = k
	}
}

func sortByByte(dst, src []key, shift uint) {
	var starts [256]int32
	for _, k := range src {
		starts[byte(k.code>>shift)]++
	}
	var sum int32
	for i, n := range starts {
		starts[i], sum = sum, sum+n
	}
	for _, k := range src {
		start := &starts[byte(k.code>>shift)]
		dst[*start] = k
		*start++
	}
}
