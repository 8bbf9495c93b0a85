package scene

import (
	"errors"
	"math"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
)

// A region is a rectangle or a disc.
type region struct {
	place
	Min    pair    `json:"min" doc:"m, the lower left corner of a rectangle"`
	Max    pair    `json:"max" doc:"m, its upper right corner"`
	Center pair    `json:"center" doc:"m, of a disc"`
	Radius float64 `json:"radius" is:"positive" doc:"m, of a disc"`
}

func (r *region) check() error {
	disc := r.Radius > 0 && r.Min == pair{} && r.Max == pair{}
	rectangle := r.Radius == 0 && r.Center == pair{} && r.Min[0] < r.Max[0] && r.Min[1] < r.Max[1]
	if !disc && !rectangle {
		return errors.New("a region needs either min and max, with min the lower left corner, or center and radius")
	}
	if box := r.bounds(); max(-box.Min.X, -box.Min.Y, box.Max.X, box.Max.Y) > ecs.MaxCoordinate {
		return errors.New("a region must lie within ±1e15 m")
	}
	return nil
}

func (r *region) bounds() spatial.Rect {
	switch {
	case r == nil:
		return spatial.Rect{}
	case r.Radius > 0:
		return spatial.Rect{Min: r.Center.vec(), Max: r.Center.vec()}.Grow(r.Radius)
	}
	return spatial.Rect{Min: r.Min.vec(), Max: r.Max.vec()}
}

func (r *region) area() float64 {
	if r.Radius > 0 {
		return math.Pi * r.Radius * r.Radius
	}
	return (r.Max[0] - r.Min[0]) * (r.Max[1] - r.Min[1])
}

// holds reports whether a disc lies wholly inside.
func (r *region) holds(center spatial.Vec, radius float64) bool {
	if r.Radius > 0 {
		return center.Sub(r.Center.vec()).Len()+radius <= r.Radius
	}
	return r.bounds().Grow(-radius).Contains(center)
}
