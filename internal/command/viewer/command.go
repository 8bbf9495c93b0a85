package viewer

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/spatial"
)

var errCommand = errors.New("bad command")

// A command is a message from the page.
type command struct {
	Do    string  `json:"do"`
	X     float64 `json:"x"`     // m, of grab and drag
	Y     float64 `json:"y"`     // m
	Reach float64 `json:"reach"` // m, by which a grab may miss
	style
}

// A style is how one tab wants its frames.
type style struct {
	Color  string `json:"color"`
	Chains bool   `json:"chains"`
}

// obey carries out a message, and returns the answer if it has one.
func (t *tab) obey(message []byte) (answer []byte, err error) {
	var c command
	if err := json.Unmarshal(message, &c); err != nil {
		return nil, fmt.Errorf("%w: not a JSON object of the right types", errCommand)
	}
	if max(math.Abs(c.X), math.Abs(c.Y), c.Reach) > ecs.MaxCoordinate || c.Reach < 0 {
		return nil, fmt.Errorf("%w: a place beyond the world", errCommand)
	}
	s, point := t.session, spatial.V(c.X, c.Y)
	switch c.Do {
	case "next":
		t.acknowledge()
	case "play", "pause":
		s.update(func() { s.playing = c.Do == "play" })
	case "step":
		s.update(func() { s.playing = false; s.step() })
	case "reset":
		s.reload(byReset)
	case "style":
		if measureOf(c.Color) == nil {
			return nil, fmt.Errorf("%w: no such colour mode", errCommand)
		}
		s.update(func() { t.style = c.style })
	case "grab":
		s.update(func() { answer = holding(t.grab(point, c.Reach)) })
	case "inspect":
		s.update(func() { t.selected = t.hold.body })
	case "deselect":
		s.update(func() { t.selected = mark{} })
	case "drag":
		s.update(func() { answer = holding(t.drag(point)) })
	case "release":
		s.update(t.release)
	default:
		return nil, fmt.Errorf("%w: no such verb", errCommand)
	}
	return answer, nil
}

func holding(yes bool) []byte { return fmt.Appendf(nil, `{"holding":%t}`, yes) }
