package drift

import (
	"slices"

	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/solver/batch"
	"github.com/scree2d/scree/internal/engine/solver/lane"
	"github.com/scree2d/scree/internal/engine/solver/model"
	"github.com/scree2d/scree/internal/engine/solver/narrowphase"
)

// Limiting one drift can put others at risk, so it goes in rounds.
// Where everything may meet everything, those of pairs end once they have looked at so many for each shape.
const pairRounds, wallRounds, looksPerShape = 8, 4, 16

// risks returns the lanes of a batch that need a closer look. Geometry that looked along an earlier path
// says nothing about this one. When looking again, only the drifts that have been limited can have changed.
func (d *Drifter) risks(c batch.Contact, sw *batch.Sweep, again bool) uint32 {
	lanes, k := c.Marks().Risks, c.Common()
	if c.List != batch.Discs {
		lanes |= c.Manifold().Racing
	}
	for i := range lane.Each(lanes * lane.Bit(again)) {
		lanes &^= lane.Bit(!d.limited(k.A[i]) && (c.List == batch.Walls || !d.limited(k.B[i]))) << i
	}
	if lanes == 0 || c.List == batch.Discs {
		return lanes
	}
	b := c.Tile.Manifolds(c.List)[c.Batch:][:1]
	switch b[0].Method {
	case kernel.OfQuads:
		c.Tile.Look(kernel.Set.ClearQuads, d.kernels, b, &sw.Pass)
	case kernel.OfHulls:
		c.Tile.Look(kernel.Set.ClearHulls, d.kernels, b, &sw.Pass)
	default:
		c.Tile.Look(kernel.Set.ClearBoxes, d.kernels, b, &sw.Pass)
	}
	return lanes &^ (b[0].Clear &^ b[0].Centred) // those kernels see false ends
}

// limit gives a body another drift. One that leads off its leash asks for a patch, if there can still be one,
// and is otherwise cut down to where the body's pairs are known.
func (d *Drifter) limit(sw *batch.Sweep, slot int32, v vec, spin float64) {
	g := d.tiling
	r, own := &g.Records[slot], &d.tiles[g.TileOf(slot).Index]
	block, i := g.BlockOf(slot)
	if block.Limited>>i&1 == 0 {
		own.limited, block.Limited = append(own.limited, limited{slot: slot, motion: r.Motion}), block.Limited|1<<i
		g.Touch(slot)
	}
	out, way := lane.Widen(r.Place.X-block.LeashX[i]-sw.Pass.FlowX, r.Place.Y-block.LeashY[i]-sw.Pass.FlowY), v.Scale(d.model.H)
	room := float64(block.Leash[i]) + float64(kernel.HoldTolerance*float64(block.Size[i]))
	if off := !(out.Add(way).Len() <= room); off && d.patchable {
		own.strayed = true
	} else if off {
		part := max(room-out.Len(), 0) / way.Len()
		if !(part < 1) {
			part = 0
		}
		v, spin, own.held = v.Scale(part), spin*part, true
	}
	r.Motion.VX, r.Motion.VY = lane.Narrow(v)
	r.Motion.Spin, own.hot = float32(spin), true
}

// limitWalls keeps a tile's bodies out of the walls. A body that is caught between several
// first stays with a moving one, and at last stands still.
func (d *Drifter) limitWalls(t *batch.Tile, sw *batch.Sweep, scratch *model.Scratch) {
	if d.tiles[t.Index].shy {
		d.keepClear(t, sw, scratch)
	}
	for round, again := 0, len(t.Walls) > 0; again && round <= wallRounds+1; round++ {
		again = false
		t.Look(kernel.Set.GuardManifolds, d.kernels, t.Walls, &sw.Pass)
		for c := (batch.Contact{Tile: t, List: batch.Walls}); int(c.Batch) < len(t.Walls); c.Batch++ {
			for c.Lane = range lane.Each(d.risks(c, sw, round > 0)) {
				if round <= wallRounds || c.Common().B[c.Lane] == d.tiling.Ground {
					again = d.limitWall(c, sw, round < wallRounds, scratch) || again
				}
			}
		}
	}
}

