package batch

import (
	"github.com/scree2d/scree/internal/engine/kernel"
	"github.com/scree2d/scree/internal/engine/prefetch"
)

// A hub touches so many bodies that its contacts would each need a batch. They share batches instead, by
// mass splitting: each of n lanes acts on a copy with an nth of the hub's mass, and the hub then takes the
// mean of the copies' velocities. That keeps momentum, and is as stable as one contact after another.

// share has each lane of a batch write its own copy of B, in the records from one on.
func share(b *kernel.ManifoldBatch, copies int32) {
	b.Shared, b.Apart, b.Sectors = true, false, 1
	for i := range b.Count {
		b.Out[i] = copies + i
	}
}

// copiesOf returns the records that a tile's hubs are split among.
func (g *Tiling) copiesOf(t *Tile) int32 {
	if t.copies == 0 {
		t.copies = g.records.Add(kernel.Lanes) - kernel.Lanes
	}
	return t.copies
}

// A Kernel is one that changes velocities.
type Kernel func(kernel.Set, []kernel.ManifoldBatch, *kernel.Pass)

// Apply runs such a kernel on some of a tile's manifolds.
func (t *Tile) Apply(run Kernel, set kernel.Set, batches []kernel.ManifoldBatch, p *kernel.Pass) {
	first := 0
	for k := 0; t.copies|t.images != 0 && k < len(batches); k++ {
		b := &batches[k]
		if !b.Shared && b.Sliding == 0 {
			continue
		}
		if run(set, batches[first:k], p); b.Shared {
			split(run, set, batches[k:], p)
		} else {
			t.across(run, set, batches[k:k+1], p, true)
		}
		first = k + 1
	}
	run(set, batches[first:], p)
}

// split runs a kernel on the first of some batches, which is shared.
func split(run Kernel, set kernel.Set, batches []kernel.ManifoldBatch, p *kernel.Pass) {
	if len(batches) > 1 { // a hub's bodies are in many tiles, and so seldom in cache
		prefetch.Each(p.Bodies, batches[1].Contacts.A[:])
	}
	b := &batches[0]
	hub, n := &p.Bodies[b.Contacts.B[0]], float32(b.Count)
	whole := *hub
	hub.Motion.InvMass, hub.Place.InvInertia = n*whole.Motion.InvMass, n*whole.Place.InvInertia
	run(set, batches[:1], p)
	*hub = meanOf(whole, p.Bodies[b.Out[0]:], int(b.Count), 1)
}

// meanOf returns a body with the mean velocity of its copies, which are every so many records.
func meanOf(whole kernel.Body, copies []kernel.Body, count, stride int) kernel.Body {
	var x, y, spin float32
	v, n := &whole.Motion, float32(count)
	for i := range count {
		m := &copies[i*stride].Motion
		x, y, spin = x+(m.VX-v.VX), y+(m.VY-v.VY), spin+(m.Spin-v.Spin)
	}
	v.VX, v.VY, v.Spin = v.VX+x/n, v.VY+y/n, v.Spin+spin/n
	return whole
}

// Shares says that some of a tile's batches are shared.
func (t *Tile) Shares() bool { return t.copies != 0 }

// Firm gives the springs of a shared batch the stiffness that they would have with the whole hub, after its levers have changed.
func (g *Tiling) Firm(b *kernel.ManifoldBatch) {
	hub := &g.Records[b.Contacts.B[0]]
	for i := range b.Count {
		a := &g.Records[b.Contacts.A[i]]
		own := a.Motion.InvMass + float32(a.Place.InvInertia*b.A1[i]*b.A1[i])
		shared := hub.Motion.InvMass + float32(hub.Place.InvInertia*b.B1[i]*b.B1[i])
		if b.Firmer[i] = 0; own > 0 {
			b.Firmer[i] = min(float32(b.Count*int32(b.Sectors)-1)*shared/(own+shared), 3)
		}
	}
}
