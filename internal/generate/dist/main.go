// Dist builds an archive of both commands for each system, and their checksums.
// Run it in the module's root:
//
//	go run ./internal/generate/dist
//	go run ./internal/generate/dist -targets linux/amd64,windows/arm64
package main

import (
	"context"
	"crypto/sha256"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/scree2d/scree/internal/format/atomicfile"
)

const allTargets = "linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64,windows/arm64"

func main() {
	log.SetFlags(0)
	targets := flag.String("targets", allTargets, "what to build, separated by commas")
	out := flag.String("out", "dist", "the `folder` to write to")
	if flag.Parse(); flag.NArg() > 0 {
		log.Fatal("dist: it takes flags only; see -help")
	}
	if err := release(strings.Split(*targets, ","), *out); err != nil {
		log.Fatal("dist: ", err)
	}
}

// release writes an archive for each target, and SHA256SUMS for those.
func release(targets []string, out string) error {
	for _, target := range targets {
		if !slices.Contains(strings.Split(allTargets, ","), target) {
			return fmt.Errorf("the target %q is not one of %s", target, allTargets)
		}
	}
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	var sums strings.Builder
	for _, target := range targets {
		name, sum, err := build(target, out)
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		fmt.Fprintf(&sums, "%x  %s\n", sum, name)
		log.Print(filepath.Join(out, name))
	}
	return atomicfile.Write(filepath.Join(out, "SHA256SUMS"), func(w io.Writer) error {
		_, err := io.WriteString(w, sums.String())
		return err
	})
}

// build writes one archive, which holds a folder of the same name.
func build(target, out string) (name string, sum []byte, err error) {
	stage, err := os.MkdirTemp("", "scree-dist")
	if err != nil {
		return "", nil, err
	}
	defer func() { _ = os.RemoveAll(stage) }()

	system, processor, _ := strings.Cut(target, "/")
	name = "scree-" + system + "-" + processor
	folder := filepath.Join(stage, name)
	if err := copyManual(folder); err != nil {
		return "", nil, err
	}
	compile := exec.CommandContext(context.Background(), "go", "build", "-trimpath", "-ldflags=-s -w", "-o", folder, "./cmd/scree", "./cmd/stress")
	compile.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+processor, "GOAMD64=v1", "GOARM64=v8.0")
	compile.Stderr = os.Stderr
	if err := compile.Run(); err != nil {
		return "", nil, fmt.Errorf("go build: %w", err)
	}

	pack, extension := writeTarGzip, ".tar.gz"
	if system == "windows" {
		pack, extension = writeZip, ".zip"
	}
	hash := sha256.New()
	err = atomicfile.Write(filepath.Join(out, name+extension), func(w io.Writer) error {
		return pack(io.MultiWriter(w, hash), os.DirFS(stage))
	})
	return name + extension, hash.Sum(nil), err
}

func copyManual(folder string) error {
	if err := os.CopyFS(filepath.Join(folder, "docs"), os.DirFS("docs")); err != nil {
		return fmt.Errorf("copy docs from the module's root: %w", err)
	}
	for _, name := range []string{"README.md", "LICENSE"} {
		text, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(folder, name), text, 0o666); err != nil {
			return err
		}
	}
	return nil
}
