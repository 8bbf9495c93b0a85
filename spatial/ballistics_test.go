package spatial

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"
)

func TestLaunchesLandOnTheTargetUnderAnyGravity(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	point := func() Vec { return V(r.NormFloat64(), r.NormFloat64()).Scale(10) }
	for range 1000 {
		from, to, gravity := point(), point(), point()
		lands := func(l Launch) bool {
			return l.Time > 0 && from.Add(l.Velocity.Scale(l.Time)).Add(gravity.Scale(l.Time*l.Time/2)).Sub(to).Len() < 1e-9
		}
		g, up := gravity.Len(), gravity.Unit().Neg()
		height, apex := to.Sub(from).Dot(up), 20*r.Float64()
		l, err := LaunchByApex(from, to, gravity, apex)
		if rise := l.Velocity.Dot(up); errors.Is(err, ErrOutOfReach) != (height > apex) || height <= apex && (!lands(l) || math.Abs(rise*rise/2/g-apex) > 1e-9) {
			t.Fatalf("apex %v, height %v: %v, %v", apex, height, l, err)
		}

		speed := 40 * r.Float64()
		reachable := speed*speed >= g*(height+to.Sub(from).Len())
		low, high, err := LaunchBySpeed(from, to, gravity, speed)
		if errors.Is(err, ErrOutOfReach) == reachable || low.Time > high.Time {
			t.Fatalf("speed %v: %v, %v, %v", speed, low, high, err)
		}
		for _, l := range []Launch{low, high} {
			if reachable && (!lands(l) || math.Abs(l.Velocity.Len()-speed) > 1e-9) {
				t.Fatalf("speed %v: %v misses", speed, l)
			}
		}
	}
}

func TestGreatestRangeIsAt45Degrees(t *testing.T) {
	low, high, err := LaunchBySpeed(Vec{}, V(7*7/9.8, 0), V(0, -9.8), 7)
	if err != nil || math.Abs(low.Velocity.X-low.Velocity.Y) > 1e-6 || math.Abs(low.Time-high.Time) > 1e-6 {
		t.Error(low, high, err)
	}
}

func TestWithoutGravityALaunchIsStraight(t *testing.T) {
	if low, high, err := LaunchBySpeed(Vec{}, V(6, 8), Vec{}, 5); err != nil || low != (Launch{V(3, 4), 2}) || high != low {
		t.Error(low, high, err)
	}
}

func TestBadLaunchesAreRefused(t *testing.T) {
	_, weightless := LaunchByApex(Vec{}, V(1, 0), Vec{}, 1)
	_, negative := LaunchByApex(Vec{}, V(1, 0), V(0, -1), -1)
	_, _, nowhere := LaunchBySpeed(Vec{}, V(math.NaN(), 0), V(0, -1), 1)
	_, _, aimless := LaunchBySpeed(Vec{}, Vec{}, V(0, -1), 1)
	for i, err := range []error{weightless, negative, nowhere, aimless} {
		if !errors.Is(err, ErrInvalid) {
			t.Errorf("case %d: %v", i, err)
		}
	}
}
