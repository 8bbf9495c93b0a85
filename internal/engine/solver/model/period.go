package model

import (
	"fmt"
	"math"

	"github.com/scree2d/scree/internal/engine/grid"
)

// An Image is the periods, on each axis, by which a shape is shifted.
type Image = [2]int32

// ReadPeriod takes note of the world's period, for a step of dt.
func (m *Model) ReadPeriod(dt float64) {
	w := m.World
	if w.Period != m.period {
		m.period, m.periods = w.Period, m.periods+1
	}
	m.Periodic, m.Deforms, m.Room, m.Slack = w.Period.Size != vec{}, w.Cell.Deforms, math.MaxFloat32/4, 0
	for axis, image := range [...]Image{{1, 0}, {0, 1}} {
		m.seams[axis] = w.Cell.Flow(w.Period.ShiftOf(image))
		m.Slack += float64((math.Abs(m.seams[axis].X) + math.Abs(m.seams[axis].Y)) * dt)
	}
	for _, length := range [...]float64{w.Period.Size.X, w.Period.Size.Y} {
		if length > 0 {
			m.Room = min(m.Room, float64(length/4)-float64(m.Slack/2))
		}
	}
}

// Wraps says that bodies are wrapped as they are stored. A cell that deforms wraps them itself, once it has.
func (m *Model) Wraps() bool { return m.Periodic && !m.Deforms }

// SlideOf returns the velocity of an image in this step.
func (m *Model) SlideOf(image Image) vec {
	return m.seams[0].Scale(float64(image[0])).Add(m.seams[1].Scale(float64(image[1])))
}

// Lattice returns the images of this step, as a grid needs them.
func (m *Model) Lattice() grid.Lattice {
	l := m.World.Period.Lattice()
	for axis, velocity := range m.seams {
		l.Ways[axis] = [2]float64{velocity.X * m.Horizon, velocity.Y * m.Horizon}
	}
	return l
}

// CheckPeriod reports an awake body that is too large for the period.
func (m *Model) CheckPeriod() error {
	w := m.World
	if !m.Periodic || m.Current() && float64(m.widest) <= m.Room {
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
			return fmt.Errorf("%w: a shape of entity %d.%d is %g m across, over half the period; make it of smaller shapes", ErrLimit, uint32(e), e>>32, 2*reach)
		}
	}
	return nil
}

// ImageOf returns the image that is nearest to a shift.
func (m *Model) ImageOf(shift vec) (image Image) {
	p := &m.World.Period
	if p.Size.Y > 0 {
		image[1] = int32(int64(math.Round(shift.Y / p.Size.Y)))
	}
	if p.Size.X > 0 {
		image[0] = int32(int64(math.Round((shift.X - float64(float64(image[1])*p.Offset)) / p.Size.X)))
	}
	return image
}

// ShiftOf returns the way to an image.
func (m *Model) ShiftOf(image Image) vec { return m.World.Period.ShiftOf(image) }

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
