package picture

import (
	"image"
	"math"

	"github.com/scree2d/scree/spatial"
)

// A canvas fills shapes given in pixels, y down. A pixel's cover comes from its distance to the
// edge, which for a small disc costs a few square roots, far less than a path rasteriser would.
type canvas struct {
	*image.RGBA
	clip image.Rectangle
}

func (c *canvas) dab(x, y int, color ink, cover float64) {
	if !(cover > 0) {
		return
	}
	p := c.Pix[y*c.Stride+4*x:][:4]
	if cover < 1 {
		color = (ink(p[0])<<16 | ink(p[1])<<8 | ink(p[2])).mix(color, cover)
	}
	p[0], p[1], p[2], p[3] = byte(color>>16), byte(color>>8), byte(color), 255
}

func (c *canvas) rectangle(r image.Rectangle, color ink) {
	r = r.Intersect(c.clip)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			c.dab(x, y, color, 1)
		}
	}
}

// span returns the pixels from low to high that lie within the limits. NaN gives none.
func span(low, high float64, from, to int) (int, int) {
	if !(low < float64(to) && high > float64(from)) {
		return 0, 0
	}
	return int(max(low, float64(from))), int(math.Ceil(min(high, float64(to))))
}

// disc fills a circle. One that is smaller than a pixel is drawn larger and fainter.
func (c *canvas) disc(centre spatial.Vec, radius float64, color ink) {
	const least = 0.6
	strength := 1.0
	if radius < least {
		radius, strength = least, max(radius*radius/(least*least), 0.1)
	}
	reach := radius + 0.5
	x0, x1 := span(centre.X-reach, centre.X+reach, c.clip.Min.X, c.clip.Max.X)
	y0, y1 := span(centre.Y-reach, centre.Y+reach, c.clip.Min.Y, c.clip.Max.Y)
	for y := y0; y < y1; y++ {
		for x := x0; x < x1; x++ {
			c.dab(x, y, color, strength*min(reach-pixel(x, y).Sub(centre).Len(), 1))
		}
	}
}

func pixel(x, y int) spatial.Vec { return spatial.V(float64(x)+0.5, float64(y)+0.5) }

func (c *canvas) line(a, b spatial.Vec, width float64, color ink, strength float64) {
	c.hull([]spatial.Vec{a, b}, max(width, 1)/2, color, strength*min(width, 1))
}

// hull fills a point, a segment or a convex polygon of either winding, grown by a radius.
func (c *canvas) hull(points []spatial.Vec, radius float64, color ink, strength float64) {
	reach := radius + 0.5
	top, bottom := math.Inf(1), math.Inf(-1)
	for _, p := range points {
		top, bottom = min(top, p.Y), max(bottom, p.Y)
	}
	y0, y1 := span(top-max(reach, 0), bottom+max(reach, 0), c.clip.Min.Y, c.clip.Max.Y)
	for y := y0; y < y1; y++ {
		left, right := extent(points, float64(y)-max(reach, 0), float64(y+1)+max(reach, 0))
		x0, x1 := span(left-max(reach, 0), right+max(reach, 0), c.clip.Min.X, c.clip.Max.X)
		for x := x0; x < x1; x++ {
			c.dab(x, y, color, strength*min(reach-distance(points, pixel(x, y)), 1))
		}
	}
}

// extent returns how far left and right the edges go between two heights,
// so that a long slanted wall does not cost its whole bounding box.
func extent(points []spatial.Vec, top, bottom float64) (left, right float64) {
	left, right = math.Inf(1), math.Inf(-1)
	a := points[len(points)-1]
	for _, b := range points {
		if min(a.Y, b.Y) <= bottom && max(a.Y, b.Y) >= top {
			from, to := a.X, b.X
			if a.Y != b.Y {
				slope := (b.X - a.X) / (b.Y - a.Y)
				from += slope * (min(max(a.Y, top), bottom) - a.Y)
				to += slope * (min(max(b.Y, top), bottom) - b.Y)
			}
			left, right = min(left, from, to), max(right, from, to)
		}
		a = b
	}
	return left, right
}

// distance returns how far p is from the edge, negative inside a polygon.
func distance(points []spatial.Vec, p spatial.Vec) float64 {
	nearest, turns := math.Inf(1), 0
	a := points[len(points)-1]
	for _, b := range points {
		edge, offset := b.Sub(a), p.Sub(a)
		if edge.Cross(offset) > 0 {
			turns++
		}
		if along := offset.Dot(edge); along > 0 {
			offset = offset.Sub(edge.Scale(min(along/edge.Dot(edge), 1)))
		}
		if nearest, a = min(nearest, offset.Dot(offset)), b; len(points) == 2 {
			break
		}
	}
	if len(points) > 2 && (turns == 0 || turns == len(points)) {
		return -math.Sqrt(nearest)
	}
	return math.Sqrt(nearest)
}
