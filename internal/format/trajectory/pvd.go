package trajectory

import (
	"cmp"
	"fmt"
	"html"
	"os"
	"path/filepath"

	"github.com/scree2d/scree/internal/format/atomicfile"
	"github.com/scree2d/scree/internal/format/frame"
)

const (
	pvdHeader  = "<?xml version=\"1.0\"?>\n<VTKFile type=\"Collection\" version=\"0.1\" byte_order=\"LittleEndian\">\n<Collection>\n"
	pvdTrailer = "</Collection>\n</VTKFile>\n"
)

// A vtkWriter puts each frame in PolyData files, in a folder beside their index.
type vtkWriter struct {
	index  *atomicfile.Log
	parts  []vtkPart
	frames int
	data   polyData
}

// A vtkPart is one of the data sets of each frame.
type vtkPart struct {
	name  string
	fill  func(*polyData, *frame.Frame) (present bool)
	files *atomicfile.Sequence
}

func openVTK(path string, options Options, from Mark) (Writer, error) {
	w := &vtkWriter{frames: from.Files, data: polyData{compress: options.Compress}}
	w.parts = []vtkPart{{name: "bodies", fill: fillBodies}, {name: "outlines", fill: fillOutlines}}
	if options.Contacts {
		w.parts = []vtkPart{{name: "contacts", fill: fillContacts}}
	}
	folder := path[:len(path)-len(".pvd")] + "_vtp"
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return nil, fmt.Errorf("cannot write %s: %w", path, err)
	}
	var err error
	if w.index, err = atomicfile.OpenLog(path, pvdTrailer, from.Mark); err != nil {
		return nil, err
	}
	if err := w.prepare(folder); err != nil {
		_ = w.index.Close()
		return nil, err
	}
	return w, nil
}

func (w *vtkWriter) prepare(folder string) (err error) {
	for i := range w.parts {
		part := &w.parts[i]
		if part.files, err = atomicfile.OpenSequence(filepath.Join(folder, part.name+"_"), ".vtp", w.frames); err != nil {
			return err
		}
	}
	files := w.parts[0].files
	if err := cmp.Or(files.Expect(w.frames), atomicfile.CheckWritable(files.Path(w.frames))); err != nil || !w.index.Empty() {
		return err
	}
	return w.index.AppendBytes([]byte(pvdHeader))
}

func (w *vtkWriter) Write(f *frame.Frame) error {
	var entries []byte
	for i, part := range w.parts {
		if w.data.reset(f); !part.fill(&w.data, f) {
			continue
		}
		if err := part.files.Write(w.frames, w.data.encode); err != nil {
			return err
		}
		folder, name := filepath.Split(part.files.Path(w.frames))
		entries = fmt.Appendf(entries, "<DataSet timestep=\"%v\" part=\"%d\" name=\"%s\" file=\"%s\"/>\n",
			f.Time, i, part.name, html.EscapeString(filepath.Base(folder)+"/"+name))
	}
	if err := w.index.AppendBytes(entries); err != nil {
		return err
	}
	w.frames++
	return nil
}

func (w *vtkWriter) Mark() (Mark, error) {
	for _, part := range w.parts {
		if err := part.files.Sync(); err != nil {
			return Mark{}, err
		}
	}
	mark, err := w.index.Mark()
	return Mark{Mark: mark, Files: w.frames}, err
}

func (w *vtkWriter) Close() error { return w.index.Close() }
