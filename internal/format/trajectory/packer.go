package trajectory

import (
	"encoding"
	"encoding/binary"
	"hash"
	"hash/crc32"
	"io"

	"github.com/cespare/xxhash/v2"
	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/zstd"
)

// A packer compresses records, if the file's name asks for it. Each is begun, written and flushed.
type packer interface {
	begin(out io.Writer) error
	io.Writer
	Flush() error
	trailer() string
	state() (*packedText, error)
}

// A packedText is what a compressed file's trailer needs to know of the text so far.
type packedText struct {
	Bytes int64  `json:"bytes"`
	Sum   []byte `json:"sum"` // the state of the checksum
}

// newPacker goes on from a state, or without one starts a member.
func newPacker(path string, from *packedText) (_ packer, err error) {
	m := new(member)
	switch _, packing := cutPacking(path); packing {
	case ".gz":
		err = m.asGzip()
	case ".zst":
		err = m.asZstd()
	default:
		return new(unpacked), nil
	}
	if err == nil && from != nil {
		m.started, m.bytes = true, from.Bytes
		err = m.sum.(encoding.BinaryUnmarshaler).UnmarshalBinary(from.Sum)
	}
	return m, err
}

// A member is one gzip member or zstd frame that holds all records, since OVITO reads no second one.
// Each record is compressed afresh, into whole blocks. So the file can be cut back to any record,
// and its bytes do not depend on where a run was resumed.
type member struct {
	header  string
	ending  func() []byte // an empty last block, and the checksum
	restart func(out io.Writer)
	blocks  interface {
		io.Writer
		Flush() error
	}

	started bool
	bytes   int64
	sum     hash.Hash
}

// asGzip follows RFC 1952.
func (m *member) asGzip() error {
	blocks, err := flate.NewWriter(nil, flate.BestSpeed)
	sum := crc32.NewIEEE()
	m.header = "\x1f\x8b\x08\x00\x00\x00\x00\x00\x04\xff" // deflate; no name or date
	m.blocks, m.restart, m.sum = blocks, blocks.Reset, sum
	m.ending = func() []byte {
		return binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32([]byte{3, 0}, sum.Sum32()), uint32(m.bytes))
	}
	return err
}

// asZstd follows RFC 8878. The encoder's blocks can follow any others, since after a reset it reuses
// no table, and it repeats only offsets of the same block.
func (m *member) asZstd() error {
	blocks, err := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(4<<20))
	sum := xxhash.New()
	m.header = "\x28\xb5\x2f\xfd\x04\x60" // a checksum, and that window
	m.blocks, m.sum = blocks, sum
	m.restart = func(out io.Writer) { blocks.Reset(&beheader{out, len(m.header)}) } // it writes the same header
	m.ending = func() []byte { return binary.LittleEndian.AppendUint32([]byte{1, 0, 0}, uint32(sum.Sum64())) }
	return err
}

func (m *member) begin(out io.Writer) (err error) {
	if m.restart(out); !m.started {
		m.started = true
		_, err = io.WriteString(out, m.header)
	}
	return err
}

func (m *member) Write(text []byte) (int, error) {
	m.sum.Write(text)
	m.bytes += int64(len(text))
	return m.blocks.Write(text)
}

func (m *member) Flush() error { return m.blocks.Flush() }

func (m *member) trailer() string {
	if !m.started {
		return ""
	}
	return string(m.ending())
}

func (m *member) state() (*packedText, error) {
	sum, err := m.sum.(encoding.BinaryMarshaler).MarshalBinary()
	return &packedText{m.bytes, sum}, err
}

// A beheader drops the first bytes that it is given.
type beheader struct {
	out  io.Writer
	left int
}

func (b *beheader) Write(p []byte) (int, error) {
	dropped := min(b.left, len(p))
	b.left -= dropped
	n, err := b.out.Write(p[dropped:])
	return dropped + n, err
}

type unpacked struct{ io.Writer }

func (u *unpacked) begin(out io.Writer) error {
	u.Writer = out
	return nil
}

func (*unpacked) Flush() error                { return nil }
func (*unpacked) trailer() string             { return "" }
func (*unpacked) state() (*packedText, error) { return nil, nil }
