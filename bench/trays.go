package bench

import (
	"math/rand/v2"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
)

// tray drops n bodies from the given height, rows deep, on a floor of 1 m tiles.
func tray(n, rows int, height float64, r *rand.Rand, pick maker) *layout {
	l, top := falling(400), height+float64(pitch*float64(rows+1))
	l.enclose(pitch*float64(n/rows+2), top+10)
	l.pieces[0].position.Y-- // the slab lies under the tiles
	left, right := l.Room.Min.X, l.Room.Max.X
	for x := left; x < right; x++ {
		l.add(ecs.Static, box(0.5, 0.5), x+0.5, -0.5)
	}
	l.scatter(n, spatial.Rect{Min: spatial.V(left, height), Max: spatial.V(right, top)}, r, pick, func(spatial.Vec) bool { return true })
	return l
}

func clumps(n int, r *rand.Rand) *layout { return tray(n, 40, 0, r, clump) }
func rods(n int, r *rand.Rand) *layout   { return tray(n, 40, 0, r, rod) }

// gravel has a plough at 3 m/s in every 60 m, and none in a room under 38 m wide.
func gravel(n int, r *rand.Rand) *layout {
	l := tray(n, 20, 6, r, stone)
	blade := polygon(spatial.V(-1, -0.5), spatial.V(3, -0.5), spatial.V(0, 5), spatial.V(-1, 5))
	for x := 3 + l.Room.Min.X; x < l.Room.Max.X-35; x += 60 {
		l.add(ecs.Kinematic, blade, x, 0).velocity = spatial.V(3, 0)
	}
	return l
}
