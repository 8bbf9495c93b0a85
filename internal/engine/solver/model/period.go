package model

import (
	"fmt"
	"math"
)

// An Image is the periods, on each axis, by which a shape is shifted.
type Image = [2]int32

// ReadPeriod takes note of the world's period.
func (m *Model) ReadPeriod() {
	size := m.World.Period.Size
	m.Periodic, m.Room = size != vec{}, math.MaxFloat32/4
	for _, length := range [...]float64{size.X, size.Y} {
		if length > 0 {
			m.Room = min(m.Room, length/4)
		}
	}
}

// CheckPeriod reports an awake body that is too large for the period.
func (m *Model) CheckPeriod() error {
	w := m.World
	if !m.Periodic || m.Current() {
		return nil
	}
	for row := range w.Awake.Rows {
		reach := w.Radius[row]
		for i := 0; w.Detail[row] != nil && i < len(w.Detail[row].Skinned); i++ {
			if p := &w.Detail[row].Skinned[i]; !p.Sensor {
				reach = max(reach, p.Reach)
			}
		}
		if e := w.Entity[row]; float64(float32(reach)) > m.Room {
			return fmt.Errorf("%w: a shape of entity %d.%d is %g m across, over half the period", ErrLimit, uint32(e), e>>32, 2*reach)
		}
	}
	return nil
}

// ImageOf returns the image that is nearest to a shift.
func (m *Model) ImageOf(shift vec) (image Image) {
	size := m.World.Period.Size
	if size.X > 0 {
		image[0] = int32(int64(math.Round(shift.X / size.X)))
	}
	if size.Y > 0 {
		image[1] = int32(int64(math.Round(shift.Y / size.Y)))
	}
	return image
}

// ShiftOf returns the way to an image.
func (m *Model) ShiftOf(image Image) vec {
	size := m.World.Period.Size
	return vec{X: float64(float64(image[0]) * size.X), Y: float64(float64(image[1]) * size.Y)}
}

// images returns the whole periods from low to high. Scenery that spans very many repeats
// only those that are near to the one at home.
func images(low, high, home, period float64) (first, last int64) {
	if period == 0 {
		return 0, 0
	}
	const most = 16
	home = math.Floor(home / period)
	low, high = max(math.Ceil(low/period), home-most), min(math.Floor(high/period), home+most)
	if !(low >= math.MinInt32 && low <= high && high <= math.MaxInt32) { // more periods off than can be counted
		return 0, -1
	}
	return int64(low), int64(high)
}

// Opposite returns the image that a pair has the other way round.
func Opposite(i Image) Image { return Image{-i[0], -i[1]} }
