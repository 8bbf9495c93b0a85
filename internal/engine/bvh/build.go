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

// Build replaces the tree's contents, reusing its memory. It does not keep boxes.
// A box that is inside out or has a NaN is left out.
func (t *Tree) Build(boxes []spatial.Rect) {
	t.keys = slices.Grow(t.keys[:0], len(boxes))
	for i := range boxes {
		if b := &boxes[i]; b.Min.X <= b.Max.X && b.Min.Y <= b.Max.Y {
			t.keys = append(t.keys, key{index: int32(i)})
		}
	}
	n := len(t.keys)
	t.spare = slices.Grow(t.spare[:0], n)[:n]
	t.boxes = slices.Grow(t.boxes[:0], n)[:n]
	t.nodes = slices.Grow(t.nodes[:0], n)
	if n > 0 {
		t.split(boxes, 0, n)
	}
}

// split adds the subtree over keys[low:high] and returns its bounds. Keys that share
// a code are sorted afresh on a scale of their own, so a stray box costs one more sort.
func (t *Tree) split(boxes []spatial.Rect, low, high int) spatial.Rect {
	self := len(t.nodes)
	if high-low <= leafSize {
		bounds := nowhere()
		for i := low; i < high; i++ {
			t.boxes[i] = boxes[t.keys[i].index]
			bounds = bounds.Union(t.boxes[i])
		}
		t.nodes = append(t.nodes, node{bounds, int32(self + 1), int32(low), int32(high - low)})
		return bounds
	}
	keys := t.keys[low:high]
	if keys[0].code == keys[len(keys)-1].code {
		encode(keys, boxes)
		sortKeys(keys, t.spare[low:high])
	}
	middle := low + divide(keys)
	t.nodes = append(t.nodes, node{})
	bounds := t.split(boxes, low, middle).Union(t.split(boxes, middle, high))
	t.nodes[self] = node{bounds, int32(len(t.nodes)), int32(low), int32(high - low)}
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
func encode(keys []key, boxes []spatial.Rect) {
	bounds := nowhere()
	var octaves, sized int64
	for _, k := range keys {
		c := center(&boxes[k.index])
		bounds = bounds.Union(spatial.Rect{Min: c, Max: c})
		if o := octave(&boxes[k.index]); o > 0 {
			octaves, sized = octaves+o, sized+1
		}
	}
	usual := octaves / max(sized, 1)
	size := bounds.Size()
	scale := (1<<axisBits - 1) / max(size.X, size.Y, 1e-300)
	for i := range keys {
		box := &boxes[keys[i].index]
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
