package scene

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/scree2d/scree/spatial"
)

const (
	fillTries = 20000
	// maxCover is the part of a region that random discs may be asked to cover. Equal ones jam at 0.547.
	maxCover = 0.8
)

type fill struct {
	place
	Pattern string  `json:"pattern" is:"hex square random" doc:"hex if left out"`
	Spacing float64 `json:"spacing" is:"positive" doc:"m, between the sites of a lattice; 1.05 of the largest diameter if left out"`
	grains
}

func (b *builder) addFill(f *fill) error {
	m, err := b.plan.mould(&f.grains)
	if err = cmp.Or(err, f.check()); err != nil {
		return err
	}
	room := int64(maxBodies - b.world.BodyCount())
	if or(f.Count, 0) > room {
		return fmt.Errorf("count is %d, but a scene may have %d bodies", *f.Count, maxBodies)
	}
	r, p := f.random(b.plan.Seed, uint64(b.plan.LastID)), m.packer(b.Sim)
	reserve := func(bodies int64) error { return b.reserve(bodies, m.body.Colliders) }
	if f.Pattern == "random" {
		err = f.scatter(p, r, reserve)
	} else {
		err = f.lattice(p, r, room, reserve)
	}
	for i := 0; i < len(p.discs) && err == nil; i++ {
		_, err = b.add(m.cast(p.discs[i], r), f.nameOf(int64(i)), f.Line)
	}
	return err
}

// scatter places the largest first, while there is room for them.
func (f *fill) scatter(p *packer, r *rand.Rand, reserve func(int64) error) error {
	if f.Count == nil || f.Spacing != 0 {
		return errors.New("a random fill needs a count, and takes no spacing")
	}
	if err := reserve(*f.Count); err != nil {
		return err
	}
	radii, cover := make([]float64, *f.Count), 0.0
	for i := range radii {
		radii[i] = f.Radius.drawBounded(r)
		if cover += math.Pi * radii[i] * radii[i] / f.Region.area(); cover > maxCover {
			return fmt.Errorf("%d bodies cannot lie at random in the region; %w", len(radii), errNoRoom)
		}
	}
	slices.Sort(radii)
	for _, radius := range slices.Backward(radii) {
		if !p.drop(radius, fillTries, r) {
			return fmt.Errorf("only %d of %d bodies fit at random; use pattern hex, %w", len(p.discs), len(radii), errNoRoom)
		}
		if p.work > 1<<27+2000**f.Count {
			return errors.New("the sizes differ too much for one random fill; split it in two, the larger bodies first")
		}
	}
	return nil
}

// lattice fills rows from the bottom, and leaves out the sites that are taken.
func (f *fill) lattice(p *packer, r *rand.Rand, room int64, reserve func(int64) error) error {
	_, largest := f.Radius.bounds()
	spacing := cmp.Or(f.Spacing, float64(2.1*largest))
	if spacing < 2*largest {
		return fmt.Errorf("spacing is %g, so bodies would overlap; make it %g or more", spacing, 2*largest)
	}
	rise, shift := spacing, 0.0
	if f.Pattern != "square" {
		rise, shift = float64(spacing*(math.Sqrt(3)/2)), 0.5
	}
	box := f.Region.bounds().Grow(-largest)
	columns, rows := math.Floor(box.Size().X/spacing+1e-9)+1, math.Floor(box.Size().Y/rise+1e-9)+1
	if f.Count == nil && columns*rows > float64(room) {
		return fmt.Errorf("the lattice has %.3g sites, but a scene may have %d bodies; give a count", columns*rows, maxBodies)
	}
	want, width := or(f.Count, room), int64(min(columns, 1<<40))
	if err := reserve(int64(min(float64(want), columns*rows, f.Region.area()/spacing/rise))); err != nil {
		return err
	}
	sites := int64(min(columns*rows, float64(4*want+1<<20)))
	for site := int64(0); site < sites && int64(len(p.discs)) < want; site++ {
		row := site / width
		x := float64(site%width) + float64(shift*float64(row%2))
		d := disc{box.Min.Add(spatial.V(float64(x*spacing), float64(float64(row)*rise))), f.Radius.drawBounded(r)}
		if p.clear(d) {
			p.discs = append(p.discs, d)
		}
	}
	if int64(len(p.discs)) < or(f.Count, 1) {
		return fmt.Errorf("only %d bodies fit on the lattice; %w", len(p.discs), errNoRoom)
	}
	return nil
}
