package viewer

import (
	"errors"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"

	"github.com/scree2d/scree/internal/command/capture"
	"github.com/scree2d/scree/internal/format/frame"
	"github.com/scree2d/scree/spatial"
)

func tableSession() *session {
	return newSession(Scene{Load: func() (Run, error) { return newTable("table") }, Paused: true})
}

func TestOnlyItsOwnPageOnLocalhostIsAnswered(t *testing.T) {
	s := tableSession()
	defer s.close()
	for _, c := range []struct {
		host, origin string
		allowed      bool
	}{
		{"127.0.0.1:80", "", true},
		{"localhost:9000", "http://localhost:9000", true},
		{"[::1]:9000", "http://[::1]:9000", true},
		{"other.test:9000", "http://other.test:9000", false},
		{"localhost.other.test", "", false},
		{"localhost:9000", "http://other.test", false},
		{"localhost:9000", "http://localhost:9001", false},
		{"localhost:9000", "null", false},
	} {
		for path, code := range map[string]int{"/": http.StatusOK, "/main.js": http.StatusOK, "/live": http.StatusUpgradeRequired} {
			r, w := httptest.NewRequestWithContext(t.Context(), http.MethodGet, path, nil), httptest.NewRecorder()
			r.Host = c.host
			r.Header.Set("Origin", c.origin)
			handler(s).ServeHTTP(w, r)
			if !c.allowed {
				code = http.StatusForbidden
			}
			if w.Code != code {
				t.Errorf("%+v %s: status %d, want %d", c, path, w.Code, code)
			}
		}
	}
}

func TestTabThatReadsNothingDoesNotStallTheRun(t *testing.T) {
	// The name is in each frame, so one frame fills the buffers of a socket that is not read.
	host, _ := serveTable(t, strings.Repeat("x", 8<<20), false)
	if !strings.HasPrefix(host, "127.0.0.1:") {
		t.Errorf("listens on %s", host)
	}
	stuck, watcher := dial(t, host), dial(t, host)
	stuck.send(`{"do":"next"}`)
	first := watcher.until(func(header) bool { return true })
	stuck.send(`{"do":"next"}`)
	watcher.until(func(h header) bool { return h.Step > first.Step+10 })
}

func TestRunWaitsUntilATabHasDrawnIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := tableSession()
		defer s.close()
		s.playing = true
		go s.play(t.Context())
		tab := newTab(s)
		stepsAfterASecond := func() uint64 {
			tab.acknowledge()
			time.Sleep(time.Second) // of the bubble's clock
			v, _ := tab.look()
			return v.Step
		}
		if steps := stepsAfterASecond(); steps != 0 {
			t.Errorf("the first frame is of step %d", steps)
		}
		if stepsAfterASecond() == 0 {
			t.Error("the run did not start")
		}
	})
}

func TestClosedTabLetsGoOfItsBody(t *testing.T) {
	host, _ := serveTable(t, "table", true)
	holder, watcher := dial(t, host), dial(t, host)
	holder.until(func(header) bool { return true })
	holder.send(`{"do":"next"}`)
	holder.send(`{"do":"grab","x":-5}`)
	holder.send(`{"do":"drag","x":-4}`)
	watcher.until(func(h header) bool { return h.Lines > 0 })
	must(t, holder.conn.CloseNow())
	watcher.until(func(h header) bool { return h.Lines == 0 })
}

func TestSceneThatIsBrokenAtFirstLoadsOnceMended(t *testing.T) {
	host, file := serveTable(t, "!line 3: no such key", false)
	c := dial(t, host)
	c.send(`{"do":"grab"}`)
	c.until(func(h header) bool { return h.Problem == "line 3: no such key" && h.Bodies == 0 })
	c.send(`{"do":"step"}`)
	must(t, os.WriteFile(file+".new", []byte("mended"), 0o600))
	must(t, os.Rename(file+".new", file))
	c.until(func(h header) bool { return h.Problem == "" && h.Bodies == 3 })
}

func TestBadCommandClosesOnlyItsOwnTab(t *testing.T) {
	host, _ := serveTable(t, "table", false)
	for _, message := range []string{`[`, `{"do":"fly"}`, `{"do":"style","color":"mauve"}`, `{"do":"drag","x":1e300}`} {
		c := dial(t, host)
		c.send(message)
		if _, _, err := c.conn.Read(t.Context()); websocket.CloseStatus(err) != websocket.StatusPolicyViolation {
			t.Errorf("%s: %v", message, err)
		}
	}
	dial(t, host).until(func(h header) bool { return h.Step > 0 })
}

func TestSharedOutlineIsSentOnceAndFarPlacesKeepTheirDetail(t *testing.T) {
	far := spatial.V(1e8, 0)
	triangle := []frame.Outline{{Points: []spatial.Vec{{}, {X: 1}, {Y: 2}}}}
	v := view{status: status{style: style{Color: "speed"}, Generation: 1, Kinetic: reading(math.Inf(1))}}
	v.frame = frame.Frame{Min: far, Max: far, Bodies: []frame.Body{
		{ID: 1, Position: far.Add(spatial.V(0.25, 0)), Velocity: spatial.V(3, 4), Outlines: triangle},
		{ID: 2, Position: far, Type: frame.Static, Outlines: triangle},
	}}
	v.roles = make([]capture.Role, 2)
	parts := []float32{0.25, 0, 0, 0, 0, 3, 5, paintValue, 0, 0, 0, 0, 0, 3, 0, paintStatic}
	var e encoder
	for _, want := range [][]float32{slices.Concat(parts, []float32{0, 0, 1, 0, 0, 2}), parts} {
		message, err := e.encode(&v)
		must(t, err)
		if _, got := decode(t, message); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

// Each line is a message.
func FuzzCommands(f *testing.F) {
	f.Add(`{"do":"grab","x":-5,"reach":1}` + "\n" + `{"do":"drag","x":1e9,"y":-3}` + "\n" + `{"do":"step"}`)
	f.Add(`{"do":"grab","x":5}` + "\n" + `{"do":"reset"}` + "\n" + `{"do":"drag"}` + "\n" + `{"do":"release"}`)
	f.Add(`{"do":"grab","x":5}` + "\n" + `{"do":"inspect"}` + "\n" + `{"do":"drag"}` + "\n" + `{"do":"deselect"}`)
	f.Add(`{"do":"style","color":"pressure","chains":true}` + "\n" + `{"do":"next"}` + "\n" + `{"do":"play"}` + "\nnull")
	f.Fuzz(func(t *testing.T, messages string) {
		s := tableSession()
		defer s.close()
		tab := newTab(s)
		var e encoder
		tab.look()
		tab.acknowledge()
		for message := range strings.Lines(messages) {
			if _, err := tab.obey([]byte(message)); err != nil && !errors.Is(err, errCommand) {
				t.Fatal(err)
			}
			v, _ := tab.look()
			_, err := e.encode(v)
			must(t, err)
		}
		s.update(tab.release)
		for id := range s.run.Sim().World().Joints() {
			t.Errorf("%v was left behind", id)
		}
	})
}
