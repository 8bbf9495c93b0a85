package viewer

import (
	"context"
	"sync"

	"github.com/coder/websocket"
)

const longestCommand = 1024 // bytes

// A tab is one open page.
type tab struct {
	session *session
	ready   chan struct{} // the page has drawn its last frame

	// Under the session's lock.
	style    style
	hold     hold
	selected mark
	shown    *view // on the screen
	coming   *view // the next to be filled; or, if sent, on its way to the screen
	sent     bool
}

func newTab(s *session) *tab {
	return &tab{session: s, ready: make(chan struct{}, 1), style: style{Color: "speed"}, shown: new(view), coming: new(view)}
}

// acknowledge takes the page's word that it has drawn what was sent, and wants more.
// Its clicks come down the same socket, so each is about the frame that it last acknowledged.
func (t *tab) acknowledge() {
	s := t.session
	s.mu.Lock()
	first := t.sent && !s.seen
	if t.sent {
		t.shown, t.coming, t.sent = t.coming, t.shown, false
	}
	s.mu.Unlock()
	if first {
		s.update(func() { s.seen = true })
	}
	select {
	case t.ready <- struct{}{}:
	default:
	}
}

// serve obeys the page until it goes away, and then lets go of what it held.
func (t *tab) serve(ctx context.Context, conn *websocket.Conn) {
	var sender sync.WaitGroup
	defer sender.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	defer func() { _ = conn.CloseNow() }()
	defer t.session.update(t.release)
	sender.Go(func() {
		defer stop()
		t.sendFrames(ctx, conn)
	})

	conn.SetReadLimit(longestCommand)
	for {
		_, message, err := conn.Read(ctx)
		if err != nil {
			return
		}
		answer, err := t.obey(message)
		if err != nil {
			_ = conn.Close(websocket.StatusPolicyViolation, err.Error())
			return
		}
		if answer != nil && conn.Write(ctx, websocket.MessageText, answer) != nil {
			return
		}
	}
}

// sendFrames sends one whenever the page is ready and something has changed.
func (t *tab) sendFrames(ctx context.Context, conn *websocket.Conn) {
	var e encoder
	for wait(ctx, t.ready) {
		v, changed := t.look()
		message, err := e.encode(v)
		if err != nil || conn.Write(ctx, websocket.MessageBinary, message) != nil || !wait(ctx, changed) {
			return
		}
	}
}
