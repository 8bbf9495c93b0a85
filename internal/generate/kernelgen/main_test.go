package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestCommittedKernelsAreUpToDate(t *testing.T) {
	t.Parallel()
	files, err := generate("../../engine/kernel")
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range files {
		if got, err := os.ReadFile(filepath.Join("../../engine/kernel", name)); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s is missing or stale: run go generate ./internal/engine/kernel", name)
		}
	}
}

// copyFiles returns a new directory with the files that the patterns match.
func copyFiles(t *testing.T, patterns ...string) string {
	t.Helper()
	dir := t.TempDir()
	for _, pattern := range patterns {
		paths, err := filepath.Glob(pattern)
		if err != nil || len(paths) == 0 {
			t.Fatalf("nothing matches %s (%v)", pattern, err)
		}
		for _, path := range paths {
			content, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(filepath.Join(dir, filepath.Base(path)), content, 0o600); err != nil {
				t.Fatal(err)
			}
		}
	}
	return dir
}

func goTest(t *testing.T, dir, arch string, args ...string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "go", append([]string{"test", "-tags=formulas"}, args...)...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "GOARCH="+arch, "GOAMD64=v1")
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestEngineKernelsMeanWhatTheirFormulasSay(t *testing.T) {
	t.Parallel()
	if runtime.GOARCH != "amd64" {
		t.Skip("the compiler fuses the formulas' arithmetic on this architecture")
	}
	goTest(t, "../../engine/kernel", "amd64", "-run=Formula")
}

// The sample uses the whole language, and goes through the tests of package kernel.
func TestSampleKernelsAgreeOnEverySet(t *testing.T) {
	t.Parallel()
	dir := copyFiles(t, "../../../go.mod", "../../../go.sum", "testdata/*.go",
		"../../engine/kernel/batch.go", "../../engine/kernel/set*.go", "../../engine/kernel/scan*.go",
		"../../engine/kernel/formula_lanes.go", "../../engine/kernel/kernel_test.go", "../../engine/kernel/meaning_test.go")
	if err := run(dir); err != nil {
		t.Fatal(err)
	}
	t.Run("native", func(t *testing.T) { goTest(t, dir, runtime.GOARCH) })
	t.Run("emulated", func(t *testing.T) {
		if runtime.GOARCH == "arm64" || runtime.GOOS != "linux" {
			t.Skip("emulation is for Linux on other architectures")
		}
		if _, err := exec.LookPath("qemu-aarch64"); err != nil {
			if os.Getenv("CI") == "true" {
				t.Fatal(err)
			}
			t.Skip("qemu-aarch64 is not installed")
		}
		goTest(t, dir, "arm64", "-exec=qemu-aarch64", "-vet=off")
	})
}

func TestFormulaOutsideTheLanguageIsRefusedWithItsLine(t *testing.T) {
	const head = "package kernel\nvar global float32\n//scree:kernel\nfunc bad(c *SampleBatch, i int, p *SamplePass) {\n"
	for body, reason := range map[string]string{
		"for c.X[i] < 0 {}":                                "the only statements",
		"for range c.Count {}":                             "a loop is written",
		"if c.X[i] < 0 { return }":                         "a return cannot",
		"if c.X[i] < 0 { p.Bodies[c.A[i]] = Body{} }":      "a scatter cannot",
		"p.Bodies[c.A[i]].Motion.VX = 1":                   "whole 16-byte parts",
		"p.Wides[c.A[i]] = Wide{}; _ = p.Wides[c.B[i]]":    "a gather cannot follow",
		"_ = p.Bodies[i]":                                  "records are indexed",
		"c.X[0] = 1":                                       "indexed by the lane's number",
		"c.X = c.Y":                                        "cannot read .Y",
		"c.A[i] = c.B[i]":                                  "cannot write .A",
		"p.H = 1":                                          "cannot write .H",
		"x := 0.5; c.X[i] = float32(x)":                    "must be float32",
		"c.X[i] = float32(i)":                              "conversion from int",
		"c.X[i] = min(c.X[i], 1)":                          "min is not a function",
		"c.X[i] = global":                                  "not a local variable",
		"c.X[i] = missing":                                 "undefined: missing",
		"bad(c, i, p)":                                     "recursive",
		"f := &c.X; if c.Y[i] < 0 { f = &c.Z }; f[i] = 1.": "only float32 and bool",
	} {
		dir := copyFiles(t, "../../engine/kernel/batch.go", "testdata/sample.go")
		if err := os.WriteFile(filepath.Join(dir, "formula_bad.go"), []byte(head+body+"\n}\n"), 0o600); err != nil {
			t.Fatal(err)
		}
		_, err := generate(dir)
		if err == nil || !strings.Contains(err.Error(), "formula_bad.go:5:") || !strings.Contains(err.Error(), reason) {
			t.Errorf("%s: error %v, want line 5 and %q", body, err, reason)
		}
	}
}
