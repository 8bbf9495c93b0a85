package spatial

import (
	"errors"
	"fmt"
	"math"
)

// ErrOutOfReach is wrapped when no flight with the given apex or speed meets the target.
var ErrOutOfReach = errors.New("target out of reach")

// A Launch starts a free flight that meets a target, under uniform gravity and without drag.
type Launch struct {
	Velocity Vec     // m/s
	Time     float64 // of flight, s
}

// LaunchByApex returns the launch that rises apex metres above from, against
// gravity, and then falls onto to. A target above the apex is out of reach.
func LaunchByApex(from, to, gravity Vec, apex float64) (Launch, error) {
	offset, g := to.Sub(from), gravity.Len()
	if err := checkLaunch(offset, gravity, "apex", apex); err != nil {
		return Launch{}, err
	}
	if g == 0 {
		return Launch{}, fmt.Errorf("%w: a flight without gravity has no apex", ErrInvalid)
	}
	height := -offset.Dot(gravity.Unit())
	if height > apex+float64(1e-12*offset.Len()) {
		return Launch{}, fmt.Errorf("%w: it is %g m up, and the apex only %g m", ErrOutOfReach, height, apex)
	}
	return launchByTime(offset, gravity, math.Sqrt(2*apex/g)+math.Sqrt(2*max(apex-height, 0)/g))
}

// LaunchBySpeed returns the two launches from from at the given speed, in m/s,
// that meet to: the flat, quick one and the lob. They are the same at the limit
// of range, and without gravity.
func LaunchBySpeed(from, to, gravity Vec, speed float64) (low, high Launch, err error) {
	offset := to.Sub(from)
	if err = checkLaunch(offset, gravity, "speed", speed); err != nil {
		return low, high, err
	}
	if offset == (Vec{}) {
		return low, high, fmt.Errorf("%w: the target is at the launch point, so there is no aim", ErrInvalid)
	}
	// |d − g·t²/2| = v·t gives g²·t⁴/4 − b·t² + d² = 0, with b = v² + d·g.
	d, g := offset.Len(), gravity.Len()
	b, gd := float64(speed*speed)+offset.Dot(gravity), float64(g*d)
	if b < gd*(1-1e-12) || speed == 0 && g == 0 {
		least := math.Sqrt(gd - offset.Dot(gravity))
		return low, high, fmt.Errorf("%w: it takes over %g m/s, and the speed is %g m/s", ErrOutOfReach, least, speed)
	}
	root := math.Sqrt(2 * (b + math.Sqrt(max(b-gd, 0)*(b+gd))))
	if low, err = launchByTime(offset, gravity, 2*d/root); err != nil || g == 0 {
		return low, low, err
	}
	if high, err = launchByTime(offset, gravity, root/g); err != nil {
		return Launch{}, Launch{}, err
	}
	return low, high, nil
}

// launchByTime solves d = v·t + g·t²/2 for v.
func launchByTime(offset, gravity Vec, t float64) (Launch, error) {
	if t == 0 && offset == (Vec{}) {
		return Launch{}, nil
	}
	velocity := offset.Scale(1 / t).Sub(gravity.Scale(t / 2))
	if !velocity.IsFinite() {
		return Launch{}, fmt.Errorf("%w: a flight of %g s has no finite velocity", ErrOutOfReach, t)
	}
	return Launch{velocity, t}, nil
}

func checkLaunch(offset, gravity Vec, name string, value float64) error {
	switch {
	case !offset.IsFinite():
		return fmt.Errorf("%w: the launch point and target must be finite", ErrInvalid)
	case !gravity.IsFinite():
		return fmt.Errorf("%w: gravity is %v", ErrInvalid, gravity)
	case !(value >= 0 && value <= math.MaxFloat64):
		return fmt.Errorf("%w: %s is %g, and must be finite and not negative", ErrInvalid, name, value)
	}
	return nil
}
