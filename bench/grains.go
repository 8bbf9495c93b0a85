package bench

import (
	"math"
	"math/rand/v2"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
)

// A maker returns the parts of one loose body, which fit a disc of radius 0.5.
type maker func(r *rand.Rand) []outline

func between(r *rand.Rand, low, high float64) float64 { return low + float64((high-low)*uniform(r)) }

func ball(r *rand.Rand) []outline { return []outline{disc(between(r, 0.3, 0.5))} }
func pill(r *rand.Rand) []outline { return []outline{capsule(between(r, 0.1, 0.25), 0.25)} }
func rod(r *rand.Rand) []outline  { return []outline{capsule(between(r, 0.35, 0.45), 0.05)} }

func brick(r *rand.Rand) []outline {
	return []outline{box(between(r, 0.25, 0.4), between(r, 0.15, 0.3))}
}

// stone has three to eight corners on an ellipse.
func stone(r *rand.Rand) []outline {
	corners, flatness := make([]spatial.Vec, 3+r.IntN(6)), between(r, 0.7, 1)
	for i := range corners {
		corners[i] = spatial.Polar(0.5, 2*math.Pi*(float64(i)+between(r, -0.2, 0.2))/float64(len(corners)))
		corners[i].Y *= flatness
	}
	return []outline{polygon(corners...)}
}

// clump is three discs, a corner piece or an arrowhead.
func clump(r *rand.Rand) []outline {
	switch r.IntN(3) {
	case 0:
		lobe := func(angle float64) outline { return disc(0.27).at(spatial.Polar(0.22, angle), 0) }
		return []outline{lobe(0), lobe(2 * math.Pi / 3), lobe(4 * math.Pi / 3)}
	case 1:
		return []outline{box(0.35, 0.12).at(spatial.V(0, -0.23), 0), box(0.12, 0.23).at(spatial.V(-0.23, 0.12), 0)}
	}
	tip, notch := spatial.V(0, 0.5), spatial.V(0, -0.1)
	return []outline{polygon(tip, spatial.V(-0.38, -0.3), notch), polygon(tip, notch, spatial.V(0.38, -0.3))}
}

func anyOf(makers ...maker) maker {
	return func(r *rand.Rand) []outline { return makers[r.IntN(len(makers))](r) }
}

// scatter puts up to n loose bodies on a lattice in a region, from the bottom, wherever they fit.
func (l *layout) scatter(n int, region spatial.Rect, r *rand.Rand, pick maker, fits func(spatial.Vec) bool) {
	region = region.Grow(-pitch / 2)
	for y := region.Min.Y; y < region.Max.Y; y += pitch {
		for x := region.Min.X; x < region.Max.X && n > 0; x += pitch {
			if at := spatial.V(x+jitter(r), y+jitter(r)); fits(at) {
				l.addParts(ecs.Dynamic, at, pick(r)...).angle = 2 * math.Pi * uniform(r)
				n--
			}
		}
	}
}
