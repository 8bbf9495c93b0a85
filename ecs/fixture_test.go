package ecs_test

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/internal/engine/store"
	"github.com/scree2d/scree/spatial"
)

func must[T any](value T, err error) T {
	do(err)
	return value
}

func do(err error) {
	if err != nil {
		panic(err)
	}
}

func errOf[T any](_ T, err error) error { return err }

func disc(x, y float64) ecs.Body {
	return ecs.Body{Position: spatial.V(x, y), Colliders: ecs.Solid(spatial.Circle(0.5))}
}

func typed(kind ecs.Type, b ecs.Body) ecs.Body {
	b.Type = kind
	return b
}

func change(w *ecs.World, e ecs.Entity, edit func(*ecs.Body)) error {
	b := must(w.Body(e))
	edit(&b)
	return w.SetBody(e, b)
}

func row(w *ecs.World, e ecs.Entity) int { return store.Of(w).Row(uint64(e)) }

// lull puts bodies to sleep, as a step would.
func lull(w *ecs.World, entities ...ecs.Entity) {
	s := store.Of(w)
	for _, e := range entities {
		if !w.Asleep(e) {
			s.State[row(w, e)].Calm = 30
			s.Sleep(row(w, e))
		}
	}
}

func near(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 1e-12*max(1, math.Abs(want))) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func nearVec(t *testing.T, what string, got spatial.Vec, x, y float64) {
	t.Helper()
	near(t, what+".x", got.X, x)
	near(t, what+".y", got.Y, y)
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func journalled(w *ecs.World) store.Cursor {
	s := store.Of(w)
	return s.Edits.Now() + s.Drives.Now() + s.Tunes.Now()
}

// refused requires that a call fail for the given cause, say so, and change nothing.
func refused(t *testing.T, w *ecs.World, cause error, words string, call func() error) {
	t.Helper()
	hash, edits := w.Hash(), journalled(w)
	if err := call(); !errors.Is(err, cause) || !strings.Contains(err.Error(), words) {
		t.Errorf("got error %v, want %q about %q", err, cause, words)
	}
	if w.Hash() != hash || journalled(w) != edits {
		t.Errorf("the call refused for %q changed the world", words)
	}
}