func (d *Drifter) limitWall(c batch.Contact, sw *batch.Sweep, partly bool, scratch *model.Scratch) bool {
	a, wall := d.narrow.Sides(c, scratch)
	part, excess := d.partBeforeWall(c, a, wall, scratch)
	if part == 1 {
		return false
	} else if !partly {
		part = 0
	}
	if !partly {
		excess = vec{}
	}
	d.carry(sw, c.Common().A[c.Lane], &a, &wall, part, excess)
	return true
}

// carry leaves a body only a part of its drift relative to a wall, and takes it half of the way back from an excess.
func (d *Drifter) carry(sw *batch.Sweep, slot int32, a, wall *narrowphase.Side, part float64, excess vec) {
	h, arm := d.model.H, a.Center.Sub(wall.Center)
	carried := wall.Velocity.Add(arm.Rotate(wall.Spin * h).Sub(arm).Scale(1 / h)) // keeps its place in the wall's frame
	v := carried.Add(a.Velocity.Sub(carried).Scale(part)).Sub(excess.Scale(1 / (2 * h)))
	d.limit(sw, slot, v, wall.Spin+float64(part*(a.Spin-wall.Spin)))
}

// Limit shortens the drifts that would take fast bodies too deep, once all are surveyed and patched.
// If patchable, it reports whether it has led some off their leashes. They are then listed as by
// Survey, and it must be called again after their patch.
func (d *Drifter) Limit(sw *batch.Sweep, patchable bool) (again bool) {
	d.sweep = sw
	for k := range d.tiles {
		if own := &d.tiles[k]; own.strayed {
			own.strayed = false
			d.limitLeashes(&d.tiling.Tiles[k])
		}
	}
	d.patchable = patchable
	for k := range d.tiles {
		d.addDelays(&d.tiles[k], sw)
	}
	d.limitPairs()
	d.patchable = false
	for k := range d.tiles {
		if d.tiles[k].strayed {
			again = true
			d.Survey(&d.tiling.Tiles[k], sw)
		}
	}
	return again
}

// limitPairs keeps dynamic bodies out of each other, and the walls. Only a tile with a fast body has anything to do.
func (d *Drifter) limitPairs() {
	tiles, looks := d.tiling.Tiles, looksPerShape*(len(d.tiling.Slots)+256)
	for d.round = 0; d.round < pairRounds && looks > 0 && slices.ContainsFunc(d.tiles, func(t tile) bool { return t.hot }); d.round++ {
		d.pool.Run(len(tiles), d.tasks.walls)
		d.pool.Run(len(tiles), d.tasks.guard)
		for k := range d.tiles {
			d.tiles[k].hot = false
		}
		for k := range d.tiles {
			looks -= d.tiles[k].looks
			for _, c := range d.tiles[k].threats {
				d.limitPair(c)
			}
		}
	}
}

// limitLeashes limits the bodies that even a patch could not give room, as in a periodic world.
func (d *Drifter) limitLeashes(t *batch.Tile) {
	blocks := d.tiling.BlocksOf(t)
	d.kernels.SurveyBodies(blocks, &d.sweep.Pass)
	for k := range blocks {
		for i := range lane.Each(blocks[k].Held) {
			m := d.tiling.Records[blocks[k].First+i].Motion
			d.limit(d.sweep, blocks[k].First+i, lane.Widen(m.VX, m.VY), float64(m.Spin))
		}
	}
}

func (d *Drifter) limitHotWalls(k, worker int) {
	if d.tiles[k].hot {
		d.limitWalls(&d.tiling.Tiles[k], d.sweep, d.scratch[worker])
	}
}

