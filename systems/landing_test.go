package systems_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

// landFlat throws a body of unit size, whose underside is at y = −0.5, straight down on ground whose top is at y = 0.
func landFlat(t *testing.T, random *rand.Rand, parts []spatial.Shape, ground ...ecs.Body) {
	s, e, speed := staged(t, random, systems.Config{}), oneOf(random, 0.3, 0.8, 1), between(random, 2, 5)
	s.madeOf(oneOf(random, 0, 0.5), e)
	random.Shuffle(len(parts), func(i, k int) { parts[i], parts[k] = parts[k], parts[i] })
	b := loose(0, between(random, 0.6, 0.9), parts...)
	b.Velocity = spatial.V(0, -speed)
	body := s.spawn(append([]ecs.Body{b}, ground...)...)[0]
	s.step(20)
	s.nearVec(fmt.Sprintf("with e = %g, the velocity", e), s.seen(body).Velocity, spatial.V(0, e*speed), 0.02*speed)
	s.near("the spin", s.seen(body).AngularVelocity, 0, 0.02*speed)
}

func flatBottomed(random *rand.Rand) []spatial.Shape {
	half := between(random, 0.5, 1.5)
	return []spatial.Shape{oneOf(random,
		spatial.Box(2*half, 1), rod(2*half, 0.5), spatial.Polygon(spatial.V(-half, -0.5), spatial.V(half, -0.5), spatial.V(0.2, 0.5)))}
}

func TestBodyThatLandsFlatOnASeamDoesNotSpin(t *testing.T) {
	for name, ground := range map[string]func(seam float64) []ecs.Body{
		"two tiles": func(x float64) []ecs.Body {
			return []ecs.Body{scenery(x-2.5, -0.5, spatial.Box(5, 1)), scenery(x+2.5, -0.5, spatial.Box(5, 1))}
		},
		"small tiles": func(x float64) (tiles []ecs.Body) {
			for i := -8.0; i < 8; i++ {
				tiles = append(tiles, scenery(x+0.3*i, -0.15, spatial.Box(0.3, 0.3)))
			}
			return tiles
		},
		"a chain": func(x float64) []ecs.Body {
			return []ecs.Body{scenery(x, 0, spatial.Chain(spatial.V(-5, 0), spatial.Vec{}, spatial.V(5, 0)))}
		},
		"two pegs": func(x float64) []ecs.Body {
			return []ecs.Body{scenery(-0.4, -0.1, spatial.Circle(0.1)), scenery(0.35+x/4, -0.1, spatial.Circle(0.1))}
		},
	} {
		t.Run(name, func(t *testing.T) {
			variations(t, 12, func(t *testing.T, random *rand.Rand) {
				landFlat(t, random, flatBottomed(random), ground(between(random, -0.4, 0.4))...)
			})
		})
	}
}

func TestCompoundThatLandsOnTwoOfItsPartsDoesNotSpin(t *testing.T) {
	variations(t, 30, func(t *testing.T, random *rand.Rand) {
		// The feet are unevenly far from the centre of mass, which lies between them.
		foot, left, right := oneOf(random, spatial.Circle(0.2), spatial.Box(0.2, 0.4)), -between(random, 0.4, 1), between(random, 0.4, 1)
		parts := []spatial.Shape{foot.Translated(spatial.V(left, -0.3)), foot.Translated(spatial.V(right, -0.3))}
		if random.IntN(2) == 0 {
			parts = append(parts, spatial.Box(2, 0.2))
		}
		landFlat(t, random, parts, slab())
	})
}
