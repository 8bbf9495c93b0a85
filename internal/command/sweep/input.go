package sweep

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/scree2d/scree/scene"
)

// An input is the scene, or a file that it names.
type input struct {
	Path    string `json:"path,omitempty"` // from the folder, with slashes
	BuiltIn string `json:"built_in,omitempty"`
	Value   string `json:"value,omitempty"` // of a parameter, if that is what names the file
	SHA256  string `json:"sha256"`
}

// recordInputs lists the files that one run read. Others may read other files, through "file: $name",
// so any value of a parameter that names a file is listed too.
func (s *Sweep) recordInputs(source string, files []string) (err error) {
	values := slices.Collect(maps.Values(s.Grid.Set))
	for _, axis := range s.Grid.Vary {
		values = append(values, axis.Values...)
	}
	slices.Sort(values)
	var chosen []input
	for _, value := range slices.Compact(values) {
		path := filepath.FromSlash(strings.ReplaceAll(value, `\`, "/"))
		if !filepath.IsAbs(path) {
			path = filepath.Join(filepath.Dir(source), path)
		}
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			chosen = append(chosen, input{Path: path, Value: value})
		}
	}
	if !slices.Contains(files, source) {
		s.Inputs = []input{{BuiltIn: source}}
	}
	for _, path := range files {
		if path == source || !slices.ContainsFunc(chosen, func(in input) bool { return in.Path == path }) {
			s.Inputs = append(s.Inputs, input{Path: path})
		}
	}
	s.Inputs = append(s.Inputs, chosen...)
	for i := 0; i < len(s.Inputs) && err == nil; i++ {
		in := &s.Inputs[i]
		if in.BuiltIn == "" {
			if in.Path, err = s.relative(in.Path); err != nil {
				return err
			}
		}
		in.SHA256, err = digest(s.locate(*in))
	}
	return err
}

// relative returns the way from the folder to a file, so that they can be moved or mounted together.
func (s *Sweep) relative(path string) (string, error) {
	// The last part may stay a link, since a scene's files are sought beside the name that it was given.
	folder, err := realPath(filepath.Dir(path))
	path = filepath.Join(folder, filepath.Base(path))
	if way, err := filepath.Rel(s.dir, path); err == nil {
		path = way
	}
	return filepath.ToSlash(path), err
}

// inputsOf returns what a run reads; for the zero run, what all of them read.
func (s *Sweep) inputsOf(r run) []input {
	values := slices.Collect(maps.Values(r.set))
	return slices.DeleteFunc(slices.Clone(s.Inputs), func(in input) bool { return in.Value != "" && !slices.Contains(values, in.Value) })
}

// compareInputs returns an error if an input is not as an earlier plan found it.
func (s *Sweep) compareInputs(old *Sweep) error {
	was, now := old.inputsOf(run{}), s.inputsOf(run{})
	for i, in := range now {
		if len(was) != len(now) || was[i].SHA256 != in.SHA256 {
			return s.changed(in)
		}
	}
	for _, in := range s.Inputs[len(now):] {
		if slices.ContainsFunc(old.Inputs, func(was input) bool { return was.Value == in.Value && was.SHA256 != in.SHA256 }) {
			return s.changed(in)
		}
	}
	return nil
}

// verify returns an error unless the inputs are as the plan found them.
func (s *Sweep) verify(inputs []input) error {
	for _, in := range inputs {
		if sum, err := digest(s.locate(in)); err != nil {
			return err
		} else if sum != in.SHA256 {
			return s.changed(in)
		}
	}
	return nil
}

func (s *Sweep) changed(in input) error {
	return fmt.Errorf("%s has changed since the sweep in %s began; %w", s.locate(in), s.dir, ErrChanged)
}

// locate returns the name by which [scene.Load] finds an input.
func (s *Sweep) locate(in input) string {
	if in.BuiltIn != "" {
		return in.BuiltIn
	}
	if path := filepath.FromSlash(in.Path); filepath.IsAbs(path) {
		return path
	}
	return s.path(in.Path)
}

// digest hashes a file or, where there is none, the built-in scene of that name.
func digest(name string) (string, error) {
	info, err := os.Stat(name)
	if err != nil || info.IsDir() {
		for _, example := range scene.Examples() {
			if example.Name == name {
				return fmt.Sprintf("%x", sha256.Sum256([]byte(example.Text))), nil
			}
		}
	}
	if err == nil && !info.Mode().IsRegular() {
		return "", fmt.Errorf("%s must be an ordinary file, since each run reads it", name)
	}
	file, err := os.Open(name)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	h := sha256.New()
	_, err = io.Copy(h, file)
	return hex.EncodeToString(h.Sum(nil)), err
}