// guardPairs lists the pairs of a tile that the drifts, as they are now, would take too deep.
func (d *Drifter) guardPairs(k, worker int) {
	t, own := &d.tiling.Tiles[k], &d.tiles[k]
	if own.threats, own.looks = own.threats[:0], 0; !slices.ContainsFunc(t.Writes, func(u int32) bool { return d.tiles[u].hot }) {
		return
	}
	d.kernels.GuardDiscs(t.Discs, &d.sweep.Pass)
	t.Look(kernel.Set.GuardManifolds, d.kernels, t.Loose, &d.sweep.Pass)
	d.narrow.Disturb(t, batch.Loose)
	for list := range batch.Walls {
		for c := (batch.Contact{Tile: t, List: list}); c.Batch < t.Batches(list); c.Batch++ {
			for c.Lane = range lane.Each(d.risks(c, d.sweep, d.round > 0)) {
				if own.looks++; !d.mayMeet(c) {
					continue
				}
				if a, b := d.narrow.Sides(c, d.scratch[worker]); d.safePart(c, &a, &b, narrowphase.Collide(&a, &b), c.Core()) < 1 {
					own.threats = append(own.threats, c)
				}
			}
		}
	}
}

func (d *Drifter) limited(slot int32) bool {
	block, i := d.tiling.BlockOf(slot)
	return block.Limited>>i&1 != 0
}

// mayMeet says that the circles which hold two shapes, however they turn, meet in the coming drift.
func (d *Drifter) mayMeet(c batch.Contact) bool {
	if c.List == batch.Discs {
		return true
	}
	m, i := c.Manifold(), c.Lane
	a, b := d.tiling.Ends(m, i, new(kernel.Body))
	apart := lane.Widen(m.Contacts.OX[i], m.Contacts.OY[i]).Add(lane.Widen(b.Place.X, b.Place.Y)).Sub(lane.Widen(a.Place.X, a.Place.Y))
	if u := lane.Widen(b.Motion.VX, b.Motion.VY).Sub(lane.Widen(a.Motion.VX, a.Motion.VY)); apart.Dot(u) < 0 {
		apart = apart.Add(u.Scale(min(-apart.Dot(u)/u.Dot(u), d.model.H)))
	}
	return apart.Len() < float64(m.SwingA[i]+m.RadiusA[i]+m.SwingB[i]+m.RadiusB[i])
}

// limitPair shortens two drifts towards the slowest one that lies between them. So a striker stops
// at a body at rest, and two that travel together keep what they have in common.
// A hub is like a wall: stopping it for one body would drive all the others into it.
func (d *Drifter) limitPair(c batch.Contact) {
	a, b := d.narrow.Sides(c, d.scratch[0])
	part := d.safePart(c, &a, &b, narrowphase.Collide(&a, &b), c.Core())
	if part == 1 {
		return
	}
	lanes, slots := c.Common(), d.tiling.Slots
	slide, _ := d.tiling.SlideOf(c)
	slotA, slotB := lanes.A[c.Lane], lanes.B[c.Lane]
	if hubA, hubB := slots[slotA].Traits&model.Hub != 0, slots[slotB].Traits&model.Hub != 0; hubB && !hubA {
		d.carry(d.sweep, slotA, &a, &b, part, vec{})
		return
	} else if hubA && !hubB {
		a.Velocity, b.Velocity = a.Velocity.Sub(slide), b.Velocity.Sub(slide)
		d.carry(d.sweep, slotB, &b, &a, part, vec{})
		return
	}
	common := a.Velocity
	if u := b.Velocity.Sub(a.Velocity); u != (vec{}) {
		common = common.Add(u.Scale(max(0, min(1, -common.Dot(u)/u.Dot(u)))))
	}
	d.limit(d.sweep, slotA, common.Add(a.Velocity.Sub(common).Scale(part)), a.Spin*part)
	d.limit(d.sweep, slotB, common.Add(b.Velocity.Sub(common).Scale(part)).Sub(slide), b.Spin*part)
}
