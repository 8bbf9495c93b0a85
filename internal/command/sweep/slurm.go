package sweep

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// ErrSlurm means that a command of Slurm is missing, or refused.
var ErrSlurm = errors.New("cannot use Slurm")

// A Submission says how to hand a sweep to Slurm.
type Submission struct {
	Program  string   // the path of scree, on all nodes
	Flags    []string // more for each task's "scree sweep"
	Sbatch   []string // the user's options, for the array and the job that gathers
	MaxTasks int      // if zero, as many as there are runs and Slurm allows
}

// A Receipt names the jobs of a submission. It is zero if no run was left to do.
type Receipt struct {
	Array, Gather string
	Tasks         int
}

// Submit queues a job array with a shard in each task, and a job that gathers the tables after it.
func (s *Sweep) Submit(ctx context.Context, sub Submission) (receipt Receipt, err error) {
	if err := s.verify(s.Inputs); err != nil {
		return receipt, err
	}
	pending := s.pending(0, 1)
	if len(pending) == 0 {
		return receipt, nil
	}
	if strings.Contains(s.dir, `\`) {
		return receipt, fmt.Errorf("%w: it cannot write logs to %s, whose path has a backslash", ErrSlurm, s.dir)
	}
	config, err := slurm(ctx, "scontrol", "show", "config")
	if err != nil {
		return receipt, err
	}
	shards := min(s.Grid.Runs(), cmp.Or(sub.MaxTasks, MaxRuns), arrayLimit(config))
	if shards == 0 {
		return receipt, fmt.Errorf("%w: this cluster has job arrays turned off (MaxArraySize is 0)", ErrSlurm)
	}
	if err := os.MkdirAll(s.path("slurm"), 0o777); err != nil {
		return receipt, err
	}
	task := slices.Concat([]string{sub.Program, "sweep", s.dir, "--requeue", "--shards", strconv.Itoa(shards)}, sub.Flags)
	receipt.Array, err = s.sbatch(ctx, "task", script(task, ` --shard "$SLURM_ARRAY_TASK_ID" --cores "${SLURM_CPUS_PER_TASK:-1}"`), slices.Concat(
		[]string{s.logOption("%A_%a"), "--requeue", "--signal=B:TERM@60"}, sub.Sbatch, []string{fmt.Sprintf("--array=0-%d", shards-1)}))
	if err != nil {
		return Receipt{}, err
	}
	receipt.Tasks = shards
	receipt.Gather, err = s.sbatch(ctx, "gather", script([]string{sub.Program, "sweep", s.dir, "--gather"}, ""), slices.Concat(
		[]string{s.logOption("%j")}, sub.Sbatch, []string{"--dependency=afterany:" + receipt.Array}))
	if err != nil {
		err = fmt.Errorf("job array %s is queued, but no job to gather after it: %w", receipt.Array, err)
	}
	return receipt, err
}

// logOption gives the whole path, since Slurm would expand a percent sign in the working folder too.
func (s *Sweep) logOption(pattern string) string {
	return "--output=" + strings.ReplaceAll(s.path("slurm"), "%", "%%") + "/" + pattern + ".log"
}

// arrayLimit returns the most tasks in an array, from what "scontrol show config" prints.
func arrayLimit(config string) int {
	limit := MaxRuns
	for _, match := range regexp.MustCompile(`(?i)\b(?:MaxArraySize|max_array_tasks) *= *(\d+)`).FindAllStringSubmatch(config, -1) {
		if n, err := strconv.Atoi(match[1]); err == nil {
			limit = min(limit, n)
		}
	}
	return limit
}

// script returns a batch script that becomes the command, so that Slurm's signals reach it.
// The words stay text; the tail is for the shell to expand.
func script(words []string, tail string) string {
	text := "#!/bin/sh\nexec"
	for _, word := range words {
		text += " '" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	return text + tail + "\n"
}

// sbatch submits a script, and returns the job's id. Of two options that disagree the later wins.
func (s *Sweep) sbatch(ctx context.Context, name, script string, options []string) (string, error) {
	path := s.path("slurm", name+".sh")
	if err := writeFile(path, []byte(script)); err != nil {
		return "", err
	}
	common := []string{"--parsable", "--job-name=scree-" + name, "--chdir=" + s.dir, "--open-mode=append"}
	out, err := slurm(ctx, "sbatch", slices.Concat(common, options, []string{path})...)
	if err != nil {
		return "", err
	}
	match := regexp.MustCompile(`(?m)^(\d+)(;.*)?$`).FindStringSubmatch(out)
	if match == nil {
		return "", fmt.Errorf("%w: sbatch gave no job id, but %q", ErrSlurm, out)
	}
	return match[1], nil
}

// Requeue puts the array task that this process is back in the queue, if Slurm still counts it as
// running: it was then only warned, of its time limit or of preemption. One that Slurm is ending has
// been cancelled, or requeued already.
func Requeue(ctx context.Context) error {
	array, index := os.Getenv("SLURM_ARRAY_JOB_ID"), os.Getenv("SLURM_ARRAY_TASK_ID")
	if array == "" || index == "" {
		return fmt.Errorf("%w: this is not a task of a job array, so it cannot be requeued", ErrSlurm)
	}
	task := array + "_" + index // SLURM_JOB_ID can stand for the whole array
	job, err := slurm(ctx, "scontrol", "--oneliner", "show", "job", task)
	if err == nil && strings.Contains(job, " JobState=RUNNING ") {
		_, err = slurm(ctx, "scontrol", "requeue", task)
	}
	return err
}

func slurm(ctx context.Context, program string, args ...string) (string, error) {
	var complaint bytes.Buffer
	c := exec.CommandContext(ctx, program, args...)
	c.Stderr = &complaint
	out, err := c.Output()
	if err != nil {
		return "", fmt.Errorf("%w: %s: %s", ErrSlurm, program, cmp.Or(strings.TrimSpace(complaint.String()), err.Error()))
	}
	return strings.TrimSpace(string(out)), nil
}
