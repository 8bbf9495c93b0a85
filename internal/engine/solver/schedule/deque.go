package schedule

import (
	"sync"
	"sync/atomic"
)

// A deque is the tiles that are ready for one worker. Others steal from the bottom.
type deque struct {
	mu     sync.Mutex
	tiles  []int32
	bottom int
	size   atomic.Int32
	_      [64]byte
}

func (d *deque) push(k int32) {
	d.mu.Lock()
	d.tiles = append(d.tiles, k)
	d.size.Add(1)
	d.mu.Unlock()
}

func (d *deque) take(steal bool) (k int32) {
	if d.size.Load() == 0 {
		return -1
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	switch top := len(d.tiles) - 1; {
	case top < d.bottom:
		return -1
	case steal:
		k, d.bottom = d.tiles[d.bottom], d.bottom+1
	default:
		k, d.tiles = d.tiles[top], d.tiles[:top]
	}
	if d.size.Add(-1) == 0 {
		d.tiles, d.bottom = d.tiles[:0], 0
	}
	return k
}
