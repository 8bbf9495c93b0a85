package sweep

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/scree2d/scree/internal/format/atomicfile"
)

func TestRunOfAnotherProcessIsNeitherRepeatedNorFailed(t *testing.T) {
	inCopy(t)
	s := create(t, "s", "pair.yaml", Settings{}, Grid{Seeds: 3})
	check(t, os.Mkdir("s/runs", 0o777), nil)
	release, err := atomicfile.Claim(s.file(s.Grid.run(1), resultExt))
	check(t, err, nil)
	defer release()
	started := 0
	check(t, s.Work(t.Context(), Shift{Cores: 1, Notify: func(message string) {
		if strings.Contains(message, "started") {
			started++
			check(t, s.Work(t.Context(), Shift{Shard: 2, Shards: 3}), nil)
		}
	}}), errTaken)
	if tally, err := s.Gather(); err != nil || tally != (Tally{Done: 2, Pending: 1}) || started != 1 {
		t.Error(tally, err, started)
	}
}

func TestFinishedSweepHasNothingOfKilledOnes(t *testing.T) {
	inCopy(t)
	s := create(t, "s", "pair.yaml", Settings{}, Grid{Seeds: 1})
	check(t, os.Mkdir("s/runs", 0o777), nil)
	check(t, os.Mkdir("s/slurm", 0o777), nil)
	for _, name := range strings.Fields(`.sweep.json.draft-A .sweep.json.scree-lock .table.csv.draft-A .runs.csv.draft-A .mine.csv.draft-A
		slurm/.task.sh.draft-A runs/.0f.checkpoint.draft-A runs/.0f.json.scree-lock runs/.0f.failed.draft-A`) {
		write(t, "s/"+name, "")
	}
	finish(t, s, Shift{}, nil)
	top, _ := filepath.Glob("s/.*")
	below, _ := filepath.Glob("s/*/.*")
	if left := slices.Concat(top, below); len(left) != 1 || filepath.Base(left[0]) != ".mine.csv.draft-A" {
		t.Errorf("it left %v", left)
	}
}

func TestTableIsWrittenThoughAnotherShardRemovesItsDraft(t *testing.T) {
	inCopy(t)
	s, removed := create(t, "s", "pair.yaml", Settings{}, Grid{Seeds: 1}), false
	check(t, persist(func() error {
		return atomicfile.Write(s.path(TableFile), func(w io.Writer) error {
			if !removed {
				s.removeLeftovers()
				removed = true
			}
			_, err := io.WriteString(w, "whole")
			return err
		})
	}), nil)
	if got := read(t, "s/table.csv"); got != "whole" {
		t.Errorf("got %q", got)
	}
}
