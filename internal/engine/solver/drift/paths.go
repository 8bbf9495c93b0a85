package drift

import (
	"cmp"
	"slices"

	"github.com/scree2d/scree/internal/engine/grid"
	"github.com/scree2d/scree/internal/engine/solver/batch"
	"github.com/scree2d/scree/internal/engine/solver/lane"
	"github.com/scree2d/scree/internal/engine/solver/model"
	"github.com/scree2d/scree/internal/engine/store"
)

// Paths are the corners in the ways that bodies took during a step, for sensors to follow.
type Paths struct {
	model    *model.Model
	tiling   *batch.Tiling
	followed bool
	tiles    [][]store.Corner
}

func (p *Paths) begin(followed bool) {
	p.followed, p.tiles = followed, grid.Resize(p.tiles, len(p.tiling.Tiles))
	for k := range p.tiles {
		p.tiles[k] = p.tiles[k][:0]
	}
}

// Bend notes a corner where a body will be after drifting for a time into a substep.
// The caller must have the turn on the body.
func (p *Paths) Bend(slot int32, substep int, t float64) {
	if !p.followed || substep == p.model.Substeps {
		return
	}
	m, sl, k := p.model, &p.tiling.Slots[slot], p.tiling.TileOf(slot).Index
	at := after(&p.tiling.Records[slot], float32(t))
	p.tiles[k] = append(p.tiles[k], store.Corner{
		Entity: m.World.Entity[sl.Row], Part: min((float64(substep)+t/m.H)/float64(m.Substeps), 1),
		Way: sl.Origin.Sub(m.CenterOf(sl.Row, sl.Traits)).Add(lane.Widen(at.X, at.Y)), Turn: float64(at.Turn),
	})
}

// Append appends the step's corners, those of kinematic bodies on arcs included, by entity and then in time.
func (p *Paths) Append(corners []store.Corner) []store.Corner {
	m := p.model
	for _, some := range p.tiles {
		corners = append(corners, some...)
	}
	for i := 0; p.followed && i < len(m.Kinematics); i++ {
		for n, k := 1, &m.Kinematics[i]; k.Arcs && n < m.Substeps; n++ {
			t := float64(float64(n) * m.H)
			corners = append(corners, store.Corner{Entity: k.Entity, Part: t / m.DT, Way: k.WayAt(t), Turn: k.Spin * t})
		}
	}
	slices.SortStableFunc(corners, func(a, b store.Corner) int {
		return cmp.Or(cmp.Compare(a.Entity, b.Entity), cmp.Compare(a.Part, b.Part))
	})
	return corners
}
