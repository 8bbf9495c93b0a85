package runner

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"time"

	"github.com/scree2d/scree/internal/atomicfile"
	"github.com/scree2d/scree/scene"
)

// ErrCheckpoint means a file that this job cannot go on from.
var ErrCheckpoint = errors.New("remove it to start again, or name another")

// A state is how far a run has come. A checkpoint is a snapshot, and then this as a line of JSON.
type state struct {
	Job     string // a digest of the scene at its start, and of all that decides the results
	Done    int
	Spent   time.Duration // in steps
	Samples int
	Sums    []float64
	Marks   marks
}

func (s *state) add(values []float64) {
	s.Sums = append(s.Sums, make([]float64, max(0, len(values)-len(s.Sums)))...)
	for i, value := range values {
		s.Sums[i] += value
	}
	s.Samples++
}

func (r *run) digest() (string, error) {
	h := sha256.New()
	err := errors.Join(r.scene.Sim.Save(h), json.NewEncoder(h).Encode([]any{r.total, r.Outputs, r.Average, r.AverageFrom}))
	return hex.EncodeToString(h.Sum(nil)), err
}

// resume replaces the scene by the checkpoint's, if there is one.
func (r *run) resume() (err error) {
	if r.Checkpoint == "" {
		return nil
	}
	if r.state.Job, err = r.digest(); err != nil {
		return err
	}
	atomicfile.RemoveDrafts(r.Checkpoint)
	if info, err := os.Stat(r.Checkpoint); errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("the checkpoint %s must be an ordinary file", r.Checkpoint)
	}
	data, err := os.ReadFile(r.Checkpoint)
	if err != nil {
		return err
	}
	var saved state
	if json.Unmarshal(data[bytes.LastIndexByte(data, '\n')+1:], &saved) != nil || saved.Done <= 0 {
		return fmt.Errorf("%s is not a checkpoint; %w", r.Checkpoint, ErrCheckpoint)
	}
	if saved.Job != r.state.Job {
		return fmt.Errorf("the checkpoint %s is of another scene, other options or another release; %w", r.Checkpoint, ErrCheckpoint)
	}
	resumed, err := scene.Read(bytes.NewReader(data), r.Checkpoint, scene.Options{Workers: r.Options.Workers, Kernel: r.Options.Kernel})
	if err != nil {
		return fmt.Errorf("%w; %w", err, ErrCheckpoint)
	}
	r.scene.Sim.Close()
	r.scene, r.state = resumed, saved
	r.Notify(fmt.Sprintf("%s: going on from step %d of %d", r.Checkpoint, saved.Done, r.total))
	return nil
}

// saveCheckpoint puts the outputs on the disk first, so that it never points past their ends.
func (r *run) saveCheckpoint() (err error) {
	if r.Checkpoint == "" {
		return nil
	}
	if r.state.Marks, err = r.files.mark(); err != nil {
		return err
	}
	line, err := json.Marshal(r.state)
	if err != nil {
		return err
	}
	return atomicfile.Write(r.Checkpoint, func(w io.Writer) error {
		if err := r.scene.Sim.Save(w); err != nil {
			return err
		}
		_, err := fmt.Fprintf(w, "\n%s", line)
		return err
	})
}

func (r *run) removeCheckpoint() error {
	if r.Checkpoint == "" {
		return nil
	}
	if err := os.Remove(r.Checkpoint); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
