package batch

import "github.com/scree2d/scree/internal/engine/kernel"

// A hub touches so many bodies that its contacts would each need a batch. They share batches instead, by
// mass splitting: each of n lanes acts on a copy with an nth of the hub's mass, and the hub then takes the
// mean of the copies' velocities. That keeps momentum, and is as stable as one contact after another.

// share has each lane of a batch write its own copy of B.
func (g *Tiling) share(t *Tile, b *kernel.ManifoldBatch) {
	if t.copies == 0 {
		t.copies = g.records.Add(kernel.Lanes) - kernel.Lanes
	}
	b.Shared, b.Apart = true, false
	for i := range b.Count {
		b.Out[i] = t.copies + i
	}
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
		if run(set, batches[first:k], p); !b.Shared {
			t.across(run, set, batches[k:k+1], p, true)
			first = k + 1
			continue
		}
		hub, n := &p.Bodies[b.Contacts.B[0]], float32(b.Count)
		whole := *hub
		hub.Motion.InvMass, hub.Place.InvInertia = n*whole.Motion.InvMass, n*whole.Place.InvInertia
		run(set, batches[k:k+1], p)
		var x, y, spin float32
		for i := range b.Count {
			m := &p.Bodies[t.copies+i].Motion
			x, y, spin = x+(m.VX-whole.Motion.VX), y+(m.VY-whole.Motion.VY), spin+(m.Spin-whole.Motion.Spin)
		}
		whole.Motion.VX, whole.Motion.VY, whole.Motion.Spin = whole.Motion.VX+x/n, whole.Motion.VY+y/n, whole.Motion.Spin+spin/n
		*hub, first = whole, k+1
	}
	run(set, batches[first:], p)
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
			b.Firmer[i] = min(float32(b.Count-1)*shared/(own+shared), 3)
		}
	}
}
