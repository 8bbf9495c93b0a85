package trajectory

import (
	"bytes"
	"compress/gzip"
	"errors"
	"hash/crc32"
	"io"
	"os"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/scree2d/scree/internal/format/atomicfile"
	"github.com/scree2d/scree/internal/format/frame"
)

// crowd returns a frame whose text fills several compressed blocks.
func crowd(step int) *frame.Frame {
	f := sample(step)
	for i := range 150 {
		f.Bodies = append(f.Bodies, sample(step*i).Bodies...)
	}
	return f
}

// unpack returns all the text of a file, or that of its first member. It checks the checksums.
func unpack(t *testing.T, path string, firstOnly bool) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	var text io.Reader
	if _, packing := cutPacking(path); packing == ".gz" {
		z, err := gzip.NewReader(bytes.NewReader(data))
		must(t, err)
		z.Multistream(!firstOnly)
		text = z
	} else {
		if second := bytes.Index(data[4:], data[:4]); firstOnly && second >= 0 {
			data = data[:4+second]
		}
		z, err := zstd.NewReader(bytes.NewReader(data))
		must(t, err)
		defer z.Close()
		text = z
	}
	all, err := io.ReadAll(text)
	must(t, err)
	return all
}

func TestCompressedFileIsOneWholeMemberAfterEveryFrame(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, options := range []Options{{}, {Contacts: true}} {
		for _, name := range []string{"t.csv.gz", "t.csv.zst"} {
			plain, err := Open("t.csv", options, Mark{})
			must(t, err)
			packed, err := Open(name, options, Mark{})
			must(t, err)
			for step, f := range []*frame.Frame{crowd(0), {}, sample(2), crowd(3), crowd(4)} {
				must(t, errors.Join(plain.Write(f), packed.Write(f)))
				if want, _ := os.ReadFile("t.csv"); !bytes.Equal(unpack(t, name, true), want) {
					t.Errorf("%s differs after frame %d", name, step)
				}
			}
			must(t, errors.Join(plain.Close(), packed.Close()))
		}
	}
}

func TestMarkWithNoChecksumGoesOnInANewMember(t *testing.T) {
	t.Chdir(t.TempDir())
	writeSamples(t, "t.dump", Options{}, 2)
	want, err := os.ReadFile("t.dump")
	must(t, err)
	for _, name := range []string{"t.dump.gz", "t.dump.zst"} {
		writeSamples(t, name, Options{}, 1)
		data, err := os.ReadFile(name)
		must(t, err)
		w, err := Open(name, Options{}, Mark{Mark: atomicfile.Mark{Bytes: int64(len(data)), Check: crc32.ChecksumIEEE(data)}})
		must(t, err)
		must(t, errors.Join(w.Write(sample(1)), w.Close()))
		if !bytes.Equal(unpack(t, name, false), want) {
			t.Errorf("%s differs", name)
		}
	}
}
