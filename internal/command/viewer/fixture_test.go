package viewer

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/internal/command/capture"
	"github.com/scree2d/scree/internal/format/frame"
	"github.com/scree2d/scree/scene"
	"github.com/scree2d/scree/spatial"
	"github.com/scree2d/scree/systems"
)

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// A table is a run without gravity, 20 m across: a disc at (−5, 0), a box at (5, 0) and a wall below.
// Its frames claim a contact between the first two.
type table struct {
	sim      *systems.Sim
	entities []ecs.Entity
	bodies   []ecs.Body
	name     string
}

func newTable(name string) (Run, error) {
	t := &table{name: name, bodies: []ecs.Body{
		{Position: spatial.V(-5, 0), Colliders: ecs.Solid(spatial.Circle(1))},
		{Position: spatial.V(5, 0), Colliders: ecs.Solid(spatial.Box(4, 2))},
		{Type: ecs.Static, Colliders: ecs.Solid(spatial.Capsule(spatial.V(-9, -8), spatial.V(9, -6), 0.3))},
	}}
	world := ecs.NewWorld()
	var err error
	if t.entities, err = world.SpawnBatch(t.bodies); err != nil {
		return nil, err
	}
	t.sim, err = systems.New(world, systems.Config{Workers: 1})
	return t, err
}

func (t *table) Sim() *systems.Sim { return t.sim }
func (t *table) Files() []string   { return nil }
func (t *table) Dt() float64       { return 1.0 / 60 }

func (t *table) Entity(id int64) (ecs.Entity, bool)  { return t.entities[id-1], true }
func (t *table) Roles([]capture.Role) []capture.Role { return make([]capture.Role, len(t.entities)) }

func (t *table) Capture(f *frame.Frame, detail capture.Detail) {
	world := t.sim.World()
	*f = frame.Frame{Step: world.Steps(), Time: world.Time(), Min: spatial.V(-10, -10), Max: spatial.V(10, 10), Materials: []string{t.name}}
	for i, e := range t.entities {
		state, _ := world.State(e)
		shape := t.bodies[i].Colliders[0].Shape
		b := frame.Body{
			ID: int64(i + 1), Name: t.name, Type: frame.Type(t.bodies[i].Type), Radius: float64(1 + 2*i),
			Position: state.Position, Angle: state.Angle, Velocity: state.Velocity,
		}
		if shape.Kind() != spatial.KindCircle {
			b.Outlines = []frame.Outline{{Points: shape.Points(), Radius: shape.Radius()}}
		}
		if b.Type == frame.Static { // dots out of sight put the wall past the page's first batch and table row
			b.Outlines = append(slices.Repeat([]frame.Outline{{Points: []spatial.Vec{{X: 1000}}}}, 2500), b.Outlines...)
		}
		f.Bodies = append(f.Bodies, b)
	}
	if detail.Contacts {
		f.Contacts = []frame.Contact{{A: 1, B: 2, NormalForce: 1}, {A: 1, B: 2}, {A: 1, B: 2}, {A: 1, B: 2}}
	}
}

// serveTable serves a table whose file holds the name of its bodies, or "!" and an error.
func serveTable(t *testing.T, name string, paused bool) (host, file string) {
	t.Helper()
	file = filepath.Join(t.TempDir(), "scene")
	must(t, os.WriteFile(file, []byte(name), 0o600))
	load := func() (Run, error) {
		text, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		if len(text) > 0 && text[0] == '!' {
			return nil, errors.New(string(text[1:]))
		}
		return newTable(string(text))
	}
	host, _ = serve(t, 0, Scene{Title: name, File: file, Load: load, Named: func() []string { return nil }, Paused: paused})
	return host, file
}

const sceneHead = "version: 1\nview: {min: [-10, -10], max: [10, 10]}\n"

// writeScene returns a paused scene that is as wide as a table.
func writeScene(t *testing.T, text string) Scene {
	t.Helper()
	file := filepath.Join(t.TempDir(), "scene.yaml")
	must(t, os.WriteFile(file, []byte(sceneHead+text), 0o600))
	s := SceneAt(file, scene.Options{Workers: 1})
	s.Paused = true
	return s
}

// serve serves a scene until stop is called, or the test ends.
func serve(t *testing.T, port int, s Scene) (host string, stop func()) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	done := make(chan error)
	listener, err := Listen(ctx, port)
	stop = sync.OnceFunc(func() {
		cancel()
		if err := <-done; err != nil {
			t.Error(err)
		}
	})
	must(t, err)
	go func() { done <- Serve(ctx, listener, s) }()
	t.Cleanup(stop)
	return listener.Addr().String(), stop
}

func portOf(t *testing.T, host string) int {
	t.Helper()
	address, err := netip.ParseAddrPort(host)
	must(t, err)
	return int(address.Port())
}

// A client stands in for the page.
type client struct {
	t    *testing.T
	conn *websocket.Conn
}

func dial(t *testing.T, host string) client {
	t.Helper()
	conn, _, err := websocket.Dial(t.Context(), "ws://"+host+"/live", nil) //nolint:bodyclose // Dial closes it
	must(t, err)
	conn.SetReadLimit(-1)
	t.Cleanup(func() { _ = conn.CloseNow() })
	return client{t, conn}
}

func (c client) send(message string) {
	c.t.Helper()
	must(c.t, c.conn.Write(c.t.Context(), websocket.MessageText, []byte(message)))
}

// until asks for frames until one is as wanted.
func (c client) until(wanted func(header) bool) header {
	c.t.Helper()
	ctx, stop := context.WithTimeout(c.t.Context(), 30*time.Second)
	defer stop()
	for {
		c.send(`{"do":"next"}`)
		kind, message, err := c.conn.Read(ctx)
		must(c.t, err)
		if kind == websocket.MessageBinary {
			if h, _ := decode(c.t, message); wanted(h) {
				return h
			}
		}
	}
}

func decode(t *testing.T, message []byte) (h header, floats []float32) {
	t.Helper()
	end := 4 + binary.LittleEndian.Uint32(message)
	must(t, json.Unmarshal(message[4:end], &h))
	floats = make([]float32, len(message[end:])/4)
	_, err := binary.Decode(message[end:], binary.LittleEndian, floats)
	must(t, err)
	return h, floats
}
