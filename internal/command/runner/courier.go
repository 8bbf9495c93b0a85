package runner

import "github.com/scree2d/scree/internal/format/frame"

// A courier writes one frame on another goroutine while the run goes on and fills the next.
type courier struct {
	deliver func(*frame.Frame) error
	frames  [2]frame.Frame
	sent    int
	pending chan error // nil while idle
	err     error      // the first
}

func newCourier(deliver func(*frame.Frame) error) *courier { return &courier{deliver: deliver} }

// send has a frame filled and starts to write it. Its error is that of an earlier frame.
func (c *courier) send(fill func(*frame.Frame)) error {
	next := &c.frames[c.sent%2]
	fill(next)
	if err := c.wait(); err != nil {
		return err
	}
	done := make(chan error, 1)
	c.sent, c.pending = c.sent+1, done
	go func() { done <- c.deliver(next) }()
	return nil
}

// wait returns when all frames are written.
func (c *courier) wait() error {
	if c.pending != nil {
		c.err, c.pending = <-c.pending, nil
	}
	return c.err
}
