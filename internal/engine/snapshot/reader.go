package snapshot

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"unsafe"

	"github.com/scree2d/scree/spatial"
)

// A Reader reads back what a Writer put in one section. After its first error,
// which Close returns, it gives zeros and empty lists.
type Reader struct {
	name  string
	data  []byte
	err   error
	zeros [8]byte
}

// Fail refuses the section as ErrCorrupt, unless cause is nil or there was an earlier one.
func (r *Reader) Fail(cause error) {
	if r.err == nil && cause != nil {
		r.err, r.data = fmt.Errorf("%w: section %q: %w", ErrCorrupt, r.name, cause), nil
	}
}

// Err returns the first error so far.
func (r *Reader) Err() error { return r.err }

// Close returns the first error, which may be that bytes are left over.
func (r *Reader) Close() error {
	if len(r.data) > 0 {
		r.Fail(fmt.Errorf("%d bytes are left over", len(r.data)))
	}
	return r.err
}

// holds reports whether n items of the given size remain, and fails if not.
func (r *Reader) holds(n uint64, size int) bool {
	if n > uint64(len(r.data)/size) {
		r.Fail(errors.New("it ends too soon"))
	}
	return r.err == nil
}

func (r *Reader) word(size int) []byte {
	if !r.holds(1, size) {
		return r.zeros[:]
	}
	word := r.data[:size]
	r.data = r.data[size:]
	return word
}

// Uint8 reads one byte.
func (r *Reader) Uint8() uint8 { return r.word(1)[0] }

// Uint16 reads two bytes.
func (r *Reader) Uint16() uint16 { return binary.LittleEndian.Uint16(r.word(2)) }

// Uint32 reads four bytes.
func (r *Reader) Uint32() uint32 { return binary.LittleEndian.Uint32(r.word(4)) }

// Uint64 reads eight bytes.
func (r *Reader) Uint64() uint64 { return binary.LittleEndian.Uint64(r.word(8)) }

// Float32 reads a number, which may be NaN or infinite.
func (r *Reader) Float32() float32 { return math.Float32frombits(r.Uint32()) }

// Float64 reads a number, which may be NaN or infinite.
func (r *Reader) Float64() float64 { return math.Float64frombits(r.Uint64()) }

// Vec reads x and y.
func (r *Reader) Vec() spatial.Vec { return spatial.V(r.Float64(), r.Float64()) }

// Bool reads a byte that must be 0 or 1.
func (r *Reader) Bool() bool {
	b := r.Uint8()
	if b > 1 {
		r.Fail(fmt.Errorf("a bool is %d", b))
	}
	return b == 1
}

// Count reads a number of items that each take at least size bytes, and fails if
// the section cannot hold them. So the result is safe to allocate from.
func (r *Reader) Count(size int) int {
	if n := r.Uint32(); r.holds(uint64(n), max(size, 1)) {
		return int(n)
	}
	return 0
}

// Text reads a count and that many bytes.
func (r *Reader) Text() string {
	n := r.Count(1)
	text := string(r.data[:n])
	r.data = r.data[n:]
	return text
}

// ReadSlice reads a count and that many numbers.
func ReadSlice[T Number](r *Reader) []T {
	var number T
	numbers := make([]T, r.Count(int(unsafe.Sizeof(number))))
	readNumbers(r, numbers)
	return numbers
}

func readNumbers[T Number](r *Reader, numbers []T) {
	if memory := view[byte](numbers); r.holds(uint64(len(memory)), 1) {
		r.data = r.data[copy(memory, r.data):]
	}
	if bigEndian() {
		swapBytes(numbers)
	}
}
