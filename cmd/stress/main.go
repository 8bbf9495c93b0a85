// Stress steps a large workload, and reports its speed and the quality of the result.
//
//	go run ./cmd/stress
//	go run ./cmd/stress -workload gas -bodies 1000000 -steps 100 -json
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/scree2d/scree/bench"
	"github.com/scree2d/scree/systems"
)

type options struct {
	workload, kernel, profile string
	bodies, steps, workers    int
	seed                      uint64
	json                      bool
}

func main() { os.Exit(command(os.Args[1:], os.Stdout, os.Stderr)) }

// command returns the exit status: 0 done, 1 a failed run, 2 bad usage.
func command(args []string, stdout, stderr io.Writer) int {
	var o options
	flags := newFlags(&o, stderr)
	if err := flags.Parse(args); errors.Is(err, flag.ErrHelp) {
		return 0
	} else if err != nil {
		return 2
	}
	workload, err := bench.Find(o.workload)
	if err == nil && (flags.NArg() > 0 || o.bodies < 0 || o.steps < 0 || o.workers < 0) {
		err = errors.New("it takes flags only, and no negative counts; see -help")
	}
	if err != nil {
		_, _ = fmt.Fprintln(stderr, "stress:", err)
		return 2
	}
	r, err := run(workload, o, stderr)
	if err == nil && o.json {
		err = json.NewEncoder(stdout).Encode(r)
	} else if err == nil {
		_, err = io.WriteString(stdout, r.String())
	}
	if err != nil {
		_, _ = fmt.Fprintln(stderr, "stress:", err)
		return 1
	}
	return 0
}

func newFlags(o *options, stderr io.Writer) *flag.FlagSet {
	list := "`name` of the scene to step:"
	for _, w := range bench.Workloads() {
		list += fmt.Sprintf("\n  %-9s %s", w.Name, w.Summary)
	}
	flags := flag.NewFlagSet("stress", flag.ContinueOnError)
	flags.SetOutput(stderr)
	flags.StringVar(&o.workload, "workload", "pile", list+"\n")
	flags.IntVar(&o.bodies, "bodies", 0, "number of bodies (default: the workload's own, 100,000 for most)")
	flags.IntVar(&o.steps, "steps", 0, "number of steps (default: the workload's own)")
	flags.IntVar(&o.workers, "workers", 0, "number of workers (default: one for each core)")
	flags.StringVar(&o.kernel, "kernel", "", "instruction `set`: "+strings.Join(systems.Kernels(), ", ")+" (default: the best)")
	flags.Uint64Var(&o.seed, "seed", 1, "seed of the scene")
	flags.BoolVar(&o.json, "json", false, "print the report as JSON")
	flags.StringVar(&o.profile, "cpuprofile", "", "write a CPU profile of the steps to this `file`")
	return flags
}
