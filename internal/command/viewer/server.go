// Package viewer serves a live page that shows a run, and lets its user play with it.
//
// The run keeps its own pace. Each tab asks for a frame when it has drawn the last, and the
// session's lock is never held while the network is used, so a slow tab only gets fewer frames.
package viewer

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"path"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/coder/websocket"
)

//go:embed page
var page embed.FS

// Listen listens on a port of the loopback interface, or on any free one if port is zero.
func Listen(ctx context.Context, port int) (net.Listener, error) {
	return new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
}

// Serve runs a scene and serves its page until ctx ends. A scene that does not load is no error:
// the page shows why, and waits for the file to be mended.
func Serve(ctx context.Context, listener net.Listener, scene Scene) error {
	s := newSession(scene)
	defer s.close()
	var tasks sync.WaitGroup
	defer tasks.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()

	server := &http.Server{
		Handler:           handler(s),
		ReadHeaderTimeout: 10 * time.Second,
		BaseContext:       func(net.Listener) context.Context { return ctx },
	}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	tasks.Go(func() { s.play(ctx) })
	tasks.Go(func() { s.watch(ctx) })
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return fmt.Errorf("serve the page: %w", err)
	}
	return nil
}

func handler(s *session) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /", serveFile)
	mux.HandleFunc("GET /live", func(w http.ResponseWriter, r *http.Request) {
		if conn, err := websocket.Accept(w, r, nil); err == nil {
			newTab(s).serve(r.Context(), conn)
		}
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !isLocal(r) {
			http.Error(w, "scree view answers only its own page, on localhost", http.StatusForbidden)
			return
		}
		w.Header().Set("Content-Security-Policy", "default-src 'self'; frame-ancestors 'none'")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-store")
		mux.ServeHTTP(w, r)
	})
}

func serveFile(w http.ResponseWriter, r *http.Request) {
	if path.Ext(r.URL.Path) == ".js" { // some Windows registries call it text/plain, which browsers refuse
		w.Header().Set("Content-Type", "text/javascript; charset=utf-8")
	}
	http.ServeFileFS(w, r, page, path.Join("page", r.URL.Path))
}

// isLocal turns away other sites' pages: by Origin, and by Host if their name was made to point here.
// Any port will do, so that a tunnel works.
func isLocal(r *http.Request) bool {
	host := strings.ToLower((&url.URL{Host: r.Host}).Hostname())
	origin := r.Header.Get("Origin")
	return (host == "127.0.0.1" || host == "localhost" || host == "::1") &&
		(origin == "" || strings.EqualFold(origin, "http://"+r.Host))
}
