package store

// chunkRows keeps a chunk of the usual columns in the nearest caches.
const chunkRows = 1024

// Chunks returns how many chunks hold bodies. They are numbered first.
func (w *World) Chunks() int { return (w.Bodies + chunkRows - 1) / chunkRows }

// AllChunks returns how many chunks there are, with those of entities that are not bodies.
func (w *World) AllChunks() int {
	return w.Chunks() + (len(w.Entity)-w.Bodies+chunkRows-1)/chunkRows
}

// Span returns the rows of chunk k.
func (w *World) Span(k int) (low, high int) {
	if k < w.Chunks() {
		return k * chunkRows, min((k+1)*chunkRows, w.Bodies)
	}
	low = w.Bodies + (k-w.Chunks())*chunkRows
	return low, min(low+chunkRows, len(w.Entity))
}

// BeginRead holds the rows in place until EndRead. Many goroutines may read at once.
func (w *World) BeginRead() { w.loans.Add(1) }

// EndRead ends one BeginRead.
func (w *World) EndRead() { w.loans.Add(-1) }

// Lent reports whether chunks are out, so that rows must stay in place.
func (w *World) Lent() bool { return w.loans.Load() > 0 }
