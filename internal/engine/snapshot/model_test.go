package snapshot_test

import (
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/internal/engine/store"
	"github.com/scree2d/scree/spatial"
)

// A thing is what the model knows of an entity. Every body has a mass of 2.
type thing struct {
	body, static, tagged bool
	position, velocity   spatial.Vec
	tag                  int
}

// A model is a world as two maps, kept beside a real one.
type model struct {
	t      *testing.T
	world  *ecs.World
	tags   ecs.Component[int]
	things map[ecs.Entity]thing
	joints map[ecs.JointID][2]ecs.Entity
	seen   []ecs.Entity // stale ones too
}

func newModel(t *testing.T) *model {
	w := ecs.NewWorld()
	return &model{t, w, must(ecs.Register[int](w, "tag")), map[ecs.Entity]thing{}, map[ecs.JointID][2]ecs.Entity{}, []ecs.Entity{0}}
}

// expect requires that a call succeed exactly when the model says, and returns whether it did.
func (m *model) expect(err error, valid bool) bool {
	m.t.Helper()
	known := errors.Is(err, ecs.ErrStale) || errors.Is(err, ecs.ErrNotBody) || errors.Is(err, ecs.ErrInvalid)
	if valid && err != nil || !valid && !known {
		m.t.Fatalf("got error %v from a call whose validity is %v", err, valid)
	}
	return valid
}

func (m *model) add(e ecs.Entity, th thing) {
	if slices.Contains(m.seen, e) {
		m.t.Fatalf("%v was given out twice", e)
	}
	m.seen, m.things[e] = append(m.seen, e), th
}

func (m *model) call(r *rand.Rand) {
	pick := func() ecs.Entity { return m.seen[len(m.seen)-1-r.IntN(min(len(m.seen), 20))] }
	w, e, v := m.world, pick(), spatial.V(float64(r.IntN(9)), float64(r.IntN(9)))
	th, alive := m.things[e]
	body := ecs.Body{Type: ecs.Static * ecs.Type(r.IntN(4)/3), Position: v, Mass: 2, Colliders: ecs.Solid(spatial.Circle(1), spatial.Box(1, 2))[:r.IntN(3)]}
	switch r.IntN(13) {
	case 0, 1:
		m.add(must(w.Spawn(body)), thing{body: true, static: body.Type == ecs.Static, position: v})
	case 2:
		m.add(must(w.NewEntity()), thing{})
	case 3, 4:
		if m.expect(w.Remove(e, e), alive) {
			delete(m.things, e)
			maps.DeleteFunc(m.joints, func(_ ecs.JointID, ends [2]ecs.Entity) bool { return slices.Contains(ends[:], e) })
		}
		return
	case 5:
		m.expect(w.SetBody(e, body), alive)
		th.body, th.static, th.position, th.velocity = true, body.Type == ecs.Static, v, spatial.Vec{}
	case 6:
		if m.expect(w.ApplyImpulse(e, v), th.body) && !th.static {
			th.velocity = th.velocity.Add(v.Scale(0.5))
		}
	case 7:
		th.tag, th.tagged = r.IntN(99), true
		m.expect(m.tags.Set(w, e, th.tag), alive)
	case 8:
		th.tag, th.tagged = 0, false
		m.expect(m.tags.Remove(w, e), alive)
	case 9, 10:
		a := pick()
		other := m.things[a]
		id, err := w.AddJoint(ecs.Joint{Kind: ecs.Hinge, A: a, B: e})
		if m.expect(err, th.body && a != e && (a == 0 || other.body) && (!th.static || other.body && !other.static)) {
			m.joints[id] = [2]ecs.Entity{a, e}
		}
	case 11:
		if ids := w.JointsOf(e); len(ids) > 0 {
			id := ids[r.IntN(len(ids))]
			do(w.RemoveJoint(id))
			delete(m.joints, id)
		} else if m.expect(w.Teleport(e, v, 0), th.body) {
			th.position = v
		}
	default:
		var order []store.Entity
		for row := range store.Of(w).Awake.Rows {
			order = slices.Insert(order, r.IntN(len(order)+1), store.Of(w).Entity[row])
		}
		store.Of(w).Permute(order)
	}
	if alive {
		m.things[e] = th
	}
}

func (m *model) verify() {
	m.t.Helper()
	things, joints := map[ecs.Entity]thing{}, map[ecs.JointID][2]ecs.Entity{}
	collect := func(c ecs.Chunk) {
		for i, e := range c.Entity {
			var th thing
			if c.Position != nil {
				th = thing{body: true, static: c.Type(i) == ecs.Static, position: must(m.world.State(e)).Position, velocity: c.Velocity[i]}
			}
			th.tag, th.tagged = m.tags.Get(m.world, e)
			things[e] = th
			for _, id := range m.world.JointsOf(e) {
				ends := joints[id]
				ends[store.Bit(must(m.world.Joint(id)).B == e)] = e
				joints[id] = ends
			}
		}
	}
	m.world.Each(collect)
	m.world.EachPlain(collect)
	if !maps.Equal(things, m.things) || !maps.Equal(joints, m.joints) || len(slices.Collect(m.world.Joints())) != len(joints) {
		m.t.Fatalf("the world holds\n%v\n%v\nand the model\n%v\n%v", things, joints, m.things, m.joints)
	}
}

func TestRandomCallsMatchAModelAcrossASaveAndLoad(t *testing.T) {
	const calls = 400
	for seed := range uint64(25) {
		pause := rand.New(rand.NewPCG(seed, 1)).IntN(calls)
		var ends [3]*ecs.World
		for way := range ends {
			m, r := newModel(t), rand.New(rand.NewPCG(seed, 0))
			for i := range calls {
				if i == pause && way == 1 {
					loaded := ecs.NewWorld()
					do(load(loaded, save(m.world)))
					m.world, m.tags = loaded, must(ecs.Register[int](loaded, "tag"))
				} else if i == pause && way == 2 {
					used := sample()
					do(used.Restore(m.world))
					m.world = used
				}
				if m.call(r); i%10 == 0 || i == pause {
					m.verify()
				}
			}
			ends[way] = m.world
			same(t, m.world, ends[0])
		}
	}
}
